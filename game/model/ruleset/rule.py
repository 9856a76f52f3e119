"""What is declared about one rule: what it is, where it comes from, and the values that it can take."""

import re
from functools import partial
from typing import Literal, NamedTuple

from game.model.chance import Die

Origin = Literal["core", "filler", "addition"]
"""Of the core rules; ours, filling a gap in them; or ours, laid over one of them."""
Dice = tuple[Die, ...]
Value = int | bool | Die | Dice
Written = int | bool | str | list[str]
"""A value as TOML and JSON hold it."""

LIST_LENGTH = 5
MOST_SIDES = 20


class Rule(NamedTuple):
    origin: Origin
    text: str
    low: int = 0
    high: int = 1
    """The range of a number, or of how many dice are thrown together."""
    kind: object = int
    """The type of its field."""

    @property
    def allowed(self) -> str:
        """Its range, in words."""
        if self.kind is bool:
            return "true or false"
        if self.kind is int:
            return f"a whole number from {self.low} to {self.high}"
        dice = f'from "{Die(self.low, 2)}" to "{Die(self.high, MOST_SIDES)}"'
        return f"dice {dice}" if self.kind is Die else f"a list of {LIST_LENGTH} dice, each {dice}"

    def read(self, value: object) -> Value | None:
        """None for a value that the rule cannot take."""
        if self.kind is bool:
            return value if isinstance(value, bool) else None
        if self.kind is int:
            return value if type(value) is int and self.low <= value <= self.high else None
        if self.kind is Die:
            return self._die(value)
        if not isinstance(value, list) or len(value) != LIST_LENGTH:
            return None
        dice = tuple(filter(None, map(self._die, value)))
        return dice if len(dice) == LIST_LENGTH else None

    def _die(self, value: object) -> Die | None:
        found = isinstance(value, str) and re.fullmatch(r"([0-9]{0,2})d([0-9]{1,2})", "".join(value.lower().split()))
        if not found:
            return None
        die = Die(int(found[1] or 1), int(found[2]))
        return die if self.low <= die.count <= self.high and 2 <= die.sides <= MOST_SIDES else None


core, filler, addition = partial(Rule, "core"), partial(Rule, "filler"), partial(Rule, "addition")


def written(value: Value) -> Written:
    if isinstance(value, tuple):
        return [str(die) for die in value]
    return str(value) if isinstance(value, Die) else value
