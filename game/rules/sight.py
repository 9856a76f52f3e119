"""Who can see and hear whom: lines, lying behind cover, darkness, noise and noticing."""

from functools import lru_cache

from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import Cell, neighbours, touching, within
from game.model.scene import Scene, View
from game.model.setup import Light
from game.model.terrain import Ground
from game.rules.cover import shelter_from
from game.rules.fighters import skill_chance
from game.rules.lines import sightlines
from game.rules.rolls import STEP

DARK_SIGHT = 8
SHOT_HEARD = 40
SILENT_HEARD = 5
SHOUT_HEARD = 20
ROUGH_POSITION = 2
"""A heard position is out by up to this many cells each way."""
FOG_RADIUS = 64
"""How far the fog is drawn lifted. Fighters are seen at any distance."""


def clear(scene: Scene, a: Cell, b: Cell) -> bool:
    """Whether a straight line joins two cells. It is the same in both directions."""
    return sightlines(scene.ground).clear(a, b)


def within_reach(scene: Scene, who: int, cell: Cell) -> bool:
    """Whether a fighter can lay a hand on a cell: its own or a neighbour, but not through a diagonal wall."""
    return touching(scene.at(who), cell) and cell in scene.ground and clear(scene, scene.at(who), cell)


def exposed(scene: Scene, a: Cell, b: Cell, a_down: bool = False, b_down: bool = False) -> bool:
    """Whether fighters in these cells have a line of fire to each other."""
    return (
        clear(scene, a, b) and not (a_down and shelter_from(scene, a, b)) and not (b_down and shelter_from(scene, b, a))
    )


def is_down(scene: Scene, who: int) -> bool:
    stance = scene.stance.get(who)
    return stance is not None and stance.down


def in_line(scene: Scene, one: int, other: int) -> bool:
    return exposed(scene, scene.place[one].at, scene.place[other].at, is_down(scene, one), is_down(scene, other))


@lru_cache(maxsize=16)
def _lit(ground: Ground, lights: tuple[Light, ...]) -> frozenset[Cell]:
    lines = sightlines(ground)
    return frozenset(
        cell for light in lights for cell in lines.field(light.at, light.radius) if within(cell, light.at, light.radius)
    )


def lit_cells(scene: Scene) -> frozenset[Cell]:
    """The cells that lamps light, in a dark scene."""
    return _lit(scene.ground, scene.lights)


def has_night_sight(scene: Scene, who: int) -> bool:
    return scene.has(who, "night sight") or (who in scene.kit and "night goggles" in scene.kit[who].items)


def in_darkness(scene: Scene, looker: int, target: int, at: Cell) -> bool:
    """Whether darkness hampers one fighter's sight of another who is in this cell."""
    if not scene.dark or at in lit_cells(scene) or has_night_sight(scene, looker):
        return False
    return not (target in scene.trigger and scene.trigger[target].flash)


def sees(scene: Scene, looker: int, target: int, at: Cell | None = None) -> bool:
    """Whether the target is in the looker's sight, or would be in another cell. The unaware have still to notice it."""
    here, there = scene.place[looker].at, at or scene.place[target].at
    if scene.dark and not within(here, there, DARK_SIGHT) and in_darkness(scene, looker, target, there):
        return False
    return exposed(scene, here, there, is_down(scene, looker), is_down(scene, target))


def is_eye(scene: Scene, who: int) -> bool:
    return scene.fighting(who) and not scene.nerves[who].unaware


def eyes(scene: Scene, side: str) -> list[int]:
    """Those through whom a side sees."""
    return [who for who in scene.squads[side] if not scene.nerves[who].unaware]


def earshot(weapon: Weapon) -> int:
    return SILENT_HEARD if "silent" in weapon.tags else SHOT_HEARD


def spot_chance(scene: Scene, looker: int, target: int, at: Cell | None = None) -> Chance:
    """An unaware fighter's chance, each turn, to notice someone in its sight (or who would be, in another cell)."""
    here, there = scene.at(looker), at or scene.at(target)
    stance = scene.stance[target]
    terms = {"in sight": 3 * STEP, "stealth": -(scene.sheet[target].skills["stealth"] // 2)}
    if within(here, there, 3):
        terms["within 3 m"] = STEP
    elif not within(here, there, 15):
        terms["beyond 15 m"] = -STEP
    if stance.ran:
        terms["target ran"] = STEP
    if stance.down or shelter_from(scene, there, here):
        terms["target keeps low"] = -STEP
    chance = skill_chance(scene, looker, "spot", terms)
    return Chance(chance.terms, disadvantage=("darkness",)) if in_darkness(scene, looker, target, there) else chance


@lru_cache(maxsize=64)
def _field(ground: Ground, origin: Cell) -> frozenset[Cell]:
    return frozenset(sightlines(ground).field(origin, FOG_RADIUS))


def field_of(scene: Scene, who: int) -> frozenset[Cell]:
    """The cells in which a fighter would see someone standing."""
    here = scene.at(who)
    cells = _field(scene.ground, here)
    if is_down(scene, who):
        cells = frozenset(cell for cell in cells if not shelter_from(scene, here, cell))
    if scene.dark and not has_night_sight(scene, who):
        lit = lit_cells(scene)
        cells = frozenset(cell for cell in cells if cell in lit or within(here, cell, DARK_SIGHT))
    return cells


def fog_lifted(view: View) -> frozenset[Cell]:
    """The open cells that a side sees now."""
    return frozenset().union(*(field_of(view, who) for who in eyes(view, view.side)))


def borders(cells: frozenset[Cell], cell: Cell) -> bool:
    """Whether a wall stands beside any of these cells, and so is seen with them."""
    return not cells.isdisjoint(neighbours(cell))
