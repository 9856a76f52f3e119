"""Getting in and out, hot-wiring, manning guns, bays and scanners."""

from msgspec.structs import replace

from game.engine import firing, perception
from game.engine.hits import strike
from game.engine.table import Table
from game.engine.working import work
from game.model.components import Place, Seat, Stance
from game.model.events import Sighted
from game.model.orders import Alight, Board, Hotwire, Launch, Man, Scan, Stow
from game.rules import driving, riding
from game.rules.damage import Blow
from game.rules.wounds import crawling


def _seat(table: Table, who: int, vehicle: int, number: int) -> None:
    """A vehicle and its cargo go over to the side of whoever sits in it. Whoever sees that sees the vehicle."""
    scene = table.scene
    for taken in (vehicle, riding.cargo(scene, vehicle)):
        if taken is not None:
            table.amend(taken, scene.identity, side=scene.side_of(who))
    for side, view in table.world.views.items():
        if who in view.sighted and not view.perceives(vehicle):
            table.emit(Sighted(side, vehicle))
    table.set(who, Seat(vehicle, number), Place(riding.place_of_seat(scene, vehicle, number)), Stance())
    table.amend(who, scene.trigger, spun=False)


def board(table: Table, who: int, order: Board) -> None:
    scene = table.scene
    if riding.check_board(scene, who, order):
        table.tell(who, "bumps")
        return
    table.tell(
        who,
        "shifts" if who in scene.seat else "boards",
        order.vehicle,
        "at the wheel" if order.seat == 0 else "in a passenger seat",
    )
    _seat(table, who, order.vehicle, order.seat)
    perception.refresh(table)


def alight(table: Table, who: int, order: Alight) -> None:
    scene, vehicle = table.scene, table.scene.seat[who].vehicle
    if order.at not in riding.exits(scene, who):
        table.tell(who, "bumps")
        return
    die = riding.bailing_die(scene.rules, scene.motion[vehicle].speed)
    table.tell(who, "bails" if die else "alights", vehicle)
    table.set(
        who, Place(order.at), Stance(down=die is not None or crawling(scene.body[who]) or scene.nerves[who].pinned)
    )
    table.remove(who, "seat")
    perception.refresh(table)
    if die:
        strike(table, who, who, Blow(die, ("collision",)))
    firing.draw_fire(table, who)


def hotwire(table: Table, who: int, _: Hotwire) -> None:
    scene, vehicle = table.scene, table.scene.seat[who].vehicle
    finished = work(table, who, "hot-wiring", scene.rules.tasks.hotwire_seconds, vehicle)
    if finished and table.test(who, "hot-wire", riding.hotwire_chance(scene, who), vehicle).success:
        table.amend(vehicle, scene.motion, keys=scene.side_of(who))
        table.tell(who, "hot-wires", vehicle)


def man(table: Table, who: int, order: Man) -> None:
    scene, mount = table.scene, table.scene.mount(who)
    assert mount is not None
    table.set(who, replace(mount, gun=order.gun))
    table.amend(who, scene.trigger, spun=False)
    if order.gun is None:
        table.tell(who, "unmans")
    else:
        table.tell(who, "mans", detail=scene.kit[mount.vehicle].weapons[order.gun].name)


def launch(table: Table, who: int, _: Launch) -> None:
    scene, carrier = table.scene, table.scene.seat[who].vehicle
    small = riding.cargo(scene, carrier)
    spot = None if small is None else riding.slipway(scene, carrier, small)
    if small is None or spot is None:
        table.tell(who, "bumps")
        return
    table.remove(small, "seat")
    table.amend(small, scene.motion, heading=spot[1], speed=0)
    table.amend(small, scene.identity, side=scene.side_of(who))
    table.set(small, Place(spot[0]))
    if scene.chassis[small].seats:
        _seat(table, who, small, 0)
    table.tell(who, "launches", small)
    perception.refresh(table)


def stow(table: Table, who: int, order: Stow) -> None:
    scene, small = table.scene, driving.driven_by(table.scene, who)
    assert small is not None
    table.tell(who, "stows", small)
    for rider in scene.riders(small):
        seats = riding.free_seats(scene, order.carrier)
        _seat(table, rider, order.carrier, seats[0] if seats else 0)
    table.remove(small, "place")
    table.set(small, Seat(order.carrier, -1))
    perception.refresh(table)


def scan(table: Table, who: int, order: Scan) -> None:
    """Everyone in the square is placed exactly, under any roof."""
    scene, side, area = table.scene, table.scene.side_of(who), riding.scanned(table.scene.rules, order.at)
    table.tell(who, "scans")
    perception.pinpoint(table, side, [other for other in scene.enemies(side) if scene.at(other) in area])
