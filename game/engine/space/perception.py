"""Keeps each side's view honest: who comes into sight and leaves it, and what is forgotten."""

from collections.abc import Collection, Iterable
from itertools import filterfalse

from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.events import Forgot, Lost, Moved, Reshaped, Sighted
from game.model.geometry import Cell, within
from game.model.scene import Scene, View
from game.rules.space import sight
from game.rules.space.lines import layout, sightlines
from game.world.state import World

NEARBY = 15
CROWD = 24
"""With more strangers on the map than this, it pays to ask first who is within a cell's horizon."""


def _around(world: World, cell: Cell) -> list[int]:
    """All that could have a line to a cell, and some more. Not for a scene with vehicles, which are big and fly."""
    scene = world.truth
    return [*sightlines(scene.ground).horizons.shows(cell, world.whereabouts.spots), *scene.screens]


def crowd_near(world: World, side: str, cell: Cell) -> list[int] | None:
    """The entities around a cell. None where a side has so few strangers that it is quicker to ask of them all."""
    scene = world.truth
    crowded = len(scene.place) - len(scene.squads.get(side, ())) > CROWD and not scene.motion
    return _around(world, cell) if crowded else None


def _around_any(world: World, cells: Iterable[Cell], among: list[int]) -> list[int]:
    """Those of a crowd who could have a line to any of these cells."""
    return list({who for cell in cells for who in _around(world, cell)}.intersection(among))


def _concerned(world: World, who: int, near: list[int] | None) -> Iterable[str]:
    """The sides that perceive an entity or have someone near, in order of appearance."""
    if near is None or len(world.views) <= len(near):
        return world.views
    identity, side_order = world.truth.identity, world.truth.side_order
    sides = {identity[other].side for other in near}.union(world.acquainted.get(who, ()))
    return sorted(filter(side_order.__contains__, sides), key=side_order.__getitem__)


def _eyes(scene: Scene, side: str, near: list[int] | None) -> list[int]:
    if near is None:
        return sight.eyes(scene, side)
    identity = scene.identity
    return [who for who in near if identity[who].side == side and sight.is_eye(scene, who)]


def step(resolver: Resolver, who: int, cells: tuple[Cell, ...]) -> None:
    """Move an entity on to the last of these cells.

    Those who lose sight of it do so first, so that their marker stays on the last cell in which they saw it.
    """
    scene, world, end = resolver.scene, resolver.world, cells[-1]
    party = [who, *scene.riders(who)] if who in scene.chassis else [who]
    near, gained = crowd_near(world, scene.identity[who].side, end), []
    for side in _concerned(world, who, near):
        view, seen = world.views[side], None
        for member in party:
            if scene.identity[member].side != side:
                seen = sight.seen_by(scene, _eyes(scene, side, near), who, end) if seen is None else seen
                if seen and member not in view.sighted:
                    gained.append(Sighted(side, member))
                elif not seen and member in view.sighted:
                    resolver.emit(Lost(side, member))
    resolver.emit(Moved(who, cells))
    for event in gained:
        resolver.emit(event)
    if lookers := [member for member in party if sight.is_eye(scene, member)]:
        view = world.view_of(lookers[0])
        _look(resolver, view, lookers, _worth_a_glance(scene, view, end, near))


def _worth_a_glance(scene: Scene, view: View, here: Cell, near: list[int] | None) -> list[int]:
    """What a mover looks out for on its way: enemies, and whatever it might run into. The rest waits until it stops."""
    if near is not None:
        return list(filter(scene.fighting, _unseen(scene, view, near)))
    unseen: list[int] = []
    for side in scene.active_sides:
        if side != view.side:
            unseen += filterfalse(view.sighted.__contains__, scene.squads[side])
    for who in scene.chassis:
        if (
            who in scene.place
            and not view.perceives(who)
            and (scene.motion[who].speed or within(here, scene.at(who), NEARBY))
        ):
            unseen.append(who)
    return unseen


