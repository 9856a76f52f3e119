"""What a file's lines join and part, worked out on dots much finer than the game's cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from game.content.importers.tracing import Line, Point, cell_edges, cells_along, stretches, without_portals
from game.model.geometry import Cell
from game.model.terrain import DOOR, FLOOR, WALL, WINDOW

DOTS = 8
"""Dots along a square's side."""
THICKNESS = 0.15
"""How many squares a line spreads to each side. A gap of a quarter square is thus a crack, and one of a half a way."""
ELBOW_ROOM = 0.3
"""A dot this many squares from every line is somewhere to stand."""
SMALLEST_ROOM, LARGEST_OBJECT = 2, 100
"""In squares of area. A sealed space is solid if it is under the first, or under the second and inside an object."""

Edges = tuple[list[int], list[int]]
"""For each axis, the dot at which each cell starts, and that at which the last one ends."""


def flood(start: int, onward: Callable[[int], Iterable[int]]) -> list[int]:
    """All that can be reached, the nearest first."""
    queue, seen = [start], {start}
    for here in queue:
        for other in onward(here):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return queue


def groups(members: Iterable[int], onward: Callable[[int], Iterable[int]]) -> Iterator[list[int]]:
    seen: set[int] = set()
    for member in members:
        if member not in seen:
            seen.update(group := flood(member, onward))
            yield group


class Drawing:
    """The terrain character of each dot [y, x], which dots have elbow room, and which are near more than objects."""

    def __init__(self, size: Point, walls: list[Line], objects: list[Line], doors: list[Line], windows: list[Line]):
        self.size, self._uncut = size, walls + objects
        walls, objects = (list(without_portals(lines, doors + windows)) for lines in (walls, objects))
        self.lines = {WINDOW.char: windows, DOOR.char: doors, WALL.char: walls + objects}
        shape = ceil(size[1] * DOTS), ceil(size[0] * DOTS)
        self.chars = np.full(shape, ord(FLOOR.char), np.uint8)
        self.roomy, self.by_building = np.ones(shape, np.bool_), np.zeros(shape, np.bool_)
        rim = list(pairwise([(0, 0), (size[0], 0), size, (0, size[1]), (0, 0)]))
        for lines, terrain in ((rim, WALL), (windows, WINDOW), (doors, DOOR), (walls, WALL), (objects, WALL)):
            for line in lines:
                for stretch in stretches(line, 8):
                    self._paint(stretch, terrain.char, building=lines is not objects)

    def _paint(self, line: Line, char: str, *, building: bool) -> None:
        columns, rows = (
            slice(max(0, int((min(ends) - ELBOW_ROOM) * DOTS)), min(most, ceil((max(ends) + ELBOW_ROOM) * DOTS)))
            for *ends, most in zip(*line, self.chars.shape[::-1], strict=True)
        )
        start, run = complex(*line[0]), complex(*line[1]) - complex(*line[0])
        xs, ys = (np.arange(part.start, part.stop) + 0.5 for part in (columns, rows))
        offset = (xs + 1j * ys[:, None]) / DOTS - start
        away = abs(offset - run * (offset / run).real.clip(0, 1)) if abs(run) > 1e-9 else abs(offset)
        self.chars[rows, columns][away <= THICKNESS] = ord(char)
        self.roomy[rows, columns] &= away >= ELBOW_ROOM
        if building:
            self.by_building[rows, columns] |= away < ELBOW_ROOM

    def edges(self, scale: float) -> Edges:
        def along(axis: int) -> list[int]:
            dots = np.rint(np.array(cell_edges(self._uncut, axis, self.size[axis], scale)) * DOTS)
            return sorted({*map(int, dots[:-1]), self.chars.shape[1 - axis]})

        return along(0), along(1)


@lru_cache(maxsize=4096)
def _split(dots: bytes, width: int) -> tuple[NDArray[np.int32], str]:
    """Number the pieces of one cell from 0, with -1 for wall, and give the character of each."""

    def onward(dot: int) -> list[int]:
        beside = (dot - width, dot + width, dot - 1 if dot % width else -1, dot + 1 if (dot + 1) % width else -1)
        return [other for other in beside if 0 <= other < len(dots) and dots[other] == dots[dot]]

    numbers, chars = np.full(len(dots), -1, np.int32), ""
    for piece in groups((dot for dot, char in enumerate(dots) if char != ord(WALL.char)), onward):
        numbers[piece] = len(chars)
        chars += chr(dots[piece[0]])
    return numbers.reshape(-1, width), chars


