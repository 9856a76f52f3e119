"""`apply`: the only writer of the world. It knows no rules.

A view is kept up to date as events come: what a side perceives is written to its tables as well as to the truth.
"""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any

from game.model import events as e
from game.model.components import PRIVATE, Component, Identity, Place
from game.model.ruleset.values import restored
from game.model.scene import Alert, Clock, Contact, Holding, Progress, View
from game.world import store
from game.world.state import World

_HIDDEN = frozenset(store.TABLES[kind] for kind in PRIVATE)


def apply(world: World, event: e.Event) -> None:
    if writer := _WRITERS.get(type(event)):
        writer(world, event)


def _second(world: World, event: e.Second) -> None:
    world.truth.clock = Clock(event.second, event.order)
    world.turns = {who: place for place, who in enumerate(event.order)}
    for view in world.views.values():
        view.clock = Clock(event.second, _believed_order(view, world.turns))


def _believed_order(view: View, turns: dict[int, int]) -> tuple[int, ...]:
    """The order of turns as a side knows it. It does not learn who has fallen, fled or come round out of its sight."""
    met = sorted(view.identity.keys() & turns.keys(), key=turns.__getitem__)
    known = [who for who in met if who not in view.out or view.perceives(who)]
    dropped = filterfalse(turns.__contains__, view.clock.order)
    unaccounted = {who for who in dropped if who in view.body and who not in view.out and not view.perceives(who)}
    place = 0
    for who in view.clock.order if unaccounted else ():
        if who in unaccounted:
            known.insert(place, who)
        if who in known:
            place = known.index(who) + 1
    return tuple(known)


def _turn(world: World, event: e.Turn) -> None:
    second, order, _, _ = world.truth.clock
    actor = order[event.index]
    world.truth.clock = Clock(second, order, event.index, actor)
    for side in world.acquainted.get(actor, ()):
        _show_turn(world, world.views[side])


def _show_turn(world: World, view: View) -> None:
    """Set a view's clock from the true one, leaving out everyone the side has not seen."""
    second, _, _, actor = world.truth.clock
    known = view.clock.order
    if actor is not None and view.perceives(actor):
        if actor not in known:
            known = _believed_order(view, world.turns)
        view.clock = Clock(second, known, known.index(actor), actor)


def _done(world: World, _: e.Done) -> None:
    actor = world.truth.clock.actor
    sides = () if actor is None else world.acquainted.get(actor, ())
    for scene in (world.truth, *map(world.views.__getitem__, sides)):
        second, order, turn, actor = scene.clock
        if actor is not None:
            scene.clock = Clock(second, order, turn)


def _changed(world: World, event: e.Changed) -> None:
    for part in event.parts:
        _put(world, event.who, part)


def _put(world: World, who: int, part: Component) -> None:
    truth, kind = world.truth, type(part)
    if type(part) is Place:
        world.whereabouts.move(who, part.at)
    store.put(truth, who, part)
    if type(part) is Identity:
        _enlist(world, who, part.side)
        return
    side = truth.identity[who].side
    for other in world.acquainted.get(who, ()):
        view = world.views[other]
        if other == side or (who in view.sighted and kind not in PRIVATE):
            store.put(view, who, part)
        elif kind is Place and who in view.place:
            _misplace(world, other, who)


def _misplace(world: World, side: str, who: int) -> None:
    remembered = world.views[side].place
    world.misplaced[side] = frozenset(filter(remembered.__contains__, (*world.misplaced.get(side, ()), who)))


def _enlist(world: World, who: int, side: str) -> None:
    """An entity appears, or changes sides: its new side knows all of it, and its old side sees it go."""
    for other in dict.fromkeys((*world.acquainted.get(who, ()), side)):
        if (view := world.views.get(other)) and (other == side or view.perceives(who)):
            _copy_in(world, view, who)


def _copy_in(world: World, view: View, who: int) -> None:
    own = world.truth.side_of(who) == view.side
    store.copy_entity(world.truth, view, who, () if own else _HIDDEN)
    view.contacts.pop(who, None)
    if view.side not in (sides := world.acquainted.get(who, ())):
        world.acquainted[who] = (*sides, view.side)
    if own:
        view.sighted.discard(who)
    else:
        view.sighted.add(who)


def _removed(world: World, event: e.Removed) -> None:
    knowing = world.perceiving(event.who)
    if "place" in event.tables:
        world.whereabouts.move(event.who, None)
    for scene in (world.truth, *knowing):
        for table in event.tables:
            store.remove(scene, event.who, table)
    if "place" in event.tables:
        for view in knowing:
            view.sighted.discard(event.who)
        for side in world.acquainted.get(event.who, ()):
            if event.who in world.views[side].place:
                _misplace(world, side, event.who)


