"""Takedowns, lures, peeking, putting out lamps and cameras, and what a keen fighter finds."""

from collections.abc import Iterable

from game.engine.core import morale
from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.engine.stealth import alarm, rousing
from game.model.base import replace
from game.model.components import Place, Track
from game.model.events import Fired, Lost, Relit, Reshaped, Sighted
from game.model.geometry import COMPASS, METRE, Cell, bearing, distance, within
from game.model.orders import Lure, Peek, Smash, Takedown
from game.model.terrain import DOOR
from game.rules.space import movement, sight
from game.rules.stealth import cones, noticing, tricks


def takedown(resolver: Resolver, who: int, order: Takedown) -> None:
    """The guard takes enough stun to fill its boxes, so it is out but does not bleed."""
    scene, guard = resolver.scene, order.target
    body = scene.body[guard]
    perception.unveil(resolver, who)
    resolver.tell(who, "takes down", guard)
    resolver.amend(
        guard, replace(body, total=Track(body.total.boxes, body.total.real, body.total.boxes - body.total.real))
    )
    morale.leave_fight(resolver, guard, "out")


def lure(resolver: Resolver, who: int, order: Lure) -> None:
    """If the side knows where the lured guard is, it also learns the guard's new route."""
    scene = resolver.scene
    resolver.tell(who, "tosses a coin", detail=str(list(order.at)))
    places = {guard: scene.at(guard) for guard in cones.watching(scene, scene.side_of(who))}
    if (guard := tricks.lured(scene, places, order.at)) is not None:
        rousing.rouse(resolver, guard, order.at, "a clink")
        if guard in cones.known(resolver.world.view_of(who)):
            _glance(resolver, scene.side_of(who), [guard])


def _glance(resolver: Resolver, side: str, others: Iterable[int]) -> None:
    """A side sees these for an instant, and is left with a marker for each, and what it was about to do."""
    for who in sorted(others):
        if not resolver.world.views[side].perceives(who):
            resolver.emit(Sighted(side, who))
            resolver.emit(Lost(side, who))


def peek(resolver: Resolver, who: int, order: Peek) -> None:
    scene, side = resolver.scene, resolver.scene.side_of(who)
    resolver.amend(who, movement.after_spending(scene, who, scene.rules.movement.door * METRE))

    def shows(other: int) -> bool:
        there = scene.at(other)
        veiled = other in scene.charm and scene.charm[other].veiled
        murky = sight.dark_hides(scene, who, other, there)
        return not (veiled or murky) and sight.exposed(scene, order.at, there, b_down=sight.is_down(scene, other))

    afoot = (enemy for enemy in scene.enemies(side) if enemy not in scene.seat)
    found = [other for other in (*afoot, *(lens for lens in scene.lens if lens in scene.place)) if shows(other)]
    bystanders = [other for neutral in sorted(scene.neutrals) for other in scene.squads[neutral] if shows(other)]
    resolver.tell(who, "peeks", detail="" if found or bystanders else ", and sees no one")
    _glance(resolver, side, found)
    for other in bystanders:
        away, way = distance(scene.at(who), scene.at(other)), bearing(scene.at(who), scene.at(other))
        resolver.tell(who, "spies", detail=f"{away // METRE} m to the {COMPASS[way]}")


def smash(resolver: Resolver, who: int, order: Smash) -> None:
    """The breaking of glass is as faint as a silent shot. The shot that breaks it is as loud as any other."""
    scene, at = resolver.scene, order.at
    fittings, weapon = tricks.fittings(scene, scene.side_of(who)), scene.weapon(who)
    if at not in fittings:
        resolver.tell(who, "bumps")
        return
    camera, shot = fittings[at], not sight.within_reach(scene, who, at)
    if shot and weapon:
        resolver.emit(Fired(who, weapon.name, "smash", 1, at))
        resolver.set_load(*scene.armament(who), replace(scene.load(who), rounds=scene.load(who).rounds - 1))
        resolver.amend(who, replace(scene.trigger[who], fired=True, flash=sight.flashes(weapon)))
        perception.unveil(resolver, who)
    resolver.tell(who, "puts out", detail=f"the {'lamp' if camera is None else 'camera'} at {list(at)}")
    if camera is None:
        resolver.emit(Relit(tuple(light for light in scene.lights if light.at != at), (at,)))
    else:
        resolver.remove(camera, "vigil", "place")
    perception.refresh(resolver)
    if shot and weapon:
        report = rousing.betray if "silent" in weapon.tags else alarm.noise
        report(resolver, who, noticing.earshot(scene.rules, weapon), "a shot")
        rousing.murmur(resolver, at, scene.rules.noise.silent, "breaking glass")


def listen(resolver: Resolver, who: int) -> None:
    """A fighter makes out the guards near it that walls or the dark hide."""
    scene, side = resolver.scene, resolver.scene.side_of(who)
    metres, guards = tricks.keenness(scene, who), cones.watching(scene, side)
    afoot = (guard for guard in guards if guard not in scene.lens and guard not in scene.seat)
    _glance(resolver, side, (guard for guard in afoot if within(scene.at(who), scene.at(guard), metres)))


def rummage(resolver: Resolver, who: int, cells: Iterable[Cell]) -> None:
    """Uncover whatever hidden things a fighter finds from these cells. Only the scenario's first side looks."""
    scene, side = resolver.scene, resolver.scene.side_of(who)
    for cell in cells if side == resolver.world.setup.sides[0] and who in scene.sheet else ():
        for thing in [thing for thing in scene.secret if tricks.finds(scene, who, cell, thing)]:
            at = scene.secret[thing].at
            resolver.remove(thing, "secret")
            resolver.tell(who, "uncovers", detail=f"{scene.identity[thing].name} at {list(at)}")
            if thing in scene.kit:
                resolver.set(thing, Place(at))
                perception.refresh(resolver)
            else:
                resolver.emit(Reshaped(((at, DOOR.char),), side))
                perception.reshape(resolver, (at, DOOR.char))
