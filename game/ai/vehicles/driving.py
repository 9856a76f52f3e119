"""What a driver does with a vehicle: make for the objective, run, chase, ram, or stop and put the crew out."""

from collections.abc import Iterator

from game.ai.situation import FRESH, Foe, Situation
from game.ai.vehicles import flying, steering, vehicle_guns
from game.ai.vehicles.riding import (
    CLOSE,
    WALK,
    bearer_afoot,
    coming,
    get_out,
    is_wanted,
    pickup,
    takes_hands,
    troops,
    vicinity,
    wanted_out,
)
from game.model.geometry import DIRECTIONS, METRE, Area, Cell, distance, square, within
from game.model.orders import Decision, Drive, Hotwire, Lift, Wait
from game.model.words import Role
from game.rules.core import objectives
from game.rules.space import sight
from game.rules.vehicles import course, driving, riding

GOOD_SHOT = 150
"""A driver who is the only gunner stops driving for a shot worth this."""
WAIT_FOR_CREW = 20
BORED = 12
"""The seconds without a shot or any driving after which a crew goes on foot."""
REACHES = (6, 16, 40)
"""Failing a way to a place, how near to it a driver tries to get."""
PARKING = (6, 10, 16, 26, 40)
"""The same, for an objective that must be reached on foot."""
RUN_DOWN_SPEED = 8
LEAD = 12
"""The most metres by which a pursuer aims ahead."""


def _drive(s: Situation, vehicle: int, goal: Area, why: str, *, stop: bool = True) -> Decision | None:
    view = s.view
    if view.chassis[vehicle].medium == "rotor" and not view.motion[vehicle].altitude:
        return s.decide(Lift(), "taking off", aim="drive") if steering.way_to(view, vehicle, goal) else None
    order = steering.drive_to(view, s.who, goal, stop=stop)
    if order is None or (order == Drive(0) and not view.motion[vehicle].speed):
        return None
    return s.decide(order, why, aim="drive", since=s.second)


def _approach(s: Situation, vehicle: int, at: Cell, reaches: tuple[int, ...] = REACHES) -> Area | None:
    """The smallest neighbourhood of a cell to which there is a way."""
    areas = (vicinity(at, reach) for reach in reaches)
    return next((area for area in areas if steering.way_to(s.view, vehicle, area) is not None), None)


def _halt(s: Situation, vehicle: int, why: str, aim: Role = "drive") -> Decision | None:
    order = steering.brake(s.view, vehicle)
    return s.decide(order, why, aim=aim) if order else None


def _hold(s: Situation, vehicle: int, why: str) -> Decision | None:
    busy = _halt(s, vehicle, why) or vehicle_guns.shoot(s, vehicle) or vehicle_guns.reload(s, vehicle)
    return busy or s.decide(Wait(), why)


def _unload(s: Situation, vehicle: int) -> Decision | None:
    """Stop, see everyone out, and follow them. A boat with no shore alongside fights where it lies."""
    view, why = s.view, "going on by foot"
    if view.motion[vehicle].altitude:
        return flying.come_down(s, vehicle)
    if halting := _halt(s, vehicle, "pulling up", "unload"):
        return halting
    if len(riding.crew(view, vehicle)) > 1:
        return (s.plan.aim == "unload" and vehicle_guns.shoot(s, vehicle)) or s.decide(
            Wait(), "everyone out", aim="unload"
        )
    return get_out(s, why)


def start(s: Situation, vehicle: int) -> Decision | None:
    view = s.view
    if view.motion[vehicle].keys != view.side:
        return s.decide(Hotwire(), "hot-wiring it", since=s.second)
    awaited = coming(view, vehicle) if s.idle < WAIT_FOR_CREW or bearer_afoot(view) is not None else []
    if awaited and (s.idle < WAIT_FOR_CREW or bearer_afoot(view) in awaited):
        return _hold(s, vehicle, "waiting for the crew")
    if wanted_out(view) and not view.motion[vehicle].speed and not all(map(view.mount, view.squads[view.side])):
        return _hold(s, vehicle, "waiting for the fallen to be brought")
    return None


def _wait_at_the_kerb(s: Situation, vehicle: int) -> Decision | None:
    """One passenger fetches the prize, and the rest stay aboard."""
    if len(s.view.squads[s.view.side]) < 2 or pickup(s.view, vehicle) is None:
        return None
    why = "keeping the engine running"
    shot = None if s.plan.aim != "fetch" else vehicle_guns.shoot(s, vehicle)
    return _halt(s, vehicle, why, "fetch") or shot or s.decide(Wait(), why, aim="fetch")


