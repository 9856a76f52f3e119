"""A number for each cell of a map, stored only for the rows in which it varies, so a big map costs no more."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Cell

Ints = NDArray[np.int64]


def places(cells: Iterable[Cell], width: int) -> Ints:
    """Cells by their place in a map that is read row by row."""
    return np.array([y * width + x for x, y in cells], dtype=np.int64)


class Band:
    """The cells before the first that it holds read as that one, and those after the last as the last."""

    __slots__ = ("__weakref__", "first", "numbers", "values", "width")

    def __init__(self, values: NDArray[np.integer[Any]], first: int, width: int) -> None:
        self.values, self.first, self.width = values, first, width
        self.numbers = values.data
        """The same values, for reading one at a time."""

    def __getitem__(self, cell: Cell) -> int:
        index, numbers = cell[1] * self.width + cell[0] - self.first, self.numbers
        return numbers[index if 0 <= index < len(numbers) else -(index > 0)]

    def take(self, at: Ints) -> Ints:
        found: Ints = self.values.take(at - self.first if self.first else at, mode="clip").astype(np.int64)
        return found
