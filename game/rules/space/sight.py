"""Who can see whom: lines, lying behind cover, and darkness."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from game.model.gear import Weapon
from game.model.geometry import Cell, distance, touching, within
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.setup import Light
from game.model.terrain import Ground
from game.rules.space.bands import Ints, places
from game.rules.space.caches import noted, shared
from game.rules.space.cover import altitude, shelter_from
from game.rules.space.lines import Mask, layout, offsets, outdoors, sightlines


def clear(scene: Scene, a: Cell, b: Cell) -> bool:
    """Whether a straight line joins two cells. It is the same in both directions."""
    return sightlines(scene.ground)[a][b] and not (scene.screens and _screened(scene, a, b))


def _screened(scene: Scene, a: Cell, b: Cell) -> bool:
    """Whether smoke or a big vehicle blocks each of the two lines that walls do not."""
    screens = _screens_between(scene, a, b)
    if not screens:
        return False
    forth = back = False
    for cells in screens:
        forth, back = forth or _crosses(cells, a, b), back or _crosses(cells, b, a)
    if forth == back:
        return forth
    return not sightlines(scene.ground).one_way(*((b, a) if forth else (a, b)))


@lru_cache(maxsize=8192)
def _crosses(cells: frozenset[Cell], start: Cell, end: Cell) -> bool:
    """Only the part of the line that is level with the cells is followed."""
    (left, top, right, bottom), (x, y), dx, dy = _bounds(cells), start, end[0] - start[0], end[1] - start[1]
    if abs(dx) > abs(dy):
        first, last = (left - x, right - x) if dx > 0 else (x - right, x - left)
    else:
        first, last = (top - y, bottom - y) if dy > 0 else (y - bottom, y - top)
    for across, down in offsets(dx, dy, max(1, first), min(last + 1, max(abs(dx), abs(dy)))):
        if (x + across, y + down) in cells:
            return True
    return False


@lru_cache(maxsize=256)
def _bounds(cells: frozenset[Cell]) -> tuple[int, int, int, int]:
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _screens_between(scene: Scene, a: Cell, b: Cell) -> list[frozenset[Cell]]:
    """The smoke and big vehicles that a line might meet. A vehicle does not screen those in it."""
    found, (ax, ay), (bx, by) = [], a, b
    dx, dy = bx - ax, by - ay
    for who, cells in scene.screens.items():
        left, top, right, bottom = _bounds(cells)
        if (ax < left > bx) or (ax > right < bx) or (ay < top > by) or (ay > bottom < by):
            continue
        # Twice the cross product with the middle of the bounds, against what they span with a cell to spare.
        off = abs(dx * (top + bottom - 2 * ay) - dy * (left + right - 2 * ax))
        near = off <= abs(dx) * (bottom - top + 2) + abs(dy) * (right - left + 2)
        if near and (who in scene.cloud or not (a in cells or b in cells)):
            found.append(cells)
    return found


def within_reach(scene: Scene, who: int, cell: Cell) -> bool:
    """Whether a fighter can lay a hand on a cell: its own or a neighbour, but not through a diagonal wall."""
    return touching(scene.at(who), cell) and cell in scene.ground and clear(scene, scene.at(who), cell)


def can_touch(scene: Scene, who: int, other: int) -> bool:
    """Whether a fighter can lay a hand on someone or something. No hand reaches between the ground and the air."""
    return altitude(scene, who) == altitude(scene, other) and within_reach(scene, who, scene.at(other))


def exposed(scene: Scene, a: Cell, b: Cell, a_down: bool = False, b_down: bool = False) -> bool:
    """Whether fighters in these cells have a line of fire to each other."""
    return (
        sightlines(scene.ground)[a][b]
        and not (a_down and shelter_from(scene, a, b))
        and not (b_down and shelter_from(scene, b, a))
        and not (scene.screens and _screened(scene, a, b))
    )


def is_down(scene: Scene, who: int) -> bool:
    stance = scene.stance.get(who)
    return stance is not None and stance.down


def under_sky(scene: Scene, cell: Cell) -> bool:
    return bool(outdoors(scene.ground)[cell[1], cell[0]])


def reaches(scene: Scene, one: int, other: int, there: Cell) -> bool:
    """Whether one entity has a line to another, taken to be in this cell. From the air, only a roof hides anything."""
    here = scene.place[one].at
    if scene.motion:
        heights = altitude(scene, one), altitude(scene, other)
        if heights[1] < 0:
            return False
        if max(heights) > 0:
            ends = [cell for cell, height in zip((here, there), heights, strict=True) if height <= 0]
            smoke = (scene.screens[who] for who in scene.screens if who in scene.cloud and who != other)
            return all(under_sky(scene, cell) for cell in ends) and all(cells.isdisjoint(ends) for cells in smoke)
    stance = scene.stance
    hiding = other in stance and stance[other].down and not finds_a_gap(scene, one, other)
    return exposed(scene, here, there, one in stance and stance[one].down, hiding)


def is_long_aim(rules: Ruleset, seconds: int) -> bool:
    """Whether so many seconds of aim find a gap in cover."""
    return 0 < rules.shooting.gap_seconds <= seconds


def finds_a_gap(scene: Scene, who: int, other: int) -> bool:
    """Whether one fighter has aimed at another for so long that lying down no longer hides that one."""
    trigger = scene.trigger.get(who)
    return trigger is not None and trigger.aim_at == other and is_long_aim(scene.rules, trigger.aim)


def reaches_ground(scene: Scene, one: int, at: Cell) -> bool:
    """Whether an entity has a line of fire to a cell of the map. From the air, that is any under the sky."""
    if altitude(scene, one) > 0:
        return under_sky(scene, at)
    return exposed(scene, scene.at(one), at, is_down(scene, one))


def aim_point(scene: Scene, one: int, other: int) -> Cell | None:
    """The nearest of another's cells to which one has a line."""
    here = scene.at(one)
    cells = sorted(scene.cells(other), key=lambda cell: distance(here, cell))
    return next((cell for cell in cells if reaches(scene, one, other, cell)), None)


