"""The cells worth stopping in within one second's move, kept from one turn to the next."""

from collections.abc import Iterator
from copy import copy

import numpy as np

from game.ai.angles import Lie
from game.ai.situation import Situation
from game.model.geometry import METRE, Cell
from game.model.scene import View
from game.rules import paths
from game.rules.bands import places

MOST_KEPT = 4096


class Stops:
    """The fighter's own cell, then those beside cover, then one in four of the rest, and then the others.

    Any of them may cost too much or be taken: few are wanted, so `Choice.free` asks about that last.
    """

    def __init__(self, view: View, who: int, budget: int, lie: Lie) -> None:
        self.reach = reach = paths.Reach(view, who, budget)
        cells = list(reach.costs)
        at = places(cells, lie.width)
        kinds = np.where(lie.shelters[at], 1, 2 + np.array([(x | y) & 1 for x, y in cells]))
        kinds[~lie.floor[at]], kinds[0] = 3, 0
        order = kinds.argsort(kind="stable")
        self.cells: list[Cell] = [cells[index] for index in order.tolist()]
        self.places, self.costs = at[order], np.array(list(reach.costs.values()))[order]
        self.sheltered, self.bold = np.bincount(kinds, minlength=3).cumsum()[1:3].tolist()
        """How many cells come up to the end of each kind."""


class Choice:
    """Some of the stops, for one fighter now. The first is its own cell."""

    def __init__(self, s: Situation, stops: Stops, budget: int, count: int) -> None:
        self._s, self._budget = s, budget
        self.reach, self.cells = stops.reach, stops.cells[:count]
        self.places, self.costs = stops.places[:count], stops.costs[:count]

    def free(self, index: int) -> bool:
        """Whether the fighter could go there, and would not be in a blast."""
        s, cell = self._s, self.cells[index]
        return self.reach.costs[cell] <= self._budget and cell not in s.view.occupant and cell not in s.perils

    def others(self) -> Iterator[Cell]:
        return (cell for index, cell in enumerate(self.cells) if self.free(index))

    def path_to(self, index: int) -> tuple[Cell, ...]:
        return self.reach.path_to(self.cells[index])


def _stops(s: Situation, budget: int) -> Stops:
    """Friends can be passed, so unless an enemy is in reach the answer is that for an empty map."""
    for foe in s.known:
        if foe.away > budget:
            break
        if foe.seen:
            return Stops(s.view, s.who, budget, s.lie)
    key, notes = ("stops", s.here, max(budget, s.move) if budget > 2 * METRE else budget), s.lie.notes
    if key not in notes:
        if len(notes) > MOST_KEPT:
            notes.clear()
        empty = copy(s.view)
        empty.occupant = {}
        notes[key] = Stops(empty, s.who, key[2], s.lie)
    stops: Stops = notes[key]
    return stops


def within_reach(s: Situation, budget: int, *, bold: bool) -> Choice:
    """The cells beside cover and, for the bold, some in the open."""
    stops = _stops(s, budget)
    return Choice(s, stops, budget, stops.bold if bold else stops.sheltered)


def anywhere(s: Situation, budget: int) -> Choice:
    stops = _stops(s, budget)
    return Choice(s, stops, budget, len(stops.cells))