def drop_troops(s: Situation, vehicle: int) -> Decision | None:
    near = any(foe.age <= FRESH and foe.away <= WALK * METRE for foe in s.foes)
    if not (near or s.plan.aim == "deploy") or s.idle > BORED or not troops(s.view, vehicle):
        return None
    why = "putting the troops out"
    return _halt(s, vehicle, why, "deploy") or s.decide(Wait(), why, aim="deploy")


def fire_alone(s: Situation, vehicle: int) -> Decision | None:
    """With no one else to shoot, let it coast for a second if the road is clear."""
    view, motion = s.view, s.view.motion[vehicle]
    escaping = is_wanted(view, s.who) and not view.kit[vehicle].weapons
    if escaping or len(riding.crew(view, vehicle)) > 1 or motion.speed < 0:
        return None
    speed = driving.coasting_speed(view, vehicle)
    run = course.trace(view, vehicle, Drive(speed + driving.stopping_distance(view.rules, speed)))
    return None if run.barrier or run.people else vehicle_guns.shoot(s, vehicle, GOOD_SHOT)


def run_errand(s: Situation, vehicle: int) -> Decision | None:
    view, goal = s.view, s.view.destination(s.view.side)
    if goal is None or not any(is_wanted(view, who) for who in (vehicle, *view.riders(vehicle))):
        return None
    medium, why = view.chassis[vehicle].medium, "driving for the objective"
    roofed = medium == "rotor" and not sight.under_sky(view, goal.centre)
    if not (roofed or takes_hands(view)) and steering.way_to(view, vehicle, goal) is not None:
        if objectives.is_in(view, vehicle, goal):
            return _hold(s, vehicle, "holding this ground")
        if medium == "submarine" and not view.motion[vehicle].altitude:
            return s.decide(Lift(), "diving out of sight")
        current = view.objective(view.side)
        return _drive(s, vehicle, goal, why, stop=current is not None and current[1].kind == "hold")
    around = (square(goal.centre, reach) for reach in PARKING)
    near = next((area for area in around if steering.way_to(view, vehicle, area) is not None), None)
    speed = view.motion[vehicle].speed
    on_approach = roofed and within(s.here, goal.centre, CLOSE + speed + driving.stopping_distance(view.rules, speed))
    arrived = on_approach or s.plan.aim in ("unload", "fetch")
    onward = _drive(s, vehicle, near, why) if near and not arrived else None
    return onward or _wait_at_the_kerb(s, vehicle) or _unload(s, vehicle)


def _armour_of(s: Situation, foe: Foe) -> int | None:
    """The Armour of the working vehicle that an enemy is in; None if it is not known to be in one."""
    seat = s.view.seat.get(foe.who)
    hull = s.view.hull.get(seat.vehicle) if seat else None
    return hull.armour if hull and hull.hp else None


