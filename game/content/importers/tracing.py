"""Lines drawn in five-foot squares, traced onto one-metre cells."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import ceil, floor

from game.model.geometry import Cell

Point = tuple[float, float]
Line = tuple[Point, Point]

METRES_A_SQUARE = 1.524
QUARTERS = 4
"""Walls are told apart to a quarter of a square."""
PASSAGE = range(3, 7)
"""Walls this many quarters apart have a passage between them that rounding could lose."""


def clipped(line: Line, size: Point) -> Line | None:
    """The part of a line that is on the map."""
    (start, end), enters, leaves = line, 0.0, 1.0
    for at, to, most in zip(start, end, size, strict=True):
        if at == to:
            if not 0 <= at <= most:
                return None
        else:
            near, far = sorted((-at / (to - at), (most - at) / (to - at)))
            enters, leaves = max(enters, near), min(leaves, far)
    if enters > leaves:
        return None
    first, last = (
        (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in (enters, leaves)
    )
    return first, last


class Ruler:
    """Turns squares into metres along one axis.

    A wall takes up a whole cell, so two that are a square apart could land side by side and close the passage between
    them. The second is moved a cell on, and the next room that is wide enough gives the cell back.
    """

    def __init__(self, walls: Iterable[Line], axis: int, squares: float) -> None:
        spans: dict[int, set[int]] = defaultdict(set)
        for start, end in walls:
            low, high = sorted((start[1 - axis], end[1 - axis]))
            if abs(start[axis] - end[axis]) * QUARTERS < 1 <= (high - low) * QUARTERS:
                spans[round(start[axis] * QUARTERS)].update(range(floor(low), ceil(high)))
        cells: dict[int, int] = {}
        last = max(1, round(squares * METRES_A_SQUARE)) - 1
        for quarter in sorted(spans):
            facing = (quarter - gap for gap in PASSAGE if not spans[quarter].isdisjoint(spans.get(quarter - gap, ())))
            true = min(last, floor(quarter / QUARTERS * METRES_A_SQUARE))
            cells[quarter] = max(true, *cells.values(), *(cells[other] + 2 for other in facing), 0)
        self.cells = max([last, *cells.values()]) + 1
        marks = {0.0: 0.0, squares: self.cells - 0.001} | {at / QUARTERS: cell + 0.5 for at, cell in cells.items()}
        self._squares, self._metres = zip(*sorted(marks.items()), strict=True)

    def __call__(self, square: float) -> float:
        after = max(1, min(bisect_right(self._squares, square), len(self._squares) - 1))
        (low, high), (near, far) = self._squares[after - 1 : after + 1], self._metres[after - 1 : after + 1]
        return float(min(self.cells - 0.001, max(0, near + (far - near) * (square - low) / (high - low))))


def cells_along(start: Point, end: Point) -> Iterator[Cell]:
    """Every cell that a line passes through, each sharing a side with the last, so that nothing slips between."""
    cell, goal = [floor(part) for part in start], [floor(part) for part in end]

    def crossing(axis: int) -> float:
        """How far along the line it next leaves its column or row."""
        if cell[axis] == goal[axis]:
            return 2
        return (cell[axis] + (goal[axis] > cell[axis]) - start[axis]) / (end[axis] - start[axis])

    yield cell[0], cell[1]
    while cell != goal:
        axis = min((0, 1), key=crossing)
        cell[axis] += 1 if goal[axis] > cell[axis] else -1
        yield cell[0], cell[1]
