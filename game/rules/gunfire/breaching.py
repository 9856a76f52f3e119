"""The wall charge: where it can be set, the hole that it makes, and whom it stuns."""

from typing import NamedTuple

from game.model.geometry import DIRECTIONS, Cell
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Breach
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene
from game.rules.gunfire import blasts

SQUARE_ON = {way: index for index, way in enumerate(DIRECTIONS) if 0 in way}
"""The directions in which a charge can be set, each with its index."""


class Hole(NamedTuple):
    cells: tuple[Cell, ...]
    beyond: Cell
    """The cell on the far side, which is the centre of the blast."""


def charges(scene: Scene, who: int) -> list[int]:
    """The places in a fighter's kit at which it has wall charges left."""
    weapons, loads = scene.kit[who].weapons, scene.arms[who].loads
    return [index for index, weapon in enumerate(weapons) if "breaching" in weapon.tags and loads[index].rounds]


def heading(origin: Cell, at: Cell) -> int | None:
    return SQUARE_ON.get((at[0] - origin[0], at[1] - origin[1]))


def hole(scene: Scene, at: Cell, way: int) -> Hole:
    """The hole that a charge would make, as deep as the rules allow. It never opens the rim of the map."""
    ground, (dx, dy), cells = scene.ground, DIRECTIONS[way % 8], list[Cell]()
    while ground[at].wall and len(cells) < scene.rules.blasts.breach_depth:
        if not (0 < at[0] < ground.width - 1 and 0 < at[1] < ground.height - 1):
            break
        cells.append(at)
        at = at[0] + dx, at[1] + dy
    return Hole(tuple(cells), at)


def zone(scene: Scene, at: Cell, way: int, radius: int) -> tuple[Cell, ...]:
    """The cells that a charge blasts: only those on its far side."""
    (dx, dy), beyond = DIRECTIONS[way % 8], hole(scene, at, way).beyond
    reached = blasts.zone(scene, beyond, radius) if not scene.ground[beyond].wall else ()
    return tuple(cell for cell in reached if (cell[0] - at[0]) * dx + (cell[1] - at[1]) * dy > 0)


def fuse_zone(scene: Scene, who: int) -> tuple[Cell, ...]:
    """The cells that a live grenade or charge is about to blast."""
    fuse, at = scene.fuse[who], scene.at(who)
    if fuse.heading is None:
        return blasts.zone(scene, at, fuse.weapon.radius)
    return zone(scene, at, fuse.heading, fuse.weapon.radius)


def check_place(scene: Scene, origin: Cell, at: Cell) -> AnyRefusal | None:
    """Why no charge could be set on one cell from another."""
    if not scene.rules.blasts.breach_depth:
        return GunfireRefusal.NO_BREACHING
    if (way := heading(origin, at)) is None or not scene.ground[at].wall:
        return Refusal.NO_WALL
    return GunfireRefusal.TOO_THICK if scene.ground[hole(scene, at, way).beyond].wall else None


def check_breach(scene: Scene, who: int, order: Breach) -> AnyRefusal | None:
    return check_place(scene, scene.at(who), order.at) if charges(scene, who) else GunfireRefusal.NO_CHARGE
