"""Who could still save a bleeding friend, so that no one idles while it dies."""

from collections.abc import Callable, Iterator

from game.model.geometry import within
from game.model.orders import AnyOrder, Staunch
from game.model.scene import View
from game.rules.core import fallen
from game.rules.space import movement, paths
from game.rules.vehicles.driving import driven_by
from game.rules.vehicles.riding import is_in_flames
from game.session.plans import audience, conduct, errands
from game.session.plans import steps as s
from game.session.plans.discretion import Discretion


def _dying(view: View) -> list[int]:
    """The side's bleeding, the one with least time first."""
    ours = (who for who in view.bleeding if view.side_of(who) == view.side and fallen.seconds_left(view, who))
    return sorted(ours, key=lambda who: fallen.seconds_left(view, who))


def _seconds_for(view: View, patient: int) -> int:
    """The seconds in which help must come. One who lies in a burning wreck has only until that explodes."""
    bleeds = fallen.seconds_left(view, patient)
    if not is_in_flames(view, patient):
        return bleeds
    return min(bleeds, view.hull[view.seat[patient].vehicle].fuse - view.clock.second + 1)


def _way_to(view: View, who: int, patient: int) -> int | None:
    """The Move that it takes to get beside a patient. None if that would leave no time for a try."""
    if conduct.possible(view, who, Staunch(patient)):
        return 0
    if who in view.hull or audience.is_helpless(view, who):
        return None
    at = view.at(patient)
    path = tuple(cell for cell in paths.route(view, who, at) or () if cell != at)
    if not within(path[-1] if path else view.at(who), at, 2):
        return None
    seconds = _seconds_for(view, patient) - 1 - (who in view.seat or bool(view.nerves[who].absent))
    cost = sum(hop.cost for hop in movement.hops(view, who, path))
    return cost if cost <= seconds * movement.full_move(view, who) + movement.walk_limit(view, who) else None


def _is_on_its_way(view: View, steps: s.Steps, patient: int) -> bool:
    step = next(iter(steps), None)
    return step == s.Tend(patient) or (isinstance(step, s.GoTo) and within(step.goal, view.at(patient), 2))


def _is_off(view: View, who: int, told: Discretion) -> bool:
    return told.is_sent(view, who) and who in errands.free_to_go(view)


def patients(view: View, who: int, steps: Callable[[int], s.Steps], told: Discretion) -> Iterator[int]:
    """The bleeding to whom no one is on the way, and whom this is the nearest idle fighter able to reach in time."""
    dying, crew = _dying(view), view.squads[view.side]
    idle = [other for other in crew if dying and s.is_idle(steps(other)) and not _is_off(view, other, told)]
    for patient in dying if who in idle and not movement.has_run(view, who) else ():
        if not any(_is_on_its_way(view, steps(other), patient) for other in crew):
            costs = {other: cost for other in idle if (cost := _way_to(view, other, patient)) is not None}
            if who == min(costs, key=costs.__getitem__, default=None):
                yield patient


def plain_aid(view: View, who: int, told: Discretion) -> AnyOrder | None:
    """A try at a bleeding friend within reach, for one who has no target, errand or driving to weigh against that."""
    order = conduct.possible(view, who, *(Staunch(each) for each in _dying(view) if not is_in_flames(view, each)))
    vehicle = driven_by(view, who)
    if order is None or _is_off(view, who, told) or (vehicle is not None and view.motion[vehicle].speed):
        return None
    return order if conduct.is_quiet(view) or not conduct.targets_in_line(view, who) else None
