"""How a fight's rules differ from the standard ones, in words."""

from game.model.ruleset import KEYS, STANDARD, Ruleset, differences, flat, shipped
from game.model.ruleset.rule import Written

_SHIPPED = {"tabletop": "the pen-and-paper rules, without the extras that this game adds, such as critical hits"}


def shown(value: Written) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(value) if isinstance(value, list) else str(value)


def own_changes(rules: Ruleset) -> list[str]:
    """The keys at which a ruleset departs from its base."""
    return differences(rules, shipped(rules.base))


def name(rules: Ruleset) -> str:
    """Such as `tabletop`, or `standard, 2 changed`."""
    changed = len(own_changes(rules))
    return rules.base + f", {changed} changed" * bool(changed)


def changes(before: Ruleset, after: Ruleset) -> str:
    """The differences between two rulesets, on one line."""
    start = before if before.base == after.base else shipped(after.base)
    old, new = flat(start), flat(after)
    parts = [f"{key} {shown(old[key])} to {shown(new[key])}" for key in differences(start, after)]
    return ", ".join([after.base] * (start is not before) + parts)


def announced(rules: Ruleset, *, meanings: bool = True) -> list[str]:
    """A line that names the base, and one for each departure from it. The standard rules need none."""
    keys, base, values = own_changes(rules), flat(shipped(rules.base)), flat(rules)
    if rules == STANDARD:
        return []
    head = f"{rules.base}, {_SHIPPED[rules.base]}" if meanings and rules.base in _SHIPPED else rules.base
    lines = (f"{key}: {shown(values[key])}, not {shown(base[key])}." + f" {KEYS[key].text}" * meanings for key in keys)
    return [f"Rules: {head}{', but for:' if keys else '.'}", *lines]
