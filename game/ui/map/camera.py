"""Where the camera stands to show some cells, and which cells it should show of a fighter or a vehicle."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.analysis.threat import Exposure, known_enemies
from game.model.geometry import DIRECTIONS, Area, Cell, distance
from game.model.scene import Scene, View
from game.rules.vehicles import driving

MARGIN = 4
LEAST_AHEAD = 30
NEAR_AHEAD = 14
"""The cells of road that are shown in preference to any pursuer, or a second's worth if that is more."""
MIRROR = 8
"""How far behind stays in view, on a road that runs across the screen. There are too few rows to spare any."""
MOST_FRAMED = 3
"""The most enemies that the camera tries to show just because they are near."""


class Ahead(NamedTuple):
    """A cell of the road. The camera goes as far towards it as it can, even if it does not fit."""

    x: int
    y: int


class _Axis(NamedTuple):
    """Along one axis, the places that are still open to the camera's corner."""

    size: int
    extent: int
    low: int
    high: int

    def nearest(self, place: int) -> int:
        return max(self.low, min(self.high, place))

    def towards(self, at: int, margin: int) -> "_Axis":
        """Keep only the places that show a cell with this margin, or else the one that comes closest."""
        return self._replace(low=self.nearest(at + margin - self.size + 1), high=self.nearest(at - margin))

    def fits(self, at: int) -> bool:
        return self.low <= at < self.high + self.size


def _whole(size: int, extent: int) -> _Axis:
    """A map that is smaller than the window lies in the middle of it."""
    spare = extent - size
    return _Axis(size, extent, 0, spare) if spare > 0 else _Axis(size, extent, spare // 2, spare // 2)


def _axes(window: Area, extent: Cell) -> list[_Axis]:
    return [_whole(window.right - window.left + 1, extent[0]), _whole(window.bottom - window.top + 1, extent[1])]


def centred(window: Area, extent: Cell, cell: Cell) -> Cell:
    """The corner for a window of this size with a cell in its middle, on a map `extent` wide and high."""
    x, y = (axis.nearest(at - (axis.size - 1) // 2) for axis, at in zip(_axes(window, extent), cell, strict=True))
    return x, y


def framed(window: Area, extent: Cell, cells: Sequence[Cell]) -> Cell:
    """The corner that shows the first cell, and each later one that fits with those before it.

    The camera stays where it is if that will do. When it must move, it leaves a margin, so as not to move again soon.
    """
    axes, kept, missed = _axes(window, extent), list[Cell](), list[Cell]()
    for cell in cells:
        fits = not kept or all(axis.fits(at) for axis, at in zip(axes, cell, strict=True))
        (kept if fits else missed).append(cell)
        if fits or isinstance(cell, Ahead):
            axes = [axis.towards(at, 1) for axis, at in zip(axes, cell, strict=True)]
    x, y = (
        _place(axis, now, [cell[index] for cell in kept], [cell[index] for cell in missed])
        for index, (axis, now) in enumerate(zip(axes, (window.left, window.top), strict=True))
    )
    return x, y


def _place(axis: _Axis, now: int, kept: list[int], missed: list[int]) -> int:
    if not kept:
        return axis.nearest(now)
    least, most = min(kept), max(kept)
    margin = max(1, min(MARGIN, axis.size // 4, (axis.size - most + least - 1) // 2))
    if axis.towards(kept[0], margin).nearest(now) == now:
        return now
    for at in kept:
        axis = axis.towards(at, margin)
    if now <= kept[0] < now + axis.size:
        return axis.nearest(now)
    for at in missed[:1]:
        axis = axis.towards(at, margin)
    return axis.nearest((least + most - axis.size + 1) // 2)


def hostiles(scene: Scene, side: str) -> list[int]:
    """The enemy's fighters in sight, and its vehicles that are in sight and still whole."""
    vehicles = (
        who
        for who in sorted(scene.chassis.keys() & scene.place.keys())
        if scene.hostile(side, who) and scene.hull[who].hp
    )
    return [*scene.enemies(side), *(who for who in vehicles if not isinstance(scene, View) or scene.perceives(who))]


def road_ahead(scene: Scene, vehicle: int, at: Cell | None = None) -> list[Cell]:
    """What to show of a moving vehicle: itself, the next second's road, its pursuers, and the road to stop in."""
    (x, y), motion = at or scene.at(vehicle), scene.motion[vehicle]
    (dx, dy), speed = DIRECTIONS[(motion.heading + 4 * (motion.speed < 0)) % 8], abs(motion.speed)
    near, far = max(NEAR_AHEAD, speed), max(LEAST_AHEAD, speed + driving.stopping_distance(scene.rules, speed))
    here = scene.at(vehicle)
    moving = (who for who in hostiles(scene, scene.side_of(vehicle)) if who in scene.motion and scene.motion[who].speed)
    pursuers = sorted(map(scene.at, moving), key=lambda cell: distance(here, cell))[:MOST_FRAMED]
    return [
        (x, y),
        Ahead(x + dx * near, y + dy * near // 2),
        *pursuers,
        Ahead(x - dx * MIRROR, y),
        Ahead(x + dx * far, y + dy * far),
    ]


def dangers(exposure: Exposure) -> list[Cell]:
    """Where those are who could hurt a fighter, the worst first."""
    view, places = exposure.view, known_enemies(exposure.view)
    return [places.get(threat.who) or view.at(threat.who) for threat in exposure.at(exposure.staying)]


def of_turn(exposure: Exposure, foremost: Iterable[int | None] = ()) -> list[Cell]:
    """A fighter whose turn it is, those who matter most to it, and its dangers, and then the nearest known enemies."""
    view, who = exposure.view, exposure.who
    mount = view.mount(who)
    if mount and view.motion[mount.vehicle].speed:
        return road_ahead(view, mount.vehicle)
    here = view.at(view.vantage(who))
    first = filter(None, (view.placed(other) for other in foremost if other is not None))
    others = [*first, *([] if who in view.link else dangers(exposure))]
    nearest = sorted(known_enemies(view).values(), key=lambda cell: distance(here, cell))
    return [here, *others, *nearest[:MOST_FRAMED]]
