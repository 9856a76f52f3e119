"""Moving a vehicle cell by cell: skids, collisions, and people in the way."""

from itertools import islice

from game.engine.core import objectives
from game.engine.core.damage import Harm, strike
from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.engine.gunfire import shooting
from game.engine.net import links
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.chance import Die
from game.model.components import Place
from game.model.geometry import Cell
from game.model.orders import Drive, Lift
from game.model.terrain import RUBBLE
from game.rules.core import damage
from game.rules.core.damage import Blow
from game.rules.core.fighters import can_react, dodge_chance
from game.rules.space import paths
from game.rules.vehicles import course, driving, riding

ASIDE = 40
"""How many of the nearest cells are tried, for someone who must get out of the way."""


def drive(resolver: Resolver, who: int, order: Drive) -> None:
    """A failed test is a skid: the vehicle goes straight on, and loses speed. A push goes to the first test."""
    scene = resolver.scene
    vehicle, chance = driving.driven_by(scene, who), driving.drive_chance(scene, who, order)
    assert vehicle is not None
    skids = chance is not None and not attempt(resolver, who, "drive", chance, order.push).success
    resolver.amend(vehicle, replace(scene.motion[vehicle], jolted=False))
    if skids:
        resolver.tell(vehicle, "skids")
    travel(resolver, vehicle, Drive(order.speed) if skids else replace(order, push=order.push and not chance), who)
    if skids:
        motion = scene.motion[vehicle]
        resolver.amend(vehicle, replace(motion, speed=driving.slowed(motion.speed, scene.rules.driving.skid_loss)))


def travel(resolver: Resolver, vehicle: int, order: Drive, driver: int | None = None) -> None:
    scene = resolver.scene
    resolver.amend(vehicle, replace(scene.motion[vehicle], speed=order.speed, second=scene.clock.second))
    grounded = scene.motion[vehicle].altitude == 0
    lane = set(course.trace(scene, vehicle, order).swept)
    lying = course.fallen(scene, vehicle)
    for leg in course.legs(scene, vehicle, order):
        if stop := course.barrier(scene, vehicle, leg.swept):
            _collide(resolver, vehicle, stop, driver, order.push)
            break
        if scene.motion[vehicle].altitude <= 0 and not _clear_people(resolver, vehicle, leg.swept, lane, driver):
            resolver.amend(vehicle, replace(scene.motion[vehicle], speed=0))
            break
        for cell in leg.swept if lying else ():
            _run_over(resolver, vehicle, lying.pop(cell, []), driver)
        if grounded and (
            ruins := [
                cell for cell in leg.swept if course.smashes(scene.rules, scene.hull[vehicle], scene.ground[cell])
            ]
        ):
            resolver.tell(vehicle, "ploughs", detail=scene.ground[ruins[0]].name)
            perception.reshape(resolver, *((cell, RUBBLE.char) for cell in ruins))
        if leg.heading == scene.motion[vehicle].heading:
            perception.step(resolver, vehicle, (leg.at,))
        else:
            resolver.amend(vehicle, replace(scene.motion[vehicle], heading=leg.heading))
            reseat(resolver, vehicle)
        if scene.dead_zones:
            links.drop_dead_links(resolver)
        shooting.draw_fire(resolver, vehicle)
        if scene.objectives:
            objectives.review(resolver)
            if resolver.world.ended:
                return
    perception.refresh(resolver)


def reseat(resolver: Resolver, vehicle: int) -> None:
    """Put each rider in its seat's cell, after the vehicle has turned or been set down."""
    scene = resolver.scene
    for who in scene.riders(vehicle):
        resolver.set(who, Place(riding.place_of_seat(scene, vehicle, scene.seat[who].number)))
    perception.refresh(resolver)


