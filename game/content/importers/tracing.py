"""Lines drawn in five-foot squares, and the one-metre cells that they cross."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, dist, floor

import numpy as np

from game.model.geometry import Cell

Point = tuple[float, float]
Line = tuple[Point, Point]

METRES_A_SQUARE = 1.524
QUARTERS = 4
"""Walls are told apart to a quarter of a square."""
PASSAGE = range(3, 7)
"""Walls this many quarters apart have a passage between them that rounding could lose."""
IN_WALL = 0.1
"""A portal within this many squares of a wall, and along it, is set in that wall."""


def point_at(line: Line, share: float) -> Point:
    (x, y), (to_x, to_y) = line
    return x + (to_x - x) * share, y + (to_y - y) * share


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
    return point_at(line, enters), point_at(line, leaves)


def _beside(wall: Line, portal: Line) -> list[Line]:
    """What is left of a wall once the stretch that runs along a portal is cut out of it."""
    origin, span = complex(*portal[0]), complex(*portal[1]) - complex(*portal[0])
    if not span:
        return [wall]
    start, end = ((complex(*point) - origin) * abs(span) / span for point in wall)
    run = end - start
    if abs(run.real) <= 2 * abs(run.imag):
        return [wall]
    enters, leaves = sorted(min(1, max(0, (along - start.real) / run.real)) for along in (0, abs(span)))
    if enters == leaves or any(abs((start + run * share).imag) > IN_WALL for share in (enters, leaves)):
        return [wall]
    return [(point_at(wall, low), point_at(wall, high)) for low, high in ((0, enters), (leaves, 1)) if low < high]


def without_portals(walls: list[Line], portals: list[Line]) -> Iterator[Line]:
    """Some programs leave a gap in the wall for a portal, and others draw the wall straight through it."""
    ends = np.array(portals).reshape(-1, 2, 2)
    low, high = ends.min(axis=1) - IN_WALL, ends.max(axis=1) + IN_WALL
    for wall in walls:
        parts = [wall]
        for near in np.flatnonzero(((low <= np.maximum(*wall)) & (np.minimum(*wall) <= high)).all(axis=1)):
            parts = [rest for part in parts for rest in _beside(part, portals[near])]
        yield from parts


def stretches(line: Line, longest: float) -> Iterator[Line]:
    count = max(1, ceil(dist(*line) / longest))
    return pairwise(point_at(line, index / count) for index in range(count + 1))


def cell_edges(walls: Iterable[Line], axis: int, squares: float, scale: float) -> list[float]:
    """Where each cell starts along one axis, in squares, and where the last one ends.

    A wall takes up a whole cell, so two that are a square apart could land side by side and close the passage between
    them. The second is moved a cell on, and the rooms beyond give the cell back, but keep at least a cell a square.
    """
    spans: dict[int, set[int]] = defaultdict(set)
    for start, end in walls:
        low, high = sorted((start[1 - axis], end[1 - axis]))
        if abs(start[axis] - end[axis]) * QUARTERS < 1 <= (high - low) * QUARTERS:
            spans[round(start[axis] * QUARTERS)].update(range(floor(low), ceil(high)))
    cells: dict[int, int] = {}
    last = max(1, round(squares * scale)) - 1

    def unsqueezed(quarter: float) -> list[int]:
        return [cell + floor((quarter - other) / QUARTERS) for other, cell in cells.items()]

    for quarter in sorted(spans):
        facing = (quarter - gap for gap in PASSAGE if not spans[quarter].isdisjoint(spans.get(quarter - gap, ())))
        true = min(last, floor(quarter / QUARTERS * scale))
        cells[quarter] = max(true, *unsqueezed(quarter), *(cells[other] + 2 for other in facing), 0)
    count = max([last, *cells.values(), *unsqueezed(squares * QUARTERS)]) + 1
    marks = {0.0: 0.0, squares: float(count)} | {min(squares, at / QUARTERS): cell + 0.5 for at, cell in cells.items()}
    at_squares, at_cells = zip(*sorted(marks.items()), strict=True)
    return [0.0, *np.interp(range(1, count), at_cells, at_squares).tolist(), squares]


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
