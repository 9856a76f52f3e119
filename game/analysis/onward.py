"""What Enter does about the side's objective: the act that it asks for, or the plain way there, cones or no cones."""

from game.analysis import hush
from game.analysis.suggestion import Suggestion
from game.model import orders as o
from game.model.geometry import Area, Cell, distance, neighbours, within
from game.model.scene import View
from game.model.setup import Objective
from game.rules import check
from game.rules.core import rolls, tasks
from game.rules.jobs import captives
from game.rules.space import paths
from game.rules.vehicles import riding

WORTH_A_RIDE = 30
"""The metres from a vehicle to the way out beyond which it is boarded."""


def _possible(view: View, who: int, *found: Suggestion) -> Suggestion | None:
    return next((each for each in found if check.refusal(view, who, each.order) is None), None)


def at_hand(view: View, who: int) -> Suggestion | None:
    """What the side came to do, if it can be done from here."""
    current = view.objective(view.side)
    if current is None:
        return None
    job, found = view.objectives[current[0]], list[Suggestion]()
    if job.prize is not None:
        at = view.holdings[job.prize].at
        found = [Suggestion("picks it up", o.Grab(at)), Suggestion("cracks it open", o.Handle(at), "finish")]
    elif job.kind == "sabotage" and job.area:
        found = [Suggestion("plants the charge", o.Handle(job.area.centre), "finish")]
    for other in view.to_collect(job):
        if other in captives.cowed_by(view, who):
            found.append(Suggestion("holds up", o.HoldUp(), enemy=other))
        found.append(Suggestion("takes along", o.Drag(other), enemy=other))
    return _possible(view, who, *(each for each in found if not _is_in_hand(view, who, each.order)))


def _is_in_hand(view: View, who: int, order: o.AnyOrder) -> bool:
    """Whether a friend has got further with the same work. Two make it no quicker."""
    if not isinstance(order, o.Handle):
        return False
    workers = (one for one in view.squads[view.side] if one in view.task and view.task[one].on == order.at)
    return max(workers, key=lambda one: (view.task[one].done, one == who), default=who) != who


def exit_of(view: View) -> Area | None:
    """The side's way out, if getting there is all that it has to do next."""
    current = view.objective(view.side)
    if current is None or current[1].kind in ("reach", "hold", "sabotage"):
        return None
    return None if view.pick_up(view.objectives[current[0]]) else current[1].area


def _unlock(view: View, who: int, goal: Cell) -> Suggestion | None:
    """Picking or forcing a locked door beside the fighter, whichever is likelier to work."""
    doors = [door for door in neighbours(view.at(who)) if view.ground[door].locked]
    if not doors:
        return None
    door = min(doors, key=lambda door: distance(door, goal))
    picking, forcing = (
        rolls.likelihood(view.rules, chance(view, who)) for chance in (tasks.pick_chance, tasks.force_chance)
    )
    if picking >= forcing:
        return _possible(view, who, Suggestion("picks the lock", o.Pick(door), "finish"))
    return _possible(view, who, Suggestion("forces the door", o.Force(door)))


def _head_for(view: View, who: int, goal: Cell, verb: str) -> Suggestion | None:
    path = paths.route(view, who, goal)
    if not path:
        return None if path is None else _unlock(view, who, goal)
    moves = Suggestion("gets up", o.Rise()), Suggestion(verb, hush.first_move(view, who, path), "go", path)
    return _possible(view, who, *moves)


def getaway(view: View, who: int, area: Area) -> int | None:
    """A vehicle of the side's that stands nearer than the way out, has a seat free, and saves a long walk."""
    here, far = view.at(who), area.centre
    for car in sorted(view.chassis):
        ours = car in view.place and view.motion[car].keys == view.side and view.hull[car].hp
        waiting = ours and not view.motion[car].speed and riding.free_seats(view, car)
        if (
            waiting
            and distance(here, view.at(car)) < distance(here, far)
            and not within(view.at(car), far, WORTH_A_RIDE)
        ):
            return car
    return None


def way_out(view: View, who: int) -> Cell | None:
    """Where a fighter has to walk to, once all that its side has to do next is to leave."""
    if (area := exit_of(view)) is None:
        return None
    car = getaway(view, who, area)
    return area.centre if car is None else view.at(car)


def _steal(view: View, who: int, job: Objective) -> Suggestion | None:
    """The next step in stealing data: through the net, or else at a panel that has been seen."""
    ways = [Suggestion("jacks in", o.JackIn(node)) for node in sorted(view.node) if view.node[node].entry]
    panels = [panel for panel in sorted(view.panel) if view.panel[panel].device in job.who and panel in view.place]
    ways += [Suggestion("works the panel", o.Tamper(panel), "finish") for panel in panels]
    going = (_head_for(view, who, view.at(panel), "goes to the panel") for panel in panels)
    return _possible(view, who, *ways) or next(filter(None, going), None)


def next_step(view: View, who: int) -> Suggestion | None:
    """The next step towards the objective, for a fighter on foot with no enemy to deal with."""
    current = view.objective(view.side)
    if current is None or view.mount(who) or who in view.hull:
        return None
    job, leaving = current[1], exit_of(view) is not None
    if job.kind == "steal":
        return _steal(view, who, job)
    if job.area is None or (job.who and who not in job.who):
        return None
    if view.at(who) in job.area:
        return Suggestion("waits for the rest", o.Wait(), "hold") if leaving else None
    if leaving and (car := getaway(view, who, job.area)) is not None:
        if riding.within_reach(view, who, car):
            return _possible(view, who, Suggestion("gets in", o.Board(car, riding.free_seats(view, car)[0])))
        return _head_for(view, who, view.at(car), "heads for the car")
    floor = (cell for cell in job.area.cells() if not view.ground[cell].wall)
    goal = min(floor, key=lambda cell: (cell in view.occupant, distance(view.at(who), cell)), default=job.area.centre)
    return _head_for(view, who, goal, "heads for the way out" if leaving else "heads for the job")
