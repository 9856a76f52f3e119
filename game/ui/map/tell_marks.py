"""How what is set up looks on the map: lines, arcs and blasts. The home side's are quieter."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress

import numpy as np

from game.analysis.answers import SHOTS
from game.analysis.tells import Tell
from game.explain.text import percent
from game.model.geometry import Area, Cell, distance, neighbours, within
from game.model.scene import Scene, View
from game.rules.gunfire import shooting, watching
from game.ui.map.marks import Mark, Marks, stroke, wash

MOST_CHARGES = 4
"""The most charges that are drawn at once. Of a horde's, these are the shortest."""
OWN_ARC = 7
"""The metres to which the edges of a friend's arc are drawn."""
_DOUBLED = {"──": "══", "│ ": "║ "}


def _is_own(scene: Scene, tell: Tell, home: str) -> bool:
    """A live grenade is nobody's friend."""
    return scene.side_of(tell.who) in scene.team(home) and tell.act != "grenade"


def _origin(scene: Scene, who: int) -> Cell:
    """Where a fighter looks from, or did when it was last seen."""
    at = scene.placed(scene.vantage(who))
    assert at is not None
    return at


def _edges(scene: Scene, origin: Cell, toward: Cell | None, cells: Sequence[Cell]) -> list[Cell]:
    """The cells along the two sides of an arc: those with a neighbour, across the line of sight, that is outside it."""
    xs, ys = np.fromiter(chain.from_iterable(cells), dtype=np.int64).reshape(-1, 2).T
    dy = abs(xs - origin[0]) >= abs(ys - origin[1])
    left, right = (watching.in_arc_cells(scene.rules, origin, toward, xs + way * ~dy, ys + way * dy) for way in (-1, 1))
    return list(compress(cells, (~(left & right)).tolist()))


def arc_marks(scene: Scene, who: int, toward: Cell | None, cells: Sequence[Cell], home: str) -> Marks:
    """A tint, with rings along its sides and a few over it, for terminals that show no tint.

    No ring is beside an enemy of the home side, whom it would bury.
    """
    tone = "friend" if scene.side_of(who) in scene.team(home) else "foe"
    edges = _edges(scene, _origin(scene, who), toward, cells)
    scattered = [(x, y) for x, y in cells if y % 2 == 0 and (x + 2 * y) % 8 == 0]
    clear = {near for enemy in scene.enemies(home) for near in neighbours(scene.at(enemy))}
    return wash(cells, tone, 9, "·") | wash({*edges, *scattered} - clear, tone, 9, "°")


def zone_marks(scene: Scene, found: Sequence[Tell], home: str) -> Marks:
    """Arcs and blasts, which lie under all else."""
    marks: Marks = {}
    for tell in sorted(found, key=lambda tell: (not _is_own(scene, tell, home), tell.act != "watch")):
        own = _is_own(scene, tell, home)
        if tell.act == "watch" and own:
            origin = _origin(scene, tell.who)
            near = [cell for cell in tell.cells if within(origin, cell, OWN_ARC)]
            walled_in = near if tell.at else []  # In a passage, both its sides lie in the walls.
            marks |= wash(_edges(scene, origin, tell.at, near) or walled_in, "friend", 8, "°")
        elif tell.act == "watch":
            marks |= arc_marks(scene, tell.who, tell.at, tell.cells, home)
        elif tell.act == "grenade":
            marks |= wash(tell.cells, "bad", 30, "!")
        elif tell.act == "cook":
            marks |= wash(tell.cells, "friend", 9, "*") if own else wash(tell.cells, "bad", 25, "*")
    return marks


def caught_marks(scene: Scene, found: Sequence[Tell], home: str, moving: Collection[int]) -> Marks:
    """A fighter hides the blast's mark in its own cell, so those of the home side in a blast take on its colour."""
    blasts = (tell for tell in found if tell.act in ("cook", "grenade"))
    caught = (who for tell in blasts for who in tell.victims if scene.side_of(who) == home and who not in moving)
    return {scene.at(who): Mark(tint="bad", strength=55 if scene.stance[who].down else 100) for who in caught}


