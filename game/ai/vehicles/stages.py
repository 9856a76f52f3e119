"""A long drive on a big map, a stage at a time.

Every pose of a big map is too many to search each second. So a plain route is found from cell to cell, and only a
corridor along the next part of it is charted.
"""

from typing import NamedTuple

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.ai.vehicles.vehicle_paths import Roadway
from game.model.geometry import DIAGONAL, DIRECTIONS, METRE, Area, Cell, square
from game.model.terrain import Ground
from game.rules.space.caches import shared
from game.rules.space.paths import UNREACHABLE

ELBOW_ROOM = 8
"""The cells on each side of the route that a corridor has, beyond the vehicle's length."""
WIDE, NARROW = 1, 4
"""What a cell costs where a vehicle has room to turn round, and where it may not."""
_GREED = 110
"""A route may be this percentage of the shortest, which spares the search the many ways that are just as good."""


class DriveStage(NamedTuple):
    corridor: Roadway
    goal: Area
    beyond: int
    """The cells of the route that are left after it."""


def _costs(way: Roadway, length: int) -> NDArray[np.int8]:
    free, room = way.grid(), length // 2 + 1
    wide = np.pad(free, room)
    for axis in (0, 1):
        wide = np.logical_and.reduce([np.roll(wide, by, axis) for by in range(-room, room + 1)])
    return np.where(wide[room:-room, room:-room], WIDE, NARROW * free).astype(np.int8)


def _route(costs: NDArray[np.int8], start: Cell, goal: Area) -> list[Cell]:
    """A plain route from a cell to a goal, or an empty list if there is none.

    The search begins at the goal, so a goal that is walled in costs little.
    """
    if start in goal:
        return [start]
    finder = tcod.path.Pathfinder(_graph(costs))
    height, width = costs.shape
    edges = {(x, y) for x in (goal.left, goal.right) for y in range(goal.top, goal.bottom + 1)}
    edges |= {(x, y) for y in (goal.top, goal.bottom) for x in range(goal.left, goal.right + 1)}
    for x, y in sorted(edges):
        if 0 <= x < width and 0 <= y < height and costs[y, x]:
            finder.add_root((y, x))
    finder.resolve(start[::-1])
    if finder.distance[start[::-1]] == UNREACHABLE:
        return []
    return [(x, y) for y, x in finder.path_from(start[::-1]).tolist()]


def _graph(costs: NDArray[np.int8]) -> tcod.path.CustomGraph:
    graph = tcod.path.CustomGraph(costs.shape)
    for dx, dy in DIRECTIONS:
        graph.add_edge((dy, dx), DIAGONAL if dx and dy else METRE, cost=costs)
    graph.set_heuristic(cardinal=METRE * _GREED // 100, diagonal=DIAGONAL * _GREED // 100)
    return graph


def _corridor(way: Roadway, along: list[Cell], radius: int) -> Roadway:
    """As much of a roadway as is near any of these cells."""
    along = [(x, y) for x, y in along if 0 <= x < way.width and 0 <= y < way.height]
    near = np.zeros((way.height, way.width), dtype=np.bool_)
    for x, y in along:
        near[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1] = True
    xs, ys = zip(*along, strict=True)
    box = Area(max(0, min(xs) - radius), max(0, min(ys) - radius), max(xs) + radius, max(ys) + radius)
    free = way.grid()[box.window] & near[box.window]
    return Roadway(free.tobytes(), free.shape[1], free.shape[0], (box.left, box.top))


class LongDrive:
    """The route of a vehicle of some length, over a roadway that holds no other vehicles."""

    def __init__(self, ground: Ground, way: Roadway, length: int, start: Cell, goal: Area) -> None:
        self._goal, self._radius = goal, length + ELBOW_ROOM
        self._costs = costs = shared(ground, (_costs, way, length), lambda: _costs(way, length), np.size)
        key = _route, way, length, start, goal
        self.route = shared(ground, key, lambda: _route(costs, start, goal), lambda cells: 120 * len(cells))

    def stage(self, way: Roadway, heading: int, run: int) -> DriveStage | None:
        """The first stage, for a vehicle that may need to `run` so many cells before it can stop.

        None if the route is narrow further on, since only a chart of the whole map can tell whether it gets through.
        """
        cells, rest = self.route[: run + 2 * self._radius], self.route[run + 2 * self._radius :]
        if any(self._costs[y, x] == NARROW for x, y in rest[: -self._radius]):
            return None
        (x, y), (dx, dy) = cells[0], DIRECTIONS[heading]
        ahead = [(x + dx * steps, y + dy * steps) for steps in range(0, run, ELBOW_ROOM // 2)]
        corridor = _corridor(way, [*cells[:: ELBOW_ROOM // 2], cells[-1], *ahead], self._radius)
        return DriveStage(corridor, square(cells[-1], ELBOW_ROOM // 2) if rest else self._goal, len(rest))
