"""The orders for movement: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.model.setup import Cue
from game.rules.ordering import HANDS, NET, Cost, OrderRule, OrderRules, Verb, verb
from game.rules.space import movement

RULES: OrderRules = {
    o.Go: OrderRule(Cost.MOVEMENT, movement.check_go, pinned=True, afoot=True),
    o.Drop: OrderRule(Cost.MOVEMENT, movement.check_drop, pinned=True, afoot=True, keeps_task=True),
    o.Rise: OrderRule(Cost.MOVEMENT, movement.check_rise, afoot=True, keeps_task=True),
    o.Door: OrderRule(Cost.MOVEMENT, movement.check_door, afoot=True),
    o.Wait: OrderRule(Cost.MOVEMENT, lambda *_: None, pinned=True, mind=HANDS + NET),
}

VERBS = {
    "down": verb("", o.Drop, "drop", "duck", "crouch"),
    "up": verb("", o.Rise, "rise", "stand"),
    "wait": verb("", o.Wait),
    "door": verb("X Y", o.Door, "open", "close"),
    "go": Verb("X Y", lambda at: Cue(goal=at), ("move", "walk")),
}
