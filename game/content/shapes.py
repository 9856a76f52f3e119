"""The cells that each painting tool covers."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from game.model.geometry import Area, Cell, beside
from game.model.terrain import Ground


def between(a: Cell, b: Cell) -> Area:
    return Area(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))


def _line(a: Cell, b: Cell) -> list[Cell]:
    steps = max(1, abs(b[0] - a[0]), abs(b[1] - a[1]))

    def along(axis: int, step: int) -> int:
        return a[axis] + (2 * step * (b[axis] - a[axis]) + steps) // (2 * steps)

    return [(along(0, step), along(1, step)) for step in range(steps + 1)]


def _outline(stroke: Sequence[Cell]) -> list[Cell]:
    (left, top), (right, bottom) = stroke[0], stroke[-1]
    return _trail([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def _trail(stroke: Sequence[Cell]) -> list[Cell]:
    """A quick mouse skips cells, so its points are joined up."""
    return [stroke[0], *(cell for a, b in pairwise(stroke) for cell in _line(a, b))]


SHAPES: dict[str, Callable[[Sequence[Cell]], list[Cell]]] = {
    "brush": _trail,
    "line": lambda stroke: _line(stroke[0], stroke[-1]),
    "room": _outline,
    "block": lambda stroke: list(between(stroke[0], stroke[-1]).cells()),
}
"""From the cells that the cursor has passed since it was put down."""


def flood(ground: Ground, start: Cell) -> list[Cell]:
    """The patch of like terrain. It does not leak between cells that touch only at a corner."""
    cells, seen, char = [start], {start}, ground[start].char
    for cell in cells:
        for near in beside(cell):
            if near not in seen and near in ground and ground.rows[near[1]][near[0]] == char:
                seen.add(near)
                cells.append(near)
    return cells


def painted(ground: Ground, cells: Sequence[Cell], char: str) -> Ground:
    return ground.changed((cell, char) for cell in cells)
