"""Finding the enemy: first where it was last known, and then everywhere, a block of the map at a time."""

from collections.abc import Iterator
from itertools import islice

from game.ai.situation import Situation
from game.ai.space import exposure, footwork, stops, travel
from game.model.geometry import METRE, Area, Cell, ceil_div, within
from game.model.orders import Decision, Wait
from game.rules.space import paths, sight
from game.rules.space.cover import in_hull, shelter_from

BLOCK = 10
OVERDUE = 4
"""The seconds past its patience after which a fighter stops picking its way, and just goes."""
MOST_TRIES = 6
SHORTEST_BOUND = 2 * METRE
EXPOSED = 5 * METRE
"""The progress that a fighter will give up to end its bound behind cover."""


def hunt(s: Situation) -> Decision | None:
    """Go straight for the nearest known enemy that there is a way to."""
    for foe in s.foes:
        if in_hull(s.view, foe.who) and foe in exposure.in_line(s):
            continue  # Coming closer will not open it.
        if decision := travel.head_for(s, foe.at, "hunting them down", aim="advance"):
            return decision
    return None


def press(s: Situation) -> Decision | None:
    """The last resort against a stand-off."""
    if not s.foes or not s.armed or s.stance.spent or s.nerves.pinned:
        return None
    return hunt(s) if s.idle > s.profile.patience + OVERDUE or not s.knows("cover") else None


def _lookouts(s: Situation, block: Cell) -> list[Cell]:
    """Cells from which, between them, no one in the block could hide, even lying down."""
    view, left, top = s.view, block[0] * BLOCK, block[1] * BLOCK
    metres = view.rules.sight.dark if view.dark else 2 * BLOCK
    found: list[Cell] = []
    for cell in Area(left, top, left + BLOCK - 1, top + BLOCK - 1).cells():
        seen = (within(post, cell, metres) and sight.exposed(view, post, cell, b_down=True) for post in found)
        if not view.ground[cell].wall and not any(seen):
            found.append(cell)
    return found


def _tour(s: Situation, after: Cell) -> Iterator[Cell]:
    """The lookouts that follow a cell, once round the map. Half the squad goes round the other way."""
    across, down = ceil_div(s.view.ground.width, BLOCK), ceil_div(s.view.ground.height, BLOCK)
    blocks = [(x, down - 1 - y if x % 2 else y) for x in range(across) for y in range(down)]
    if s.view.squads[s.view.side].index(s.who) % 2:
        blocks.reverse()
    index = blocks.index((after[0] // BLOCK, after[1] // BLOCK))
    yield from (cell for cell in _lookouts(s, blocks[index]) if cell[::-1] > after[::-1])
    for block in blocks[index + 1 :] + blocks[: index + 1]:
        yield from _lookouts(s, block)


def _far_side(s: Situation) -> Cell:
    """Where to look first: straight across the map, so that a squad keeps its spread."""
    ground, (x, y) = s.view.ground, s.here
    across = (ground.width - 1 - x, y) if ground.width >= ground.height else (x, ground.height - 1 - y)
    return next(paths.outwards(ground, across), s.here)


def _bound(s: Situation, goal: Cell) -> Decision | None:
    """Go from cover to cover."""
    if not s.knows("duck") or s.move <= METRE or within(s.here, goal, BLOCK):
        return None
    if s.stance.spent:
        return footwork.lie_low(s) or s.decide(Wait(), "at the end of a bound")
    choice, away = stops.within_reach(s, s.move, bold=True), travel.around(s, (goal,))
    onward = [cell for cell in choice.free_cells() if away[cell] <= away[s.here] - SHORTEST_BOUND]

    def cost(cell: Cell) -> int:
        return away[cell] + EXPOSED * (not shelter_from(s.view, cell, goal))

    path = choice.way_to(min(onward, key=cost, default=s.here))
    return s.go(path, "advancing from cover to cover", aim="sweep", goal=goal, since=s.second)


def sweep(s: Situation) -> Decision | None:
    if s.foes or s.nerves.pinned or not s.move:
        return None
    plan, why = s.plan, "sweeping the area"
    goal = (plan.goal if plan.aim == "sweep" else s.here) if plan.goal else _far_side(s)
    if decision := _bound(s, goal) or travel.head_for(s, goal, why, aim="sweep", goal=goal, since=s.second):
        return decision
    for goal in islice(_tour(s, goal), MOST_TRIES):  # noqa: B020
        if decision := travel.head_for(s, goal, why, aim="sweep", goal=goal, since=s.second):
            return decision
    return s.decide(Wait(), "nowhere near to look", aim="sweep", goal=goal, since=s.second)
