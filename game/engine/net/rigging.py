"""Taking the controls of a vehicle from afar, one's own or another's."""

from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.engine.net import links
from game.engine.vehicles.owning import hand_over
from game.model import orders as o
from game.model.base import replace
from game.model.components import Link
from game.rules.net import rigging
from game.rules.vehicles import driving, riding


def rig(resolver: Resolver, who: int, order: o.Rig | o.Hijack) -> None:
    scene, vehicle = resolver.scene, order.vehicle
    hand_over(resolver, vehicle, scene.side_of(who))
    resolver.amend(vehicle, replace(scene.motion[vehicle], keys=scene.side_of(who)))
    links.drop_dead_links(resolver)
    resolver.remove(who, "link")
    resolver.set(who, Link(vehicle, next(iter(riding.free_guns(scene, vehicle)), None)))
    resolver.tell(who, "rigs", vehicle)
    links.depart(resolver, who)


def is_held(resolver: Resolver, vehicle: int, taker: int) -> bool:
    """Let a vehicle's rigger, if it has one, defend against an attempt to take it. Say whether it succeeds."""
    scene = resolver.scene
    rigger = driving.driver_of(scene, vehicle)
    if rigger is None or rigger not in scene.link or scene.side_of(rigger) == scene.side_of(taker):
        return False
    held = resolver.test(rigger, "resist", rigging.hold_chance(scene, rigger), taker).success
    if held:
        resolver.tell(vehicle, "is held")
    return held


def hijack(resolver: Resolver, who: int, order: o.Hijack) -> None:
    scene, vehicle = resolver.scene, order.vehicle
    if not attempt(resolver, who, "hack", rigging.hijack_chance(scene, who, vehicle), order.push, vehicle).success:
        return
    if is_held(resolver, vehicle, who):
        return
    resolver.tell(vehicle, "is taken", detail=scene.side_of(who))
    rig(resolver, who, order)
