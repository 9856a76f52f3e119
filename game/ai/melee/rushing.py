"""Closing with the enemy. A whole crowd runs down one map of distances, so that each runner has little to work out."""

from game.ai.situation import Situation
from game.model.base import replace
from game.model.geometry import DIRECTIONS, METRE, Cell, bearing, distance, neighbours, within
from game.model.orders import Decision, Wait
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.model.terrain import Ground
from game.rules.space import movement, paths, sight
from game.rules.space.caches import shared

JOSTLE = 70
"""The centimetres that a runner will go out of its way to keep off a friend's heels."""
LONGEST_PATH = 16
RING = 8
"""The metres from its prey at which a mindless crowd spreads round it."""
LANES = (0, -1, 1, -2, 2)
"""The eighths of a circle by which each goes round, taken in turn."""
_CELL_BYTES = 100


class Slope:
    """How far each cell is from the nearest of some goals, and the steps from each that lead closer."""

    def __init__(self, rules: Ruleset, ground: Ground, goals: tuple[Cell, ...]) -> None:
        self._away = paths.distances(rules, ground, goals).data
        self._steps: dict[Cell, list[tuple[int, Cell, int]]] = {}

    def __getitem__(self, cell: Cell) -> int:
        return self._away[cell[1], cell[0]]

    def downhill(self, view: View, cell: Cell) -> list[tuple[int, Cell, int]]:
        """Each as the length of the whole way by that step, the next cell, and the step's cost. Shortest first."""
        if cell not in self._steps:
            away, height = self._away, self[cell]
            self._steps[cell] = sorted(
                (away[y, x] + cost, (x, y), cost)
                for (x, y), cost in movement.steps(view)[cell].items()
                if away[y, x] < height
            )
        return self._steps[cell]


def _slope(rules: Ruleset, ground: Ground, goals: tuple[Cell, ...]) -> Slope:
    key, size = (Slope, rules, paths.floor_plan(ground), goals), _CELL_BYTES * ground.width * ground.height
    return shared(ground, key, lambda: Slope(rules, ground, goals), lambda _: size)


def enemy_cells(view: View) -> tuple[Cell, ...]:
    """Where the enemies on foot are or, with none in sight, where any were last known."""
    place, seat = view.place, view.seat
    seen = tuple(place[who].at for who in view.enemies(view.side) if who not in seat)
    return seen or tuple(sorted(contact.at for who, contact in view.contacts.items() if who not in seat))


def _descent(s: Situation, slope: Slope, budget: int) -> tuple[tuple[Cell, ...], int]:
    """A way downhill, and what this second's part of it costs. If it can, it overruns, which ends the turn."""
    view, occupant = s.view, s.view.occupant
    cell, path, spent, free, paid = s.here, list[Cell](), 0, 0, 0
    while len(path) < LONGEST_PATH and (steps := slope.downhill(view, cell)):
        best = steps[0]
        if best[1] in occupant:
            best = next((step for step in steps if step[1] not in occupant and step[0] <= best[0] + JOSTLE), best)
        _, cell, cost = best
        if cell in occupant and view.hostile(view.side, occupant[cell]):
            break
        path.append(cell)
        spent += cost
        if cell not in occupant:
            free = len(path)
            if spent > budget:
                break
            paid = spent
    return tuple(path[:free]), paid


def _opening(s: Situation, slope: Slope, goals: tuple[Cell, ...], budget: int) -> tuple[Cell, ...]:
    """The way to the nearest free cell from which to strike, or else to the one that is furthest on."""
    reach = paths.Reach(s.view, s.who, budget)
    beside = {cell: goal for goal in goals if goal in s.view.occupant for cell in neighbours(goal)}
    places = (cell for cell in reach.costs if cell in beside and sight.clear(s.view, cell, beside[cell]))
    return reach.path_to(next(places, None) or min(reach.costs, key=slope.__getitem__))


def close_in(s: Situation, goals: tuple[Cell, ...]) -> Decision | None:
    """Run at the nearest of these cells; None if no open way leads to one."""
    view = s.view
    slope = _slope(view.rules, paths.footway(view), goals)
    away = slope[s.here]
    if away == paths.UNREACHABLE:
        return None
    if up := s.rise("up to rush them"):
        return up
    budget = movement.run_left(view, s.who)
    path, paid = _descent(s, slope, budget)
    # No cell beside an enemy is further from it than this, on the map of distances.
    arms_length = view.rules.movement.climb * METRE
    if budget >= METRE and (away <= budget + arms_length or not paid):
        path = _opening(s, slope, goals, budget) or path
    if path:
        return s.go(path, "rushing them", aim="rush")
    if s.stance.spent or any(cell in view.occupant for _, cell, _ in slope.downhill(view, s.here)):
        return s.decide(Wait(), "pushing to get at them")
    return None


def _side_of(s: Situation, prey: Cell, lane: int) -> Cell | None:
    """A cell on the ring. The ring's centre is rounded, so that many runners share each cell, and so one slope."""
    ground, (dx, dy), grain = s.view.ground, DIRECTIONS[(bearing(prey, s.here) + lane) % 8], RING // 2
    steps = RING * 3 // 4 if dx and dy else RING
    x, y = ((along // grain) * grain + grain // 2 + way * steps for along, way in zip(prey, (dx, dy), strict=True))
    cell = max(0, min(ground.width - 1, x)), max(0, min(ground.height - 1, y))
    return next((near for near in (cell, *neighbours(cell)) if not ground[near].cover), None)


def fan_out(s: Situation, goals: tuple[Cell, ...]) -> Decision | None:
    """One of a mindless crowd makes for its own side of the prey before it turns in. Its plan's goal is that place."""
    if not s.view.has(s.who, "mindless") or not (lane := LANES[s.who % len(LANES)]):
        return None
    prey, side = min(goals, key=lambda goal: distance(s.here, goal)), s.plan.goal if s.plan.aim == "rush" else None
    if side is None and not within(s.here, prey, 2 * RING):
        side = _side_of(s, prey, lane)
    if side is None:
        return None
    there = within(s.here, side, RING // 3) or within(s.here, prey, RING // 2) or not within(side, prey, 2 * RING)
    decision = close_in(s, goals if there else (side,))
    if decision is None or decision.plan is None:
        return None
    why = decision.why if there else "spreading round them"
    return replace(decision, why=why, plan=replace(decision.plan, goal=None if there else side))