class Pieces:
    """A drawing cut up by cells. A piece is an unbroken patch of floor, door or window within one cell, so a cell that
    a wall crosses has a piece on each side. Pieces are numbered, and touch exactly where the drawing has a way."""

    def __init__(self, drawing: Drawing, edges: Edges) -> None:
        self.drawing, self.edges = drawing, edges
        self.width, self.height = (len(axis) - 1 for axis in edges)
        self.cell: list[Cell] = []
        self.char: list[str] = []
        self._of_dot = self._cut()
        self.touching = self._touching()
        self.area: list[int] = np.bincount(self._of_dot[self._of_dot >= 0]).tolist()
        self.within: dict[Cell, list[int]] = {}
        """The pieces of each cell, but for those inside something solid."""
        hollow = self._hollow()
        for piece in sorted(hollow):
            self.within.setdefault(self.cell[piece], []).append(piece)
        self.roomy = self._under(drawing.roomy) & hollow
        portals = groups((piece for piece, char in enumerate(self.char) if char != FLOOR.char), self.alike)
        self.portal = {piece: group[0] for group in portals for piece in group}
        """For each piece of a door or window, the first piece of it."""

    def _cut(self) -> NDArray[np.int32]:
        of_dot = np.empty(self.drawing.chars.shape, np.int32)
        columns, rows = (enumerate(pairwise(axis)) for axis in self.edges)
        for (y, (top, bottom)), (x, (left, right)) in product(rows, columns):
            numbers, chars = _split(self.drawing.chars[top:bottom, left:right].tobytes(), right - left)
            of_dot[top:bottom, left:right] = numbers + len(self.char)
            self.char += chars
            self.cell += [(x, y)] * len(chars)
        of_dot[self.drawing.chars == ord(WALL.char)] = -1
        return of_dot

    def _touching(self) -> list[list[int]]:
        touching: list[list[int]] = [[] for _ in self.char]
        for dots in (self._of_dot, self._of_dot.T):
            first, second = dots[:-1], dots[1:]
            meet = (first != second) & (first >= 0) & (second >= 0)
            for pair in np.unique(first[meet].astype(np.int64) * len(touching) + second[meet]).tolist():
                one, other = divmod(pair, len(touching))
                touching[one].append(other)
                touching[other].append(one)
        return touching

    def _under(self, dots: NDArray[np.bool_]) -> set[int]:
        return set(np.unique(self._of_dot[dots]).tolist()) - {-1}

    def _hollow(self) -> set[int]:
        by_building, hollow = self._under(self.drawing.by_building), set[int]()
        for space in groups(range(len(self.char)), self.touching.__getitem__):
            least = LARGEST_OBJECT if by_building.isdisjoint(space) else SMALLEST_ROOM
            if sum(self.area[piece] for piece in space) >= least * DOTS**2:
                hollow.update(space)
        return hollow

    def alike(self, piece: int) -> list[int]:
        return [other for other in self.touching[piece] if self.char[other] == self.char[piece]]

    def in_cells(self, point: Point) -> Point:
        x, y = (
            min(len(axis) - 1.001, float(np.interp(at * DOTS, axis, np.arange(len(axis)))))
            for at, axis in zip(point, self.edges, strict=True)
        )
        return x, y

    def crossed(self, line: Line) -> Iterator[Cell]:
        for start, end in stretches(line, 2):
            yield from cells_along(self.in_cells(start), self.in_cells(end))

    def near(self, point: Point, reach: int) -> list[int]:
        """The pieces within so many dots of a point, the nearest first."""
        (height, width), (x, y) = self._of_dot.shape, (at * DOTS - 0.5 for at in point)
        around = product(
            *(
                range(max(0, round(at) - reach), min(most, round(at) + reach + 1))
                for at, most in ((x, width), (y, height))
            )
        )
        dots = sorted(around, key=lambda dot: (dot[0] - x) ** 2 + (dot[1] - y) ** 2)
        return [piece for piece in dict.fromkeys(int(self._of_dot[dot[::-1]]) for dot in dots) if piece >= 0]
