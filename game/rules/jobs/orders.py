"""The orders of a job: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.model.scene import Scene
from game.rules.jobs import captives, prizes
from game.rules.ordering import Cost, OrderRule, OrderRules, verb


def _length(scene: Scene, who: int, order: o.Handle) -> int:
    labour = prizes.labour_at(scene, who, order.at)
    return labour.seconds if labour else 1


RULES: OrderRules = {
    o.Grab: OrderRule(Cost.MOVEMENT, prizes.check_grab, pinned=True),
    o.Handle: OrderRule(Cost.TURN, prizes.check_handle, afoot=True, seconds=_length),
    o.HoldUp: OrderRule(Cost.ACTION, captives.check_hold_up),
}

VERBS = {
    "grab": verb("X Y", o.Grab),
    "crack": verb("X Y", o.Handle),
    "plant": verb("X Y", o.Handle),
    "hold up": verb("", o.HoldUp),
}