def flee(s: Situation, vehicle: int) -> Decision | None:
    """Drive away from the enemy.

    It does so if the side has only to last, if no one aboard is armed, or if it has only small arms against armour.
    """
    view, current = s.view, s.view.objective(s.view.side)
    lasting = current is not None and current[1].kind == "hold" and current[1].area is None
    helpless = not any(view.kit[who].weapons for who in (vehicle, *riding.crew(view, vehicle)))
    armoured = [foe for foe in s.foes if foe.seen and (_armour_of(s, foe) or 0) >= view.rules.damage.proof_armour]
    if not (s.foes and (lasting or helpless)) and not (armoured and not view.kit[vehicle].weapons):
        return None
    threat = (armoured or s.foes)[0].at
    for corner in sorted(_corners(s), key=lambda cell: distance(s.here, cell) // 2 - distance(threat, cell)):
        if goal := _approach(s, vehicle, corner, REACHES[1:]):
            return _drive(s, vehicle, goal, "getting away from them") or stand_by(s, vehicle)
    return None


def _corners(s: Situation) -> list[Cell]:
    right, bottom = s.view.ground.width - 1, s.view.ground.height - 1
    return [(0, 0), (right, 0), (right, bottom), (0, bottom)]


def _lunges(s: Situation, vehicle: int) -> Iterator[tuple[Drive, course.Course]]:
    """The ways to go flat out that need no test for a turn."""
    fastest = driving.speeds(s.view, vehicle)[-1]
    orders = [Drive(fastest)]
    if (speed := min(fastest, s.view.rules.driving.safe_turn_speed)) in driving.speeds(s.view, vehicle):
        orders += [Drive(speed, turn, after) for after in range(0, speed, 3) for turn in (-1, 1)]
    return ((order, course.trace(s.view, vehicle, order)) for order in orders)


def ram(s: Situation, vehicle: int) -> Decision | None:
    """Strike an enemy's vehicle that has no more to lose than this one, or run down someone on foot."""
    view, hull = s.view, s.view.hull[vehicle]
    reach = driving.speeds(view, vehicle)[-1] + view.chassis[vehicle].length + 2
    if view.motion[vehicle].altitude or not any(foe.seen and within(s.here, foe.at, reach) for foe in s.foes):
        return None
    for order, run in _lunges(s, vehicle):
        other = run.barrier.other if run.barrier else None
        if any(view.spares(view.side, who) for who in run.people):
            continue
        if other is not None and other in view.chassis:
            hostile = view.hostile(view.side, other) and riding.crew(view, other) and view.hull[other].hp
            stronger = view.chassis[vehicle].cabin != "open" and 2 * hull.hp >= view.hull[other].hp
            if hostile and stronger and view.rules.crashes.speed_per_die <= run.closing <= hull.hp:
                return s.decide(order, "ramming them", aim="drive", since=s.second)
        elif (
            any(map(view.fighting, run.people))
            and order.speed >= RUN_DOWN_SPEED
            and not run.barrier
            and _can_stop(s, vehicle, order)
        ):
            return s.decide(order, "running them down", aim="drive", since=s.second)
    return None


def _can_stop(s: Situation, vehicle: int, order: Drive) -> bool:
    further = Drive(order.speed + driving.stopping_distance(s.view.rules, order.speed), order.turn, order.after)
    return course.trace(s.view, vehicle, further).barrier is None


def _lead(s: Situation, foe: Foe) -> Cell | None:
    """Where an enemy in a moving vehicle is about to be; None for any other."""
    seat = s.view.seat.get(foe.who)
    motion = s.view.motion.get(seat.vehicle) if seat else None
    if motion is None or motion.speed <= 0:
        return None
    (dx, dy), at = DIRECTIONS[motion.heading], foe.at
    for _ in range(min(LEAD, motion.speed) * (1 + min(foe.age, 2))):
        if s.view.ground[at[0] + dx, at[1] + dy].wall:
            break
        at = (at[0] + dx, at[1] + dy)
    return at


def chase(s: Situation, vehicle: int) -> Decision | None:
    """Keep after an enemy that is driving. Close on any other, and then fire from the vehicle or put the crew out."""
    view, foe = s.view, next((foe for foe in s.foes if foe.age <= 2 * FRESH), None)
    if foe is None:
        return None
    reaches = REACHES[foe.away > WALK * METRE :]
    if (ahead := _lead(s, foe)) and (goal := _approach(s, vehicle, ahead, reaches)):
        return _drive(s, vehicle, goal, "giving chase", stop=False)
    armed = bool(view.kit[vehicle].weapons)
    stays_in = armed or view.chassis[vehicle].medium == "water" or _armour_of(s, foe) is not None
    if stays_in and foe.away <= (WALK if armed else CLOSE) * METRE and s.idle <= BORED and vehicle_guns.targets(s):
        return _hold(s, vehicle, "giving the guns a steady shot")
    if s.plan.aim != "unload" and foe.away > CLOSE * METRE and (goal := _approach(s, vehicle, foe.at, reaches)):
        closing = _drive(s, vehicle, goal, "closing in")
        backing = closing and isinstance(closing.order, Drive) and closing.order.speed < 0
        if closing and (
            stays_in or not backing or foe.away > WALK * METRE
        ):  # It is quicker to walk than to turn round.
            return closing
    return stand_by(s, vehicle) if stays_in and s.idle <= BORED else _unload(s, vehicle)


def cruise(s: Situation, vehicle: int) -> Decision | None:
    """With no enemy in mind: escort the objective's vehicles, go where the enemy must, or tour the map."""
    view = s.view
    wanted = (view.objective(side) for side in (view.side, *view.squads))
    area = next((current[1].area for current in wanted if current and current[1].area), None)
    if s.idle > BORED or s.plan.aim == "unload":
        return None if flying.is_gunship(view, vehicle) else _unload(s, vehicle)
    if s.foes or area:
        goal = _approach(s, vehicle, s.foes[0].at if s.foes or area is None else area.centre, REACHES[1:])
    else:
        stops = [(view.ground.width // 2, view.ground.height // 2), *_corners(s)]
        goal = square(stops[s.second // BORED % len(stops)], CLOSE) if 3 * s.second < view.limit else None
    return _drive(s, vehicle, goal, "looking for them") if goal else None


def stand_by(s: Situation, vehicle: int) -> Decision | None:
    return _hold(s, vehicle, "standing by")