def in_line(scene: Scene, one: int, other: int) -> bool:
    return any(reaches(scene, one, other, cell) for cell in scene.cells(other))


def _light_up(ground: Ground, lights: tuple[Light, ...]) -> frozenset[Cell]:
    lines = sightlines(ground)
    return frozenset(
        cell for light in lights for cell in lines.field(light.at, light.radius) if within(cell, light.at, light.radius)
    )


@noted
def _lit(ground: Ground, lights: tuple[Light, ...]) -> frozenset[Cell]:
    return shared(ground, (_lit, layout(ground), lights), lambda: _light_up(ground, lights), lambda lit: 120 * len(lit))


def lit_cells(scene: Scene) -> frozenset[Cell]:
    """The cells that lamps light, in a dark scene."""
    return _lit(scene.ground, scene.lights)


@noted
def _lit_map(ground: Ground, lights: tuple[Light, ...]) -> Mask:
    lit = np.zeros((ground.height, ground.width), dtype=np.bool_)
    lit.flat[places(_lit(ground, lights), ground.width)] = True
    return lit


def lit_map(scene: Scene) -> Mask:
    """Which cells are lit, indexed [y, x]; none in a scene that is not dark."""
    return _lit_map(scene.ground, scene.lights if scene.dark else ())


def has_sensors(scene: Scene, who: int) -> bool:
    mount = scene.mount(who)
    return mount is not None and "sensors" in scene.chassis[mount.vehicle].tags


def has_night_sight(scene: Scene, who: int) -> bool:
    return scene.has(who, "night sight") or (who in scene.kit and "night goggles" in scene.kit[who].items)


def dark_hampers(scene: Scene, looker: int) -> bool:
    return scene.dark and not has_night_sight(scene, looker)


def flashes(weapon: Weapon) -> bool:
    """Whether a shot from it shows the shooter in the dark."""
    return "silent" not in weapon.tags


def in_darkness(scene: Scene, looker: int, target: int, at: Cell) -> bool:
    """Whether darkness hampers one fighter's sight of another who is in this cell."""
    if not scene.dark or at in lit_cells(scene) or not dark_hampers(scene, looker):
        return False
    if target in scene.motion and scene.motion[target].flash:
        return False
    shooters = scene.riders(target) if target in scene.chassis else ()
    return not any(who in scene.trigger and scene.trigger[who].flash for who in (target, *shooters))


def dark_hides(scene: Scene, looker: int, target: int, at: Cell) -> bool:
    """Whether one who is in this cell is in darkness, and too far off to be made out."""
    return not within(scene.place[looker].at, at, scene.rules.sight.dark) and in_darkness(scene, looker, target, at)


def dark_hides_cells(scene: Scene, looker: int, xs: Ints, ys: Ints) -> Mask:
    """`dark_hides` for many cells at once, of one who has not fired."""
    if not dark_hampers(scene, looker):
        return np.zeros(len(xs), dtype=np.bool_)
    x, y = scene.place[looker].at
    hidden: Mask = ((xs - x) ** 2 + (ys - y) ** 2 > scene.rules.sight.dark**2) & ~lit_map(scene)[ys, xs]
    return hidden


