"""Straight lines over the ground: the one rule for sight and for fire, with no one standing on it."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

import numpy as np
import tcod.constants
import tcod.map
import tcod.path
from numpy.typing import NDArray

from game.model.geometry import Area, Cell
from game.model.terrain import RUBBLE, TERRAINS, WINDOW, Ground, Terrain
from game.rules.space.caches import differences, noted, shared
from game.rules.space.horizons import Horizons

Mask = NDArray[np.bool_]
_MOST_PAIRS = 400_000
_WALL, _GAP = 1, 2
_FAR = 48
"""The rows or columns apart beyond which two cells are first checked against a horizon."""
_BIG = 8000
"""The cells of an area beyond which it pays to find the horizon before the view."""
_USUAL_BYTES = 1_000_000
"""What the lines tried across one layout of walls are reckoned to take."""


def offsets(dx: int, dy: int, start: int = 0, stop: int | None = None) -> list[Cell]:
    """The cells of Bresenham's line from [0, 0], both ends included; or only those from one index up to another."""
    x, y, across, down = (1 if dx > 0 else -1), (1 if dy > 0 else -1), abs(dx), abs(dy)
    steps = max(across, down)
    indices = range(max(0, start), steps + 1 if stop is None else min(stop, steps + 1))
    half, whole = max(0, steps - 1), 2 * steps or 1
    if across > down:
        return [(x * index, y * ((2 * down * index + half) // whole)) for index in indices]
    return [(x * ((2 * across * index + half) // whole), y * index) for index in indices]


def line(a: Cell, b: Cell) -> list[Cell]:
    """The cells from a to b, both included. The line from b to a may differ."""
    x, y = a
    return [(x + dx, y + dy) for dx, dy in offsets(b[0] - x, b[1] - y)]


def codes(ground: Ground) -> NDArray[np.uint8]:
    """Each cell's character as a number, indexed [y, x]."""
    return np.frombuffer("".join(ground.rows).encode("ascii"), dtype=np.uint8).reshape(ground.height, ground.width)


def mask(ground: Ground, test: Callable[[Terrain], object]) -> Mask:
    """Where the terrain passes a test, indexed [y, x]."""
    table = np.zeros(128, dtype=np.bool_)
    table[[ord(char) for char, terrain in TERRAINS.items() if test(terrain)]] = True
    return table[codes(ground)]


def _shadowcast(window: Mask, origin: Cell) -> Mask:
    """What is seen of an array of open cells, with the walls that end the view."""
    return tcod.map.compute_fov(window, origin[::-1], 0, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST).copy()


class _Tracer:
    """Follows lines across the walls."""

    def __init__(self, flat: bytes, width: int, horizons: Horizons) -> None:
        self._flat, self._width, self.horizons = flat, width, horizons
        self.kept = 0
        """How many of its answers are held."""

    def either_way(self, a: Cell, b: Cell) -> bool:
        """Both lines in one pass. They differ only where the true line runs midway between two cells."""
        flat, width, dx, dy = self._flat, self._width, b[0] - a[0], b[1] - a[1]
        along, steps = (1, dx) if dx > 0 else (-1, -dx)
        aside, drift = (width, dy) if dy > 0 else (-width, -dy)
        if drift > steps:
            along, aside, steps, drift = aside, along, drift, steps
        at = a[1] * width + a[0]
        error, drift, forth, back, met = -steps, 2 * drift, True, True, flat[at] | flat[b[1] * width + b[0]]
        for _ in range(steps - 1):
            at, error = at + along, error + drift
            if error > 0:
                at, error = at + aside, error - 2 * steps
            if not error:
                forth, back = forth and flat[at] != _WALL, back and flat[at + aside] != _WALL
                met |= (flat[at] | flat[at + aside]) & _GAP
                if not (forth or back):
                    return False
            elif flat[at]:
                if flat[at] == _WALL:
                    return False
                met = _GAP
        # Only a line that ends in a wall or passes a gap can have slipped past a corner.
        return not met or self.one_way(a, b) or self.one_way(b, a)

    def one_way(self, a: Cell, b: Cell) -> bool:
        """Whether the line from a to b meets no wall, and does not slip between two that touch at a corner."""
        flat, width, dx, dy = self._flat, self._width, b[0] - a[0], b[1] - a[1]
        along, steps = (1, dx) if dx > 0 else (-1, -dx)
        aside, drift = (width, dy) if dy > 0 else (-width, -dy)
        if drift > steps:
            along, aside, steps, drift = aside, along, drift, steps
        at, end, error, drift = a[1] * width + a[0], b[1] * width + b[0], -steps, 2 * drift
        for _ in range(steps):
            at, error = at + along, error + drift
            if error > 0:
                if flat[at] == _WALL == flat[at - along + aside]:
                    return False
                at, error = at + aside, error - 2 * steps
            if flat[at] == _WALL and at != end:
                return False
        return True


class Rays(dict[Cell, bool]):
    """From one cell: whether the line to each other is clear, worked out when first asked.

    One that ends far beyond the horizon is not kept, since in a big fight most pairs are such.
    """

    __slots__ = ("_lines", "_origin")

    def __init__(self, lines: _Tracer, origin: Cell) -> None:
        self._lines, self._origin = lines, origin

    def __missing__(self, cell: Cell) -> bool:
        lines, (x, y), (to_x, to_y) = self._lines, self._origin, cell
        far = abs(to_y - y) >= _FAR or abs(to_x - x) >= _FAR
        if far and self._origin in lines.horizons and lines.horizons.hides(self._origin, cell):
            return False
        self[cell] = answer = lines.either_way(self._origin, cell)
        lines.kept += 1
        return answer


class Sightlines(dict[Cell, Rays]):
    """One layout of walls, and the lines already tried across it, by their origins."""

    def __init__(self, walls: Mask, horizons: Horizons) -> None:
        self.walls, self.horizons = walls, horizons
        a, b, c, d = self.walls[:-1, :-1], self.walls[:-1, 1:], self.walls[1:, :-1], self.walls[1:, 1:]
        above, below = np.zeros_like(self.walls), np.zeros_like(self.walls)
        for y, x in np.argwhere((a == d) & (b == c) & (a != b)).tolist():
            above[y, x + bool(a[y, x])] = below[y + 1, x + bool(b[y, x])] = True
        self._gaps = (~(self.walls | above), ~(self.walls | below)) if above.any() else ()
        """Where walls touch at a corner, a line that slips between them passes an open cell above and one below.
        These are the open cells without the first, and without the second."""
        flat = np.where(self.walls, _WALL, _GAP * (above | below)).astype(np.uint8).tobytes()
        self._open, self._tracer = ~self.walls, _Tracer(flat, walls.shape[1], horizons)
        self.either_way, self.one_way = self._tracer.either_way, lru_cache(maxsize=64)(self._tracer.one_way)

    def __missing__(self, origin: Cell) -> Rays:
        if self._tracer.kept > _MOST_PAIRS:
            self._tracer.kept = 0
            self.clear()
        self[origin] = rays = Rays(self._tracer, origin)
        return rays

    def joins(self, a: Cell, b: Cell) -> bool:
        """Whether either line between two cells of the map is free of walls. The ends themselves are not tested."""
        return self[a][b]

    def shadowcast(self, origin: Cell, area: Area, screened: Iterable[Cell] = ()) -> Mask:
        """Which cells of an area are in sight from one within it, indexed [y, x] from its corner. A wall or a screened
        cell is seen if any of it is. This sees between walls that touch at a corner."""
        left, top, right, bottom, free = area.left, area.top, area.right, area.bottom, self._open[area.window].copy()
        for x, y in screened:
            if left <= x <= right and top <= y <= bottom:
                free[y - top, x - left] = False
        return _shadowcast(free, (origin[0] - left, origin[1] - top))

    def view(self, origin: Cell, area: Area) -> Mask:
        """A shadowcast, with the line rule deciding wherever a corner might matter: for fog, light and threat."""
        left, top, window = area.left, area.top, area.window
        eye = origin[0] - left, origin[1] - top
        seen = doubtful = _shadowcast(self._open[window], eye)
        for gapless in (cells for cells in self._gaps if cells[origin[1], origin[0]]):
            doubtful = doubtful > (_shadowcast(gapless[window], eye) & (gapless[window] | self.walls[window]))
            if not np.count_nonzero(doubtful):
                return seen
        for y, x in np.argwhere(doubtful).tolist() if self._gaps else ():
            seen[y, x] = self.either_way(origin, (x + left, y + top))
        return seen

    def around(self, origin: Cell, radius: int) -> Area:
        """As much of a square as is on the map."""
        (x, y), (height, width) = origin, self.walls.shape
        return Area(max(0, x - radius), max(0, y - radius), min(width - 1, x + radius), min(height - 1, y + radius))

    def outlook(self, origin: Cell, radius: int) -> Area:
        """The square around a cell. A big one is cut down to the horizon."""
        area = self.around(origin, radius)
        small = (area.right - area.left) * (area.bottom - area.top) < _BIG
        return area if small else self.horizons.bounds(origin, radius)

    def field(self, origin: Cell, radius: int) -> list[Cell]:
        """The open cells in sight from one, out to a square radius."""
        area = self.around(origin, radius)
        ys, xs = np.nonzero(self.view(origin, area) & self._open[area.window])
        return list(zip((xs + area.left).tolist(), (ys + area.top).tolist(), strict=True))


def _wall(terrain: Terrain) -> bool:
    return terrain.wall


def _solid(terrain: Terrain) -> bool:
    return terrain.solid


@noted
def layout(ground: Ground) -> Hashable:
    """The key of whatever depends on the walls alone."""
    return differences(ground, _wall), differences(ground, _solid)


@noted
def sightlines(ground: Ground) -> Sightlines:
    """Grounds that differ only in their cover share one."""
    solids, cells = differences(ground, _solid), ground.width * ground.height

    def work_out() -> Sightlines:
        horizons = shared(
            ground, (Horizons, solids), lambda: Horizons(mask(ground, _solid)), lambda _: 16 * cells + _USUAL_BYTES
        )
        return Sightlines(mask(ground, _wall), horizons)

    return shared(ground, (Sightlines, layout(ground)), work_out, lambda _: 5 * cells + _USUAL_BYTES)


def line_of_fire(ground: Ground, a: Cell, b: Cell) -> list[Cell]:
    """The cells that a shot from a to b crosses: whichever of the two lines is clear."""
    return line(a, b) if sightlines(ground).one_way(a, b) else line(b, a)[::-1]


def _encloses(terrain: Terrain) -> bool:
    return bool(terrain.wall or terrain.shuts_to or terrain == WINDOW)


def enclosure(ground: Ground) -> Hashable:
    """The key of whatever depends on what is outdoors."""
    return frozenset(change for change in differences(ground, _encloses) if ground[change[0]] != RUBBLE)


@noted
def outdoors(ground: Ground) -> Mask:
    """The floor that walls, doors and windows do not enclose: the largest region, and any that meets the map's edge."""
    return shared(ground, (_outdoors, enclosure(ground)), lambda: _outdoors(ground), np.size)


def _outdoors(ground: Ground) -> Mask:
    left = ~mask(ground, _encloses)
    for (x, y), _ in differences(ground, _encloses):
        left[y, x] &= ground[x, y] != RUBBLE  # A hole in a wall is a doorway: the roof stays on.
    open_air, largest = np.zeros_like(left), np.zeros_like(left)
    while left.any():
        reached = tcod.path.maxarray(left.shape, dtype=np.int32)
        reached[np.unravel_index(left.argmax(), left.shape)] = 0
        tcod.path.dijkstra2d(reached, left.astype(np.int8), 1, 0, out=reached)
        region = reached < np.iinfo(np.int32).max
        if region[(0, -1), :].any() or region[:, (0, -1)].any():
            open_air |= region
        if region.sum() > largest.sum():
            largest = region
        left &= ~region
    return open_air | largest
