"""What vehicles do by themselves at the end of each second: coast, fall, burn and explode."""

from game.engine.core.damage import strike
from game.engine.core.morale import finish_off, leave_fight
from game.engine.core.resolver import Resolver
from game.engine.gunfire.blasts import explode
from game.engine.space import perception
from game.engine.vehicles import driving
from game.model.base import replace
from game.model.components import Place
from game.model.events import Blasted
from game.model.footprint import footprint
from game.model.geometry import distance, square
from game.model.orders import Drive
from game.rules.core.damage import Blow
from game.rules.vehicles import driving as rules
from game.rules.vehicles import riding


def run_on(resolver: Resolver) -> None:
    scene = resolver.scene
    for vehicle in sorted(scene.chassis):
        if vehicle not in scene.place or resolver.world.ended:
            continue
        if scene.motion[vehicle].speed and scene.motion[vehicle].second != scene.clock.second:
            driving.travel(resolver, vehicle, Drive(rules.coasting_speed(scene, vehicle)))
        if resolver.world.ended:
            return
        if scene.motion[vehicle].altitude > 0 and not scene.hull[vehicle].hp:
            _fall(resolver, vehicle)
        if scene.hull[vehicle].fuse and vehicle in scene.place:
            _burn(resolver, vehicle)
        elif not scene.hull[vehicle].hp and scene.hull[vehicle].size <= 0 and not scene.riders(vehicle):
            resolver.remove(vehicle, "place")


def _fall(resolver: Resolver, vehicle: int) -> None:
    """It comes down on the nearest open ground. With none near, it is lost with all aboard."""
    scene = resolver.scene
    chassis, here, heading = scene.chassis[vehicle], scene.at(vehicle), scene.motion[vehicle].heading
    spots = sorted(square(here, scene.rules.crashes.glide).cells(), key=lambda cell: distance(here, cell))
    fits = (at for at in spots if rules.can_land(scene, vehicle, footprint(at, chassis.width, chassis.length, heading)))
    spot = next(fits, None)
    resolver.tell(vehicle, "falls")
    if spot is None:
        for who in scene.riders(vehicle):
            (leave_fight if scene.fighting(who) else finish_off)(resolver, who, "dead")
            resolver.remove(who, "place")
        resolver.remove(vehicle, "place")
        return
    resolver.set(vehicle, Place(spot))
    resolver.amend(vehicle, replace(scene.motion[vehicle], altitude=0, speed=0))
    driving.reseat(resolver, vehicle)
    for who in riding.living(scene, vehicle):
        resolver.tell(who, "is thrown about")
        strike(resolver, vehicle, who, Blow(scene.rules.crashes.fall, ("collision",)))


def _burn(resolver: Resolver, vehicle: int) -> None:
    scene = resolver.scene
    last = scene.clock.second >= scene.hull[vehicle].fuse
    if last:
        blast = Blasted(vehicle, scene.identity[vehicle].name, *rules.explosion(scene, vehicle))
        resolver.amend(vehicle, replace(scene.hull[vehicle], fuse=0))
        explode(
            resolver,
            vehicle,
            blast,
            [Blow(scene.rules.crashes.explosion, ("explosive",))],
            spared=riding.living(scene, vehicle),
        )
    for who in riding.living(scene, vehicle):
        resolver.tell(who, "is scorched")
        strike(
            resolver,
            vehicle,
            who,
            Blow(scene.rules.crashes.explosion, ("explosive",)) if last else Blow(scene.rules.crashes.fire, ("fire",)),
        )
    if last and scene.motion[vehicle].altitude < 0:
        resolver.amend(vehicle, replace(scene.motion[vehicle], altitude=0))
        perception.refresh(resolver)
