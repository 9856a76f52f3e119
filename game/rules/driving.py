"""What a driver may do in a second, the tests that it takes, and what collisions and fires do."""

from game.model.chance import Chance, Die
from game.model.components import Chassis
from game.model.geometry import Cell
from game.model.orders import Drive
from game.model.refusal import Refusal
from game.model.scene import Scene
from game.rules import course, sight
from game.rules.fighters import skill_chance
from game.rules.rolls import STEP

BRAKING = 8
REVERSE = 4
COASTING_LOSS = 2
SKID_LOSS = 4
SHARP_TURN_SPEED = 5
SAFE_TURN_SPEED = 12
SPEED_PER_DIE = 4
JOLT = 4
"""A hit that costs a moving vehicle this many hit points makes its driver hold the road."""
PEDESTRIAN = Die(1, 6)
"""What striking someone costs the vehicle."""
FIRE = Die(1, 6)
FUSE = Die(1, 4)
FUSE_SECONDS = 2
EXPLOSION = Die(3, 6)
FALL = Die(3, 6)
LANDING_SPEED = 5

_PIVOTS = ("tracks", "legs", "hover", "rotor")


def driven_by(scene: Scene, who: int) -> int | None:
    """The vehicle whose controls a fighter has."""
    if who in scene.link:
        return scene.link[who].vehicle
    return scene.seat[who].vehicle if who in scene.seat and scene.seat[who].number == 0 else None


def driver_of(scene: Scene, vehicle: int) -> int | None:
    candidates = sorted((*scene.link, *scene.seat))
    return next((who for who in candidates if scene.fighting(who) and driven_by(scene, who) == vehicle), None)


def acceleration(chassis: Chassis) -> int:
    return max(1, chassis.speed // 3)


def speeds(scene: Scene, vehicle: int) -> range:
    """The speeds open to a driver this second. A vehicle stops before it goes the other way."""
    chassis, now = scene.chassis[vehicle], scene.motion[vehicle].speed
    gain = acceleration(chassis)
    lowest = max(0, now - BRAKING) if now > 0 else max(-REVERSE, -chassis.top, now - gain)
    return range(lowest, (min(max(now, chassis.top), now + gain) if now >= 0 else 0) + 1)


def most_turn(chassis: Chassis, speed: int) -> int:
    """In eighths of a circle."""
    if speed == 0 and chassis.medium not in _PIVOTS:
        return 0
    return 2 if abs(speed) <= SHARP_TURN_SPEED else 1


def coasting_speed(scene: Scene, vehicle: int) -> int:
    """With no one driving. Whatever walks or hovers just stops, and a wreck grinds to a halt."""
    speed = scene.motion[vehicle].speed
    if scene.chassis[vehicle].medium in ("legs", "hover"):
        return 0
    slower = max(0, abs(speed) - (COASTING_LOSS if scene.hull[vehicle].hp else BRAKING))
    return slower if speed > 0 else -slower


def stopping_distance(speed: int) -> int:
    """The metres covered after this second, braking as hard as may be."""
    return sum(range(abs(speed) - BRAKING, 0, -BRAKING))


def drive_chance(scene: Scene, who: int, order: Drive) -> Chance | None:
    """The test for a fast turn, or to hold the road after a hit; None if this second needs neither."""
    vehicle = driven_by(scene, who)
    assert vehicle is not None
    over, terms = abs(order.speed) - SAFE_TURN_SPEED, {}
    if order.turn and over > 0:
        terms["turning at speed"] = -2 * over
    if scene.motion[vehicle].jolted and abs(order.speed) > SHARP_TURN_SPEED:
        terms["holding the road"] = 0
    return skill_chance(scene, who, "drive", terms) if terms else None


def ram_chance(scene: Scene, who: int, other: int) -> Chance:
    """To strike another vehicle so that one's own takes only half."""
    vehicle = driven_by(scene, who)
    assert vehicle is not None
    edge = scene.chassis[vehicle].might - scene.chassis[other].might
    return skill_chance(
        scene, who, "drive", {"ramming": 0} | ({"Might": max(-2 * STEP, min(2 * STEP, 2 * edge))} if edge else {})
    )


def collision_die(closing: int) -> Die | None:
    return Die(closing // SPEED_PER_DIE, 6) if closing >= SPEED_PER_DIE else None


def check_controls(scene: Scene, who: int) -> Refusal | None:
    vehicle = driven_by(scene, who)
    if vehicle is None:
        return Refusal.NOT_DRIVING
    if not scene.hull[vehicle].hp:
        return Refusal.WRECKED
    if scene.motion[vehicle].keys != scene.side_of(who):
        return Refusal.NO_KEYS
    return Refusal.HAS_MOVED if scene.motion[vehicle].second == scene.clock.second else None


def check_drive(scene: Scene, who: int, order: Drive) -> Refusal | None:
    vehicle = driven_by(scene, who)
    if (refusal := check_controls(scene, who)) or vehicle is None:
        return refusal
    chassis = scene.chassis[vehicle]
    if chassis.medium == "rotor" and not scene.motion[vehicle].altitude:
        return Refusal.GROUNDED
    if order.speed not in speeds(scene, vehicle):
        return Refusal.SPEED
    if abs(order.turn) > most_turn(chassis, order.speed):
        return Refusal.SHARP_TURN if most_turn(chassis, order.speed) else Refusal.NOT_ROLLING
    return None


def lifted(scene: Scene, vehicle: int) -> int:
    """The altitude to which a Lift order takes a vehicle."""
    return 0 if scene.motion[vehicle].altitude else {"rotor": 1, "submarine": -1}.get(scene.chassis[vehicle].medium, 0)


def can_land(scene: Scene, vehicle: int, cells: list[Cell]) -> bool:
    """On open ground under the sky, clear of everyone."""
    if course.barrier(scene, vehicle, cells, altitude=0):
        return False
    return all(
        sight.under_sky(scene, cell) and not scene.ground[cell].cover and cell not in scene.occupant for cell in cells
    )


def check_lift(scene: Scene, who: int, _: object) -> Refusal | None:
    vehicle = driven_by(scene, who)
    if (refusal := check_controls(scene, who)) or vehicle is None:
        return refusal
    motion, cells = scene.motion[vehicle], scene.cells(vehicle)
    if lifted(scene, vehicle) == motion.altitude:
        return Refusal.NO_LIFT
    if motion.altitude > 0 and abs(motion.speed) > LANDING_SPEED:
        return Refusal.TOO_FAST
    if motion.altitude > 0:
        return None if can_land(scene, vehicle, cells) else Refusal.NO_ROOM
    roofed = lifted(scene, vehicle) > 0 and not all(sight.under_sky(scene, cell) for cell in cells)
    return Refusal.NO_ROOM if roofed or course.barrier(scene, vehicle, cells, lifted(scene, vehicle)) else None
