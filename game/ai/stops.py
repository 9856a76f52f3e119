"""The cells worth stopping in within one second's move, kept from one turn to the next."""

from collections.abc import Hashable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from game.ai.situation import Situation
from game.model.geometry import METRE, Cell
from game.model.scene import View
from game.rules import paths
from game.rules.cover import shelters


class Stops(NamedTuple):
    reach: paths.Reach
    sheltered: list[Cell]
    """Beside cover."""
    bare: list[Cell]
    """One in four of the rest."""


@lru_cache(maxsize=4096)
def _slot(_scenery: Hashable, _here: Cell, _budget: int) -> list[Stops]:
    return []


def _search(view: View, who: int, budget: int) -> Stops:
    reach = paths.Reach(view, who, budget)
    floor = [cell for cell in reach.costs if not view.ground[cell].cover]
    sheltered = [cell for cell in floor if shelters(view, cell)]
    return Stops(reach, sheltered, [(x, y) for x, y in floor if not (x % 2 or y % 2 or shelters(view, (x, y)))])


def _stops(s: Situation, budget: int) -> Stops:
    """Friends can be passed, so unless an enemy is in reach the answer is that for an empty map."""
    view = s.view
    if any(foe.seen and foe.away <= budget for foe in s.known):
        return _search(view, s.who, budget)
    budget = max(budget, s.move) if budget > 2 * METRE else budget
    slot = _slot(s.scenery, s.here, budget)
    if not slot:
        empty = copy(view)
        empty.occupant = {}
        slot.append(_search(empty, s.who, budget))
    return slot[0]


def within_reach(s: Situation, budget: int, *, bold: bool) -> tuple[paths.Reach, list[Cell]]:
    """The fighter's own cell first, then free cells beside cover and, for the bold, some in the open."""
    reach, sheltered, bare = _stops(s, budget)
    costs, taken, perils = reach.costs, s.view.occupant, s.perils
    cells = sheltered + bare if bold else sheltered
    return reach, [s.here] + [
        cell for cell in cells if costs[cell] <= budget and cell not in taken and cell not in perils
    ]
