"""Shortest paths: tcod for a route across the map, and a small search for what one second can reach."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property, lru_cache
from heapq import heappop, heappush

import numpy as np
import tcod.path
from numpy.typing import NDArray

from game.model.geometry import DIAGONAL, DIRECTIONS, METRE, Cell, distance, neighbours
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import DOOR, OPEN_DOOR, TERRAINS, WALL, Ground, Terrain
from game.rules.space.bands import Band, Ints
from game.rules.space.caches import Differences, differences, noted, shared
from game.rules.space.lines import Mask, codes, mask
from game.rules.space.movement import entry_cost, footing, steps

LOCK_DETOUR = 30 * METRE
"""A route leads to a locked door only if every way round is this much longer."""
UNREACHABLE = int(np.iinfo(np.int32).max)

Costs = NDArray[np.int32]


@lru_cache(maxsize=16)
def _entry_costs(rules: Ruleset, diagonal: bool) -> Costs:
    """By each terrain's character; 0 where there is no way in."""
    costs = np.zeros(128, dtype=np.int32)
    for char, terrain in TERRAINS.items():
        if not terrain.solid:
            costs[ord(char)] = entry_cost(rules, terrain, diagonal=diagonal) + LOCK_DETOUR * terrain.locked
    return costs


class _Ways:
    """What it costs to enter each cell of a map, straight or diagonally, and where a diagonal step may start.

    One serves every ground of the map: it is altered to fit whichever is asked about, a cell at a time.
    """

    def __init__(self, rules: Ruleset, ground: Ground, doors_open: bool) -> None:
        self._doors_open, self._plan = doors_open, floor_plan(ground, doors_open=doors_open)
        if doors_open:
            ground = Ground(tuple(row.replace(DOOR.char, OPEN_DOOR.char) for row in ground.rows))
        self.shape = height, width = ground.height, ground.width
        self._costs = _entry_costs(rules, False), _entry_costs(rules, True)
        self.straight, self.diagonal = (costs[codes(ground)] for costs in self._costs)
        self._free = free = np.pad(~mask(ground, lambda terrain: terrain.cover), 1)
        self.corners = {
            (dx, dy): (free[1 + dy : 1 + dy + height, 1:-1] & free[1:-1, 1 + dx : 1 + dx + width]).astype(np.int8)
            for dx, dy in DIRECTIONS
            if dx and dy
        }
        self.open_graph = self.graph(())
        self.flood = tcod.path.Pathfinder(self.open_graph)

    @cached_property
    def router(self) -> tcod.path.Pathfinder:
        """It serves every search for a route, since making one takes longer than most searches."""
        return tcod.path.Pathfinder(self.open_graph)

    def fit(self, ground: Ground) -> None:
        plan = floor_plan(ground, doors_open=self._doors_open)
        if plan is not self._plan:
            for cell, _ in plan ^ self._plan:
                self._lay(cell, OPEN_DOOR if self._doors_open and ground[cell] is DOOR else ground[cell])
            self._plan = plan

    def _lay(self, cell: Cell, terrain: Terrain) -> None:
        (x, y), (height, width), free, code = cell, self.shape, self._free, ord(terrain.char)
        self.straight[y, x], self.diagonal[y, x] = self._costs[0][code], self._costs[1][code]
        free[y + 1, x + 1] = is_free = not terrain.cover
        for (dx, dy), starts in self.corners.items():
            # Two steps in this direction go round the cell, each between it and one diagonal neighbour.
            if 0 <= y - dy < height:
                starts[y - dy, x] = is_free and free.item(y - dy + 1, x + dx + 1)
            if 0 <= x - dx < width:
                starts[y, x - dx] = is_free and free.item(y + dy + 1, x - dx + 1)

    def graph(self, cells: Collection[Cell], toll: int = 0) -> tcod.path.CustomGraph:
        """These cells cost `toll` times as much to enter; with none, they cannot be entered."""
        straight, diagonal = (costs.copy() if cells else costs for costs in (self.straight, self.diagonal))
        for x, y in cells:
            straight[y, x] *= toll
            diagonal[y, x] *= toll
        graph = tcod.path.CustomGraph(self.shape)
        for dx, dy in DIRECTIONS:
            graph.add_edge((dy, dx), 1, cost=diagonal if dx and dy else straight, condition=self.corners.get((dx, dy)))
        graph.set_heuristic(cardinal=METRE, diagonal=DIAGONAL)
        return graph


def _footing_through_doors(terrain: Terrain) -> tuple[bool, ...]:
    return footing(OPEN_DOOR if terrain is DOOR else terrain)


def floor_plan(ground: Ground, *, doors_open: bool = False) -> Differences:
    """The key of whatever depends only on where one can walk, and at what cost."""
    return differences(ground, _footing_through_doors if doors_open else footing)


def _ways(ground: Ground, rules: Ruleset, doors_open: bool) -> _Ways:
    """It is right for this ground only until it is asked for again."""
    key = _Ways, rules, doors_open
    ways = shared(ground, key, lambda: _Ways(rules, ground, doors_open), lambda ways: 52 * ways.straight.size)
    ways.fit(ground)
    return ways


