"""The orders for guns and explosives: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.model.scene import Scene
from game.rules.gunfire import blasts, breaching, rotary, shooting
from game.rules.ordering import HANDS, Cost, OrderRule, OrderRules, verb


def _is_quick(scene: Scene, who: int, order: o.Lob) -> bool:
    weapons = scene.kit[who].weapons
    return order.weapon < len(weapons) and blasts.leaves_action(scene.rules, weapons[order.weapon])


RULES: OrderRules = {
    o.Fire: OrderRule(Cost.ACTION, shooting.check_fire, mind=HANDS, keeps_aim=True, loud=True),
    o.Spray: OrderRule(Cost.ACTION, shooting.check_spray, mind=HANDS, loud=True),
    o.Aim: OrderRule(Cost.ACTION, shooting.check_aim, mind=HANDS, keeps_aim=True, loud=True),
    o.Watch: OrderRule(Cost.ACTION, shooting.check_watch, mind=HANDS, loud=True),
    o.Lob: OrderRule(Cost.ACTION, blasts.check_lob, free=_is_quick, loud=True),
    o.Prime: OrderRule(Cost.ACTION, blasts.check_prime, loud=True),
    o.Breach: OrderRule(Cost.ACTION, breaching.check_breach, afoot=True, loud=True),
}

_SHOOTING = ("fire", "shoot", "attack")

VERBS = {
    "single": verb("NAME", o.Fire, *_SHOOTING),
    "double": verb("NAME", lambda target: o.Fire(target, "double"), *_SHOOTING),
    "burst": verb("ROUNDS NAME", lambda rounds, target: o.Fire(target, "burst", rounds), *_SHOOTING),
    "spray": verb("ROUNDS X Y", lambda rounds, at: o.Spray(at, rounds), "suppress"),
    "aim": verb("NAME", o.Aim),
    "watch": verb("[X Y]", lambda at=None: o.Watch(1, at), "overwatch"),
    "watch double": verb("[X Y]", lambda at=None: o.Watch(2, at)),
    "steady": verb("NAME", lambda target: o.Fire(target, "burst", rotary.ROUNDS, steady=True)),
    "lob": verb("X Y WEAPON", lambda at, weapon: o.Lob(weapon, at), "throw", "grenade"),
    "prime": verb("[X Y]", o.Prime),
    "breach": verb("X Y", o.Breach),
}
