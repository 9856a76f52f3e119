"""Seats: getting in and out, hot-wiring, working a vehicle's weapons, and carrying one vehicle in another."""

from game.model.chance import Chance, Die
from game.model.footprint import footprint, seat_cell
from game.model.geometry import Area, Cell, ceil_div, distance, within
from game.model.orders import Alight, Board, Man, Scan, Stow
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.vehicles.orders import VehicleRefusal
from game.model.words import Skill
from game.rules.core.fighters import skill_chance
from game.rules.core.rolls import level_term
from game.rules.space import paths, sight
from game.rules.vehicles import course, driving


def place_of_seat(scene: Scene, vehicle: int, number: int) -> Cell:
    chassis = scene.chassis[vehicle]
    return seat_cell(scene.cells(vehicle), chassis.width, chassis.seats, number)


def crew(scene: Scene, vehicle: int) -> list[int]:
    """The riders who are still in the fight."""
    return [who for who in scene.riders(vehicle) if scene.fighting(who)]


def living(scene: Scene, vehicle: int) -> list[int]:
    """The riders whom a fire or a crash can hurt, those who are out among them."""
    return [who for who in scene.riders(vehicle) if scene.alive(who)]


def is_in_flames(scene: Scene, who: int) -> bool:
    """Whether someone is in a burning wreck."""
    return who in scene.seat and scene.hull[scene.seat[who].vehicle].fuse > 0


def free_seats(scene: Scene, vehicle: int) -> list[int]:
    taken = {scene.seat[who].number for who in crew(scene, vehicle)}
    return [number for number in range(scene.chassis[vehicle].seats) if number not in taken]


def free_guns(scene: Scene, vehicle: int) -> list[int]:
    mounts = (scene.mount(who) for who in (*scene.seat, *scene.link) if scene.fighting(who))
    manned = {mount.gun for mount in mounts if mount and mount.vehicle == vehicle}
    return [gun for gun in range(len(scene.kit[vehicle].weapons)) if gun not in manned]


def within_reach(scene: Scene, who: int, vehicle: int) -> bool:
    return (
        vehicle in scene.chassis
        and vehicle in scene.place
        and any(sight.within_reach(scene, who, cell) for cell in scene.cells(vehicle))
    )


def exits(scene: Scene, who: int) -> list[Cell]:
    """The free cells into which a rider could get out, nearest its seat first."""
    here = scene.at(who)
    free = (cell for cell in paths.beside(scene, scene.seat[who].vehicle) if cell not in scene.occupant)
    return sorted(free, key=lambda cell: distance(here, cell))


def bailing_die(rules: Ruleset, speed: int) -> Die | None:
    return (
        Die(ceil_div(abs(speed), rules.crashes.speed_per_bailing_die), rules.crashes.die_sides)
        if abs(speed) > rules.driving.boarding_speed
        else None
    )


def hotwire_skill(scene: Scene, who: int) -> Skill:
    skills = scene.sheet[who].skills
    return "larceny" if skills["larceny"] > skills["electronics"] else "electronics"


def hotwire_chance(scene: Scene, who: int) -> Chance:
    """The test is of Electronics or Larceny, whichever is better, against the vehicle's level."""
    level = scene.chassis[scene.seat[who].vehicle].level
    return skill_chance(scene, who, hotwire_skill(scene, who), level_term(scene.rules, level))


def cargo(scene: Scene, carrier: int) -> int | None:
    return next((who for who, seat in scene.seat.items() if seat.vehicle == carrier and who in scene.chassis), None)


def slipway(scene: Scene, carrier: int, small: int) -> tuple[Cell, int] | None:
    """Where, and at what heading, a carried vehicle can be put out: astern if there is room."""
    chassis, astern = scene.chassis[small], scene.motion[carrier].heading + 4
    for at in reversed(paths.beside(scene, carrier)):
        for heading in ((astern + turn) % 8 for turn in (0, 4, 2, 6)):
            cells = footprint(at, chassis.width, chassis.length, heading)
            if course.barrier(scene, small, cells, 0) is None and scene.occupant.keys().isdisjoint(cells):
                return at, heading
    return None


