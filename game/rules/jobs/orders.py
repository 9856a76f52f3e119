"""The orders of a job: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.jobs import captives, prizes
from game.rules.ordering import Cost, OrderRule, OrderRules, verb

RULES: OrderRules = {
    o.Grab: OrderRule(Cost.MOVEMENT, prizes.check_grab, pinned=True),
    o.Handle: OrderRule(Cost.TURN, prizes.check_handle, afoot=True),
    o.HoldUp: OrderRule(Cost.ACTION, captives.check_hold_up),
}

VERBS = {
    "grab": verb("X Y", o.Grab),
    "crack": verb("X Y", o.Handle),
    "plant": verb("X Y", o.Handle),
    "hold up": verb("", o.HoldUp),
}
