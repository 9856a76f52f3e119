"""Cover: which neighbouring cell shields a fighter from a shooter, and which hits it takes."""

from game.model.base import Data
from game.model.components import SCREENING_SIZE, Location
from game.model.geometry import DIRECTIONS, Cell, neighbours, touching
from game.model.scene import Scene
from game.model.terrain import Cover, Ground, Terrain
from game.rules.space.caches import by_cell, noted

SHIELDS: dict[Cover, tuple[Location, ...]] = {
    Cover.NONE: (),
    Cover.LOW: ("right leg", "left leg", "abdomen"),
    Cover.HIGH: ("right leg", "left leg", "abdomen", "chest"),
}


class Shelter(Data, frozen=True):
    """A cell that gives cover to one beside it."""

    cover: Cover
    at: Cell
    flimsy: int = 0
    corner: bool = False


def _around(ground: Ground, cell: Cell) -> tuple[Shelter, ...]:
    found, (x, y) = [], cell
    for dx, dy in DIRECTIONS:
        at = (x + dx, y + dy)
        terrain = ground[at]
        if terrain.cover and at in ground:
            corner = terrain.wall and bool(dx and dy) and not (ground[x + dx, y].cover or ground[x, y + dy].cover)
            found.append(Shelter(terrain.cover, at, terrain.flimsy, corner))
    return tuple(sorted(found, key=_worth, reverse=True))


def _worth(shelter: Shelter) -> tuple[bool, int]:
    return not shelter.flimsy, shelter.cover


def _sheltering(terrain: Terrain) -> tuple[Cover, int, bool]:
    return terrain.cover, terrain.flimsy, terrain.wall


@noted
def _shelters(ground: Ground) -> dict[Cell, tuple[Shelter, ...]]:
    """For each cell, the shelters around it, best first."""
    return by_cell(ground, _around, _sheltering, _around)


def hull_cover(scene: Scene, vehicle: int) -> Cover:
    size = scene.hull[vehicle].size
    return Cover.HIGH if size >= SCREENING_SIZE else Cover.LOW if size > 0 else Cover.NONE


def shelters(scene: Scene, cell: Cell) -> tuple[Shelter, ...]:
    """All the cover beside a cell, whichever way it faces, best first."""
    found = _shelters(scene.ground)[cell]
    if scene.hulls and cell not in scene.hulls:
        sides = ((at, hull_cover(scene, scene.hulls[at])) for at in neighbours(cell) if at in scene.hulls)
        bodies = [Shelter(cover, at) for at, cover in sides if cover]
        return tuple(sorted((*found, *bodies), key=_worth, reverse=True)) if bodies else found
    return found


def shelter_from(scene: Scene, cell: Cell, shooter: Cell) -> Shelter | None:
    """The best cover that a fighter in this cell has from a shooter in that one."""
    x, y = cell
    bx, by = shooter[0] - x, shooter[1] - y
    for shelter in shelters(scene, cell) if scene.hulls else _shelters(scene.ground)[cell]:
        sx, sy = shelter.at
        dot = (sx - x) * bx + (sy - y) * by
        if dot <= 0 or (-1 <= sx - shooter[0] <= 1 and -1 <= sy - shooter[1] <= 1):
            continue
        # The squared cosine of the angle is dot^2 / lengths: over 1/2 within 45 degrees, 1/4 or more within 60.
        lengths = (2 if sx != x and sy != y else 1) * (bx * bx + by * by)
        if 2 * dot * dot > lengths or (shelter.corner and 4 * dot * dot >= lengths):
            return shelter
    return None


def cover_from(scene: Scene, cell: Cell, shooter: Cell) -> Cover:
    shelter = shelter_from(scene, cell, shooter)
    return shelter.cover if shelter else Cover.NONE


def altitude(scene: Scene, who: int) -> int:
    """Of a vehicle, or of anyone aboard one."""
    vehicle = scene.seat[who].vehicle if who in scene.seat else who
    return scene.motion[vehicle].altitude if vehicle in scene.motion else 0


def in_hull(scene: Scene, who: int) -> bool:
    """Whether a fighter has the full cover of an armoured hull."""
    return who in scene.seat and scene.chassis[scene.seat[who].vehicle].cabin == "hull"


def shelter_of(scene: Scene, who: int, origin: Cell, *, from_above: bool = False) -> Shelter | None:
    """The cover that any target has from a cell. A vehicle has none, and is the cover of those in its cab."""
    at = scene.at(who)
    if who in scene.seat:
        cabin = scene.chassis[scene.seat[who].vehicle].cabin
        return None if cabin == "open" or touching(at, origin) else Shelter(Cover.HIGH, at)
    return None if from_above or who in scene.chassis else shelter_from(scene, at, origin)


def shelter_against(scene: Scene, who: int, shooter: int) -> Shelter | None:
    vantage = scene.vantage(shooter)
    return shelter_of(scene, who, scene.at(vantage), from_above=altitude(scene, vantage) > 0)
