"""What fire does to the ground: cover that wears away, and rounds that go on down their line."""

from functools import lru_cache

from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import Cell, within
from game.model.scene import Scene
from game.model.terrain import LOWERED, Terrain
from game.rules.core.fighters import luck
from game.rules.space import sight
from game.rules.space.cover import altitude, shelter_from
from game.rules.space.lines import offsets, sightlines


def worn(terrain: Terrain) -> Terrain | None:
    """What cover becomes when it gives way; None for walls and windows, which never do."""
    return LOWERED.get(terrain)


def cover_struck(scene: Scene, who: int, at: Cell) -> Cell | None:
    """The cover that a burst or spray at a cell chews on: the cell itself, or what shields it from the shooter."""
    vantage = scene.vantage(who)
    if worn(scene.ground[at]):
        return at
    shelter = None if altitude(scene, vantage) > 0 or at in scene.hulls else shelter_from(scene, at, scene.at(vantage))
    return shelter.at if shelter and worn(scene.ground[shelter.at]) else None


def wear_chance(scene: Scene, weapon: Weapon, rounds: int) -> Chance | None:
    """The chance that cover gives way under so many rounds, or None if they cannot wear it."""
    rules = scene.rules.cover
    each = {"light": rules.light_wear, "medium": rules.medium_wear}.get(weapon.calibre, rules.heavy_wear)
    return Chance({"rounds into it": each * rounds}) if each and rounds and not weapon.radius else None


def blasted(scene: Scene, centre: Cell, cells: tuple[Cell, ...]) -> list[tuple[Cell, str]]:
    """What the solid cover nearest to the centre of a blast is lowered to."""
    metres = scene.rules.cover.blast_wear
    near = ((cell, worn(scene.ground[cell])) for cell in cells if metres and within(centre, cell, metres))
    return [(cell, lower.char) for cell, lower in near if lower and not scene.ground[cell].flimsy]


@lru_cache(maxsize=4096)
def _onward(dx: int, dy: int, metres: int) -> tuple[Cell, ...]:
    """The offsets of a line that goes on in one direction for so many metres, without its start."""
    scale = metres // max(abs(dx), abs(dy), 1) + 1
    return tuple(step for step in offsets(dx * scale, dy * scale, 1, metres + 1) if within((0, 0), step, metres))


def _straight_beyond(origin: Cell, at: Cell, metres: int) -> list[Cell]:
    x, y = at
    return [(x + across, y + down) for across, down in _onward(x - origin[0], y - origin[1], metres)]


def line_beyond(scene: Scene, origin: Cell, at: Cell) -> list[Cell]:
    """The cells that rounds cross after the one at which they were fired. A door does not stop them; a wall does."""
    ground, cells, last = scene.ground, list[Cell](), at
    for cell in () if ground[at].solid else _straight_beyond(origin, at, scene.rules.cover.stray_range):
        if ground[cell].solid or cell in scene.hulls:
            break
        if not sightlines(ground).joins(last, cell):
            break
        cells.append(last := cell)
    return cells


def in_the_way(scene: Scene, who: int, at: Cell) -> int | None:
    """The first fighter on foot down the line beyond a cell. Rounds pass over anyone who is lying down."""
    vantage = scene.vantage(who)
    if not scene.rules.cover.stray_range or (scene.motion and altitude(scene, vantage) > 0):
        return None
    origin, occupant = scene.at(vantage), scene.occupant
    if occupant.keys().isdisjoint(_straight_beyond(origin, at, scene.rules.cover.stray_range)):
        return None  # That is the usual case, and spares following the line past walls and vehicles.
    standing = (occupant[cell] for cell in line_beyond(scene, origin, at) if cell in occupant)
    return next((other for other in standing if not sight.is_down(scene, other)), None)


def stray_chance(scene: Scene, who: int, rounds: int) -> Chance:
    """The chance to be missed by the rounds that have gone past their mark."""
    rules = scene.rules
    spared = rules.cover.stray_steps * rules.tests.step - rules.cover.stray_per_round * rounds
    return luck(scene, who, {"stray rounds": spared})
