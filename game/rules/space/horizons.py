"""How far a cell can see in each direction, at most: a quick way to rule out nearly everyone in a crowd.

The directions from a cell are cut into thin *sectors*. A line in a sector passes through one of a few cells at each
step, so it ends at the first step at which all of those are solid. Doors count as open.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Area, Cell
from game.rules.space.bands import Ints

SECTORS = 96
"""In each quarter: east, west, south and north, in that order. They divide its slopes evenly, from -1 to 1."""
DEPTH = 64
"""A sector that is still open at this step is taken to go on for ever."""
_FIRST_STEPS = 16
"""Most sectors end within these, and only the others are followed further."""
_COUNTDOWN = np.arange(_FIRST_STEPS, 0, -1, dtype=np.uint8)[:, None]
_MOST_KEPT = 10_000

Bytes = NDArray[np.uint8]


@cache
def _crossings() -> tuple[Ints, Bytes]:
    """By sector of a quarter, and step: how far aside the first cell is that a line may be in, and how many there are.

    There are none at the last step, so that every sector ends.
    """
    aside = np.outer(2 * np.arange(SECTORS + 1) - SECTORS, np.arange(1, DEPTH + 1))
    first, last = -((SECTORS - 2 * aside[:-1]) // (2 * SECTORS)), (SECTORS + 2 * aside[1:]) // (2 * SECTORS)
    counts = (last - first + 1).astype(np.uint8)
    counts[:, -1] = 0
    return first, counts


class _Finder:
    """Follows the sectors from any cell of one map."""

    def __init__(self, solid: NDArray[np.bool_]) -> None:
        solid, (aside, counts) = np.pad(solid, DEPTH, constant_values=True), _crossings()
        runs, width, ahead = np.zeros((2, *solid.shape), dtype=np.uint8), solid.shape[1], np.arange(1, DEPTH + 1)
        for axis in (0, 1):
            for _ in range(counts.max()):
                runs[axis] = solid * (1 + np.roll(runs[axis], -1, axis))
        self._runs, self._width = runs.ravel(), width
        """How many solid cells run south from each, and then how many run east. The map has a solid margin."""
        across, down = aside * width, solid.size + aside
        firsts = np.concatenate((across + ahead, across - ahead, down + ahead * width, down - ahead * width))
        tables = firsts + DEPTH * (width + 1), np.tile(counts, (4, 1))
        self._near = [table[:, :_FIRST_STEPS].T.copy() for table in tables]
        self._far = [table[:, _FIRST_STEPS:].copy() for table in tables]
        """From the cell [0, 0], for each step of each sector: a place in the runs, and the run there that ends it."""

    def find(self, origin: Cell) -> bytes:
        runs, (places, needs) = self._runs[origin[1] * self._width + origin[0] :], self._near
        spare = np.maximum.reduce((runs.take(places) >= needs) * _COUNTDOWN)
        ends: Bytes = _FIRST_STEPS + 1 - spare
        if len(going := (spare == 0).nonzero()[0]):
            places, needs = self._far[0].take(going, axis=0), self._far[1].take(going, axis=0)
            ends[going] = _FIRST_STEPS + 1 + (runs.take(places) >= needs).argmax(axis=1)
        return ends.tobytes()


class Horizons(dict[Cell, bytes]):
    """For each cell of one layout of solid walls, worked out when first asked: the step at which each sector ends."""

    def __init__(self, solid: NDArray[np.bool_]) -> None:
        self._solid, self._height, self._width = solid, len(solid), len(solid[0])

    def __missing__(self, origin: Cell) -> bytes:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[origin] = ends = self._finder.find(origin)
        return ends

    def hides(self, origin: Cell, cell: Cell) -> bool:
        """Whether one cell is beyond the horizon of another, so that no clear line joins them."""
        dx, dy = cell[0] - origin[0], cell[1] - origin[1]
        quarter, steps, aside = (dx < 0, abs(dx), dy) if abs(dx) >= abs(dy) else (2 + (dy < 0), abs(dy), dx)
        sector = SECTORS - 1 if aside == steps else (aside + steps) * SECTORS // (2 * steps)
        return steps > self[origin][quarter * SECTORS + sector] < DEPTH

    def shows(self, origin: Cell, spots: Ints) -> list[int]:
        """The indices of those of many cells that are within a cell's horizon.

        Each is given as `2 * width * y + x`. One that is far off the map is never shown.
        """
        sectors, steps = self._bearings
        start = (self._height - origin[1]) * 2 * self._width + self._width - origin[0]
        ends: Bytes = np.frombuffer(self[origin], np.uint8).take(sectors[start:].take(spots, mode="clip"))
        found: list[int] = (ends >= steps[start:].take(spots, mode="clip")).nonzero()[0].tolist()
        return found

    def bounds(self, origin: Cell, radius: int) -> Area:
        """A rectangle round as much of a cell's horizon as is on the map and within a square."""
        (x, y), ends = origin, self[origin]
        furthest = (max(ends[start : start + SECTORS]) for start in range(0, len(ends), SECTORS))
        east, west, south, north = (radius if steps == DEPTH else min(radius, steps) for steps in furthest)
        level, upright = min(max(east, west), self._width), min(max(south, north), self._height)
        left, top = max(0, x - max(west, upright)), max(0, y - max(north, level))
        return Area(
            left, top, min(self._width - 1, x + max(east, upright)), min(self._height - 1, y + max(south, level))
        )

    @cached_property
    def _finder(self) -> _Finder:
        return _Finder(self._solid)

    @cached_property
    def _bearings(self) -> tuple[NDArray[np.uint16], Bytes]:
        """The sector and the step of each offset between two cells, row by row, and then of one beyond all sight."""
        dx = np.arange(-self._width, self._width, dtype=np.int32)
        dy = np.arange(-self._height, self._height, dtype=np.int32)[:, None]
        level, steps = abs(dx) >= abs(dy), np.maximum(abs(dx), abs(dy)).clip(1)
        quarters = np.where(level, dx < 0, np.uint16(2) + (dy < 0))
        sectors = ((np.where(level, dy, dx) + steps) * SECTORS // (2 * steps)).clip(0, SECTORS - 1).astype(np.uint16)
        steps = np.append(steps.clip(1, DEPTH).astype(np.uint8), np.uint8(DEPTH + 1))
        return np.append(quarters * SECTORS + sectors, np.uint16(0)), steps
