"""The cells in which a fighter, or a side, would see someone standing. For drawing: `sight` decides who is seen."""

from collections.abc import Iterable

import numpy as np

from game.model.geometry import Area, Cell, neighbours
from game.model.scene import Scene
from game.rules.space import cover_map, sight
from game.rules.space.cover import altitude, shelters
from game.rules.space.lines import Mask, outdoors, sightlines

RADIUS = 64
"""How far the fog is drawn lifted. Fighters are seen at any distance."""


def _marked(cells: Iterable[Cell], area: Area) -> Mask:
    marks = np.zeros((area.bottom - area.top + 1, area.right - area.left + 1), dtype=np.bool_)
    for x, y in filter(area.__contains__, cells):
        marks[y - area.top, x - area.left] = True
    return marks


def _in_line(scene: Scene, here: Cell, area: Area) -> Mask:
    """A vehicle hides what is beyond it, but not its own cells, and nothing from those in it."""
    lines = sightlines(scene.ground)
    seen = lines.view(here, area) & ~lines.walls[area.window]
    for who, cells in scene.screens.items():
        if who in scene.cloud:
            seen &= lines.shadowcast(here, area, cells)
        elif here not in cells:
            seen &= lines.shadowcast(here, area, cells) | _marked(cells, area)
    return seen


def _lift(lifted: Mask, scene: Scene, who: int) -> None:
    here, ground = scene.at(who), scene.ground
    aloft = altitude(scene, who) > 0
    area = sightlines(ground).around(here, max(ground.width, ground.height) if aloft else RADIUS)
    seen = (outdoors(ground) if aloft else _in_line(scene, here, area)) > lifted[area.window]
    rows, columns = np.nonzero(seen)
    ys, xs = rows + area.top, columns + area.left
    dx, dy = xs - here[0], ys - here[1]
    kept = np.ones(len(xs), dtype=np.bool_)
    if who in scene.lens:
        kept &= dx * dx + dy * dy <= scene.lens[who].range ** 2
    if sight.is_down(scene, who) and shelters(scene, here) and not aloft:
        kept &= cover_map.kinds_from(cover_map.shelter_bits(scene).item(here[1] * ground.width + here[0]), dx, dy) == 0
    if scene.dark:
        kept &= ~sight.dark_hides_cells(scene, who, xs, ys)
    lifted[ys[kept], xs[kept]] = True


def mask_of(scene: Scene, *lookers: int) -> Mask:
    """The open cells that any of these sees, indexed [y, x]."""
    lifted = np.zeros((scene.ground.height, scene.ground.width), dtype=np.bool_)
    for who in lookers:
        _lift(lifted, scene, who)
    return lifted


def cells_of(mask: Mask) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def field_of(scene: Scene, *lookers: int) -> frozenset[Cell]:
    return frozenset(cells_of(mask_of(scene, *lookers)))


def borders(cells: frozenset[Cell], cell: Cell) -> bool:
    """Whether a wall stands beside any of these cells, and so is seen with them."""
    return not cells.isdisjoint(neighbours(cell))
