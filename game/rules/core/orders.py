"""The core orders: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.model.scene import Scene
from game.rules.core import fallen, knacks, morale, tasks
from game.rules.ordering import HANDS, Cost, OrderRule, OrderRules, verb


def _is_for_itself(_: Scene, who: int, order: o.Stim) -> bool:
    return order.target == who


RULES: OrderRules = {
    o.Reload: OrderRule(
        Cost.TURN,
        tasks.check_reload,
        pinned=True,
        mind=HANDS,
        seconds=lambda scene, who, _: tasks.reload_seconds(scene, who),
    ),
    o.Unjam: OrderRule(Cost.ACTION, tasks.check_unjam, mind=HANDS),
    o.Ready: OrderRule(Cost.ACTION, tasks.check_ready),
    o.Aid: OrderRule(
        Cost.TURN, tasks.check_aid, pinned=True, seconds=lambda scene, who, _: tasks.aid_seconds(scene, who)
    ),
    o.Staunch: OrderRule(Cost.ACTION, fallen.check_staunch, pinned=True),
    o.Stim: OrderRule(Cost.ACTION, fallen.check_stim, pinned=True, free=_is_for_itself),
    o.Drag: OrderRule(Cost.MOVEMENT, fallen.check_drag, pinned=True, afoot=True),
    o.Release: OrderRule(Cost.MOVEMENT, fallen.check_release, pinned=True),
    o.Hearten: OrderRule(Cost.ACTION, knacks.check_hearten),
    o.PointOut: OrderRule(Cost.ACTION, knacks.check_point_out),
    o.SecondWind: OrderRule(Cost.MOVEMENT, knacks.check_second_wind, pinned=True),
    o.Pick: OrderRule(
        Cost.TURN, tasks.check_lock, afoot=True, seconds=lambda scene, who, _: tasks.pick_seconds(scene, who)
    ),
    o.Force: OrderRule(Cost.ACTION, tasks.check_lock, afoot=True, loud=True),
    o.Withdraw: OrderRule(Cost.ACTION, morale.check_withdraw),
}

VERBS = {
    "reload": verb("", o.Reload),
    "unjam": verb("", o.Unjam),
    "ready": verb("WEAPON", o.Ready, "draw", "switch"),
    "pick": verb("X Y", o.Pick, "unlock"),
    "force": verb("X Y", o.Force),
    "aid": verb("NAME", o.Aid, "heal"),
    "staunch": verb("NAME", o.Staunch),
    "drag": verb("NAME", o.Drag),
    "release": verb("", o.Release),
    "lead": verb("NAME", o.Drag),
    "stim": verb("NAME", o.Stim),
    "hearten": verb("", o.Hearten),
    "point out": verb("NAME", o.PointOut),
    "second wind": verb("", o.SecondWind),
    "withdraw": verb("", o.Withdraw, "flee"),
}
