"""The cells worth stopping in within one second's move, kept from one turn to the next."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from game.ai.situation import Situation
from game.analysis.angles import TerrainCache
from game.model.geometry import METRE, Cell, distance
from game.rules.space import paths
from game.rules.space.bands import Ints, places
from game.rules.space.caches import nearby, shared

_OBJECT_BYTES = 1000
Way = Callable[[Cell], tuple[Cell, ...]]


class Stops:
    """The fighter's own cell, then those beside cover, then one in four of the rest, and then the others."""

    def __init__(self, terrain_cache: TerrainCache, at: Ints, costs: Ints, way_to: Way) -> None:
        rows, columns = np.divmod(at, terrain_cache.width)
        kinds = np.where(
            terrain_cache.floor[at], np.where(terrain_cache.shelters[at], 1, 2 + ((rows | columns) & 1)), 3
        )
        kinds[0] = 0
        order = kinds.argsort(kind="stable")
        self.places, self.costs, self.way_to = at[order], costs[order], way_to
        self.sheltered, self.bold = np.bincount(kinds, minlength=3).cumsum()[1:3].tolist()
        """How many cells there are to the end of those beside cover, and to the end of the one in four."""


class Shortlist:
    """Some of the stops, for one fighter now. Any may cost too much or be taken: few are wanted, so ask that last."""

    def __init__(self, s: Situation, stops: Stops, budget: int, count: int | None) -> None:
        self._s, self._budget, self.way_to = s, budget, stops.way_to
        self.places, self.costs = stops.places[:count], stops.costs[:count]

    def cell(self, index: int) -> Cell:
        y, x = divmod(self.places.item(index), self._s.terrain_cache.width)
        return x, y

    def free(self, index: int) -> bool:
        """Whether the fighter could go there, and would not be in a blast."""
        s, cell = self._s, self.cell(index)
        return self.costs.item(index) <= self._budget and cell not in s.view.occupant and cell not in s.perils

    def free_cells(self) -> Iterator[Cell]:
        return map(self.cell, filter(self.free, range(len(self.places))))


def _way_back(at: Ints, before: Ints, width: int, cell: Cell) -> tuple[Cell, ...]:
    known, place, way = at.tolist(), cell[1] * width + cell[0], []
    while index := known.index(place):
        way.append((place % width, place // width))
        place = before.item(index)
    return tuple(way[::-1])


def _crowded(s: Situation, budget: int) -> bool:
    """Whether an enemy or a vehicle is near enough to be in the way."""
    for foe in s.known_within(budget):
        if foe.seen:
            return True
    return bool(s.view.hulls) and any(distance(s.here, cell) <= budget for cell in s.view.hulls)


def _stops(s: Situation, budget: int) -> Stops:
    """Friends can be passed, so with no enemy or vehicle in reach the answer is that for the bare ground."""
    terrain_cache = s.terrain_cache
    if _crowded(s, budget):
        reach = paths.Reach(s.view, s.who, budget)
        return Stops(
            terrain_cache, places(reach.costs, terrain_cache.width), np.array(list(reach.costs.values())), reach.path_to
        )
    ground, rules, most = s.view.ground, s.view.rules, max(0, max(budget, s.move) if budget > 2 * METRE else budget)

    def work_out() -> Stops:
        at, costs, before = paths.spread(rules, ground, s.here, most)
        return Stops(terrain_cache, at, costs, partial(_way_back, at, before, terrain_cache.width))

    radius = most // METRE + 1
    changes, hulls = nearby(paths.floor_plan(ground), s.here, radius), nearby(terrain_cache.hulls, s.here, radius)
    key = Stops, rules, s.here, most, changes, hulls
    return shared(ground, key, work_out, lambda stops: 4 * stops.places.nbytes + _OBJECT_BYTES)


def within_reach(s: Situation, budget: int, *, bold: bool) -> Shortlist:
    """The cells beside cover and, for the bold, some in the open."""
    stops = _stops(s, budget)
    return Shortlist(s, stops, budget, stops.bold if bold else stops.sheltered)


def anywhere(s: Situation, budget: int) -> Shortlist:
    return Shortlist(s, _stops(s, budget), budget, None)
