"""What vehicles do by themselves at the end of each second: coast, fall, burn and explode."""

from game.engine import driving, perception
from game.engine.blasting import explode
from game.engine.hits import strike
from game.engine.morale import finish_off, leave_fight
from game.engine.table import Table
from game.model.components import Place
from game.model.events import Blasted
from game.model.footprint import footprint
from game.model.geometry import distance, square
from game.model.orders import Drive
from game.rules import driving as rules
from game.rules import riding
from game.rules.damage import Blow


def run_on(table: Table) -> None:
    scene = table.scene
    for vehicle in sorted(scene.chassis):
        if vehicle not in scene.place or table.world.ended:
            continue
        if scene.motion[vehicle].speed and scene.motion[vehicle].second != scene.clock.second:
            driving.travel(table, vehicle, Drive(rules.coasting_speed(scene, vehicle)))
        if table.world.ended:
            return
        if scene.motion[vehicle].altitude > 0 and not scene.hull[vehicle].hp:
            _fall(table, vehicle)
        if scene.hull[vehicle].fuse and vehicle in scene.place:
            _burn(table, vehicle)
        elif not scene.hull[vehicle].hp and scene.hull[vehicle].size <= 0 and not scene.riders(vehicle):
            table.remove(vehicle, "place")


def _fall(table: Table, vehicle: int) -> None:
    """It comes down on the nearest open ground. With none near, it is lost with all aboard."""
    scene = table.scene
    chassis, here, heading = scene.chassis[vehicle], scene.at(vehicle), scene.motion[vehicle].heading
    spots = sorted(square(here, scene.rules.crashes.glide).cells(), key=lambda cell: distance(here, cell))
    fits = (at for at in spots if rules.can_land(scene, vehicle, footprint(at, chassis.width, chassis.length, heading)))
    spot = next(fits, None)
    table.tell(vehicle, "falls")
    if spot is None:
        for who in scene.riders(vehicle):
            (leave_fight if scene.fighting(who) else finish_off)(table, who, "dead")
            table.remove(who, "place")
        table.remove(vehicle, "place")
        return
    table.set(vehicle, Place(spot))
    table.amend(vehicle, scene.motion, altitude=0, speed=0)
    driving.reseat(table, vehicle)
    for who in riding.living(scene, vehicle):
        table.tell(who, "is thrown about")
        strike(table, vehicle, who, Blow(scene.rules.crashes.fall, ("collision",)))


def _burn(table: Table, vehicle: int) -> None:
    scene = table.scene
    last = scene.clock.second >= scene.hull[vehicle].fuse
    if last:
        cells, chassis = scene.cells(vehicle), scene.chassis[vehicle]
        blast = Blasted(
            vehicle,
            scene.identity[vehicle].name,
            cells[len(cells) // 2],
            scene.rules.blasts.radius + chassis.length // scene.rules.crashes.length_per_radius,
        )
        table.amend(vehicle, scene.hull, fuse=0)
        explode(
            table,
            vehicle,
            blast,
            [Blow(scene.rules.crashes.explosion, ("explosive",))],
            spared=riding.living(scene, vehicle),
        )
    for who in riding.living(scene, vehicle):
        table.tell(who, "is scorched")
        strike(
            table,
            vehicle,
            who,
            Blow(scene.rules.crashes.explosion, ("explosive",)) if last else Blow(scene.rules.crashes.fire, ("fire",)),
        )
    if last and scene.motion[vehicle].altitude < 0:
        table.amend(vehicle, scene.motion, altitude=0)
        perception.refresh(table)
