"""What a second's drive would hit, in that second or in braking hard and straight after it."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from game.model.base import replace
from game.model.components import Place
from game.model.geometry import DIRECTIONS, Cell
from game.model.orders import Drive
from game.model.scene import Scene
from game.rules.vehicles import course, driving


class Crash(NamedTuple):
    barrier: course.Barrier
    """The ground or a vehicle, or someone on foot whom the driver's side spares."""
    speed: int
    """The closing speed."""


def _moved(scene: Scene, vehicle: int, run: course.Course, speed: int) -> Scene:
    then = copy(scene)
    then.place = scene.place | {vehicle: Place(run.at)}
    then.motion = scene.motion | {vehicle: replace(scene.motion[vehicle], heading=run.heading, speed=speed)}
    return then


def _is_ahead(scene: Scene, vehicle: int, other: int, speed: int) -> bool:
    (dx, dy), (x, y), (ox, oy) = DIRECTIONS[scene.motion[vehicle].heading], scene.at(vehicle), scene.at(other)
    return speed * (dx * (ox - x) + dy * (oy - y)) > 0


def _traffic_on(scene: Scene, vehicle: int, speed: int) -> Scene:
    """The scene once the others have had their turns.

    Each vehicle ahead that is moving is taken to brake hard if it is drawing away, and otherwise to keep its speed
    and fill all the ground that it crosses.
    """
    then, hulls = scene, dict(scene.hulls)
    for other, motion in scene.motion.items():
        if other == vehicle or not motion.speed or motion.altitude > 0 or other not in scene.place:
            continue
        leaving = course.closing_speed(scene, scene.motion[vehicle].heading, speed, other) < abs(speed)
        if leaving or not _is_ahead(scene, vehicle, other, speed):
            hulls = {cell: each for cell, each in hulls.items() if each != other}
        if _is_ahead(scene, vehicle, other, speed):
            theirs = driving.slowed(motion.speed, scene.rules.driving.braking * leaving)
            run = course.trace(scene, other, Drive(theirs))
            hulls |= dict.fromkeys(run.cells if leaving else run.swept, other)
            then = _moved(then, other, run, theirs)
    then = copy(then)
    then.hulls = hulls
    return then


def _seconds(scene: Scene, vehicle: int, order: Drive) -> Iterator[tuple[Scene, int, course.Course]]:
    """This second and each of the braking: the scene in which it is driven, its speed and its course."""
    while True:
        run = course.trace(scene, vehicle, order)
        yield scene, order.speed, run
        slower = driving.slowed(order.speed, scene.rules.driving.braking)
        if run.barrier or not slower:
            return
        scene, order = _traffic_on(_moved(scene, vehicle, run, order.speed), vehicle, order.speed), Drive(slower)


def braking_cells(scene: Scene, vehicle: int, order: Drive) -> list[Cell]:
    """The cells that the vehicle would cross after this second."""
    return [cell for _, _, run in list(_seconds(scene, vehicle, order))[1:] for cell in run.swept]


def crash_ahead(scene: Scene, vehicle: int, order: Drive) -> Crash | None:
    """The first harmful collision that an order leads to, however hard the driver brakes afterwards."""
    for then, speed, run in _seconds(scene, vehicle, order):
        friends = [who for who in run.people if scene.spares(scene.side_of(vehicle), who)]
        if friends and driving.collision_die(scene.rules, abs(speed)):
            return Crash(course.Barrier(scene.at(friends[0]), friends[0]), abs(speed))
        if run.barrier and driving.crash_die(then, vehicle, run.barrier, run.closing):
            return Crash(run.barrier, run.closing)
    return None


def crash_risked(scene: Scene, who: int, order: Drive) -> Crash | None:
    """The same, or else the collision that a skid would lead to."""
    vehicle = driving.driven_by(scene, who)
    assert vehicle is not None
    skids = order.turn and driving.drive_chance(scene, who, order)
    return crash_ahead(scene, vehicle, order) or (crash_ahead(scene, vehicle, Drive(order.speed)) if skids else None)


def straight_on(scene: Scene, vehicle: int) -> Drive:
    """Keep the speed, or give up as little of it as leaves room to stop. If nothing does, brake hard."""
    now, speeds = scene.motion[vehicle].speed, driving.speeds(scene, vehicle)
    no_faster = sorted((speed for speed in speeds if abs(speed) <= abs(now)), key=abs, reverse=True)
    return Drive(next((each for each in no_faster if not crash_ahead(scene, vehicle, Drive(each))), no_faster[-1]))
