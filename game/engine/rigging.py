"""Taking the controls of a vehicle from afar, one's own or another's."""

from game.engine import links
from game.engine.table import Table
from game.model import orders as o
from game.model.components import Link
from game.rules import driving, riding, rigging


def rig(table: Table, who: int, order: o.Rig | o.Hijack) -> None:
    scene, vehicle = table.scene, order.vehicle
    table.amend(vehicle, scene.identity, side=scene.side_of(who))
    table.amend(vehicle, scene.motion, keys=scene.side_of(who))
    links.drop_dead_links(table)
    table.remove(who, "link")
    table.set(who, Link(vehicle, next(iter(riding.free_guns(scene, vehicle)), None)))
    table.tell(who, "rigs", vehicle)
    links.depart(table, who)


def hijack(table: Table, who: int, order: o.Hijack) -> None:
    scene, vehicle = table.scene, order.vehicle
    if not table.test(who, "hack", rigging.hijack_chance(scene, who, vehicle), vehicle).success:
        return
    rigger = driving.driver_of(scene, vehicle)
    if rigger is not None and table.test(rigger, "resist", rigging.hold_chance(scene, rigger), who).success:
        table.tell(vehicle, "is held")
        return
    table.tell(vehicle, "is taken", detail=scene.side_of(who))
    rig(table, who, order)
