"""Getting into a vehicle that is worth having, and out of one that is not."""

from game.ai.situation import Situation
from game.ai.space import exposure, travel
from game.ai.vehicles import steering
from game.model.geometry import Area, Cell, distance, square, within
from game.model.orders import Alight, Board, Decision, Launch, Wait
from game.model.scene import View
from game.model.terrain import WATER
from game.rules.core import fallen, objectives
from game.rules.core.rolls import against
from game.rules.space import movement, paths
from game.rules.space.cover import in_hull
from game.rules.vehicles import driving, riding

WALK = 30
"""The metres that are quicker on foot than by finding a vehicle, and the most that one is worth walking to."""
OWN_WALK = 60
"""The most that the side's own vehicle is worth walking to."""
CLOSE = 14
"""Within this many metres, the enemy is fought on foot."""
LEAST_HOTWIRE = 35
MOST_RISK = 150
"""The harm, in hundredths of a point, through which it runs for a vehicle."""


def takes_hands(view: View) -> bool:
    """Whether the side's objective is something to pick up or to plant, which is not done from a seat."""
    current = view.objective(view.side)
    return current is not None and bool(current[1].kind == "sabotage" or view.pick_up(view.objectives[current[0]]))


def is_wanted(view: View, who: int) -> bool:
    """Whether the side's objective needs this fighter or vehicle to go somewhere."""
    current = view.objective(view.side)
    return current is not None and current[1].area is not None and (not current[1].who or who in current[1].who)


def bearer_afoot(view: View) -> int | None:
    """One of the side who has what the job is for, and is not in a vehicle."""
    if not (view.prizes or view.wanted) or (current := view.objective(view.side)) is None:
        return None
    job = view.objectives[current[0]]
    bearers = [who for who, hold in view.dragging.items() if hold.who in job.who]
    if job.prize is not None and (holding := view.holdings[job.prize]).side == view.side and holding.by is not None:
        bearers.append(holding.by)
    return next((who for who in bearers if who not in view.seat), None)


def wanted_out(view: View) -> list[int]:
    """The fallen without whom the side cannot leave, and who are in no vehicle."""
    jobs = (job for job in objectives.outstanding(view, view.side) if job.kind == "extract")
    return [who for job in jobs for who in job.who if objectives.can_be_carried(view, who) and who not in view.seat]


def pickup(view: View, vehicle: int) -> Cell | None:
    """Where a prize lies that is worth one passenger's dash: close by, with the enemy after them on wheels."""
    current = view.objective(view.side)
    prize = view.objectives[current[0]].prize if current else None
    if prize is None or view.holdings[prize].by is not None or not any(view.hostile(view.side, w) for w in view.seat):
        return None
    return view.holdings[prize].at if within(view.at(vehicle), view.holdings[prize].at, CLOSE) else None


def _dash(s: Situation) -> Decision | None:
    """Run for the prize while the driver keeps the engine running."""
    view = s.view
    waiting = (view.seat[who].vehicle for who in s.friends("fetch") if who in view.seat)
    at = next(filter(None, (pickup(view, vehicle) for vehicle in waiting)), None)
    return at and travel.head_for(s, at, "dashing for the prize", aim="objective", since=s.second)


def _can_start(view: View, vehicle: int) -> bool:
    skills = (view.sheet[who].skills for who in view.squads[view.side])
    best = max(max(each["electronics"], each["larceny"]) for each in skills)
    return (
        view.motion[vehicle].keys == view.side
        or best + against(view.rules, view.chassis[vehicle].level) >= LEAST_HOTWIRE
    )


def _is_open(view: View, vehicle: int) -> bool:
    motion = view.motion[vehicle]
    return (
        view.hull[vehicle].hp > 0
        and not motion.altitude
        and abs(motion.speed) <= view.rules.driving.boarding_speed
        and bool(riding.free_seats(view, vehicle))
        and all(view.side_of(who) == view.side for who in view.seat if _rides(view, who, vehicle))
        and _can_start(view, vehicle)
    )


def _rides(view: View, who: int, vehicle: int) -> bool:
    return view.seat[who].vehicle == vehicle and who in view.body and who not in view.out


def ride_for(view: View, who: int) -> int | None:
    """The vehicle that would take a fighter on foot to its objective: the side's own first, and then the nearest."""
    goal, here = view.destination(view.side), view.at(who)
    if goal is None or view.mount(who) or who in view.swarm or who in view.hull or objectives.is_in(view, who, goal):
        return None
    ranked = sorted(
        (view.motion[vehicle].keys != view.side, distance(here, view.at(vehicle)), vehicle)
        for vehicle in view.chassis
        if vehicle in view.place
    )
    walk = OWN_WALK if takes_hands(view) else WALK
    for stolen, away, vehicle in ranked:
        needed = is_wanted(view, vehicle) and driving.driver_of(view, vehicle) is None
        on_the_way = away < distance(here, goal.centre) and not within(here, goal.centre, walk)
        near = within(here, view.at(vehicle), WALK if stolen else OWN_WALK)
        useful = (is_wanted(view, who) and on_the_way) or (needed and not is_wanted(view, who))
        if near and useful and _is_open(view, vehicle) and steering.way_to(view, vehicle, goal):
            return vehicle
    return None


