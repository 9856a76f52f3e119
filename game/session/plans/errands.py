"""Sending the crew to its objective or after a leader: who can go, and to which cell each."""

from collections.abc import Collection, Sequence

from game.analysis import hush, onward
from game.model.geometry import Area, Cell, distance, neighbours, within
from game.model.scene import View
from game.rules.space import paths
from game.session.plans import conduct, quick
from game.session.plans import steps as s

LONGEST_QUEUE = 8
"""How far from its goal a fighter may be and still be queueing for it, in metres."""


def _is_at_work(view: View, who: int) -> bool:
    """Whether a fighter has work in hand. A reload does not count, as it can follow when that is done."""
    return who in view.task and view.task[who].name != "reloading"


def is_queueing(view: View, who: int, goal: Cell) -> bool:
    """Whether only friends stand between a fighter and a cell, so that it is as near as it can get."""
    if not within(view.at(who), goal, LONGEST_QUEUE) or paths.route(view, who, goal) != ():
        return False
    return not any(view.ground[cell].locked for cell in neighbours(view.at(who)) if cell in view.ground)


def _has_arrived(view: View, who: int, area: Area) -> bool:
    if view.at(who) in area or onward.at_hand(view, who):
        return True
    return is_queueing(view, who, area.centre) and onward.next_step(view, who) is None


def free_to_go(view: View) -> list[int]:
    """Those on foot who have a place to get to, and no work in hand."""
    current = view.objective(view.side)
    if current is None or (area := current[1].area) is None:
        return []
    crew = (who for who in view.squads[view.side] if not current[1].who or who in current[1].who)
    afoot = (who for who in crew if not (view.mount(who) or who in view.hull or view.nerves[who].absent))
    return [who for who in afoot if not (_has_arrived(view, who, area) or _is_at_work(view, who))]


def _is_ahead(view: View, who: int, leader: int) -> bool:
    """Whether a fighter has gone on before another towards the way out."""
    way_out = onward.way_out(view, leader)
    return way_out is not None and distance(view.at(who), way_out) < distance(view.at(leader), way_out)


def followers(view: View, leader: int, idle: Sequence[int], posted: Collection[int]) -> list[int]:
    """Those of the idle who fall in behind a leader, or wait for it in their parked vehicle."""
    free = [who for who in idle if conduct.sits_tight(view, who)]
    if not conduct.in_contact(view):
        afoot = (who for who in idle if not (view.mount(who) or who in posted))
        free += (who for who in afoot if not _is_ahead(view, who, leader))
    return free


def steps_for(view: View, crew: Sequence[int]) -> dict[int, s.Steps]:
    """Each goes to the getaway car, or else to the nearest cell of the objective that no other has."""
    current = view.objective(view.side)
    assert current is not None and current[1].area is not None
    area, found = current[1].area, dict[int, s.Steps]()
    free: list[Cell] = [cell for cell in area.cells() if not (view.ground[cell].solid or cell in view.occupant)]
    waits = onward.exit_of(view) and hush.is_hushed(view)
    for who in crew:
        if onward.exit_of(view) and (car := onward.getaway(view, who, area)) is not None:
            found[who] = (s.GoTo(view.at(car)),)
            continue
        goal = min(free, key=lambda cell: distance(view.at(who), cell), default=area.centre)
        free = [cell for cell in free if cell != goal]
        found[who] = (s.GoTo(goal), *(quick.holding() if waits else ()))
    return found