def threatened_cells(scene: Scene, found: Iterable[Tell], home: str) -> set[Cell]:
    """The cells in an enemy's arc, or in any blast but that of a friend who has yet to throw."""
    zones = (tell for tell in found if tell.act in ("watch", "cook", "grenade") and not _is_own(scene, tell, home))
    return {cell for tell in zones for cell in tell.cells}


def _line(scene: Scene, tell: Tell, *, own: bool) -> Marks:
    """An aim or a charge that cannot reach its target next turn is dotted."""
    assert tell.at is not None
    origin = _origin(scene, tell.who)
    glyph = stroke(origin, tell.at)
    if tell.act == "charge":
        dx, dy = tell.at[0] - origin[0], tell.at[1] - origin[1]
        glyph = ("»" if dx > 0 else "«") if abs(dx) >= abs(dy) else "↓" if dy > 0 else "↑"
    elif tell.act == "spin":
        glyph = _DOUBLED.get(glyph, glyph)
    if not tell.victims and tell.act != "spin":
        return wash(tell.cells[:-1:2], "friend" if own else "foe", 12, glyph)
    if own:
        return wash(tell.cells[:-1], "friend", 10, glyph)
    return dict.fromkeys(tell.cells[:-1], Mark(glyph, "foe", "foe", 20, "bold", faint=True))


def _tag(scene: Scene, tell: Tell, taken: Collection[Cell], window: Area, cell_width: int, *, own: bool) -> Marks:
    """Write a tell's chance to hurt on its line, on the bare cells nearest the target that are beside no one else."""
    text = percent(max(odds.hurt for odds in tell.victims.values()))
    parts = [text[start : start + cell_width] for start in range(0, len(text), cell_width)]
    look = Mark("", "friend", "friend", 10) if own else Mark("", "ground", "foe", 80, "bold")
    others = {cell for cell, who in scene.occupant.items() if who not in tell.victims}

    def is_free(cell: Cell) -> bool:
        bare = cell in window and cell not in taken and not scene.ground[cell].cover
        return bare and others.isdisjoint(neighbours(cell))

    for x, y in reversed(tell.cells[1:-3]):
        cells = [(x + offset - len(parts) // 2, y) for offset in range(len(parts))]
        if all(map(is_free, cells)):
            return {cell: look._replace(glyph=part) for cell, part in zip(cells, parts, strict=True)}
    return {}


def _is_lost(scene: Scene, tell: Tell) -> bool:
    """Whether the side's own aim is on a marker that has no cover for it to be held on."""
    if not (isinstance(scene, View) and tell.act == "held aim" and scene.side_of(tell.who) == scene.side):
        return False
    return all(who in scene.contacts and shooting.hiding_place(scene, tell.who, who) is None for who in tell.victims)


def line_marks(scene: Scene, found: Sequence[Tell], home: str, window: Area, cell_width: int) -> Marks:
    """Aims, spinning guns, charges, and the mark of a cooked grenade."""
    charges = [tell for tell in found if tell.act == "charge" and tell.at and not _is_own(scene, tell, home)]
    charges.sort(key=lambda tell: distance(scene.at(tell.who), tell.cells[-1]))
    shots = [tell for tell in found if tell.act in SHOTS and tell.at]
    shots = [tell._replace(victims={}) if _is_lost(scene, tell) else tell for tell in shots]
    lines: Marks = {}
    tags: Marks = {}
    filled = {*scene.hulls, *(place.at for place in scene.place.values())} if shots else set()
    for tell in (*charges[:MOST_CHARGES], *sorted(shots, key=lambda tell: not _is_own(scene, tell, home))):
        own = _is_own(scene, tell, home)
        lines |= _line(scene, tell, own=own)
        if tell.victims and tell.act != "charge":
            tags |= _tag(scene, tell, filled.union(tags), window, cell_width, own=own)
    for tell in found:
        if tell.act == "cook" and tell.at:
            tone = "friend" if _is_own(scene, tell, home) else "bad"
            lines[tell.at] = Mark("◎", tone, tone, 30, "bold", faint=True)
    return lines | tags
