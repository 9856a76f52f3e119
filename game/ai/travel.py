"""Getting somewhere: by the shortest way, and through any locked door on it."""

from functools import lru_cache
from typing import Any

from game.ai.situation import Situation
from game.model.geometry import METRE, Cell, distance, neighbours
from game.model.orders import Decision, Force, Pick, Wait
from game.model.scene import View
from game.model.terrain import DOOR, OPEN_DOOR, Ground
from game.rules import movement, paths, rolls, tasks
from game.rules.bands import Band, Shelf

NEAR = 40 * METRE
FAR = 320 * METRE
"""A search goes as far as the first, and then twice as far each time; from the second on, over the whole map."""

_KEPT: Shelf[tuple[Ground, tuple[Cell, ...], int]] = Shelf(24_000_000)


@lru_cache(maxsize=16)
def _floor_plan(ground: Ground) -> Ground:
    return Ground(tuple(row.replace(DOOR.char, OPEN_DOOR.char) for row in ground.rows))


def distances(ground: Ground, goals: tuple[Cell, ...]) -> paths.Costs:
    """How far each cell is from the goals. Doors count as open, so the same map serves however they are left."""
    return paths.distances(_floor_plan(ground), goals)


def _searched(ground: Ground, goals: tuple[Cell, ...], most: int) -> Band:
    key = _floor_plan(ground), goals, most
    return _KEPT.get(key) or _KEPT.keep(key, paths.distances_within(*key))


def near(s: Situation, goal: Cell) -> Band:
    """The same for one goal, as far as NEAR."""
    return _searched(s.view.ground, (goal,), NEAR)


def around(s: Situation, goals: tuple[Cell, ...]) -> Band:
    """The same, as far as it takes to be right for every cell that the fighter could reach this second."""
    most, spare = NEAR, s.move + movement.CLIMB
    while True:
        if most >= FAR or len(goals) > 1 or distance(s.here, goals[0]) + spare < most:
            field = _searched(s.view.ground, goals, most if most < FAR else paths.UNREACHABLE)
            if most >= FAR or field[s.here] + spare < most:
                return field
        most *= 2


def downhill(view: View, field: Band, start: Cell) -> list[Cell]:
    """The way from a cell well within a map of distances towards its goals, for as far as nothing is in the way."""
    way, steps, away, width, first = [start], movement.steps(view), field.numbers, field.width, field.first
    least = field[start]
    while True:
        best = None
        for cell in steps[way[-1]]:
            if (height := away[cell[1] * width + cell[0] - first]) < least:
                best, least = cell, height
        if best is None:
            return way
        way.append(best)


def head_for(s: Situation, cell: Cell, why: str, **notes: Any) -> Decision | None:
    """Run for a cell; None once it is there, or as near as it can get."""
    path = paths.route(s.view, s.who, cell) if s.move and cell != s.here else None
    if path is None:
        return None
    return s.go(path, why, **notes) if path else _break_in(s, cell, **notes)


def _break_in(s: Situation, cell: Cell, **notes: Any) -> Decision | None:
    view = s.view
    locks = [door for door in neighbours(s.here) if view.ground[door].locked]
    if not locks or s.nerves.unaware:
        return None
    field = distances(view.ground, (cell,))
    door = min(locks, key=lambda door: field[door[1], door[0]])
    if min(field[y, x] for x, y in neighbours(door) if (x, y) in view.ground) + paths.LOCK_DETOUR > field[s.here[::-1]]:
        return None
    picking = rolls.likelihood(tasks.pick_chance(view, s.who))
    forcing = rolls.likelihood(tasks.force_chance(view, s.who))
    # Forcing is loud, which matters only while no enemy is about.
    if forcing * (tasks.PICK_SECONDS if s.foes else 1) > picking:
        decision = s.decide(Force(door), "breaking the door in", **notes)
    else:
        decision = s.decide(Pick(door), "picking the lock", **notes)
    return decision or s.decide(Wait(), "at a locked door", **notes)
