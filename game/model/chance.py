"""Dice, and the chance of a percentile test."""

from game.model.base import Data

Terms = dict[str, int]


class Die(Data, frozen=True, array_like=True):
    """Like dice, thrown together and added: `Die(2, 8)` is 2d8."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def highest(self) -> int:
        return self.count * self.sides


NO_DIE = Die(0, 1)
"""For damage that is a plain number."""


class Chance(Data, frozen=True):
    """A sum of named terms, with the reasons for any advantage or disadvantage."""

    terms: Terms
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.terms.values())

    @property
    def edge(self) -> int:
        """1 to keep the better of two rolls, -1 the worse, 0 for one roll."""
        return bool(self.advantage) - bool(self.disadvantage)


class WantedDie(Data, frozen=True):
    """A real die that the table is waiting for."""

    who: int
    purpose: str
    die: Die
    """All that are thrown together."""
    number: int
    """Which of them this is, from 1."""
    chance: Chance | None = None
    target: int | None = None
