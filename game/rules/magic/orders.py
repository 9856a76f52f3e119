"""The orders for magic: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.magic import spells
from game.rules.ordering import Cost, OrderRule, OrderRules, Verb, verb


def _spell(name: str, spell: spells.Spell) -> Verb:
    if spell.aimed == "place":
        return verb("FORCE X Y", lambda force, at: o.Cast(name, force, at=at))
    return verb("FORCE NAME", lambda force, target: o.Cast(name, force, target))


RULES: OrderRules = {
    o.Cast: OrderRule(Cost.ACTION, spells.check_cast),
}

VERBS = {
    **{f"cast {name}": _spell(name, spell) for name, spell in spells.SPELLS.items()},
}