def _unseen(scene: Scene, view: View, near: list[int] | None) -> list[int]:
    """What a side does not see; or as much of that as is near."""
    identity, sighted, side = scene.identity, view.sighted, view.side
    return [who for who in (scene.place if near is None else near) if who not in sighted and identity[who].side != side]


def _in_sight(world: World, lookers: list[int], targets: Collection[int]) -> set[int]:
    """A vehicle is asked about once, and answers for all aboard."""
    scene = world.truth
    if scene.chassis:
        wholes = {scene.seat[who].vehicle if who in scene.seat else who for who in targets}
        seen = {whole for whole in wholes if sight.seen_by(scene, lookers, whole)}
        return seen.union(*(scene.riders(vehicle) for vehicle in seen if vehicle in scene.chassis))
    if len(lookers) <= CROWD:
        return {who for who in targets if sight.seen_by(scene, lookers, who)}
    near = {who: lookers if who in scene.cloud else _around_any(world, [scene.at(who)], lookers) for who in targets}
    return {who for who in targets if sight.seen_by(scene, near[who], who)}


def _look(resolver: Resolver, view: View, lookers: list[int], targets: list[int]) -> None:
    """Show a side whichever of these its lookers see, and any change in the ground."""
    scene = resolver.scene
    if targets and len(lookers) == 1:
        targets = sight.may_see(scene, lookers[0], scene.place[lookers[0]].at, targets)
    if targets and (seen := _in_sight(resolver.world, lookers, targets)):
        for who in sorted(seen, key=lambda who: (who in scene.seat, who)):
            if not view.perceives(who):
                resolver.emit(Sighted(view.side, who))
    if stale := resolver.world.misjudged.get(view.side):
        _notice(resolver, view.side, lookers, stale)


def _notice(resolver: Resolver, side: str, lookers: list[int], cells: Collection[Cell]) -> None:
    """A side learns what is in those of these cells that its lookers see."""
    scene, lines = resolver.scene, sightlines(resolver.scene.ground)
    places = [scene.place[looker].at for looker in lookers]
    noticed = {cell for cell in cells for at in places if lines[cell][at] and sight.clear(scene, at, cell)}
    if noticed:
        resolver.emit(Reshaped(tuple((cell, scene.ground[cell].char) for cell in sorted(noticed)), side))


def _look_away(resolver: Resolver, view: View, doubtful: set[int], lookers: list[int]) -> None:
    """A side loses those of the doubtful that it no longer sees, and forgets what its lookers find has gone."""
    scene, world, side = resolver.scene, resolver.world, view.side
    # The lookers are asked first, as the likeliest still to see them.
    if doubtful and (unsure := doubtful - _in_sight(world, lookers, doubtful)):
        for who in sorted(unsure - _in_sight(world, sight.eyes(scene, side), unsure)):
            resolver.emit(Lost(side, who))
    for who in sorted(world.misplaced.get(side, ())) if lookers else ():
        stale = who in view.place and who not in view.sighted and scene.place.get(who) != view.place[who]
        if stale and view.identity[who].side != side and sight.seen_by(view, lookers, who):
            resolver.emit(Forgot(side, who))


def _look_round(resolver: Resolver, who: int, trail: Iterable[Cell], near: list[int] | None) -> None:
    """One entity's side takes in what it now sees, and checks on whatever it may have seen from these cells."""
    scene, world, view = resolver.scene, resolver.world, resolver.world.view_of(who)
    lookers, here = [who] if sight.is_eye(scene, who) else [], scene.place[who].at
    doubtful: set[int] = set()
    for cell in trail if view.sighted else ():
        sighted = view.sighted
        if near is not None:
            sighted = sighted.intersection(near if cell == here else _around(world, cell))
        doubtful.update(sight.may_see(scene, who, cell, sighted - doubtful))
    if lookers:
        _look(resolver, view, lookers, _unseen(scene, view, near))
    _look_away(resolver, view, doubtful, lookers)


