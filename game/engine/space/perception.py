"""Keeps each side's view honest: who comes into sight and leaves it, and what is forgotten."""

from collections.abc import Iterable, Set
from itertools import filterfalse

from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.events import Forgot, Lost, Moved, Reshaped, Sighted
from game.model.geometry import Area, Cell, within
from game.model.scene import Scene, View
from game.rules.space import sight
from game.rules.space.lines import sightlines

NEARBY = 15
MANY_SIDES, CROWD = 12, 60
"""With more sides than this, or more strangers on the map, it pays to ask first what is within a cell's horizon."""


def _around(scene: Scene, cell: Cell) -> list[int]:
    """All that could have a line to a cell, and some more. Nothing may be flying."""
    return scene.inside(Area(*sightlines(scene.ground).horizons[cell]))


def _concerned(resolver: Resolver, who: int, *cells: Cell) -> Iterable[str]:
    """The sides that perceive an entity, or might with it in one of these cells, in order of appearance."""
    scene, world = resolver.scene, resolver.world
    if len(world.views) <= MANY_SIDES or scene.motion or who in scene.cloud:
        return world.views
    sides = {scene.identity[other].side for cell in cells for other in _around(scene, cell)}
    return filter(sides.union(world.acquainted.get(who, ())).__contains__, world.views)


def step(resolver: Resolver, who: int, cells: tuple[Cell, ...]) -> None:
    """Move an entity on to the last of these cells.

    Those who lose sight of it do so first, so that their marker stays on the last cell in which they saw it.
    """
    scene = resolver.scene
    party = [who, *scene.riders(who)] if who in scene.chassis else [who]
    gained, lookers = [], []
    for side in _concerned(resolver, who, scene.at(who), cells[-1]):
        view, seen = resolver.world.views[side], None
        for member in party:
            if scene.identity[member].side != side:
                seen = sight.seen_by(scene, sight.eyes(scene, side), who, cells[-1]) if seen is None else seen
                if seen and member not in view.sighted:
                    gained.append(Sighted(side, member))
                elif not seen and member in view.sighted:
                    resolver.emit(Lost(side, member))
    resolver.emit(Moved(who, cells))
    for event in gained:
        resolver.emit(event)
    for member in party:
        if sight.is_eye(scene, member):
            lookers.append(member)
    if lookers:
        view = resolver.world.views[scene.identity[lookers[0]].side]
        _look(resolver, view, lookers, _worth_a_glance(scene, view, cells[-1]))


def _worth_a_glance(scene: Scene, view: View, here: Cell) -> list[int]:
    """What a mover looks out for on its way: enemies, and whatever it might run into. The rest waits until it stops."""
    if _is_crowded(scene, view):
        return [who for who in _unseen(scene, view, here) if scene.fighting(who)]
    unseen = list(filterfalse(view.sighted.__contains__, scene.enemies(view.side)))
    for side in scene.squads if scene.allies else ():
        if side != view.side and side not in scene.foes[view.side]:
            unseen += filterfalse(view.sighted.__contains__, scene.squads[side])
    for who in scene.chassis:
        if (
            who in scene.place
            and not view.perceives(who)
            and (scene.motion[who].speed or within(here, scene.at(who), NEARBY))
        ):
            unseen.append(who)
    return unseen


def _is_crowded(scene: Scene, view: View) -> bool:
    return len(scene.place) - len(view.squads[view.side]) > CROWD and not scene.motion


def _unseen(scene: Scene, view: View, eye: Cell | None = None) -> list[int]:
    """What a side does not see; or as much of that as might be seen from one cell."""
    placed: Set[int] = scene.place.keys()
    if eye and _is_crowded(scene, view):
        placed &= {*_around(scene, eye), *scene.cloud}
    return [who for who in placed - view.sighted if scene.identity[who].side != view.side]


def _in_sight(scene: Scene, lookers: list[int], targets: Iterable[int]) -> set[int]:
    """A vehicle is asked about once, and answers for all aboard."""
    if not scene.chassis:
        return {who for who in targets if sight.seen_by(scene, lookers, who)}
    wholes = {scene.seat[who].vehicle if who in scene.seat else who for who in targets}
    seen = {whole for whole in wholes if sight.seen_by(scene, lookers, whole)}
    return seen.union(*(scene.riders(vehicle) for vehicle in seen if vehicle in scene.chassis))


