"""Getting in and out, hot-wiring, manning guns, bays and scanners."""

from game.engine.core.damage import strike
from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.engine.core.tasks import work
from game.engine.gunfire import shooting
from game.engine.net.rigging import is_held
from game.engine.space import dragging, perception
from game.engine.stealth import alarm
from game.engine.vehicles.owning import hand_over
from game.model.base import replace
from game.model.components import Place, Seat, Stance
from game.model.events import Sighted
from game.model.orders import Alight, Board, Hotwire, Launch, Man, Scan, Stow
from game.rules.core.damage import Blow
from game.rules.core.wounds import crawling
from game.rules.vehicles import driving, riding


def _seat(resolver: Resolver, who: int, vehicle: int, number: int) -> None:
    """Put someone in a seat, which shows the vehicle to every side that sees them.

    The vehicle goes over to their side, unless they are out of the fight.
    """
    scene, fighting = resolver.scene, resolver.scene.fighting(who)
    if fighting:
        hand_over(resolver, vehicle, scene.side_of(who))
    for side, view in resolver.world.views.items():
        if view.perceives(who) and not view.perceives(vehicle):
            resolver.emit(Sighted(side, vehicle))
    place = Place(riding.place_of_seat(scene, vehicle, number))
    resolver.set(who, Seat(vehicle, number), place, Stance(down=not fighting))
    resolver.amend(who, replace(scene.trigger[who], spun=False))


def _help_in(resolver: Resolver, who: int, vehicle: int) -> None:
    """A crippled friend who is being dragged takes the last free seat. With none, it is left at the door."""
    scene, hold = resolver.scene, resolver.scene.dragging.get(who)
    if hold and scene.fighting(hold.who):
        resolver.remove(who, "dragging")
        for number in riding.free_seats(scene, vehicle)[-1:]:
            _seat(resolver, hold.who, vehicle, number)
            resolver.tell(who, "loads", hold.who)


def board(resolver: Resolver, who: int, order: Board) -> None:
    scene = resolver.scene
    if riding.check_board(scene, who, order):
        resolver.tell(who, "bumps")
        return
    if is_held(resolver, order.vehicle, who):
        return
    resolver.tell(
        who,
        "shifts" if who in scene.seat else "boards",
        order.vehicle,
        "at the wheel" if order.seat == 0 else "in a passenger seat",
    )
    _seat(resolver, who, order.vehicle, order.seat)
    _help_in(resolver, who, order.vehicle)
    dragging.load(resolver, who)
    perception.refresh(resolver)


def alight(resolver: Resolver, who: int, order: Alight) -> None:
    scene, vehicle = resolver.scene, resolver.scene.seat[who].vehicle
    if order.at not in riding.exits(scene, who):
        resolver.tell(who, "bumps")
        return
    die = riding.bailing_die(scene.rules, scene.motion[vehicle].speed)
    resolver.tell(who, "bails" if die else "alights", vehicle)
    resolver.set(
        who, Place(order.at), Stance(down=die is not None or crawling(scene.body[who]) or scene.nerves[who].pinned)
    )
    resolver.remove(who, "seat")
    perception.refresh(resolver)
    if die:
        strike(resolver, who, who, Blow(die, ("collision",)))
    shooting.draw_fire(resolver, who)


def hotwire(resolver: Resolver, who: int, order: Hotwire) -> None:
    scene, vehicle = resolver.scene, resolver.scene.seat[who].vehicle
    finished = work(resolver, who, "hot-wiring", scene.rules.tasks.hotwire_seconds, vehicle)
    if finished and attempt(resolver, who, "hot-wire", riding.hotwire_chance(scene, who), order.push, vehicle).success:
        resolver.amend(vehicle, replace(scene.motion[vehicle], keys=scene.side_of(who)))
        resolver.tell(who, "hot-wires", vehicle)


def man(resolver: Resolver, who: int, order: Man) -> None:
    scene, mount = resolver.scene, resolver.scene.mount(who)
    assert mount is not None
    resolver.set(who, replace(mount, gun=order.gun))
    resolver.amend(who, replace(scene.trigger[who], spun=False))
    if order.gun is None:
        resolver.tell(who, "unmans")
    else:
        resolver.tell(who, "mans", detail=scene.kit[mount.vehicle].weapons[order.gun].name)


def launch(resolver: Resolver, who: int, _: Launch) -> None:
    scene, carrier = resolver.scene, resolver.scene.seat[who].vehicle
    small = riding.cargo(scene, carrier)
    spot = None if small is None else riding.slipway(scene, carrier, small)
    if small is None or spot is None:
        resolver.tell(who, "bumps")
        return
    resolver.remove(small, "seat")
    resolver.amend(small, replace(scene.motion[small], heading=spot[1], speed=0))
    hand_over(resolver, small, scene.side_of(who))
    resolver.set(small, Place(spot[0]))
    if scene.chassis[small].seats:
        _seat(resolver, who, small, 0)
    resolver.tell(who, "launches", small)
    perception.refresh(resolver)


def stow(resolver: Resolver, who: int, order: Stow) -> None:
    scene, small = resolver.scene, driving.driven_by(resolver.scene, who)
    assert small is not None
    resolver.tell(who, "stows", small)
    for rider in scene.riders(small):
        seats = riding.free_seats(scene, order.carrier)
        _seat(resolver, rider, order.carrier, seats[0] if seats else 0)
    resolver.remove(small, "place")
    resolver.set(small, Seat(order.carrier, -1))
    perception.refresh(resolver)


def scan(resolver: Resolver, who: int, order: Scan) -> None:
    """Everyone in the square is placed exactly, under any roof. They and any vehicles are named, with levels."""
    scene, side, area = resolver.scene, resolver.scene.side_of(who), riding.scanned(resolver.scene.rules, order.at)
    resolver.tell(who, "scans")
    enemies = [other for other in scene.enemies(side) if scene.at(other) in area]
    alarm.pinpoint(resolver, side, enemies)
    levels = {other: scene.sheet[other].level for other in enemies}
    for other, chassis in scene.chassis.items():
        if other in scene.place and scene.at(other) in area and scene.side_of(other) != side and scene.hull[other].hp:
            levels[other] = chassis.level
    for other, level in levels.items():
        resolver.tell(who, "finds", detail=f"{scene.identity[other].name}, level {level}, at {list(scene.at(other))}")
