"""Driving somewhere: each choice of throttle and steering is scored by where it ends, and where braking would."""

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from game.ai.vehicles import stages, vehicle_paths
from game.ai.vehicles.vehicle_paths import STRIDES, TURN_COST
from game.model.geometry import METRE, Area, Cell, distance, square, within
from game.model.orders import Drive
from game.model.scene import Scene
from game.rules.core import rolls
from game.rules.space.paths import UNREACHABLE
from game.rules.vehicles import course, driving, riding

ARRIVED = 1
"""A vehicle has come to a cell when some of it is within this many."""
CRASH = 12 * METRE
"""What each metre a second of a crash is worth going out of one's way to avoid."""
SKID = 20 * METRE
WEAVING = TURN_COST // 2
"""A turn must gain this much, or a vehicle would tack to and fro."""
BIG_MAP = 20_000
"""On a map of more cells than this, a drive is planned a stage at a time."""
IN_THE_WAY = 12
"""Within this many metres, a vehicle that has only paused is driven round like one that is parked."""


def _cells(speed: int, heading: int, spent: int = 0) -> int:
    """How many steps are left in a second."""
    return (abs(speed) * METRE + METRE // 2 - spent) // STRIDES[heading]


def _standing(view: Scene, vehicle: int) -> list[int]:
    """The other vehicles that a route must go round."""
    here, aloft = view.at(vehicle), view.motion[vehicle].altitude > 0
    return [
        other
        for other, motion in view.motion.items()
        if other != vehicle and other in view.place and not motion.speed and (motion.altitude > 0) == aloft
        if within(here, view.at(other), IN_THE_WAY) or not riding.crew(view, other)
    ]


class Bearings(NamedTuple):
    """A vehicle's way to a goal: a chart, how far each pose on it has to go, and the pose that it is in."""

    chart: vehicle_paths.Chart
    to_go: vehicle_paths.ToGo
    start: int
    beyond: int = 0
    """The centimetres that are left where the chart ends, if it ends short of the goal."""


def _charted(view: Scene, vehicle: int, way: vehicle_paths.Roadway, goal: Area, beyond: int = 0) -> Bearings | None:
    chassis = view.chassis[vehicle]
    chart = vehicle_paths.chart(view.ground, way, chassis.width, chassis.length)
    to_go = vehicle_paths.distances(view.ground, chart, goal)
    start = chart.pose(view.at(vehicle), view.motion[vehicle].heading)
    return None if to_go[start] == UNREACHABLE else Bearings(chart, to_go, start, beyond)


def _bearings(view: Scene, vehicle: int, goal: Area) -> Bearings | None:
    """A vehicle's way to a goal; None if there is none."""
    way = vehicle_paths.roadway(view, vehicle, _standing(view, vehicle))
    if way.width * way.height > BIG_MAP:
        bare, length = vehicle_paths.roadway(view, vehicle), view.chassis[vehicle].length
        journey, fastest = (
            stages.LongDrive(view.ground, bare, length, view.at(vehicle), goal),
            driving.speeds(view, vehicle)[-1],
        )
        if not journey.route:
            return None
        stage = journey.stage(
            way, view.motion[vehicle].heading, fastest + driving.stopping_distance(view.rules, fastest)
        )
        if stage and (found := _charted(view, vehicle, stage.corridor, stage.goal, stage.beyond * METRE)):
            return found
    return _charted(view, vehicle, way, goal)


class Pilot:
    """One driver's choices for one second, on the way to one goal."""

    def __init__(self, view: Scene, who: int, vehicle: int, bearings: Bearings, *, stop: bool) -> None:
        self.view, self.who, self.vehicle, self.chassis = view, who, vehicle, view.chassis[vehicle]
        self.chart, self.to_go, self.start, beyond = bearings
        self.stop = stop and not beyond

    def _choices(self) -> Iterator[tuple[Drive, int]]:
        """The orders that meet nothing on the chart faster than a nudge, each with the pose in which it ends."""
        chart, heading = self.chart, self.start // self.chart.plane
        speeds = driving.speeds(self.view, self.vehicle)
        harmless = self.view.rules.crashes.speed_per_die - 1
        handy = (
            speeds[0],
            speeds[-1],
            self.view.rules.driving.sharp_turn_speed,
            self.view.rules.driving.safe_turn_speed,
        )
        for speed in (speed for speed in speeds if speed in handy or abs(speed) <= harmless or speed % 2 == 0):
            sign, most = -1 if speed < 0 else 1, driving.most_turn(self.view.rules, self.chassis, speed)
            step, nudging = sign * chart.steps[heading], abs(speed) <= harmless
            cells = _cells(speed, heading)
            straight = chart.room(self.start, sign, cells)
            if straight == cells:
                yield Drive(speed), self.start + cells * step
            for after in range(straight + 1):
                for by in (-1, 1):
                    pose = self.start + after * step
                    for turn in range(1, most + 1):
                        if not chart.swings[by][pose]:
                            break
                        pose = chart.turned(pose, by)
                        onward = pose // chart.plane
                        rest = _cells(speed, onward, after * STRIDES[heading])
                        if (room := chart.room(pose, sign, rest)) == rest or nudging:
                            yield Drive(speed, by * turn, after), pose + room * sign * chart.steps[onward]

    def _braking(self, pose: int, speed: int) -> int:
        """How far there would be to go after braking hard from here and steering for the goal, and any crash."""
        chart, to_go, can_step = self.chart, self.to_go, self.chart.can_step[1]
        arrives = not to_go.at_most(pose)
        for slower in range(speed - self.view.rules.driving.braking, 0, -self.view.rules.driving.braking):
            left, turns = slower * METRE + METRE // 2, int(slower <= self.view.rules.driving.safe_turn_speed)
            while left >= STRIDES[pose // chart.plane]:
                for by in (-1, 1) if turns else ():
                    if chart.swings[by][pose] and to_go[pose] - TURN_COST >= to_go.at_most(chart.turned(pose, by)):
                        pose, turns = chart.turned(pose, by), 0
                        break
                if not can_step[pose]:
                    return to_go[pose] + CRASH * slower
                left -= STRIDES[pose // chart.plane]
                pose += chart.steps[pose // chart.plane]
                arrives = arrives or not to_go.at_most(pose)
        return 0 if arrives and not self.stop else to_go[pose]

    def _most_saved(self, speed: int) -> int:
        """The most by which braking from this speed can shorten the way."""
        rules = self.view.rules.driving
        slowing = range(speed - rules.braking, 0, -rules.braking)
        return sum(slower * METRE + METRE // 2 + TURN_COST * (slower <= rules.safe_turn_speed) for slower in slowing)

    def _risk(self, speed: int) -> int:
        """What it costs to chance a turn at this speed, given where a skid would lead."""
        chance = driving.drive_chance(self.view, self.who, Drive(speed, 1))
        if chance is None or speed <= self.view.rules.driving.safe_turn_speed:
            return 0
        needed = _cells(
            speed + driving.stopping_distance(self.view.rules, speed - self.view.rules.driving.skid_loss),
            self.start // self.chart.plane,
        )
        loss = SKID + CRASH * speed * (needed > self.chart.room(self.start, 1, needed))
        return loss * (10_000 - rolls.likelihood(self.view.rules, chance)) // 10_000

    def _harm(self, order: Drive) -> int:
        """The cost of what the chart does not show: traffic, and friends in the road."""
        view = self.view
        run = course.trace(view, self.vehicle, order)
        harmless = view.rules.crashes.speed_per_die - 1
        friends = sum(view.spares(view.side_of(self.who), who) for who in run.people)
        struck = run.barrier is not None and (run.barrier.other is not None or run.closing > harmless)
        return CRASH * (
            struck * (abs(order.speed) + run.closing) + friends * abs(order.speed) * (abs(order.speed) > harmless)
        )

    def _ranked(self, risks: dict[int, int]) -> Iterator[tuple[int, Drive]]:
        """The choices with their scores, from the least. Each queues with the least that it could score, and is worked
        out only if it comes to the front, since a bad one's distance takes a long search."""
        choices, savings = list(self._choices()), {speed: self._most_saved(speed) for speed in risks}
        queue = []
        for index, (order, end) in enumerate(choices):
            to_go = self.to_go.at_least(end)
            least = to_go + max(0, to_go - savings[order.speed]) + abs(order.turn) * risks[order.speed]
            queue.append((least, False, abs(order.turn), abs(order.speed), index))
        heapify(queue)
        while queue:
            score, exact, turn, speed, index = heappop(queue)
            order, end = choices[index]
            if exact:
                yield score, order
            else:
                score = self.to_go[end] + self._braking(end, order.speed) + turn * risks[order.speed]
                heappush(queue, (score, True, turn, speed, index))

    def best(self, allowed: Callable[[Drive], bool] | None = None) -> Drive:
        """With no choice that is `allowed`, it brakes hard."""
        speeds = driving.speeds(self.view, self.vehicle)
        least, choice = 4 * UNREACHABLE, Drive(min(speeds, key=abs))
        for score, order in self._ranked({speed: WEAVING + self._risk(speed) for speed in speeds}):
            if (total := score + self._harm(order)) < least and (allowed is None or allowed(order)):
                least, choice = total, order
            if score >= least:
                break
        return choice


def brake(view: Scene, vehicle: int) -> Drive | None:
    """The order to brake as hard as possible; None once the vehicle has stopped."""
    return Drive(min(driving.speeds(view, vehicle), key=abs)) if view.motion[vehicle].speed else None


def drive_to(
    view: Scene, who: int, goal: Cell | Area, *, stop: bool = True, allowed: Callable[[Drive], bool] | None = None
) -> Drive | None:
    """This second's driving, to stop at a goal or to pass through it.

    None when the vehicle stands at the goal or has no way there, and when it cannot be driven now: a helicopter must
    first take off. One that is held up by traffic waits, with a speed of 0.
    """
    vehicle = driving.driven_by(view, who)
    if vehicle is None or driving.check_drive(view, who, Drive(driving.speeds(view, vehicle)[0])):
        return None
    found = _bearings(view, vehicle, goal if isinstance(goal, Area) else square(goal, ARRIVED))
    if found is None or (not found.to_go[found.start] and view.motion[vehicle].speed <= view.rules.driving.braking):
        return brake(view, vehicle)
    return Pilot(view, who, vehicle, found, stop=stop).best(allowed)


def way_to(view: Scene, vehicle: int, goal: Area) -> int | None:
    """How far a vehicle has to go, in centimetres; None if there is no way. A helicopter always has one."""
    chassis = view.chassis[vehicle]
    if chassis.medium == "rotor":
        return 0 if any(cell in goal for cell in view.cells(vehicle)) else distance(view.at(vehicle), goal.centre)
    found = _bearings(view, vehicle, goal)
    return found.to_go[found.start] + found.beyond if found else None