def _look(resolver: Resolver, view: View, lookers: list[int], targets: list[int]) -> None:
    """Show a side whichever of these its lookers see, and any change in the ground."""
    scene = resolver.scene
    if len(lookers) == 1:
        targets = sight.may_see(scene, lookers[0], scene.place[lookers[0]].at, targets)
    if targets and (seen := _in_sight(scene, lookers, targets)):
        for who in sorted(seen, key=lambda who: (who in scene.seat, who)):
            if not view.perceives(who):
                resolver.emit(Sighted(view.side, who))
    if view.ground is not scene.ground and view.ground != scene.ground:
        stale = sorted(cell for cell in resolver.world.reshaped if view.ground[cell] != scene.ground[cell])
        places = [scene.at(looker) for looker in lookers]
        noticed = [cell for cell in stale if any(sight.clear(scene, place, cell) for place in places)]
        if noticed:
            resolver.emit(Reshaped(tuple((cell, scene.ground[cell].char) for cell in noticed), view.side))


def _look_away(resolver: Resolver, view: View, doubtful: Iterable[int], lookers: list[int]) -> None:
    """A side loses those of the doubtful that it no longer sees, and forgets what its lookers find has gone."""
    scene = resolver.scene
    if placed := scene.place.keys() & doubtful:
        # The lookers are asked first, as the likeliest still to see them.
        for who in sorted(placed - _in_sight(scene, lookers + sight.eyes(scene, view.side), placed)):
            resolver.emit(Lost(view.side, who))
    for who in sorted(view.place.keys() - view.sighted - set(view.squads[view.side])):
        moved = view.identity[who].side != view.side and scene.place.get(who) != view.place[who]
        if moved and sight.seen_by(view, lookers, who):
            resolver.emit(Forgot(view.side, who))


def _look_round(resolver: Resolver, who: int, trail: Iterable[Cell]) -> None:
    """One entity's side takes in what it now sees, and checks on whatever it may have seen from these cells."""
    scene, view = resolver.scene, resolver.world.view_of(who)
    lookers = [who] if sight.is_eye(scene, who) else []
    doubtful: set[int] = set()
    for cell in trail if view.sighted else ():
        doubtful.update(sight.may_see(scene, who, cell, view.sighted - doubtful))
    if lookers:
        _look(resolver, view, lookers, _unseen(scene, view, scene.at(who)))
    _look_away(resolver, view, doubtful, lookers)


def halt(resolver: Resolver, who: int, trail: Iterable[Cell]) -> None:
    """A mover has stopped, after these cells. Its side drops the markers that it has walked up to."""
    scene, view = resolver.scene, resolver.world.view_of(who)
    _look_round(resolver, who, trail)
    if sight.is_eye(scene, who):
        here = scene.at(who)
        for enemy in sorted(
            enemy for enemy, contact in view.contacts.items() if within(here, contact.at, scene.rules.sight.searched)
        ):
            if sight.exposed(scene, here, view.contacts[enemy].at, b_down=True):
                resolver.emit(Forgot(view.side, enemy))


def reconsider(resolver: Resolver, who: int, came_from: Cell | None = None) -> None:
    """A fighter has changed where it stands, or at the end of a dive: risen, dropped, fallen, woken, or fired."""
    scene, side = resolver.scene, resolver.scene.side_of(who)
    if who in scene.seat or who not in scene.place:
        refresh(resolver)
        return
    for other in _concerned(resolver, who, scene.at(who)):
        view = resolver.world.views[other]
        if other == side:
            _look_round(resolver, who, {scene.at(who), came_from or scene.at(who)})
        elif sight.seen_by(scene, sight.eyes(scene, other), who) != (who in view.sighted):
            resolver.emit(Lost(other, who) if who in view.sighted else Sighted(other, who))


def refresh(resolver: Resolver) -> None:
    """Look again from every eye, after a change that may concern anyone."""
    for side, view in resolver.world.views.items():
        lookers, doubtful = sight.eyes(resolver.scene, side), set(view.sighted)
        eye = resolver.scene.at(lookers[0]) if len(lookers) == 1 else None
        _look(resolver, view, lookers, _unseen(resolver.scene, view, eye) if lookers else [])
        _look_away(resolver, view, doubtful, lookers)


def unveil(resolver: Resolver, who: int) -> None:
    if who in resolver.scene.charm and resolver.scene.charm[who].veiled:
        resolver.amend(who, replace(resolver.scene.charm[who], veiled=0))
        reconsider(resolver, who)


def reshape(resolver: Resolver, *tiles: tuple[Cell, str]) -> None:
    resolver.emit(Reshaped(tiles))
    refresh(resolver)


def forget(resolver: Resolver) -> None:
    for side, view in resolver.world.views.items():
        for who, contact in sorted(view.contacts.items()):
            if view.clock.second - contact.second >= resolver.scene.rules.sight.contact_seconds:
                resolver.emit(Forgot(side, who))
