"""The orders for going unnoticed: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.ordering import Cost, OrderRule, OrderRules, verb
from game.rules.stealth import tricks

RULES: OrderRules = {
    o.Takedown: OrderRule(Cost.ACTION, tricks.check_takedown, afoot=True),
    o.Lure: OrderRule(Cost.ACTION, tricks.check_lure, afoot=True),
    o.Peek: OrderRule(Cost.MOVEMENT, tricks.check_peek, afoot=True),
    o.Smash: OrderRule(Cost.ACTION, tricks.check_smash, afoot=True),
}

VERBS = {
    "takedown": verb("NAME", o.Takedown),
    "lure": verb("X Y", o.Lure),
    "peek": verb("X Y", o.Peek),
    "put out": verb("X Y", o.Smash),
}
