"""Getting somewhere unnoticed: by the cones that the side can see, and the seconds of each round that it can read."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple, Unpack

from game.ai.situation import Notes, Situation, once
from game.analysis import hush
from game.model.components import Beat
from game.model.geometry import METRE, Cell, within
from game.model.orders import Decision, Peek
from game.rules.space import movement, paths, sight
from game.rules.stealth import cones, suspicion

STIRRED, FOUND = 60, 400
"""What it costs to bring a guard to look, and to be found, in points of suspicion."""
POINT = 40
"""The centimetres of progress that a point is worth, to one in no hurry."""
PATIENCE = 14
"""The seconds without progress after which a point is worth almost nothing."""
BLIND_RUN = 12
"""The points for running under a roof, where a guard may be round any corner."""
LOOK_AHEAD = 30
"""The cells of its way that a fighter thinks of as ahead."""


class Perch(NamedTuple):
    """A cell that can be reached this second."""

    risk: int
    cost: int
    path: tuple[Cell, ...]


class Creep:
    """One fighter's reading of the guards."""

    def __init__(self, s: Situation) -> None:
        self.s, self.view = s, s.view
        self.guards = cones.known(s.view)
        self._near = {
            who: beats
            for who, beats in self.guards.items()
            if within(s.here, beats[0].at, suspicion.span(s.view, who) + s.move // METRE + 4)
        }
        self._cones: dict[tuple[int, Beat], frozenset[Cell]] = {}

    def cone(self, who: int, turns: int) -> frozenset[Cell]:
        """A guard's cone after so many of its turns, or the last that is known."""
        key = who, self._beat(who, turns)
        if key not in self._cones:
            self._cones[key] = cones.cells(self.view, *key)
        return self._cones[key]

    def _beat(self, who: int, turns: int) -> Beat:
        return self.guards[who][min(turns, len(self.guards[who]) - 1)]

    def stays(self, who: int) -> bool:
        return all(beat.at == self.guards[who][0].at for beat in self.guards[who])

    def swept(self, who: int) -> frozenset[Cell]:
        return frozenset().union(*(self.cone(who, turns) for turns in range(len(self.guards[who]))))

    def _price(self, who: int, glimpse: suspicion.Glimpse | None) -> int:
        if glimpse is None:
            return 0
        vigil = self.view.vigil[who]
        level = vigil.suspicion + max(0, glimpse.points - vigil.counted)
        stirred = level >= self.view.rules.stealth.wary and who not in self.view.lens
        return glimpse.points + STIRRED * stirred + FOUND * (level >= suspicion.FULL)

    def _entering(self, cell: Cell, *, running: bool) -> int:
        view, me = self.view, self.s.who
        risk = BLIND_RUN * (running and not sight.under_sky(view, cell))
        for who, beats in self._near.items():
            if cell in self.cone(who, 0) or (running and suspicion.hears(view, who, beats[0].at, cell)):
                risk += self._price(who, suspicion.passing(view, who, beats[0], me, cell, running=running))
        return risk

    def standing(self, cell: Cell, turns: int = 1, *, ran: bool = False, but: int | None = None) -> int:
        """The price of being in a cell when each guard has had so many turns. One in a guard's way is walked into."""
        risk = 0
        for who in self._near:
            beat = self._beat(who, turns)
            if who != but and (cell in self.cone(who, turns) or cell == beat.at):
                glimpse = suspicion.seen(self.view, who, beat, self.s.who, cell, running=ran)
                risk += FOUND if cell == beat.at else self._price(who, glimpse)
        return risk

    @once
    def stops(self) -> dict[Cell, Perch]:
        """The least noticed way to each cell, and of those the shortest."""
        s, view = self.s, self.view
        budget, steps = max(0, movement.run_left(view, s.who)), movement.steps(view)
        walk = budget if s.stance.down else movement.walk_left(view, s.who)
        taken = {beats[0].at for who, beats in self._near.items() if who not in view.lens}
        found: dict[Cell, Perch] = {}
        least: dict[Cell, int] = {}
        risks: dict[tuple[Cell, bool], int] = {}
        frontier = [Perch(0, 0, ())]
        while frontier:
            risk, cost, path = stop = heappop(frontier)
            cell = path[-1] if path else s.here
            if cost >= least.get(cell, budget + 1):
                continue
            least[cell] = cost
            if view.occupant.get(cell, s.who) == s.who:
                found.setdefault(cell, stop)
            for onward, step in steps[cell].items():
                hostile = onward in taken or view.side_of(view.occupant.get(onward, s.who)) != view.side
                if cost + step < least.get(onward, budget + 1) and not hostile:
                    key = onward, cost + step > walk
                    if key not in risks:
                        risks[key] = self._entering(onward, running=key[1])
                    heappush(frontier, Perch(max(risk, risks[key]), cost + step, (*path, onward)))
        return found

    @once
    def _tolled(self) -> frozenset[Cell]:
        return frozenset().union(*(self.swept(who) for who in self.guards if self.stays(who)))

    def field(self, goal: Cell) -> paths.Costs:
        return paths.tolled(self.view.rules, paths.footway(self.view), goal, self._tolled, hush.TOLL)

    def way(self, goal: Cell) -> Iterator[Cell]:
        """The first cells of the way that keeps most out of the cones that stay where they are."""
        return islice(hush.way_round(self.view, self.s.here, goal, self._tolled), LOOK_AHEAD)

    def best(self, goal: Cell) -> tuple[tuple[Cell, ...], int]:
        """This second's move towards a goal, which may be to wait for a gap; and how much nearer it gets."""
        s, field, walk = self.s, self.field(goal), movement.walk_left(self.view, self.s.who)
        point = max(2, POINT * (PATIENCE - s.idle) // PATIENCE)
        start = int(field[s.here[1], s.here[0]])
        best: tuple[int, tuple[Cell, ...], int] | None = None
        for cell, stop in self.stops.items():
            gain = start - int(field[cell[1], cell[0]])
            if cell in self._tolled or s.here in self._tolled:
                gain = max(-2 * s.move, min(gain, 2 * s.move))
            score = point * stop.risk + stop.cost // 20 - gain
            if best is None or score < best[0]:
                now = max(stop.risk, self.standing(cell, ran=stop.cost > walk))
                score += point * (now - stop.risk + self.standing(cell, 2) // 3 + self.standing(cell, 3) // 8)
                if best is None or score < best[0]:
                    best = score, stop.path, gain
        return best[1:] if best else ((), 0)

    def follow(self, path: tuple[Cell, ...], why: str, **notes: Unpack[Notes]) -> Decision | None:
        """Follow a path, but stop at a shut door and peek before going through."""
        s = self.s
        door = next((index for index, cell in enumerate(path) if self.view.ground[cell].opens_to), None)
        if door and path[door - 1] not in self.view.occupant:
            path = path[:door]
        elif door == 0 and s.plan.step != s.second and (peek := s.decide(Peek(path[0]), "peeking", step=s.second)):
            return peek
        return s.go(path, why, **notes)

    def towards(self, cell: Cell, why: str, **notes: Unpack[Notes]) -> Decision | None:
        """Creep towards a cell; None when it is best to stay."""
        path, gain = self.best(cell)
        notes["since"] = self.s.second if gain > self.s.move // 3 and not self.s.stance.spent else self.s.plan.since
        return self.follow(path, why if gain > 0 else "keeping out of sight", **notes)
