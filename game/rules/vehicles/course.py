"""Where a vehicle goes in one second, cell by cell, and what it meets. The preview and the engine both follow this."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from game.model.components import Chassis, Hull
from game.model.footprint import footprint, offsets
from game.model.geometry import DIAGONAL, DIRECTIONS, METRE, Cell
from game.model.orders import Drive
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import WATER, Terrain
from game.rules.space.lines import line


class Leg(NamedTuple):
    """One cell forwards or back, or an eighth of a turn."""

    at: Cell
    heading: int
    swept: tuple[Cell, ...]
    """The cells that the body newly enters or passes over."""


class Barrier(NamedTuple):
    at: Cell
    other: int | None = None
    """The vehicle or fighter in the way, if it is not the ground."""


def smashes(rules: Ruleset, hull: Hull, terrain: Terrain) -> bool:
    """Any vehicle bigger than a drone goes through flimsy cover, and an armoured one through any obstacle."""
    return terrain.obstacle and hull.size > 0 and (terrain.flimsy > 0 or hull.armour >= rules.crashes.smashing_armour)


def bears(rules: Ruleset, chassis: Chassis, hull: Hull, terrain: Terrain) -> bool:
    """Whether a vehicle that is not in the air can enter some terrain."""
    if chassis.medium in ("water", "submarine"):
        return terrain == WATER
    if chassis.medium == "hover":
        return not terrain.wall
    return terrain != WATER and (not terrain.cover or smashes(rules, hull, terrain))


def barrier(scene: Scene, vehicle: int, cells: Iterable[Cell], altitude: int | None = None) -> Barrier | None:
    """The first thing in these cells that stops a vehicle. People stop only one no bigger than a drone."""
    chassis, hull, ground = scene.chassis[vehicle], scene.hull[vehicle], scene.ground
    aloft = (scene.motion[vehicle].altitude if altitude is None else altitude) > 0
    others = scene.hulls
    if aloft:
        flying = (other for other, motion in scene.motion.items() if motion.altitude > 0 and other in scene.place)
        others = {cell: other for other in flying if other != vehicle for cell in scene.cells(other)}
    for cell in cells:
        if cell not in ground or not (aloft or bears(scene.rules, chassis, hull, ground[cell])):
            return Barrier(cell)
        if others.get(cell, vehicle) != vehicle:
            return Barrier(cell, others[cell])
        if hull.size <= 0 and not aloft and cell in scene.occupant:
            return Barrier(cell, scene.occupant[cell])
    return None


@cache
def onward(width: int, length: int, heading: int, step: Cell) -> tuple[Cell, ...]:
    """The cells that one step sweeps, counted from the old anchor.

    A body that is one cell wide also sweeps the cells on each side of a diagonal step.
    """
    (dx, dy), body = step, offsets(width, length, heading)
    cells = [(x + dx, y + dy) for x, y in body]
    if dx and dy and width == 1:
        cells += [beside for x, y in body for beside in ((x + dx, y), (x, y + dy))]
    return tuple(cell for cell in dict.fromkeys(cells) if cell not in body)


@cache
def swing(width: int, length: int, heading: int, by: int) -> tuple[Cell, ...]:
    """The cells that an eighth of a turn sweeps, counted from the anchor: the new body, and all that it crosses."""
    body, turned = offsets(width, length, heading), offsets(width, length, (heading + by) % 8)
    cells = list(turned)
    for x, y in body:
        end = (((x - by * y) * 181 + 128) // 256, ((y + by * x) * 181 + 128) // 256)  # 181/256 is cos 45 degrees
        cells += line((x, y), end)[1:-1]
    if width == 1:
        dx, dy = DIRECTIONS[(heading + by) % 8]
        cells += [beside for x, y in turned[1:] if dx and dy for beside in ((x + dx, y), (x, y + dy))]
    return tuple(cell for cell in dict.fromkeys(cells) if cell not in body)


def legs(scene: Scene, vehicle: int, order: Drive) -> Iterator[Leg]:
    """The legs of a second's drive, heedless of collisions. The turn is made as soon as there is room for it."""
    chassis, (x, y), heading = scene.chassis[vehicle], scene.at(vehicle), scene.motion[vehicle].heading
    left, turn, gone = abs(order.speed) * METRE + METRE // 2, order.turn, 0
    while True:
        if turn and gone >= order.after:
            by = 1 if turn > 0 else -1
            swept = tuple((x + dx, y + dy) for dx, dy in swing(chassis.width, chassis.length, heading, by))
            if barrier(scene, vehicle, swept) is None:
                heading, turn = (heading + by) % 8, turn - by
                yield Leg((x, y), heading, swept)
                continue
        step = DIRECTIONS[(heading + 4 * (order.speed < 0)) % 8]
        left -= DIAGONAL if step[0] and step[1] else METRE
        if left < 0:
            return
        swept = tuple((x + dx, y + dy) for dx, dy in onward(chassis.width, chassis.length, heading, step))
        x, y, gone = x + step[0], y + step[1], gone + 1
        yield Leg((x, y), heading, swept)


def closing_speed(scene: Scene, heading: int, speed: int, other: int | None) -> int:
    """How fast a vehicle meets a barrier: its own speed, less the other vehicle's speed in that direction."""
    if other not in scene.motion or other is None:
        return abs(speed)
    theirs = scene.motion[other]
    along = (100, 71, 0, -71, -100, -71, 0, 71)[(theirs.heading - heading) % 8] * theirs.speed
    return max(0, (abs(speed) * 100 - (along if speed > 0 else -along)) // 100)


def fallen(scene: Scene, vehicle: int) -> dict[Cell, list[int]]:
    """Those who are out but alive, and whom a vehicle would run over, by the cell in which they lie."""
    lying: dict[Cell, list[int]] = {}
    if scene.motion[vehicle].altitude == 0 and scene.hull[vehicle].size > 0:
        for who in sorted(scene.out):
            if scene.alive(who) and who not in scene.seat:
                lying.setdefault(scene.at(who), []).append(who)
    return lying


class Course(NamedTuple):
    """How a second's drive would end, as far as a scene can tell."""

    at: Cell
    heading: int
    cells: list[Cell]
    """The body, at the end."""
    swept: list[Cell]
    barrier: Barrier | None
    closing: int
    people: list[int]
    """Those in the way: who would have to dodge, and who are out and cannot."""


def trace(scene: Scene, vehicle: int, order: Drive) -> Course:
    chassis, motion = scene.chassis[vehicle], scene.motion[vehicle]
    at, heading, stop = scene.at(vehicle), motion.heading, None
    swept: list[Cell] = []
    for leg in legs(scene, vehicle, order):
        if stop := barrier(scene, vehicle, leg.swept):
            break
        at, heading = leg.at, leg.heading
        swept += leg.swept
    closing = closing_speed(scene, heading, order.speed, stop.other) if stop else 0
    people = [scene.occupant[cell] for cell in dict.fromkeys(swept) if cell in scene.occupant and motion.altitude == 0]
    if lying := fallen(scene, vehicle):
        people += [who for cell in swept for who in lying.pop(cell, ())]
    return Course(at, heading, footprint(at, chassis.width, chassis.length, heading), swept, stop, closing, people)
