"""Straight lines over the ground: the one rule for sight and for fire, with no one standing on it."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import tcod.constants
import tcod.los
import tcod.map
import tcod.path
from numpy.typing import NDArray

from game.model.geometry import Cell
from game.model.terrain import TERRAINS, WINDOW, Ground, Terrain

Mask = NDArray[np.bool_]
_MOST_PAIRS = 400_000
_LONG = 24


@cache
def _offsets(dx: int, dy: int) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in tcod.los.bresenham((0, 0), (dx, dy)).tolist())


def line(a: Cell, b: Cell) -> list[Cell]:
    """The cells from a to b, both included. The line from b to a may differ."""
    x, y = a
    return [(x + dx, y + dy) for dx, dy in _offsets(b[0] - x, b[1] - y)]


@lru_cache(maxsize=20_000)
def _probes(dx: int, dy: int, width: int) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """As flat offsets: the cells between a line's ends, and the pair beside each of its diagonal steps."""
    cells = _offsets(dx, dy)
    between = tuple(y * width + x for x, y in cells[1:-1])
    steps = zip(cells, cells[1:], strict=False)  # noqa: RUF007
    gaps = tuple((y0 * width + x1, y1 * width + x0) for (x0, y0), (x1, y1) in steps if x0 != x1 and y0 != y1)
    return between, gaps


def codes(ground: Ground) -> NDArray[np.uint8]:
    """Each cell's character as a number, indexed [y, x]."""
    return np.frombuffer("".join(ground.rows).encode("ascii"), dtype=np.uint8).reshape(ground.height, ground.width)


def mask(ground: Ground, test: Callable[[Terrain], object]) -> Mask:
    """Where the terrain passes a test, indexed [y, x]."""
    table = np.zeros(128, dtype=np.bool_)
    table[[ord(char) for char, terrain in TERRAINS.items() if test(terrain)]] = True
    return table[codes(ground)]


class Rays(dict[Cell, bool]):
    """From one cell: whether the line to each other is clear, worked out when first asked."""

    __slots__ = ("_lines", "_origin")

    def __init__(self, lines: "Sightlines", origin: Cell) -> None:
        self._lines, self._origin = lines, origin

    def __missing__(self, cell: Cell) -> bool:
        self[cell] = answer = self._lines.work_out(self._origin, cell)
        return answer


class Sightlines:
    """One layout of walls, and the lines already tried across it."""

    def __init__(self, walls: bytes, width: int) -> None:
        self.walls: Mask = np.frombuffer(walls, dtype=np.bool_).reshape(-1, width)
        self._flat, self._width, self._tried = walls, width, 0
        self._rays: dict[Cell, Rays] = {}

    def rays(self, origin: Cell) -> Rays:
        rays = self._rays.get(origin)
        if rays is None:
            rays = self._rays[origin] = Rays(self, origin)
        return rays

    def clear(self, a: Cell, b: Cell) -> bool:
        """Whether either line between two cells of the map is free of walls. The ends themselves are not tested."""
        return (self._rays.get(a) or self.rays(a))[b]

    def work_out(self, a: Cell, b: Cell) -> bool:
        self._tried += 1
        if self._tried > _MOST_PAIRS:
            self._tried = 0
            self._rays.clear()
        return not self._walled_off(a, b) and (self.one_way(a, b) or self.one_way(b, a))

    def _walled_off(self, a: Cell, b: Cell) -> bool:
        """A quick no for a long line. At each step both lines keep to one of the two cells that the true line passes
        between, so if both of those are wall, neither is clear."""
        flat, width, dx, dy = self._flat, self._width, b[0] - a[0], b[1] - a[1]
        along, aside = (1 if dx > 0 else -1), (width if dy > 0 else -width)
        steps, drift = abs(dx), abs(dy)
        if drift > steps:
            along, aside, steps, drift = aside, along, drift, steps
        if steps < _LONG:
            return False
        at, error = a[1] * width + a[0], 0
        for _ in range(steps - 1):
            at, error = at + along, error + drift
            if error >= steps:
                at, error = at + aside, error - steps
            if flat[at] and (not error or flat[at + aside]):
                return True
        return False

    def one_way(self, a: Cell, b: Cell) -> bool:
        flat, start = self._flat, a[1] * self._width + a[0]
        between, gaps = _probes(b[0] - a[0], b[1] - a[1], self._width)
        for offset in between:
            if flat[start + offset]:
                return False
        for one, other in gaps:  # noqa: SIM110 - twice as fast as all(), on the hottest path
            if flat[start + one] and flat[start + other]:
                return False
        return True

    def field(self, origin: Cell, radius: int) -> list[Cell]:
        """The cells in sight from one, out to a square radius: for fog and light.

        Shadowcasting gives them. It sees between walls that touch at a corner, so if any do, the line rule checks it.
        """
        x, y = origin
        left, top = max(0, x - radius), max(0, y - radius)
        window = ~self.walls[top : y + radius + 1, left : x + radius + 1]
        seen = tcod.map.compute_fov(window, (y - top, x - left), 0, False, tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        cells = ((column + left, row + top) for row, column in np.argwhere(seen).tolist())
        a, b, c, d = window[:-1, :-1], window[:-1, 1:], window[1:, :-1], window[1:, 1:]
        leaky = ((a == d) & (b == c) & (a != b)).any()
        return [cell for cell in cells if not leaky or self.one_way(origin, cell) or self.one_way(cell, origin)]


_of_walls = lru_cache(maxsize=8)(Sightlines)


@lru_cache(maxsize=8)
def sightlines(ground: Ground) -> Sightlines:
    """Grounds that differ only in their cover share one."""
    return _of_walls(mask(ground, lambda terrain: terrain.wall).tobytes(), ground.width)


def line_of_fire(ground: Ground, a: Cell, b: Cell) -> list[Cell]:
    """The cells that a shot from a to b crosses: whichever of the two lines is clear."""
    return line(a, b) if sightlines(ground).one_way(a, b) else line(b, a)[::-1]


@lru_cache(maxsize=8)
def outdoors(ground: Ground) -> Mask:
    """The floor that walls, doors and windows do not enclose: the largest region, and any that meets the map's edge."""
    left = ~mask(ground, lambda terrain: terrain.wall or terrain.shuts_to or terrain == WINDOW)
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