def _regions(ground: Ground) -> list[Mask]:
    """All that a search could reach, each time one failed, so that no other need flood the same ground."""
    return shared(ground, (_regions, floor_plan(ground)), list[Mask], lambda _: ground.width * ground.height)


@noted
def _walled(ground: Ground, cells: frozenset[Cell]) -> Ground:
    return ground.changed((cell, WALL.char) for cell in cells)


def footway(scene: Scene) -> Ground:
    """The ground as it is to those on foot, for whom a vehicle is a wall."""
    return _walled(scene.ground, frozenset(scene.hulls)) if scene.hulls else scene.ground


def beside(scene: Scene, vehicle: int) -> list[Cell]:
    """The cells next to a vehicle's body in which someone could stand, from the front backwards."""
    around = dict.fromkeys((x + dx, y + dy) for x, y in scene.cells(vehicle) for dx, dy in DIRECTIONS[::2])
    return [cell for cell in around if not scene.ground[cell].wall and cell not in scene.hulls]


def _search(finder: tcod.path.Pathfinder, start: Cell, goal: Cell, regions: list[Mask]) -> tuple[Cell, ...] | None:
    if any(region[start[1], start[0]] and not region[goal[1], goal[0]] for region in regions):
        return None
    finder.distance.fill(UNREACHABLE)
    finder.rebuild_frontier()
    finder.add_root((start[1], start[0]))
    finder.resolve((goal[1], goal[0]))
    if finder.distance[goal[1], goal[0]] == UNREACHABLE:
        regions.append(finder.distance < UNREACHABLE)
        return None
    # tcod's own path_to takes a path through every cell of the map for a loop, and raises.
    before, cells = finder.traversal, [goal]
    while cells[-1] != start:
        y, x = before[cells[-1][1], cells[-1][0]].tolist()
        cells.append((x, y))
    return tuple(cells[-2::-1])


def is_joined(rules: Ruleset, ground: Ground, start: Cell, goal: Cell) -> bool:
    """Whether one could walk between two cells, if every lock were open."""
    return _search(_ways(ground, rules, False).router, start, goal, _regions(ground)) is not None


def route(scene: Scene, who: int, goal: Cell) -> tuple[Cell, ...] | None:
    """A fighter's shortest way to a cell, round the enemies in the scene; None if there is none.

    The path stops short of a locked door, and of a goal that someone is standing on, so it may be empty.
    For a goal in a vehicle, it ends beside the vehicle.
    """
    start, ground = scene.at(who), footway(scene)
    ways = _ways(ground, scene.rules, False)
    if goal in scene.hulls:
        doors = (cell for cell in beside(scene, scene.hulls[goal]) if scene.occupant.get(cell, who) == who)
        goal = min(doors, key=lambda cell: distance(start, cell), default=goal)
    if scene.ground[goal].solid:
        return None
    blocked = {scene.at(enemy) for enemy in scene.enemies(scene.side_of(who))} - {goal}
    path = _search(ways.router, start, goal, _regions(ground))
    if path and not blocked.isdisjoint(path):
        path = _search(tcod.path.Pathfinder(ways.graph(blocked)), start, goal, [])
    if path is None:
        return None
    end = next((index for index, cell in enumerate(path) if scene.ground[cell].locked), len(path))
    while end and path[end - 1] in scene.occupant:
        end -= 1
    return path[:end]


def distances(rules: Ruleset, ground: Ground, goals: tuple[Cell, ...], *, doors_open: bool = False) -> Costs:
    """How far each cell [y, x] is from the nearest goal, or UNREACHABLE. One map serves everyone going there."""
    key = distances, rules, doors_open, floor_plan(ground, doors_open=doors_open), goals
    return shared(ground, key, lambda: _flood(_ways(ground, rules, doors_open), goals), lambda field: field.nbytes)


def tolled(rules: Ruleset, ground: Ground, goal: Cell, cells: frozenset[Cell], toll: int) -> Costs:
    """The distances to one goal, with doors open, where a step into any of these cells costs `toll` times as much."""

    def work_out() -> Costs:
        finder = tcod.path.Pathfinder(_ways(ground, rules, True).graph(cells, toll))
        finder.add_root((goal[1], goal[0]))
        finder.resolve()
        field: Costs = finder.distance
        return field

    key = tolled, rules, floor_plan(ground, doors_open=True), goal, cells, toll
    return shared(ground, key, work_out, lambda field: field.nbytes + 100 * len(cells))


def _flood(ways: _Ways, goals: tuple[Cell, ...]) -> Costs:
    finder = tcod.path.Pathfinder(ways.open_graph)
    for x, y in goals:
        finder.add_root((y, x))
    finder.resolve()
    field: Costs = finder.distance
    return field


