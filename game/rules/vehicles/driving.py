"""What a driver may do in a second, the tests that it takes, and what collisions and fires do."""

from game.model import term_keys
from game.model.chance import Chance, Die
from game.model.components import Chassis
from game.model.geometry import Cell
from game.model.orders import Drive
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.vehicles.orders import VehicleRefusal
from game.rules.core import perks
from game.rules.core.fighters import skill_chance
from game.rules.space import sight
from game.rules.vehicles import course

_PIVOTS = ("tracks", "legs", "hover", "rotor")


def driven_by(scene: Scene, who: int) -> int | None:
    """The vehicle whose controls a fighter has."""
    if who in scene.link:
        return scene.link[who].vehicle
    return scene.seat[who].vehicle if who in scene.seat and scene.seat[who].number == 0 else None


def driver_of(scene: Scene, vehicle: int) -> int | None:
    candidates = sorted((*scene.link, *scene.seat))
    return next((who for who in candidates if scene.fighting(who) and driven_by(scene, who) == vehicle), None)


def acceleration(rules: Ruleset, chassis: Chassis) -> int:
    return max(1, chassis.speed // rules.driving.acceleration_divisor)


def speeds(scene: Scene, vehicle: int) -> range:
    """The speeds open to a driver this second. A vehicle stops before it goes the other way."""
    chassis, now = scene.chassis[vehicle], scene.motion[vehicle].speed
    gain = acceleration(scene.rules, chassis)
    lowest = (
        max(0, now - scene.rules.driving.braking)
        if now > 0
        else max(-scene.rules.driving.reverse, -chassis.top, now - gain)
    )
    return range(lowest, (min(max(now, chassis.top), now + gain) if now >= 0 else 0) + 1)


def most_turn(rules: Ruleset, chassis: Chassis, speed: int) -> int:
    """The sharpest turn that a vehicle can make at a speed, in eighths of a circle."""
    if speed == 0 and chassis.medium not in _PIVOTS:
        return 0
    return 2 if abs(speed) <= rules.driving.sharp_turn_speed else 1


def slowed(speed: int, loss: int) -> int:
    """A speed, forwards or in reverse, brought so much nearer to a standstill."""
    return max(0, speed - loss) if speed > 0 else min(0, speed + loss)


def coasting_speed(scene: Scene, vehicle: int) -> int:
    """A vehicle's next speed if no one drives it. One that walks or hovers stops, and a wreck brakes hard."""
    speed = scene.motion[vehicle].speed
    if scene.chassis[vehicle].medium in ("legs", "hover"):
        return 0
    return slowed(speed, scene.rules.driving.coasting_loss if scene.hull[vehicle].hp else scene.rules.driving.braking)


def stopping_distance(rules: Ruleset, speed: int) -> int:
    """The metres covered after this second, braking as hard as may be."""
    return sum(range(abs(speed) - rules.driving.braking, 0, -rules.driving.braking))


def drive_chance(scene: Scene, who: int, order: Drive) -> Chance | None:
    """The test for a fast turn, or to hold the road after a hit; None if this second needs neither."""
    vehicle = driven_by(scene, who)
    assert vehicle is not None
    over, terms = abs(order.speed) - scene.rules.driving.safe_turn_speed, {}
    if order.turn and over > 0:
        terms[term_keys.TURNING_AT_SPEED] = -scene.rules.driving.turn_penalty * over
    if scene.motion[vehicle].jolted and abs(order.speed) > scene.rules.driving.sharp_turn_speed:
        terms[term_keys.HOLDING_THE_ROAD] = 0
    return skill_chance(scene, who, "drive", terms | perks.term(scene, who, "wheelman", 2)) if terms else None


def ram_chance(scene: Scene, who: int, other: int) -> Chance:
    """The chance of ramming another vehicle so well that the driver's own takes only half the dice."""
    vehicle = driven_by(scene, who)
    assert vehicle is not None
    edge = scene.rules.crashes.ram_per_might * (scene.chassis[vehicle].might - scene.chassis[other].might)
    most = scene.rules.crashes.most_ram_steps * scene.rules.tests.step
    terms = {term_keys.RAMMING: 0} | ({"Might": max(-most, min(most, edge))} if edge else {})
    return skill_chance(scene, who, "drive", terms | perks.term(scene, who, "wheelman", 2))


def collision_die(rules: Ruleset, closing: int) -> Die | None:
    return (
        Die(closing // rules.crashes.speed_per_die, rules.crashes.die_sides)
        if closing >= rules.crashes.speed_per_die
        else None
    )


def crash_die(scene: Scene, vehicle: int, barrier: course.Barrier, closing: int) -> Die | None:
    """The dice for meeting a barrier. A drone stops short of a person, and an aircraft of the map's edge."""
    stops_short = barrier.other not in scene.chassis and (
        barrier.other is not None or scene.motion[vehicle].altitude > 0
    )
    return None if stops_short else collision_die(scene.rules, closing)


def explosion(scene: Scene, wreck: int) -> tuple[Cell, int]:
    """The centre and the radius of the blast in which a burning wreck ends."""
    cells, rules = scene.cells(wreck), scene.rules
    return cells[len(cells) // 2], rules.blasts.radius + scene.chassis[wreck].length // rules.crashes.length_per_radius


def check_controls(scene: Scene, who: int) -> AnyRefusal | None:
    vehicle = driven_by(scene, who)
    if vehicle is None:
        return VehicleRefusal.NOT_DRIVING
    if not scene.hull[vehicle].hp:
        return Refusal.WRECKED
    if scene.motion[vehicle].keys != scene.side_of(who):
        return Refusal.NO_KEYS
    return VehicleRefusal.HAS_MOVED if scene.motion[vehicle].second == scene.clock.second else None


def check_drive(scene: Scene, who: int, order: Drive) -> AnyRefusal | None:
    vehicle = driven_by(scene, who)
    if (refusal := check_controls(scene, who)) or vehicle is None:
        return refusal
    chassis = scene.chassis[vehicle]
    if chassis.medium == "rotor" and not scene.motion[vehicle].altitude:
        return VehicleRefusal.GROUNDED
    if order.speed not in speeds(scene, vehicle):
        return VehicleRefusal.SPEED
    if abs(order.turn) > most_turn(scene.rules, chassis, order.speed):
        return VehicleRefusal.SHARP_TURN if most_turn(scene.rules, chassis, order.speed) else VehicleRefusal.NOT_ROLLING
    return None


def lifted(scene: Scene, vehicle: int) -> int:
    """The altitude to which a Lift order takes a vehicle."""
    return 0 if scene.motion[vehicle].altitude else {"rotor": 1, "submarine": -1}.get(scene.chassis[vehicle].medium, 0)


def can_land(scene: Scene, vehicle: int, cells: list[Cell]) -> bool:
    """Whether these cells are open ground under the sky, with no one in them."""
    if course.barrier(scene, vehicle, cells, altitude=0):
        return False
    return all(
        sight.under_sky(scene, cell) and not scene.ground[cell].cover and cell not in scene.occupant for cell in cells
    )


def check_lift(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    vehicle = driven_by(scene, who)
    if (refusal := check_controls(scene, who)) or vehicle is None:
        return refusal
    motion, cells = scene.motion[vehicle], scene.cells(vehicle)
    if lifted(scene, vehicle) == motion.altitude:
        return VehicleRefusal.NO_LIFT
    if motion.altitude > 0 and abs(motion.speed) > scene.rules.driving.landing_speed:
        return VehicleRefusal.TOO_FAST
    if motion.altitude > 0:
        return None if can_land(scene, vehicle, cells) else VehicleRefusal.NO_ROOM
    roofed = lifted(scene, vehicle) > 0 and not all(sight.under_sky(scene, cell) for cell in cells)
    return VehicleRefusal.NO_ROOM if roofed or course.barrier(scene, vehicle, cells, lifted(scene, vehicle)) else None
