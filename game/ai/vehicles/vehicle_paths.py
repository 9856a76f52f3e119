"""Where a body of some shape can go on some ground, and how far each pose is from a goal.

A *pose* is a heading and an anchor cell, as one index into flat arrays, so that a step or a turn is an addition.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple
from weakref import ref

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.model.footprint import offsets
from game.model.geometry import DIAGONAL, DIRECTIONS, METRE, Area, Cell
from game.model.scene import Scene
from game.model.terrain import TERRAINS, Ground
from game.rules.space.caches import noted, shared
from game.rules.space.lines import mask
from game.rules.vehicles import course
from game.rules.vehicles.course import onward, swing

STRIDES = tuple(DIAGONAL if dx and dy else METRE for dx, dy in DIRECTIONS)
"""The length of a step at each heading."""
TURN_COST = 3 * METRE
REVERSING = 4
"""A metre backwards counts for this many forwards."""
FURTHEST = 128
UNDER_WAY = 4
"""So many searches are kept ready to go on. Each takes three times the memory of its answers."""

Flags = NDArray[np.bool_]


class Roadway(NamedTuple):
    """The cells that a vehicle can enter, a byte to each."""

    cells: bytes
    width: int
    height: int
    corner: Cell = (0, 0)
    """Where it begins, if it is only a part of the map."""

    def grid(self) -> Flags:
        return np.frombuffer(self.cells, dtype=np.bool_).reshape(self.height, self.width)


@noted
def _borne(ground: Ground, chars: str) -> Flags:
    return mask(ground, lambda terrain: terrain.char in chars)


def roadway(scene: Scene, vehicle: int, obstacles: Iterable[int] = ()) -> Roadway:
    """The cells that a vehicle can enter, leaving out those that the `obstacles` fill."""
    chassis, hull, ground = scene.chassis[vehicle], scene.hull[vehicle], scene.ground
    aloft = scene.motion[vehicle].altitude > 0
    chars = "".join(
        char for char, terrain in TERRAINS.items() if aloft or course.bears(scene.rules, chassis, hull, terrain)
    )
    free = _borne(ground, chars).copy()
    for other in obstacles:
        for x, y in scene.cells(other):
            free[y, x] = False
    return Roadway(free.tobytes(), ground.width, ground.height)


class Chart:
    """For each pose: whether it can step ahead (1) and astern (-1), and turn each way."""

    def __init__(self, way: Roadway, width: int, length: int) -> None:
        self.key, self.corner = (way, width, length), way.corner
        self.shape = (8, way.height, way.width)
        self.plane = way.height * way.width
        self.steps = tuple(dy * way.width + dx for dx, dy in DIRECTIONS)
        self._bodies = [offsets(width, length, heading) for heading in range(8)]
        self._margin = width + length + 2
        free = np.pad(way.grid(), self._margin)
        self._fits = fits = self._all_of(free, self._bodies)
        ahead, astern = (
            fits & self._all_of(free, [onward(width, length, h, DIRECTIONS[(h + back) % 8]) for h in range(8)])
            for back in (0, 4)
        )
        swings = {by: fits & self._all_of(free, [swing(width, length, h, by) for h in range(8)]) for by in (-1, 1)}
        self.swings = {by: flags.tobytes() for by, flags in swings.items()}
        self.can_step = {1: ahead.tobytes(), -1: astern.tobytes()}
        self._graph = self._backwards(ahead, astern, swings)

    def _all_of(self, padded: Flags, cells_by_heading: list[tuple[Cell, ...]]) -> Flags:
        """The poses from which all these cells, counted from the anchor, are set."""
        (_, height, width), margin = self.shape, self._margin
        result = np.ones(self.shape, dtype=np.bool_)
        for plane, cells in zip(result, cells_by_heading, strict=True):
            for dx, dy in cells:
                plane &= padded[margin + dy : margin + dy + height, margin + dx : margin + dx + width]
        return result

    def _backwards(self, ahead: Flags, astern: Flags, swings: dict[int, Flags]) -> tcod.path.CustomGraph:
        """Every move with its arrow reversed, so that a search can spread out from the goal."""
        graph = tcod.path.CustomGraph(self.shape)
        graph.set_heuristic(cardinal=METRE, diagonal=DIAGONAL)
        for heading, (dx, dy) in enumerate(DIRECTIONS):
            cost, opposite = np.zeros(self.shape, dtype=np.int8), (heading + 4) % 8
            cost[heading], cost[opposite] = ahead[heading], REVERSING * astern[opposite]
            in_line = np.broadcast_to(cost.any(axis=(1, 2), keepdims=True).astype(np.int8), self.shape)
            graph.add_edge((0, -dy, -dx), STRIDES[heading], cost=cost, condition=in_line)
        for by, flags in swings.items():
            cost = flags.astype(np.int8)
            for change in (-by, 7 * by):
                graph.add_edge((change, 0, 0), TURN_COST, cost=cost)
        return graph

    def pose(self, at: Cell, heading: int) -> int:
        return heading * self.plane + (at[1] - self.corner[1]) * self.shape[2] + at[0] - self.corner[0]

    def index(self, pose: int) -> tuple[int, int, int]:
        """A pose's heading, row and column."""
        return pose // self.plane, *divmod(pose % self.plane, self.shape[2])

    def apart(self, one: int, other: int) -> int:
        """The centimetres between two poses over open ground, if turning were free."""
        (y, x), (to_y, to_x) = divmod(one % self.plane, self.shape[2]), divmod(other % self.plane, self.shape[2])
        across, down = abs(to_x - x), abs(to_y - y)
        return METRE * abs(across - down) + DIAGONAL * min(across, down)

    def room(self, pose: int, sign: int, most: int) -> int:
        """How many steps can be taken in a row, up to so many."""
        if not self.can_step[sign][pose]:
            return 0
        step, most = sign * self.steps[pose // self.plane], min(most, FURTHEST)
        end = pose + most * step
        blocked = self.can_step[sign][pose : end if end >= 0 else None : step].find(0)
        return most if blocked < 0 else blocked

    def turned(self, pose: int, by: int) -> int:
        return (pose + by * self.plane) % (8 * self.plane)

    def _inside(self, area: Area, border: int = 0) -> Flags:
        """The cells of an area, less a border."""
        inside, (x, y) = np.zeros(self.shape[1:], dtype=np.bool_), self.corner
        rows = slice(max(0, area.top + border - y), max(0, area.bottom - border - y + 1))
        inside[rows, max(0, area.left + border - x) : max(0, area.right - border - x + 1)] = True
        return inside

    def spread_from(self, goal: Area) -> tcod.path.Pathfinder:
        """A search that has not yet begun. It starts from the goal's rim, since no way in leads first to its middle."""
        arrived = self._fits & ~self._all_of(~np.pad(self._inside(goal), self._margin), self._bodies)
        finder = tcod.path.Pathfinder(self._graph)
        if (rim := arrived & ~self._inside(goal, 1)).any():
            finder.distance[rim] = 0
            finder.rebuild_frontier()
        finder.distance[arrived] = 0
        return finder


class ToGo(dict[int, int]):
    """For each pose, the centimetres to go until some of the body is in the goal, or UNREACHABLE.

    The search spreads from the goal towards each pose that it is asked about (A*), and stops when it gets there. It
    starts again if it has dropped out of `under_way`.
    """

    def __init__(self, of: Chart, goal: Area, under_way: deque[tcod.path.Pathfinder]) -> None:
        self._chart, self._goal, self._under_way = of, goal, under_way
        self._last, self._sure = 0, 0
        """A pose that the search has made for, and its distance. Every shorter way to that cell has been tried."""
        self._begin()

    def _begin(self) -> tcod.path.Pathfinder:
        self.clear()
        finder = self._chart.spread_from(self._goal)
        self._under_way.append(finder)
        self._finder, self._found = ref(finder), finder.distance.ravel().data
        return finder

    def at_most(self, pose: int) -> int:
        """An upper bound on a pose's distance, found with no more searching.

        It is exact if the pose is on the best way from one that has been asked about.
        """
        return self._found[pose]

    def at_least(self, pose: int) -> int:
        """A lower bound on a pose's distance, found with no more searching."""
        return min(self._found[pose], max(0, self._sure - self._chart.apart(pose, self._last)))

    def __missing__(self, pose: int) -> int:
        if self.at_least(pose) < (before := self.at_most(pose)):
            finder = self._finder() or self._begin()
            finder.resolve(self._chart.index(pose))
            if self._found[pose] < before:  # Otherwise tcod may have known it already, and not searched.
                self._last, self._sure = pose, self._found[pose]
        self[pose] = self._found[pose]
        return self._found[pose]


def chart(ground: Ground, way: Roadway, width: int, length: int) -> Chart:
    return shared(ground, (way, width, length), lambda: Chart(way, width, length), lambda made: 140 * made.plane)


def distances(ground: Ground, of: Chart, goal: Area) -> ToGo:
    size = 32 * of.plane
    under_way = shared(
        ground, ToGo, lambda: deque[tcod.path.Pathfinder](maxlen=UNDER_WAY), lambda _: 3 * UNDER_WAY * size
    )
    return shared(ground, (distances, of.key, goal), lambda: ToGo(of, goal, under_way), lambda _: size)