def _moved(world: World, event: e.Moved) -> None:
    """Whoever is aboard goes too."""
    scene, (x, y) = world.truth, event.path[-1]
    if event.who in scene.chassis:
        (from_x, from_y) = scene.at(event.who)
        for rider in scene.riders(event.who):
            _put(world, rider, Place((scene.at(rider)[0] + x - from_x, scene.at(rider)[1] + y - from_y)))
    _put(world, event.who, Place((x, y)))


def _reshaped(world: World, event: e.Reshaped) -> None:
    scene = world.truth if event.side is None else world.views[event.side]
    ground = scene.ground.changed(event.tiles)
    scene.ground = world.truth.ground if ground == world.truth.ground else ground  # With it go its caches.
    truths = {cell: world.truth.ground[cell] for cell, _ in event.tiles}
    for side in world.views if event.side is None else (event.side,):
        wrong = [cell for cell, terrain in truths.items() if world.views[side].ground[cell] is not terrain]
        world.misjudged[side] = world.misjudged.get(side, frozenset()).difference(truths).union(wrong)


def _relit(world: World, event: e.Relit) -> None:
    for scene in (world.truth, *world.views.values()):
        scene.lights = event.lights
        scene.broken += event.broken


def _revised(world: World, event: e.Revised) -> None:
    for scene in (world.truth, *world.views.values()):
        scene.rules = restored(event.rules)


def _sighted(world: World, event: e.Sighted) -> None:
    view = world.views[event.side]
    stranger = event.who not in view.identity
    _copy_in(world, view, event.who)
    if stranger and event.who in world.turns:
        second, _, index, _ = world.truth.clock
        known = _believed_order(view, world.turns)
        last = max((place for place, who in enumerate(known) if world.turns.get(who, index + 1) <= index), default=-1)
        view.clock = Clock(second, known, last, view.clock.actor)
    _show_turn(world, view)


def _lost(world: World, event: e.Lost) -> None:
    view = world.views[event.side]
    view.sighted.remove(event.who)
    if view.fighting(event.who) and view.hostile(view.side, event.who):
        view.contacts[event.who] = Contact(view.at(event.who), view.clock.second)
    moving = event.who in view.motion and view.motion[event.who].speed
    if view.fighting(event.who) or moving or event.who in view.seat:
        store.remove(view, event.who, "place")


def hear(world: World, hearings: Sequence[e.Heard]) -> None:
    """Apply the hearings of one noise together, since in a crowd there are dozens. All have one source and place."""
    truth, views, who = world.truth, world.views, hearings[0].who
    contact = Contact(hearings[0].near, truth.clock.second, heard=True)
    for hearing in hearings:
        if not truth.spares(hearing.side, who):
            views[hearing.side].contacts[who] = contact


def _heard(world: World, event: e.Heard) -> None:
    hear(world, (event,))


def _forgot(world: World, event: e.Forgot) -> None:
    view = world.views[event.side]
    view.contacts.pop(event.who, None)
    store.remove(view, event.who, "place")
    view.cloud.pop(event.who, None)  # With no place, it is in no index.
    view.fuse.pop(event.who, None)


def _progressed(world: World, event: e.Progressed) -> None:
    progress = list(world.truth.progress)
    progress[event.objective] = Progress(event.held, event.met)
    for scene in (world.truth, *world.views.values()):
        scene.progress = tuple(progress)


def _carried(world: World, event: e.Carried) -> None:
    holdings, side = list(world.truth.holdings), "" if event.by is None else world.truth.side_of(event.by)
    holdings[event.prize] = Holding(event.at, event.by, side, loose=True)
    for scene in (world.truth, *world.views.values()):
        scene.holdings = tuple(holdings)


def _hurried(world: World, event: e.Hurried) -> None:
    for scene in (world.truth, *world.views.values()):
        scene.haste += event.seconds


def _alerted(world: World, event: e.Alerted) -> None:
    alerts = {**world.truth.alerts, event.side: Alert(event.level, world.truth.clock.second)}
    for scene in (world.truth, *world.views.values()):
        scene.alerts = alerts


def _ended(world: World, event: e.Ended) -> None:
    world.ended = event


_WRITERS: dict[type[e.Event], Callable[[World, Any], None]] = {
    e.Second: _second,
    e.Turn: _turn,
    e.Done: _done,
    e.Changed: _changed,
    e.Removed: _removed,
    e.Moved: _moved,
    e.Reshaped: _reshaped,
    e.Relit: _relit,
    e.Revised: _revised,
    e.Sighted: _sighted,
    e.Lost: _lost,
    e.Heard: _heard,
    e.Forgot: _forgot,
    e.Progressed: _progressed,
    e.Alerted: _alerted,
    e.Carried: _carried,
    e.Hurried: _hurried,
    e.Ended: _ended,
}
