"""Where everything is, as arrays, so that finding those near a cell costs hardly more in a bigger fight."""

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Cell


class Whereabouts:
    """`xs` and `ys` are indexed by entity. They mean nothing for one that has no place."""

    def __init__(self, table: NDArray[np.int64] | None = None) -> None:
        self._use(np.zeros((3, 0), dtype=np.int64) if table is None else table)

    def _use(self, table: NDArray[np.int64]) -> None:
        self._table, (self.xs, self.ys, self._placed) = table, table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Whereabouts) and np.array_equal(self._table, other._table)

    def copy(self) -> "Whereabouts":
        return Whereabouts(self._table.copy())

    def move(self, who: int, at: Cell | None) -> None:
        if who >= len(self.xs):
            self._use(np.pad(self._table, ((0, 0), (0, who + 16))))
        self.xs[who], self.ys[who] = at or (0, 0)
        self._placed[who] = at is not None

    def those(self, chosen: NDArray[np.bool_]) -> list[int]:
        """The entities that have a place and pass a test of `xs` and `ys`, by id."""
        found: list[int] = np.logical_and(chosen, self._placed).nonzero()[0].tolist()
        return found

    def within(self, cell: Cell, metres: int) -> list[int]:
        dx, dy = self.xs - cell[0], self.ys - cell[1]
        return self.those(dx * dx + dy * dy <= metres * metres)
