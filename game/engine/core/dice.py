"""Dice: a keyed hash, so there is no generator to save and a fork of a fight meets the same luck."""

from hashlib import blake2b
from typing import NamedTuple, Protocol


class Throw(NamedTuple):
    """Names one die among all that a fight may throw."""

    second: int
    turn: int | None
    """Whose turn it is."""
    who: int
    purpose: str
    number: int
    """Counts that fighter's dice for that purpose, within one order."""


class Dice(Protocol):
    def roll(self, sides: int, throw: Throw) -> int:
        """A number from 1 to `sides`."""


class SeededDice:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def roll(self, sides: int, throw: Throw) -> int:
        second, turn, who, purpose, number = throw
        digest = blake2b(f"{self.seed}/{second}/{turn}/{who}/{purpose}/{number}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % sides + 1