def _clear_people(
    resolver: Resolver, vehicle: int, cells: tuple[Cell, ...], lane: set[Cell], driver: int | None
) -> bool:
    """Those in the way dodge, or are struck and thrown aside.

    It returns False if one of them cannot be moved, which stops the vehicle.
    """
    scene, by = resolver.scene, vehicle if driver is None else driver
    for who in [scene.occupant[cell] for cell in cells if cell in scene.occupant]:
        near = islice(paths.outwards(paths.footway(scene), scene.at(who)), ASIDE)
        aside = paths.first_free(scene, (cell for cell in near if cell not in lane and cell not in cells))
        die = driving.collision_die(scene.rules, abs(scene.motion[vehicle].speed))
        fixed = aside is None or who in scene.hull
        ready = not fixed and can_react(scene, who)
        if die and not (ready and resolver.test(who, "dodge", dodge_chance(scene, who), vehicle).success):
            _run_down(resolver, by, vehicle, who, die)
            resolver.amend(who, replace(scene.stance[who], down=who not in scene.hull))
        elif scene.fighting(who) and not fixed:
            resolver.tell(who, "sidesteps", vehicle)
        if aside and not fixed and who in scene.place:
            perception.step(resolver, who, (aside,))
            alarm.wake(resolver, who, "a vehicle")
        elif scene.fighting(who):
            return False
    return True


def _run_over(resolver: Resolver, vehicle: int, fallen: list[int], driver: int | None) -> None:
    """Those who are out cannot dodge, and are left where they lie."""
    die = driving.collision_die(resolver.scene.rules, abs(resolver.scene.motion[vehicle].speed))
    for who in fallen:
        if die and resolver.scene.alive(who) and not resolver.scene.fighting(who):
            _run_down(resolver, vehicle if driver is None else driver, vehicle, who, die)


def _run_down(resolver: Resolver, by: int, vehicle: int, who: int, die: Die) -> None:
    resolver.tell(vehicle, "runs down", who)
    strike(resolver, by, who, Blow(die, ("collision",)))
    strike(resolver, by, vehicle, Blow(resolver.scene.rules.crashes.pedestrian, ("collision",)))


def _collide(resolver: Resolver, vehicle: int, stop: course.Barrier, driver: int | None, push: bool) -> None:
    """One throw of the dice damages both vehicles. The rammer then loses as much speed as it was closing at."""
    scene, motion = resolver.scene, resolver.scene.motion[vehicle]
    other = stop.other if stop.other in scene.chassis else None
    closing = course.closing_speed(scene, motion.heading, motion.speed, other)
    die = driving.crash_die(scene, vehicle, stop, closing)
    by = vehicle if driver is None else driver
    if die:
        if other is None:
            resolver.tell(vehicle, "crashes", detail=str(closing))
        else:
            resolver.tell(vehicle, "rams", other, str(closing))
        aimed = False
        if other is not None and driver is not None and driving.driver_of(scene, vehicle) == driver:
            aimed = attempt(resolver, driver, "drive", driving.ram_chance(scene, driver, other), push, other).success
        dice = resolver.throw(die, by, "collision")
        for struck, eased in ((vehicle, aimed), (other, False)):
            if struck is not None:
                crunch(resolver, by, struck, Blow(die, ("collision",), (("well aimed", -(dice // 2)),) * eased), dice)
        alarm.bang(resolver, stop.at, scene.rules.noise.crash)
    resolver.amend(vehicle, replace(scene.motion[vehicle], speed=driving.slowed(motion.speed, closing)))


def crunch(resolver: Resolver, by: int, vehicle: int, blow: Blow, dice: int | None = None) -> None:
    """A collision's damage to one vehicle, and half of what that comes to for each of those inside."""
    harm = Harm(resolver, by, vehicle)
    half = harm.land(blow, dice) // resolver.scene.rules.crashes.rider_divisor
    harm.settle()
    for who in riding.living(resolver.scene, vehicle) if half else ():
        resolver.tell(who, "is thrown about")
        strike(resolver, by, who, damage.flat("half the crash", half))


def lift(resolver: Resolver, who: int, _: Lift) -> None:
    scene = resolver.scene
    vehicle = driving.driven_by(scene, who)
    assert vehicle is not None
    before, after = scene.motion[vehicle].altitude, driving.lifted(scene, vehicle)
    if driving.check_lift(scene, who, None):
        resolver.tell(vehicle, "bumps")
        return
    resolver.tell(
        vehicle, "takes off" if after > 0 else "submerges" if after else "lands" if before > 0 else "surfaces"
    )
    resolver.amend(vehicle, replace(scene.motion[vehicle], altitude=after, speed=0, second=scene.clock.second))
    perception.refresh(resolver)
    shooting.draw_fire(resolver, vehicle)
