"""Getting somewhere: by the shortest way, and through any locked door on it."""

from typing import Unpack

from game.ai.situation import Notes, Situation
from game.model.geometry import METRE, Cell, distance, neighbours, within
from game.model.orders import Decision, Force, Pick, Wait
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.model.terrain import Ground
from game.rules.core import rolls, tasks
from game.rules.space import movement, paths
from game.rules.space.lines import sightlines

NEAR = 30 * METRE
FAR = 288 * METRE
"""A search that would go further than this covers the whole map."""
WINDING = 120
"""The length of a usual way, as a percentage of the straight line."""
LANDMARKS = 4
"""The metres between one `landmark` and the next."""


def distances(rules: Ruleset, ground: Ground, goals: tuple[Cell, ...]) -> paths.Costs:
    """How far each cell is from the goals. Doors count as open, so the same map serves however they are left."""
    return paths.distances(rules, ground, goals, doors_open=True)


def _searched(view: View, goals: tuple[Cell, ...], least: int, most: int) -> paths.Contours:
    """Distances from the goals that are right to beyond `least`. If none is kept, a new search goes as far as `most`.

    Two are kept for the same goals: one for the ground as it first was, and one as it was last asked about.
    """
    rules, ground = view.rules, view.ground
    changed, field = bool(paths.floor_plan(ground, doors_open=True)), None
    for latest in (True, False) if changed else (False,):
        kept: paths.Contours | None = ground.shelf.get((_searched, rules, goals, latest))
        if kept and kept.most > least and (field := kept.brought_up_to_date(rules, ground)):
            if field is kept:
                return field
            break
    field = field or paths.Contours(rules, ground, goals, most if most <= FAR else paths.UNREACHABLE, doors_open=True)
    ground.shelf.keep((_searched, rules, goals, changed), field, field.values.nbytes)
    return field


def near(s: Situation, goal: Cell) -> paths.Contours:
    """Distances from one goal, right as far as NEAR."""
    return _searched(s.view, (goal,), NEAR - 1, NEAR)


def around(s: Situation, goals: tuple[Cell, ...]) -> paths.Contours:
    """Distances from some goals, right as far as any cell that the fighter could reach this second."""
    spare, straight = s.move + s.view.rules.movement.climb * METRE, distance(s.here, goals[0])
    field = _searched(s.view, goals, 0, straight * WINDING // 100 + spare + LANDMARKS * METRE)
    while (least := field[s.here] + spare) >= field.most != paths.UNREACHABLE:
        most = max(least, straight * WINDING // 100 + spare)
        field = _searched(s.view, goals, least, most * 3 // 2 if field[s.here] == field.most else most + spare)
    return field


def landmark(s: Situation, cell: Cell) -> Cell:
    """A cell that will do in place of a distant one, as somewhere to head for. Many share it, and so one map."""
    mark = cell[0] // LANDMARKS * LANDMARKS + 1, cell[1] // LANDMARKS * LANDMARKS + 1
    if within(s.here, cell, 4 * LANDMARKS) or s.view.ground[mark].cover:
        return cell
    return mark if sightlines(s.view.ground).joins(cell, mark) else cell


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


def head_for(s: Situation, cell: Cell, why: str, **notes: Unpack[Notes]) -> Decision | None:
    """Run for a cell; None once it is there, or as near as it can get."""
    path = paths.route(s.view, s.who, cell) if s.move and cell != s.here else None
    if path is None:
        return None
    return s.go(path, why, **notes) if path else _break_in(s, cell, **notes)


def _break_in(s: Situation, cell: Cell, **notes: Unpack[Notes]) -> Decision | None:
    """Pick or force a locked door beside the fighter, if the way to a cell is through it."""
    view = s.view
    locks = [door for door in neighbours(s.here) if view.ground[door].locked]
    if not locks or s.nerves.unaware:
        return None
    field = distances(view.rules, view.ground, (cell,))
    door = min(locks, key=lambda door: field[door[1], door[0]])
    if min(field[y, x] for x, y in neighbours(door) if (x, y) in view.ground) + paths.LOCK_DETOUR > field[s.here[::-1]]:
        return None
    picking = rolls.likelihood(view.rules, tasks.pick_chance(view, s.who))
    forcing = rolls.likelihood(view.rules, tasks.force_chance(view, s.who))
    # Forcing is loud, which matters only while no enemy is about.
    if forcing * (view.rules.tasks.pick_seconds if s.foes else 1) > picking:
        decision = s.decide(Force(door), "breaking the door in", **notes)
    else:
        decision = s.decide(Pick(door), "picking the lock", **notes)
    return decision or s.decide(Wait(), "at a locked door", **notes)
