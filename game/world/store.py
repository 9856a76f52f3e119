"""Writing components into a scene's tables, and keeping its indexes true."""

from copy import copy
from typing import TypeVar, get_args

from game.model.components import AnyComponent, Body, Component, Identity, Out, Place
from game.model.scene import Scene

S = TypeVar("S", bound=Scene)

TABLES: dict[type[Component], str] = {kind: kind.__name__.lower() for kind in get_args(AnyComponent)}
_INDEXED = frozenset(TABLES[kind] for kind in (Identity, Place, Body, Out))


def components(scene: Scene, who: int) -> list[Component]:
    tables = vars(scene)
    return [tables[name][who] for name in TABLES.values() if who in tables[name]]


def put(scene: Scene, who: int, part: Component) -> None:
    _write(scene, who, TABLES[type(part)], part)


def remove(scene: Scene, who: int, table: str) -> None:
    _write(scene, who, table, None)


def erase(scene: Scene, who: int) -> None:
    for table in TABLES.values():
        remove(scene, who, table)


def clone(scene: S) -> S:
    """An independent copy. Components are immutable, so only the containers are copied."""
    twin = copy(scene)
    for name, value in vars(scene).items():
        if isinstance(value, dict | set):
            setattr(twin, name, value.copy())
    return twin


def _write(scene: Scene, who: int, table: str, part: Component | None) -> None:
    rows = getattr(scene, table)
    before = _standing(scene, who) if table in _INDEXED else None
    if part is None:
        rows.pop(who, None)
    else:
        rows[who] = part
    if table in _INDEXED:
        _reindex(scene, who, before, _standing(scene, who))


def _standing(scene: Scene, who: int) -> tuple[Place, str] | None:
    return (scene.place[who], scene.identity[who].side) if scene.fighting(who) and who in scene.identity else None


def _reindex(scene: Scene, who: int, before: tuple[Place, str] | None, after: tuple[Place, str] | None) -> None:
    if before and scene.occupant.get(before[0].at) == who:
        del scene.occupant[before[0].at]
    if after:
        scene.occupant[after[0].at] = who
    if before and after and before[1] == after[1]:
        return
    if before:
        scene.squads[before[1]] = tuple(other for other in scene.squads[before[1]] if other != who)
    if after:
        scene.squads[after[1]] = tuple(sorted((*scene.squads[after[1]], who)))
