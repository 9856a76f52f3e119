"""The orders for close combat: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.melee import striking, throwing
from game.rules.ordering import Cost, OrderRule, OrderRules, verb

RULES: OrderRules = {
    o.Strike: OrderRule(Cost.CHARGE, striking.check_strike, afoot=True, loud=True),
    o.Hurl: OrderRule(Cost.ACTION, throwing.check_hurl, afoot=True, loud=True),
    o.Take: OrderRule(Cost.ACTION, throwing.check_take, afoot=True),
    o.Discard: OrderRule(Cost.MOVEMENT, throwing.check_discard, afoot=True),
}

VERBS = {
    "strike": verb("NAME", o.Strike, "attack", "hit", "charge"),
    "stun": verb("NAME", lambda target: o.Strike(target, stun=True)),
    "entangle": verb("NAME", lambda target: o.Strike(target, entangle=True)),
    "hurl": verb("SLOT NAME", lambda slot, target: o.Hurl(slot - 1, target), "throw"),
    "take": verb("SLOT NAME", lambda slot, source: o.Take(source, slot - 1)),
    "discard": verb("", o.Discard),
}
