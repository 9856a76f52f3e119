"""What a move costs among guards with cones, and the quietest way to make it. It is all from one side's view."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.model.components import Beat
from game.model.geometry import Cell, neighbours, within
from game.model.orders import Go, Takedown, Wait
from game.model.scene import View
from game.rules import check
from game.rules.space import movement, paths, sight
from game.rules.stealth import cones, suspicion, tricks
from game.rules.stealth.suspicion import Glimpse

Route = tuple[Cell, ...]
Gait = Literal["run", "walk"]
TOLL = 12
"""How many times as far a step into a cone counts, in the search for a way round."""


class Stir(NamedTuple):
    """What a move does to one guard, up to the second in which it comes to look."""

    guard: int
    before: int
    after: int
    worst: Glimpse


class Stretch(NamedTuple):
    """One second of a move: each cell, and whether it is entered at a run."""

    cells: tuple[tuple[Cell, bool], ...]
    stop: Cell


def is_hushed(view: View) -> bool:
    """Whether the side is among guards with cones who have yet to raise the alarm, and knows of none who fights."""
    guarded = (side for side in view.off_guard if side in view.foes[view.side])
    if not view.rules.stealth.cones or all(view.alerts[side].level == "alarm" for side in guarded):
        return False
    known = (
        *view.enemies(view.side),
        *(who for who in view.contacts if who not in view.identity or view.hostile(view.side, who)),
    )
    return all(who in view.nerves and view.nerves[who].unaware for who in known)


def legs(view: View, who: int, path: Route, gait: Gait) -> Iterator[Stretch]:
    stance, stop, cells = view.stance[who], view.at(who), list[tuple[Cell, bool]]()
    whole, walk = movement.run_left(view, who) + stance.spent - stance.carry, movement.walk_limit(view, who)
    most = whole + stance.carry if gait == "run" or stance.down else walk
    spent = stance.spent
    for hop in movement.hops(view, who, path):
        if spent and spent + hop.cost > most:
            yield Stretch(tuple(cells), stop)
            most, spent, cells = whole + max(0, most - spent) if gait == "run" or stance.down else walk, 0, []
        spent, stop = spent + hop.cost, hop.cells[-1]
        cells += [(cell, spent > walk and not stance.down) for cell in hop.cells]
    yield Stretch(tuple(cells), stop)


def _stir(view: View, who: int, guard: int, beats: tuple[Beat, ...], seconds: list[Stretch]) -> Stir | None:
    """What a move does to one guard. After its last known beat, the guard is taken to stay as it is."""
    vigil, stealth, metres = view.vigil[guard], view.rules.stealth, suspicion.span(view, guard)
    level, peak, counted, worst = vigil.suspicion, vigil.suspicion, vigil.counted, None
    for turn, leg in enumerate(seconds):
        now, then = (beats[min(index, len(beats) - 1)] for index in (turn, turn + 1))
        near = ((cell, running) for cell, running in leg.cells if within(now.at, cell, metres))
        passed = [suspicion.passing(view, guard, now, who, cell, running=running) for cell, running in near]
        ran = leg.cells[-1][1] if leg.cells else movement.has_run(view, who) and not view.stance[who].down
        glimpse = suspicion.worst((*passed, suspicion.seen(view, guard, then, who, leg.stop, running=ran)))
        if glimpse and glimpse.points > counted:
            level, worst = level + glimpse.points - counted, suspicion.worst((worst, glimpse))
        elif not (glimpse or counted) and vigil.mood == "calm":
            level = max(0, level - stealth.ebb)
        peak, counted = max(peak, level), 0
        if worst and level >= stealth.wary and guard not in view.lens:
            break
    return worst and Stir(guard, vigil.suspicion, min(suspicion.FULL, peak), worst)


def stirs(view: View, who: int, path: Route = (), gait: Gait = "run") -> list[Stir]:
    """The guards who would notice a move, the worst first. With no path, those who would notice the fighter stay."""
    guards = cones.known(view)
    seconds = list(legs(view, who, path, gait)) if guards else []
    found = (_stir(view, who, guard, beats, seconds) for guard, beats in guards.items())
    return sorted(filter(None, found), key=lambda stir: -stir.after)


def _price(view: View, who: int, path: Route, gait: Gait) -> tuple[int, int]:
    found = stirs(view, who, path, gait)
    return max((stir.after for stir in found), default=0), sum(stir.after - stir.before for stir in found)


def gait_for(view: View, who: int, path: Route) -> Gait:
    """The quieter gait for a path.

    If they are equal, it is a run in the open, and a walk under a roof, where a guard may be round a corner.
    """
    if not path or not is_hushed(view):
        return "run"
    gaits: tuple[Gait, Gait] = ("run", "walk") if all(sight.under_sky(view, cell) for cell in path) else ("walk", "run")
    return min(gaits, key=lambda gait: _price(view, who, path, gait))


def first_move(view: View, who: int, path: Route) -> Go | Wait:
    """The order that begins a move at the quieter gait. A walk that has used up this second waits for the next."""
    if gait_for(view, who, path) == "run" or view.stance[who].down:
        return Go(path)
    cells = tuple(cell for cell, _ in next(legs(view, who, path, "walk")).cells)
    return Go(cells) if cells else Wait()


def way_round(view: View, start: Cell, goal: Cell, cells: frozenset[Cell]) -> Iterator[Cell]:
    """The way that keeps most out of some cells, as far as nothing bars it."""
    field, steps, cell = paths.tolled(view.rules, paths.footway(view), goal, cells, TOLL), movement.steps(view), start
    while steps[cell]:
        onward = min(steps[cell], key=lambda to: (field[to[1], to[0]], steps[cell][to]))
        if field[onward[1], onward[0]] >= field[cell[1], cell[0]]:
            return
        yield (cell := onward)


def quiet_way(view: View, who: int, goal: Cell) -> Route:
    """The shortest way, unless it would be noticed and one round the cones would be noticed less."""
    shortest = paths.route(view, who, goal) or ()
    if not (shortest and is_hushed(view) and stirs(view, who, shortest, gait_for(view, who, shortest))):
        return shortest
    ways = [shortest]
    for turns in (2, None):
        swept = (cones.cells(view, guard, beat) for guard, beats in cones.known(view).items() for beat in beats[:turns])
        way = tuple(way_round(view, view.at(who), shortest[-1], frozenset().union(*swept)))
        if way[-1:] == shortest[-1:] and movement.length(movement.hops(view, who, way)) == len(way):
            ways.append(way)
    return min(ways, key=lambda way: _price(view, who, way, gait_for(view, who, way)))


def takedown(view: View, who: int) -> tuple[int, Route] | None:
    """The nearest guard that the fighter could take down this turn, and the walk that gets behind it unfound."""
    if not view.vigil or check.hindrance(view, who, Takedown) or view.stance[who].down:
        return None
    near = movement.walk_limit(view, who) // 100 + 2
    guards = [guard for guard in cones.watching(view, view.side) if within(view.at(who), view.at(guard), near)]
    guards = [guard for guard in guards if tricks.is_overpowerable(view, guard)]
    reach, found = paths.Reach(view, who, movement.walk_left(view, who) if guards else 0), []
    for guard in guards:
        if check.refusal(view, who, Takedown(guard)) is None:
            return guard, ()
        for cell in neighbours(view.at(guard)):
            if (
                reach.costs.get(cell)
                and tricks.is_behind(view, cell, guard)
                and sight.clear(view, cell, view.at(guard))
            ):
                path, beat = reach.path_to(cell), cones.beat_of(view, guard)
                if not any(cones.covers(view, guard, beat, step) for step in path):
                    found.append((reach.costs[cell], guard, path))
    return min(found)[1:] if found else None