def scanned(rules: Ruleset, at: Cell) -> Area:
    left, top = at[0] - rules.driving.scan_square // 2, at[1] - rules.driving.scan_square // 2
    return Area(left, top, left + rules.driving.scan_square - 1, top + rules.driving.scan_square - 1)


def check_stopped(scene: Scene, vehicle: int) -> AnyRefusal | None:
    if scene.motion[vehicle].altitude:
        return Refusal.ALOFT
    return VehicleRefusal.TOO_FAST if abs(scene.motion[vehicle].speed) > scene.rules.driving.boarding_speed else None


def check_board(scene: Scene, who: int, order: Board) -> AnyRefusal | None:
    vehicle = order.vehicle
    if who in scene.seat and scene.seat[who].vehicle != vehicle:
        return Refusal.ABOARD
    if who not in scene.seat:
        if not within_reach(scene, who, vehicle) or who in scene.swarm or who in scene.hull:
            return VehicleRefusal.NO_VEHICLE
        if refusal := check_stopped(scene, vehicle):
            return refusal
    if not scene.hull[vehicle].hp:
        return Refusal.WRECKED
    if any(scene.side_of(other) != scene.side_of(who) for other in crew(scene, vehicle)):
        return Refusal.HOSTILE
    return None if order.seat in free_seats(scene, vehicle) else Refusal.SEAT_TAKEN


def check_alight(scene: Scene, who: int, order: Alight) -> AnyRefusal | None:
    if who not in scene.seat:
        return VehicleRefusal.NOT_ABOARD
    if scene.motion[scene.seat[who].vehicle].altitude:
        return Refusal.ALOFT
    return None if order.at in exits(scene, who) else VehicleRefusal.NO_ROOM


def check_hotwire(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    refusal = driving.check_controls(scene, who)
    if refusal in (None, VehicleRefusal.HAS_MOVED):
        return VehicleRefusal.HAS_KEYS
    return None if refusal is Refusal.NO_KEYS else refusal


def check_man(scene: Scene, who: int, order: Man) -> AnyRefusal | None:
    mount = scene.mount(who)
    if mount is None:
        return VehicleRefusal.NOT_ABOARD
    free = mount.gun is not None if order.gun is None else order.gun in free_guns(scene, mount.vehicle)
    return None if free else VehicleRefusal.NO_MOUNT


def check_launch(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if who not in scene.seat:
        return VehicleRefusal.NOT_ABOARD
    carrier = scene.seat[who].vehicle
    small = cargo(scene, carrier)
    if small is None:
        return VehicleRefusal.EMPTY_BAY
    return check_stopped(scene, carrier) or (None if slipway(scene, carrier, small) else VehicleRefusal.NO_ROOM)


def check_stow(scene: Scene, who: int, order: Stow) -> AnyRefusal | None:
    """The carrier must be the side's own, alongside, with its bay empty and a seat for each rider."""
    small, carrier = driving.driven_by(scene, who), order.carrier
    if (refusal := driving.check_controls(scene, who)) or small is None:
        return refusal
    if carrier not in scene.chassis or carrier not in scene.place or scene.side_of(carrier) != scene.side_of(who):
        return VehicleRefusal.NO_BAY
    bay = scene.chassis[carrier].bay
    alongside = any(
        within(a, b, scene.rules.driving.stowing_range) for a in scene.cells(small) for b in scene.cells(carrier)
    )
    roomy = bay is not None and scene.hull[small].size <= bay and cargo(scene, carrier) is None
    if not (alongside and roomy and carrier != small and cargo(scene, small) is None and scene.hull[carrier].hp):
        return VehicleRefusal.NO_BAY
    if len(crew(scene, small)) > len(free_seats(scene, carrier)):
        return Refusal.SEAT_TAKEN
    return check_stopped(scene, small) or check_stopped(scene, carrier)


def check_scan(scene: Scene, who: int, order: Scan) -> AnyRefusal | None:
    if not sight.has_sensors(scene, who):
        return VehicleRefusal.NO_SCANNER
    return (
        None
        if order.at in scene.ground and within(scene.at(scene.vantage(who)), order.at, scene.rules.driving.scan_range)
        else Refusal.TOO_FAR
    )