def coming(view: View, vehicle: int) -> list[int]:
    """Those on foot who mean to get in."""
    return [who for who in view.squads[view.side] if ride_for(view, who) == vehicle]


def _pursuit_car(s: Situation) -> int | None:
    """The side's own vehicle, if it is at hand and the enemy has got too far away."""
    view = s.view
    if view.destination(view.side) or not s.foes or within(s.here, s.foes[0].at, 2 * WALK) or s.who in view.swarm:
        return None
    for vehicle, motion in view.motion.items():
        at_hand = motion.keys == view.side and vehicle in view.place and within(s.here, view.at(vehicle), CLOSE)
        if at_hand and _is_open(view, vehicle) and steering.way_to(view, vehicle, vicinity(s.foes[0].at, CLOSE // 2)):
            return vehicle
    return None


def vicinity(at: Cell, radius: int) -> Area:
    """A square that holds a cell, and stays the same while the cell moves a little, so that one route serves."""
    return square((at[0] // radius * radius + radius // 2, at[1] // radius * radius + radius // 2), radius)


def _best_driver(view: View, crew: list[int]) -> int:
    return max(crew, key=lambda who: view.sheet[who].skills["drive"])


def _is_covered(s: Situation, door: Cell) -> bool:
    """Whether this second's run towards a vehicle that is still far off would cross an enemy's watch or aim."""
    view = s.view
    if not s.knows("answer") or not s.armed or within(s.here, door, CLOSE) or s.idle > s.profile.patience:
        return False
    way = movement.hops(view, s.who, paths.route(view, s.who, door) or ())
    run = movement.affordable(way, movement.run_left(view, s.who))
    return exposure.toll(s, exposure.watchers(s), run) + exposure.aimed_harm(s, "up") > MOST_RISK


def embark(s: Situation) -> Decision | None:
    """Make for a useful vehicle and get in. The wheel is left for the best driver of those who are coming."""
    view = s.view
    if not view.chassis or s.who in view.hull or s.nerves.pinned:
        return None
    if dash := _dash(s):
        return dash
    if s.who not in view.dragging and any(fallen.bearer_of(view, who) is None for who in wanted_out(view)):
        return None
    vehicle = ride_for(view, s.who)
    if vehicle is None and (vehicle := _pursuit_car(s)) is None:
        return None
    why = f"making for the {view.chassis[vehicle].model}"
    if not riding.within_reach(view, s.who, vehicle):
        door = min(view.cells(vehicle), key=lambda cell: distance(s.here, cell))
        return None if _is_covered(s, door) else travel.head_for(s, door, why, aim="board", since=s.second)
    seats = riding.free_seats(view, vehicle)
    seat = seats[0] if _best_driver(view, [s.who, *coming(view, vehicle)]) == s.who else seats[-1]
    return s.decide(Board(vehicle, seat), "getting in", aim="ride", since=s.second) or s.decide(Wait(), why)


def take_wheel(s: Situation, vehicle: int) -> Decision | None:
    view = s.view
    if driving.driver_of(view, vehicle) is not None or coming(view, vehicle):
        return None
    return s.decide(Board(vehicle, 0), "taking the wheel", since=s.second)


def get_out(s: Situation, why: str, *, swim: bool = False) -> Decision | None:
    """Get out of the vehicle, on the side away from the enemy."""
    view = s.view
    if s.who not in view.seat:
        return None
    doors = [cell for cell in riding.exits(view, s.who) if swim or view.ground[cell] != WATER]
    if doors and s.foes:
        doors.sort(key=lambda cell: -distance(cell, s.foes[0].at))
    return s.decide(Alight(doors[0]), why, aim="", since=s.second) if doors else None


def bail_out(s: Situation, vehicle: int) -> Decision | None:
    """Leave a wreck as soon as the fall would hurt no more than the fire, and in any case before it explodes."""
    hull, speed = s.view.hull[vehicle], abs(s.view.motion[vehicle].speed)
    if hull.hp or (speed > s.view.rules.crashes.speed_per_bailing_die and hull.fuse > s.second):
        return None
    return get_out(s, "it is on fire", swim=True)


def troops(view: View, vehicle: int) -> list[int]:
    """The riders who are shut in a hull, have no gun to work, and need not be carried anywhere."""
    riders = sorted(riding.crew(view, vehicle), key=lambda who: view.seat[who].number)
    spare = riders[1 + min(1, len(view.kit[vehicle].weapons)) :]
    return [who for who in spare if in_hull(view, who) and not is_wanted(view, who)]


def deploy(s: Situation, vehicle: int) -> Decision | None:
    """Passengers get out when the driver does or says so, and one takes whatever is in the bay."""
    view, driver = s.view, driving.driver_of(s.view, vehicle)
    aim = view.plan[driver].aim if driver in view.plan and driver is not None else ""
    first_out = aim == "fetch" and pickup(view, vehicle) and all(who in view.seat for who in view.squads[view.side])
    ordered = aim == "unload" or first_out or (aim == "deploy" and s.who in troops(view, vehicle))
    if not ordered or driver == s.who or abs(view.motion[vehicle].speed) > view.rules.driving.boarding_speed:
        return None
    return s.decide(Launch(), "taking out what is in the bay") or get_out(s, "getting out to fight")
