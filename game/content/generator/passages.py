"""Ways across a plot: measuring them, and digging those that are missing."""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush

from game.content.generator.plot import DOORS, OPEN, Plot
from game.model.geometry import Area, Cell, beside

BARRED = "#|X"
"""A way never counts on a window or a locked door."""
DIGGING = 120
"""The steps that are worth walking to save breaking through one wall."""


def floor(plot: Plot, area: Area) -> list[Cell]:
    return [cell for cell in area.cells() if plot[cell] in OPEN]


def steps_from(plot: Plot, origins: Iterable[Cell]) -> dict[Cell, int]:
    """Every cell that can be walked to, the nearest first."""
    steps, cells = dict.fromkeys(origins, 0), plot.cells
    queue = list(steps)
    for cell in queue:
        for near in beside(cell):
            if near not in steps and cells.get(near, "#") not in BARRED:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def _cheapest(plot: Plot, origin: Cell, goal: Collection[Cell], shunned: Collection[Cell] = ()) -> list[Cell]:
    came, heap, inside = {origin: origin}, [(0, origin)], plot.cells
    while (step := heappop(heap))[1] not in goal:
        cost, cell = step
        for near in beside(cell):
            if near not in came and near in inside:
                came[near] = cell
                heappush(
                    heap, (cost + (9 * DIGGING if near in shunned else DIGGING * (plot[near] in BARRED)) + 1, near)
                )
    way = [step[1]]
    while way[-1] != origin:
        way.append(came[way[-1]])
    return way


def _is_narrow(plot: Plot, cell: Cell) -> bool:
    north, east, south, west = (plot[near] in BARRED + DOORS for near in beside(cell))
    return (north and south) or (east and west)


def _dig(plot: Plot, way: list[Cell], breach: str) -> None:
    """A thin wall gets the breach, and a thick one a crawlway."""
    walls = [cell for cell in way if plot[cell] in BARRED]
    for cell in walls:
        plot.put(cell, "." if any(near in walls for near in beside(cell)) else breach)


def join_up(plot: Plot, breach: str) -> None:
    """Leave no floor that cannot be walked to from the first gate. A pocket of a cell or two is filled in."""
    reached = steps_from(plot, floor(plot, plot.gates[0])[:1])
    for cell in plot.cells:
        if cell not in reached and plot[cell] not in BARRED:
            pocket = steps_from(plot, [cell])
            if len(pocket) > 2:
                _dig(plot, _cheapest(plot, cell, reached), breach)
                reached = steps_from(plot, reached)
            else:
                plot.cells.update(dict.fromkeys(pocket, "#"))


def add_second_way(plot: Plot, breach: str) -> list[Cell]:
    """Make sure of a second way to the prize, sharing no narrow place with the shortest. Return the shortest."""
    origin, goal = floor(plot, plot.gates[0])[0], frozenset(floor(plot, plot.prize.area))
    shortest = _cheapest(plot, origin, goal)
    narrows = [cell for cell in shortest if _is_narrow(plot, cell)]
    jambs = [near for cell in narrows for near in beside(cell) if plot[near] in BARRED + DOORS]
    _dig(plot, _cheapest(plot, origin, goal, frozenset(narrows + jambs)), breach)
    return shortest


def lock_last_door(plot: Plot, way: list[Cell]) -> None:
    """Where a way comes into the prize by a door, lock it: pick it, force it, hack it, or go round."""
    if plot[way[1]] == "+":
        plot.put(way[1], "X")


def break_in(plot: Plot, origins: Iterable[Cell], back: int, breach: str) -> None:
    """Dig due north to a site's back row or beyond, from whichever of some cells has least in the way."""

    def shaft(origin: Cell) -> list[Cell]:
        x, y = origin
        ends = (end for end in range(back, 0, -1) if plot[x, end] not in BARRED)
        return [(x, row) for row in range(y, next(ends, 0), -1)]

    _dig(plot, min(map(shaft, origins), key=len), breach)