def halt(resolver: Resolver, who: int, trail: Iterable[Cell], near: list[int] | None) -> None:
    """A mover has stopped, after these cells. Its side drops the markers that it has walked up to."""
    scene, view = resolver.scene, resolver.world.view_of(who)
    here, searched = scene.at(who), scene.rules.sight.searched
    _look_round(resolver, who, trail, near)
    if view.contacts and sight.is_eye(scene, who):
        for enemy in sorted([enemy for enemy, contact in view.contacts.items() if within(here, contact.at, searched)]):
            if sight.exposed(scene, here, view.contacts[enemy].at, b_down=True):
                resolver.emit(Forgot(view.side, enemy))


def reconsider(resolver: Resolver, who: int, came_from: Cell | None = None) -> None:
    """A fighter has changed where it stands, or at the end of a dive: risen, dropped, fallen, woken, or fired."""
    scene, side = resolver.scene, resolver.scene.side_of(who)
    if who in scene.seat or who not in scene.place:
        refresh(resolver)
        return
    here = scene.place[who].at
    near = crowd_near(resolver.world, side, here)
    for other in _concerned(resolver.world, who, near):
        view = resolver.world.views[other]
        if other == side:
            _look_round(resolver, who, {here, came_from or here}, near)
        elif sight.seen_by(scene, _eyes(scene, other, near), who) != (who in view.sighted):
            resolver.emit(Lost(other, who) if who in view.sighted else Sighted(other, who))


def vanish(resolver: Resolver, who: int) -> None:
    """A fighter leaves the map, and its side loses whatever it alone had in sight."""
    scene, view = resolver.scene, resolver.world.view_of(who)
    here = None if who in scene.seat or scene.motion else scene.placed(who)
    resolver.remove(who, "place", "seat")
    if here is None:
        refresh(resolver)
    else:
        _look_away(resolver, view, set(sight.may_see(scene, who, here, view.sighted)), [])


def refresh(resolver: Resolver) -> None:
    """Look again from every eye, after a change that may concern anyone."""
    scene, world = resolver.scene, resolver.world
    for side, view in world.views.items():
        lookers, doubtful = sight.eyes(scene, side), scene.place.keys() & view.sighted
        near = crowd_near(world, side, scene.at(lookers[0])) if len(lookers) == 1 else None
        _look(resolver, view, lookers, _unseen(scene, view, near) if lookers else [])
        _look_away(resolver, view, doubtful, lookers)


def unveil(resolver: Resolver, who: int) -> None:
    if who in resolver.scene.charm and resolver.scene.charm[who].veiled:
        resolver.amend(who, replace(resolver.scene.charm[who], veiled=0))
        reconsider(resolver, who)


def reshape(resolver: Resolver, *tiles: tuple[Cell, str]) -> None:
    """A change to cover alone can show or hide only those who are down beside it."""
    scene, world, walls = resolver.scene, resolver.world, layout(resolver.scene.ground)
    resolver.emit(Reshaped(tiles))
    if scene.chassis or layout(scene.ground) != walls:
        refresh(resolver)
        return
    cells = {cell for cell, _ in tiles}
    for who in sorted({who for cell in cells for who in world.whereabouts.within(cell, 2)}):
        if sight.is_down(scene, who):
            reconsider(resolver, who)
    for side in world.views:
        if stale := cells & world.misjudged[side]:
            crowded = len(lookers := sight.eyes(scene, side)) > CROWD
            _notice(resolver, side, _around_any(world, stale, lookers) if crowded else lookers, stale)


def forget(resolver: Resolver) -> None:
    for side, view in resolver.world.views.items():
        oldest = view.clock.second - resolver.scene.rules.sight.contact_seconds
        for who in sorted([who for who, contact in view.contacts.items() if contact.second <= oldest]):
            resolver.emit(Forgot(side, who))
