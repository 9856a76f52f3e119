"""Dice: a keyed hash, so there is no generator to save and a fork of a fight meets the same luck."""

from hashlib import blake2b
from typing import Protocol

from game.model.base import Data


class Throw(Data, frozen=True):
    """Names one die among all that a fight may throw."""

    second: int
    turn: int | None
    """Whose turn it is."""
    who: int
    purpose: str
    number: int
    """Tells apart that fighter's dice for that purpose, within one turn."""


class Dice(Protocol):
    def roll(self, sides: int, throw: Throw) -> int:
        """A number from 1 to `sides`."""


class SeededDice:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def roll(self, sides: int, throw: Throw) -> int:
        name = f"{self.seed}/{throw.second}/{throw.turn}/{throw.who}/{throw.purpose}/{throw.number}"
        digest = blake2b(name.encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % sides + 1