class Contours(Band):
    """The distances to some goals, with every cell that is `most` or further read as that. The search goes no further,
    so its cost does not grow with the map."""

    __slots__ = ("most", "plan")

    def __init__(
        self, rules: Ruleset, ground: Ground, goals: tuple[Cell, ...], most: int, *, doors_open: bool = False
    ) -> None:
        finder, rows, span = _ways(ground, rules, doors_open).flood, [y for _, y in goals], most // METRE + 1
        top = max(0, min(rows) - span)
        searched = finder.distance[top : max(rows) + span + 1]
        searched[...] = self.most = most
        for x, y in goals:
            finder.add_root((y, x))
        finder.resolve()
        values = searched.ravel().astype(np.uint16) if most < 2**16 else searched.flatten()
        super().__init__(values, top * ground.width, ground.width)
        self.plan = floor_plan(ground, doors_open=doors_open)

    def brought_up_to_date(self, rules: Ruleset, ground: Ground) -> "Contours | None":
        """These distances, made with doors open, on another ground of the map. None if they must be made afresh.

        Changes beyond its reach make no difference. Where cover has gone, the search carries on from beside the gap.
        """
        plan = floor_plan(ground, doors_open=True)
        if plan == self.plan:
            return self
        edges: dict[Cell, int] = {}
        for cell, now in plan ^ self.plan:
            around = filter(ground.__contains__, (cell, *neighbours(cell)))
            if reached := {at: far for at in around if (far := self[at]) < self.most}:
                if (cell, now) not in plan or not _is_cleared(ground, cell):
                    return None
                edges |= reached
        later = copy(self)
        later.plan = plan
        if edges:
            finder, top = _ways(ground, rules, True).flood, self.first // self.width
            searched = finder.distance[top : top + len(self.values) // self.width]
            searched.ravel()[:] = self.values
            for (x, y), far in edges.items():
                searched[y - top, x] = self.most
                finder.add_root((y, x), far)
            finder.resolve()
            Band.__init__(later, searched.astype(self.values.dtype).ravel(), self.first, self.width)
        return later


def _is_cleared(ground: Ground, cell: Cell) -> bool:
    """Whether a cell that was at first an obstacle or a wall is now open, which makes no way longer."""
    was = TERRAINS[ground.changes[cell]]
    return bool(was.cover) and not was.opens_to and not ground[cell].cover


def spread(rules: Ruleset, ground: Ground, start: Cell, budget: int) -> tuple[Ints, Ints, Ints]:
    """What `Reach` finds where no one and nothing is in the way, as arrays: the places in reach, nearest first, the
    cost of each, and the place from which each is entered."""
    field = Contours(rules, ground, (start,), budget + 1)
    found = np.flatnonzero(field.values <= budget)
    found = found[field.values[found].argsort(kind="stable")]
    before = _ways(ground, rules, False).flood.traversal.reshape(-1, 2)[found + field.first]
    return found + field.first, field.values[found].astype(np.int64), before @ (ground.width, 1)


class Reach:
    """The cells in which a fighter could stop, spending no more than a budget. Nearest first.

    With cells to go `to`, it is right only for those. The search leaves out what is too far from them to matter, and
    ends as soon as it has come to all that can be entered.
    """

    def __init__(self, scene: Scene, who: int, budget: int, to: Collection[Cell] = ()) -> None:
        self.start = start = scene.at(who)
        side, occupant, ways = scene.side_of(who), scene.occupant, steps(scene)
        costs, before, best, frontier = dict[Cell, int](), dict[Cell, Cell](), {start: 0}, [(0, start)]
        too_far, wanted = budget + 1, {cell for cell in to if not scene.ground[cell].solid and cell not in scene.hulls}
        xs, ys = zip(*wanted or [start], strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        while frontier:
            cost, cell = heappop(frontier)
            if cost > best[cell]:
                continue
            if cell not in occupant or occupant[cell] == who:
                costs[cell] = cost
            if cell in wanted:
                wanted.remove(cell)
                if not wanted:
                    break
            if cell not in costs and scene.hostile(side, occupant[cell]):
                continue
            x, y = cell
            if cost + METRE * (max(1, left - x, x - right, top - y, y - bottom) if wanted else 1) <= budget:
                for onward, step in ways[cell].items():
                    if cost + step < best.get(onward, too_far):
                        best[onward], before[onward] = cost + step, cell
                        heappush(frontier, (cost + step, onward))
        self.costs, self._before = costs, before

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        path = []
        while cell != self.start:
            path.append(cell)
            cell = self._before[cell]
        return tuple(reversed(path))


def outwards(ground: Ground, origin: Cell) -> Iterator[Cell]:
    """The cells that can be stood in, from one outwards, never through a wall."""
    seen, ring = {origin}, [origin]
    while ring:
        yield from (cell for cell in ring if not ground[cell].cover)
        beside = ((x + dx, y + dy) for x, y in ring for dx, dy in DIRECTIONS[::2])
        ring = [cell for cell in dict.fromkeys(beside) if cell not in seen and not ground[cell].solid]
        seen.update(ring)


def first_free(scene: Scene, cells: Iterable[Cell]) -> Cell | None:
    return next((cell for cell in cells if cell not in scene.occupant and cell not in scene.hulls), None)
