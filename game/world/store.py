"""Writing components into a scene's tables, and keeping its indexes true."""

from bisect import bisect
from collections.abc import Collection
from dataclasses import fields
from operator import attrgetter
from typing import TypeVar

from game.model.components import SCREENING_SIZE, Component, Place
from game.model.scene import TABLES as TABLES
from game.model.scene import Scene, View
from game.model.words import TableName

S = TypeVar("S", bound=Scene)
T = TypeVar("T")

_INDEXED: frozenset[TableName] = frozenset(
    {"identity", "place", "body", "out", "seat", "hull", "chassis", "motion", "cloud"}
)
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in (Scene, View)}
_tables_of = attrgetter(*TABLES.values())


def components(scene: Scene, who: int) -> list[Component]:
    return [rows[who] for rows in _tables_of(scene) if who in rows]


def put(scene: Scene, who: int, part: Component) -> None:
    table = TABLES[type(part)]
    if table not in _INDEXED:
        getattr(scene, table)[who] = part
        if table == "trigger":
            _index_trigger(scene, who)
    elif type(part) is Place and who in scene.place and scene.occupant.get(scene.place[who].at) == who:
        del scene.occupant[scene.place[who].at]  # A fighter's step, the commonest write of all, touches one index.
        scene.place[who], scene.occupant[part.at] = part, who
    else:
        _write(scene, who, table, part)


def remove(scene: Scene, who: int, table: TableName) -> None:
    _write(scene, who, table, None)
    if table == "trigger":
        _index_trigger(scene, who)


def copy_entity(source: Scene, target: Scene, who: int, hidden: Collection[TableName] = ()) -> None:
    """Make an entity the same in one scene as in another, but for the hidden tables."""
    before = _unindex(target, who)
    for table, theirs, ours in zip(TABLES.values(), _tables_of(source), _tables_of(target), strict=True):
        if who in theirs and table not in hidden:
            ours[who] = theirs[who]
        elif who in ours:
            del ours[who]
    _index(target, who, before)
    _index_trigger(target, who)


def clone(scene: S) -> S:
    """An independent copy. Components are immutable, so only the containers are copied."""
    twin = object.__new__(type(scene))
    for name in _FIELDS[type(scene)]:
        value = getattr(scene, name)
        setattr(twin, name, value.copy() if isinstance(value, (dict, set)) else value)
    return twin


def _write(scene: Scene, who: int, table: TableName, part: Component | None) -> None:
    rows = getattr(scene, table)
    indexed = table in _INDEXED
    if indexed:
        side = _unindex(scene, who)
    if part is None:
        rows.pop(who, None)
    else:
        rows[who] = part
    if indexed:
        _index(scene, who, side)


def _index_trigger(scene: Scene, who: int) -> None:
    trigger = scene.trigger.get(who)
    if trigger and (trigger.aim_at is not None or trigger.watch or trigger.primed or trigger.pointing is not None):
        scene.poised.add(who)
    else:
        scene.poised.discard(who)


def _squad(scene: Scene, who: int) -> str | None:
    return scene.identity[who].side if scene.fighting(who) and who in scene.identity else None


def _is_vehicle(scene: Scene, who: int) -> bool:
    return who in scene.chassis and who in scene.motion and who in scene.hull


def _unindex(scene: Scene, who: int) -> str | None:
    """Take an entity off the cells that it fills, and give the squad that it is in."""
    if who in scene.place:
        index, cells = (scene.hulls, scene.cells(who)) if _is_vehicle(scene, who) else (scene.occupant, [scene.at(who)])
        for cell in cells:
            if index.get(cell) == who:
                del index[cell]
        scene.screens.pop(who, None)
    return _squad(scene, who)


def _index(scene: Scene, who: int, before: str | None) -> None:
    after = _squad(scene, who)
    if after is not None and who not in scene.seat:
        scene.occupant[scene.at(who)] = who
    elif who in scene.place and who in scene.cloud:
        scene.screens[who] = frozenset(scene.cloud[who].cells)
    elif who in scene.place and _is_vehicle(scene, who) and scene.motion[who].altitude <= 0:
        scene.hulls.update(dict.fromkeys(scene.cells(who), who))
        if scene.hull[who].size >= SCREENING_SIZE and scene.motion[who].altitude == 0:
            scene.screens[who] = frozenset(scene.cells(who))
    if before != after:
        _transfer(scene, who, before, after)


def _transfer(scene: Scene, who: int, before: str | None, after: str | None) -> None:
    """From one squad to another, either of which may be none."""
    squads, active_sides = scene.squads, scene.active_sides
    if before is not None:
        squads[before] = _without(squads[before], who)
        if not squads[before]:
            active_sides = _without(active_sides, before)
    if after is not None:
        if not squads[after]:
            place = bisect(active_sides, scene.side_order[after], key=scene.side_order.__getitem__)
            active_sides = (*active_sides[:place], after, *active_sides[place:])
        squads[after] = tuple(sorted((*squads[after], who)))
    scene.active_sides = active_sides


def _without(members: tuple[T, ...], member: T) -> tuple[T, ...]:
    place = members.index(member)
    return members[:place] + members[place + 1 :]
