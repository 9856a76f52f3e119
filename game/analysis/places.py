"""The places that a fighter is likeliest to be sent to."""

from game.analysis.threat import known_enemies
from game.model.geometry import Cell, distance
from game.model.scene import View
from game.model.terrain import DOOR, WATER
from game.rules.jobs import prizes
from game.rules.space import movement, paths
from game.rules.space.cover import cover_from, shelters
from game.rules.vehicles import riding

MOST_DOORS = 4
DOORS_WITHIN = 6
"""How far off a door may be, in seconds of running."""


def worth_going(view: View, who: int) -> list[Cell]:
    """The side's vehicles, the objective, loot, doors to search, then cover within a run: the best-facing first.

    On the way in to a job, the vehicles come after the objective and the loot.
    """
    enemies = known_enemies(view).values()
    costs = paths.Reach(view, who, movement.run_left(view, who)).costs
    worth = {
        cell: sum(cover_from(view, cell, at) for at in enemies)
        for cell, cost in costs.items()
        if cost and shelters(view, cell)
    }
    cells = sorted((cell for cell in worth if worth[cell] or not enemies), key=lambda cell: -worth[cell])[:12]
    current = view.objective(view.side)
    area = current[1].area if current else None
    goal = (
        paths.first_free(view, (cell for cell in (area.centre, *area.cells()) if not view.ground[cell].wall))
        if area
        else None
    )
    loot = [view.holdings[prize].at for prize in prizes.lying(view, view.side)]
    rides, goals = _rides(view, who), [goal] if goal else []
    inbound = current and (current[1].kind == "sabotage" or view.pick_up(view.objectives[current[0]]))
    first = [*goals, *loot, *rides] if inbound else [*rides, *goals, *loot]
    return list(dict.fromkeys([*first, *_doors(view, who), *cells]))


def _doors(view: View, who: int) -> list[Cell]:
    """The nearest shut doors. There are none while an enemy is known of."""
    if known_enemies(view):
        return []
    costs = paths.Reach(view, who, DOORS_WITHIN * movement.full_move(view, who)).costs
    return [cell for cell in costs if view.ground[cell] == DOOR][:MOST_DOORS]


def _rides(view: View, who: int) -> list[Cell]:
    """The nearest place beside each of the side's vehicles that has a seat free."""
    own = (car for car in sorted(view.chassis) if view.side_of(car) == view.side and car in view.place)
    free = (car for car in own if view.hull[car].hp and riding.free_seats(view, car))
    beside = ([cell for cell in paths.beside(view, car) if view.ground[cell] != WATER] for car in free)
    return [min(cells, key=lambda cell: (distance(view.at(who), cell), cell)) for cells in beside if cells]
