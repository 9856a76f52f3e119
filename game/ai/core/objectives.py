"""Objectives: making for the side's own, and standing in the way of the enemy's."""

from game.ai.gunfire import watching
from game.ai.situation import FRESH, Situation
from game.ai.space import travel
from game.model.geometry import Area, Cell, distance, within
from game.model.orders import Decision, Wait
from game.model.setup import Objective

GUARD_RANGE = 5


def errand(s: Situation) -> Objective | None:
    """The side's present objective, unless that is only to beat the enemy."""
    current = s.view.objective(s.view.side)
    if current and s.who in s.view.dragging and s.view.dragging[s.who].who in s.view.objectives[current[0]].who:
        return s.view.objectives[current[0]]  # One who has someone by the arm does not wait for the rest to be found.
    return current[1] if current and current[1].kind != "defeat" else None


def floor_of(s: Situation, area: Area) -> tuple[Cell, ...]:
    return tuple(cell for cell in area.cells() if not s.view.ground[cell].wall) or (area.centre,)


def place_in(s: Situation, area: Area) -> Cell:
    """The nearest free cell of an area."""
    view = s.view
    return min(
        floor_of(s, area), key=lambda cell: (cell in view.occupant or cell in view.hulls, distance(s.here, cell))
    )


def stay(s: Situation, why: str) -> Decision | None:
    return s.rise(why) or watching.watch_for(s, why) or s.decide(Wait(), why)


def carry_on(s: Situation, objective: Objective) -> Decision | None:
    area = objective.area
    if area is None or s.here in area:
        return stay(s, "holding this ground")
    return travel.head_for(s, place_in(s, area), "making for the objective", aim="objective", since=s.second)


def pursue(s: Situation) -> Decision | None:
    """With no enemy about, get on with the job."""
    objective = errand(s)
    if objective is None or any(foe.age <= FRESH for foe in s.foes):
        return None
    return carry_on(s, objective) or stay(s, "waiting for the way to clear")


def defend(s: Situation) -> Decision | None:
    """Wait where the enemy has to come. One that has not come by a third of the time allowed must be looked for."""
    view = s.view
    wanted = (view.objective(side) for side in view.foes[view.side])
    objective = next((current[1] for current in wanted if current and current[1].area), None)
    if s.foes or objective is None or objective.area is None:
        return None
    if objective.kind == "hold":
        why = "contesting their ground"
        if s.here in objective.area:
            return stay(s, why)
        return travel.head_for(s, place_in(s, objective.area), why, since=s.second)
    if 3 * s.second > view.limit:
        return None
    post = place_in(s, objective.area)
    if within(s.here, post, GUARD_RANGE):
        return stay(s, "guarding what they came for")
    return travel.head_for(s, post, "cutting them off", aim="defend", since=s.second)
