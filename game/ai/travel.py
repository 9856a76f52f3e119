"""Getting somewhere: by the shortest way, and through any locked door on it."""

from functools import lru_cache
from typing import Any

from game.ai.situation import Situation
from game.model.geometry import Cell, neighbours
from game.model.orders import Decision, Force, Pick, Wait
from game.model.scene import View
from game.model.terrain import DOOR, OPEN_DOOR, Ground
from game.rules import movement, paths, rolls, tasks


@lru_cache(maxsize=16)
def _floor_plan(ground: Ground) -> Ground:
    return Ground(tuple(row.replace(DOOR.char, OPEN_DOOR.char) for row in ground.rows))


@lru_cache(maxsize=1024)
def distances(ground: Ground, goals: tuple[Cell, ...]) -> paths.Costs:
    """How far each cell is from the goals. Doors count as open, so the same map serves however they are left."""
    return paths.distances(_floor_plan(ground), goals)


def downhill(view: View, field: paths.Costs, start: Cell) -> list[Cell]:
    """The way from a cell towards the goals of a map of distances, for as far as nothing is in the way."""
    way, away = [start], field.item
    while True:
        x, y = way[-1]
        least, onward = min(((away(y, x), (x, y)) for x, y in movement.steps(view)[way[-1]]), default=(0, None))
        if onward is None or least >= away(y, x):
            return way
        way.append(onward)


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
