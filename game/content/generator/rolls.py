"""The generator's dice. `Random.random` is the one method whose sequence Python promises never to change."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from game.model.geometry import Area, Cell

T = TypeVar("T")


class Rolls:
    def __init__(self, seed: int, purpose: str) -> None:
        """Each purpose has dice of its own, so that a harder fight is fought on the same map."""
        self._random = Random(f"{seed} {purpose}").random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * 2**53) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._random())

    def cell(self, area: Area) -> Cell:
        return self.between(area.left, area.right), self.between(area.top, area.bottom)