def sees(scene: Scene, looker: int, target: int, at: Cell | None = None) -> bool:
    """Whether the target is in the looker's sight, or would be in another cell. The unaware have still to notice it.

    Those aboard a vehicle are seen whenever any of it is.
    """
    if target not in scene.seat and target not in scene.chassis and target not in scene.cloud:
        return _sees_in(scene, looker, target, at or scene.place[target].at)
    return seen_by(scene, (looker,), target, at)


def holds_down(scene: Scene, who: int, other: int) -> bool:
    """Whether one fighter's aim is on another who is lying down, and would have a line to it if it got up."""
    if not scene.rules.shooting.held_aim or scene.trigger[who].aim_at != other or not is_down(scene, other):
        return False
    return not scene.mount(who) and exposed(scene, scene.at(who), scene.at(other), is_down(scene, who))


def seen_by(scene: Scene, lookers: Collection[int], target: int, at: Cell | None = None) -> bool:
    """Whether any of these sees it, or is held down by its aim. Walls rule out most pairs, so those come first."""
    place, lines, trigger = scene.place, sightlines(scene.ground), scene.trigger.get(target)
    if (
        trigger
        and trigger.aim_at is not None
        and trigger.aim_at in lookers
        and holds_down(scene, target, trigger.aim_at)
    ):
        return True
    if not scene.motion and target not in scene.cloud:
        cell = at or place[target].at
        rays = lines[cell] if len(lookers) > 1 else None  # A lone looker has mostly tried the line from its own end.
        for looker in lookers:
            if (rays is None or rays[place[looker].at]) and _sees_in(scene, looker, target, cell):
                return True
        return False
    aboard = target in scene.seat and scene.seat[target].vehicle in place  # A side may recall a rider and not its car.
    whole, flying = scene.seat[target].vehicle if aboard else target, _flying(scene)
    cells = scene.cells(whole)
    if at:
        dx, dy = at[0] - place[target].at[0], at[1] - place[target].at[1]
        cells = [(x + dx, y + dy) for x, y in cells]
    for cell in cells:
        rays = lines[cell]
        for looker in lookers:
            possible = (flying and (looker in flying or whole in flying)) or rays[place[looker].at]
            if possible and _sees_in(scene, looker, whole, cell):
                return True
    return False


def may_see(scene: Scene, looker: int, origin: Cell, targets: Iterable[int]) -> list[int]:
    """Those of these that no wall hides from a cell. Whatever is bigger than a cell, or in the air, is let through."""
    if scene.motion and looker in _flying(scene):
        return list(targets)
    rays, place, found = sightlines(scene.ground)[origin], scene.place, []
    for who in targets:
        if who in place and (rays[place[who].at] or who in scene.seat or who in scene.chassis or who in scene.cloud):
            found.append(who)
    return found


def _flying(scene: Scene) -> Collection[int]:
    aircraft = [who for who, motion in scene.motion.items() if motion.altitude > 0] if scene.motion else ()
    return {*aircraft, *(who for who, seat in scene.seat.items() if seat.vehicle in aircraft)} if aircraft else ()


def _sees_in(scene: Scene, looker: int, target: int, there: Cell) -> bool:
    here = scene.place[looker].at
    if looker in scene.lens and not within(here, there, scene.lens[looker].range):
        return False
    if target in scene.charm and scene.charm[target].veiled and not within(here, there, scene.rules.sight.veil):
        return False
    if scene.dark and dark_hides(scene, looker, target, there):
        return False
    return reaches(scene, looker, target, there)


def is_eye(scene: Scene, who: int) -> bool:
    if who in scene.nerves:
        nerves = scene.nerves[who]
        return scene.fighting(who) and not (nerves.unaware or nerves.absent)
    return (
        who in scene.place
        and who not in scene.vigil
        and (who in scene.lens or any(link.vehicle == who for link in scene.link.values()))
    )


def eyes(scene: Scene, side: str) -> list[int]:
    """Those through whom a side sees: its fighters who are attending, its cameras, and the vehicles that it rigs."""
    found = []
    for who in scene.squads[side]:
        nerves = scene.nerves[who]
        if not (nerves.unaware or nerves.absent):
            found.append(who)
    if scene.lens or scene.link:
        remote = (*(scene.lens.keys() - scene.vigil.keys()), *(link.vehicle for link in scene.link.values()))
        found += sorted(who for who in remote if who in scene.place and scene.side_of(who) == side)
    return found
