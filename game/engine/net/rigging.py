"""Taking the controls of a vehicle from afar, one's own or another's."""

from game.engine.core.resolver import Resolver
from game.engine.net import links
from game.model import orders as o
from game.model.base import replace
from game.model.components import Link
from game.rules.net import rigging
from game.rules.vehicles import driving, riding


def rig(resolver: Resolver, who: int, order: o.Rig | o.Hijack) -> None:
    scene, vehicle = resolver.scene, order.vehicle
    resolver.amend(vehicle, replace(scene.identity[vehicle], side=scene.side_of(who)))
    resolver.amend(vehicle, replace(scene.motion[vehicle], keys=scene.side_of(who)))
    links.drop_dead_links(resolver)
    resolver.remove(who, "link")
    resolver.set(who, Link(vehicle, next(iter(riding.free_guns(scene, vehicle)), None)))
    resolver.tell(who, "rigs", vehicle)
    links.depart(resolver, who)


def hijack(resolver: Resolver, who: int, order: o.Hijack) -> None:
    scene, vehicle = resolver.scene, order.vehicle
    if not resolver.test(who, "hack", rigging.hijack_chance(scene, who, vehicle), vehicle).success:
        return
    rigger = driving.driver_of(scene, vehicle)
    if rigger is not None and resolver.test(rigger, "resist", rigging.hold_chance(scene, rigger), who).success:
        resolver.tell(vehicle, "is held")
        return
    resolver.tell(vehicle, "is taken", detail=scene.side_of(who))
    rig(resolver, who, order)
