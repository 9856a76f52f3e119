"""The orders for guns and explosives: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.model.scene import Scene
from game.rules.gunfire import blasts, breaching, rotary, shooting
from game.rules.ordering import HANDS, Cost, OrderRule, OrderRules, verb


def _is_quick(scene: Scene, who: int, order: o.Lob) -> bool:
    weapons = scene.kit[who].weapons
    return order.weapon < len(weapons) and blasts.leaves_action(scene.rules, weapons[order.weapon])


RULES: OrderRules = {
    o.Fire: OrderRule(Cost.ACTION, shooting.check_fire, mind=HANDS, keeps_aim=True),
    o.Spray: OrderRule(Cost.ACTION, shooting.check_spray, mind=HANDS),
    o.Aim: OrderRule(Cost.ACTION, shooting.check_aim, mind=HANDS, keeps_aim=True),
    o.Watch: OrderRule(Cost.ACTION, shooting.check_watch, mind=HANDS),
    o.Lob: OrderRule(Cost.ACTION, blasts.check_lob, free=_is_quick),
    o.Prime: OrderRule(Cost.ACTION, blasts.check_prime),
    o.Breach: OrderRule(Cost.ACTION, breaching.check_breach, afoot=True),
}

VERBS = {
    "single": verb("NAME", o.Fire),
    "double": verb("NAME", lambda target: o.Fire(target, "double")),
    "burst": verb("ROUNDS NAME", lambda rounds, target: o.Fire(target, "burst", rounds)),
    "spray": verb("ROUNDS X Y", lambda rounds, at: o.Spray(at, rounds)),
    "aim": verb("NAME", o.Aim),
    "watch": verb("[X Y]", lambda at=None: o.Watch(1, at)),
    "watch double": verb("[X Y]", lambda at=None: o.Watch(2, at)),
    "steady": verb("NAME", lambda target: o.Fire(target, "burst", rotary.ROUNDS, steady=True)),
    "lob": verb("X Y WEAPON", lambda at, weapon: o.Lob(weapon, at)),
    "prime": verb("[X Y]", o.Prime),
    "breach": verb("X Y", o.Breach),
}
