"""What is shown at the edge of the map, of those who are beyond it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from game.analysis.tells import Tell
from game.explain.text import whole_metres
from game.model.geometry import Area, Cell, distance, square
from game.model.scene import Scene, View
from game.ui.map import camera
from game.ui.map.marks import Mark, initial, side_tone

MOST_TAGS = 3
LONGEST_NAME = 12
FURTHEST_SLIDE = 4
"""How many rows a tag may stand from where it points, to keep clear of fighters and of other tags."""


class Pointer(NamedTuple):
    mark: Mark
    enemy: int | None
    """None for the objective."""


def _arrow(window: Area, cell: Cell) -> str:
    x, y = cell
    return "◂" if x < window.left else "▸" if x > window.right else "▴" if y < window.top else "▾"


def _edge(window: Area, cell: Cell) -> Cell:
    return max(window.left, min(window.right, cell[0])), max(window.top, min(window.bottom, cell[1]))


def _warned(scene: Scene, home: str, tells: Sequence[Tell]) -> set[int]:
    """Those who have set something up against the home side, and those of it whom that would reach."""
    threats = {tell.who for tell in tells if scene.hostile(home, tell.who) or tell.act == "grenade"}
    return threats | {who for tell in tells for who in tell.victims if scene.side_of(who) == home}


def arrows(scene: Scene, home: str, tells: Sequence[Tell], window: Area) -> dict[Cell, Pointer]:
    """An arrow for each enemy in sight, and for the objective. Threats and threatened friends have a warning."""
    beyond: list[tuple[Cell, int | None]] = [(scene.at(who), who) for who in camera.hostiles(scene, home)]
    if (current := scene.objective(home)) and current[1].area:
        beyond.append((current[1].area.centre, None))
    warned, pointers = _warned(scene, home, tells), {}
    beyond += [(at, who) for who in sorted(warned) if (at := scene.placed(who))]
    for cell, enemy in beyond:
        if cell not in window and (edge := _edge(window, cell)) not in scene.occupant and edge not in scene.hulls:
            tone = "good" if enemy is None else "foe"
            mark = Mark(_arrow(window, cell), tone, tone, 25, "bold")
            if enemy is not None and enemy in warned:
                tone = side_tone(scene, enemy, home) if enemy in scene.body else "bad"
                mark = Mark(f"!{mark.glyph}", "ground", tone, 100, "bold")
            pointers[edge] = Pointer(mark, enemy)
    return pointers


def _runs(window: Area, cell: Cell, length: int) -> Iterator[list[Cell]]:
    """The places for a tag of so many cells, the nearest to where it points first."""
    x, y = _edge(window, cell)
    left = max(window.left, min(window.right - length + 1, x - length // 2))
    for slide in sorted(range(-FURTHEST_SLIDE, FURTHEST_SLIDE + 1), key=abs):
        if window.top <= y + slide <= window.bottom:
            yield [(left + step, y + slide) for step in range(length)]


def _words(scene: Scene, who: int, arrow: str, away: int, *, warned: bool) -> str:
    """Each letter takes one column, so a name in wider letters gives way to the sign that the map has for it."""
    name = scene.identity[who].name[:LONGEST_NAME] if who in scene.identity else "noise"
    name = name if all(cell_len(letter) == 1 for letter in name) else initial(name, friend=False)
    unseen = isinstance(scene, View) and not scene.perceives(who)
    words = f"{'! ' * warned}{name}{'?' * unseen}" + f" {whole_metres(away)}" * bool(away)
    return f"{arrow} {words} " if arrow == "◂" else f" {words} {arrow}"


def tags(
    scene: Scene, home: str, tells: Sequence[Tell], window: Area, cell_width: int, focus: Sequence[Cell]
) -> dict[Cell, Pointer]:
    """The name and range of the first few fighters whom the camera was asked to show, and had no room for."""
    if not (missed := [cell for cell in dict.fromkeys(focus) if cell not in window]):
        return {}
    markers = {contact.at: who for who, contact in scene.contacts.items()} if isinstance(scene, View) else {}
    there = markers | {scene.at(who): who for who in camera.hostiles(scene, home)} | scene.occupant
    taken = {*there, *scene.hulls, *map(scene.placed, scene.fuse), *square(focus[0], 1).cells()}
    warned, pointers = _warned(scene, home, tells), {}
    for cell in [cell for cell in missed if cell in there][:MOST_TAGS]:
        who = there[cell]
        words = _words(scene, who, _arrow(window, cell), distance(focus[0], cell), warned=who in warned)
        glyphs = [words[at : at + cell_width] for at in range(0, len(words), cell_width)]
        tone = side_tone(scene, who, home) if who in scene.identity else "foe"
        look = Mark("", "ground", tone, 100, "bold") if who in warned else Mark("", tone, "ground", 100, "bold")
        run = next((run for run in _runs(window, cell, len(glyphs)) if taken.isdisjoint(run)), [])
        taken.update(run)
        for at, glyph in zip(run, glyphs, strict=False):
            pointers[at] = Pointer(look._replace(glyph=glyph.ljust(cell_width)), who)
    return pointers
