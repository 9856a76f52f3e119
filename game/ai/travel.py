"""Getting somewhere: by the shortest way, and through any locked door on it."""

from functools import lru_cache
from typing import Any

from game.ai.situation import Situation
from game.model.geometry import METRE, Cell, distance, neighbours
from game.model.orders import Decision, Force, Pick, Wait
from game.model.scene import View
from game.model.terrain import DOOR, OPEN_DOOR, Ground
from game.rules import movement, paths, rolls, tasks
from game.rules.bands import Shelf

NEAR = 40 * METRE
FAR = 320 * METRE
"""A search goes at least as far as the first, and twice as far each time that it falls short, as far as the second."""

_KEPT: Shelf[tuple[Ground, tuple[Cell, ...]], paths.Contours] = Shelf(24_000_000)


@lru_cache(maxsize=16)
def _floor_plan(ground: Ground) -> Ground:
    return Ground(tuple(row.replace(DOOR.char, OPEN_DOOR.char) for row in ground.rows))


def distances(ground: Ground, goals: tuple[Cell, ...]) -> paths.Costs:
    """How far each cell is from the goals. Doors count as open, so the same map serves however they are left."""
    return paths.distances(_floor_plan(ground), goals)


def _searched(ground: Ground, goals: tuple[Cell, ...], most: int) -> paths.Contours:
    """One that has gone further will do as well."""
    key = _floor_plan(ground), goals
    field = _KEPT.get(key)
    return field if field and field.most >= most else _KEPT.keep(key, paths.Contours(*key, most))


def near(s: Situation, goal: Cell) -> paths.Contours:
    """The same for one goal, right as far as NEAR."""
    return _searched(s.view.ground, (goal,), NEAR)


def around(s: Situation, goals: tuple[Cell, ...]) -> paths.Contours:
    """The same, right as far as any cell that the fighter could reach this second."""
    spare = s.move + movement.CLIMB
    most = max(NEAR, distance(s.here, goals[0]) * 3 // 2 + spare)
    while (field := _searched(s.view.ground, goals, most))[s.here] + spare >= field.most != paths.UNREACHABLE:
        most = 2 * field.most if field.most < FAR else paths.UNREACHABLE
    return field


def downhill(view: View, field: paths.Contours, start: Cell) -> list[Cell]:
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
