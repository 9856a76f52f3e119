"""Where everything is, as arrays, so that finding those near a cell costs hardly more in a bigger fight."""

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Cell

NOWHERE = 2**28
"""Both coordinates of an entity that has no place. It is beyond any sight or hearing."""


class Whereabouts:
    """The arrays are indexed by entity. A *spot* is a cell's place, row by row, on a map that is twice as wide, so that
    the difference between two spots says how far apart they are in both directions."""

    def __init__(self, width: int, table: NDArray[np.int64] | None = None) -> None:
        self._width = width
        self._use(np.zeros((3, 0), dtype=np.int64) if table is None else table)

    def _use(self, table: NDArray[np.int64]) -> None:
        self._table, (self._xs, self._ys, self.spots) = table, table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Whereabouts) and np.array_equal(self._table, other._table)

    def copy(self) -> "Whereabouts":
        return Whereabouts(self._width, self._table.copy())

    def move(self, who: int, at: Cell | None) -> None:
        if who >= len(self.spots):
            self._use(np.pad(self._table, ((0, 0), (0, who + 16)), constant_values=NOWHERE))
        x, y = at or (NOWHERE, NOWHERE)
        self._xs[who], self._ys[who], self.spots[who] = x, y, y * 2 * self._width + x

    def within(self, cell: Cell, metres: int) -> list[int]:
        """By id."""
        dx, dy = self._xs - cell[0], self._ys - cell[1]
        found: list[int] = (dx * dx + dy * dy <= metres * metres).nonzero()[0].tolist()
        return found
