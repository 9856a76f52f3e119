"""The course of a review: ever more playouts from each second, and a search for what turned the fight."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.model.errors import BadInput
from game.model.events import Done, Rolled
from game.session.playable import check_skills
from game.session.reel import Reel
from game.session.review.departures import Departure, departure
from game.session.review.findings import Mover, TurningPoint, WinChance, shift
from game.session.review.incidents import FightIncident, incidents
from game.session.review.playouts import Batch, Playouts, Probe, Winner, header_at, is_bots_own
from game.session.workers import Workers, cores

USUAL_RUNS, MOST_RUNS = 100, 100_000
PASSES = (4, 12, 24, 50)
"""The runs from each second after each of the first passes. Later passes double them."""
FIRST_SEARCH = 24
"""The pass after which turning points are first looked for. They are looked for again after the last."""
A_BATCH = 4
LEAST_SWING, MOST_POINTS = 0.1, 4
STRICTER = 1.5
"""The margins by which a whole second must move. It was picked as one of many, so some luck is to be expected."""
STILL_PLAYED = "a fight that is still being played cannot be reviewed"

Stages = Iterator[list[Batch]]
"""Work to be done. Each list is finished before the next is asked for."""


class Swing(NamedTuple):
    second: int
    side: str
    size: float


class Reviewer:
    """Its findings depend on the fight and the runs alone, and not on how the work was shared out or broken off."""

    def __init__(self, reel: Reel, runs: int | None = None, jobs: int | None = None) -> None:
        """A reel that is damaged, unfinished or unplayable is refused. No work is done until `work` is called."""
        reel.finish()
        path = reel.save.whole().path if reel.save else Path(reel.header.setup.title)
        if reel.world.ended is None:
            raise BadInput(f"{path}: {STILL_PLAYED}")
        lines = reel.save.lines if reel.save else range(2, len(reel.steps) + 2)
        check_skills(path, reel.header, zip(lines, reel.steps, strict=True))
        self.reel, self.runs, self._winner = reel, runs or USUAL_RUNS, reel.world.ended.winner
        self.moments = [0, *(reel.stops[reel.start_of(second + 1)].steps for second in range(1, reel.seconds + 1))]
        """How many steps have been played as each second ends, from second 0."""
        self.moments[-1] = len(reel.steps)
        self.points: list[TurningPoint] = []
        self.searched = False
        """Whether the turning points have been looked for yet."""
        self.done = False
        self._winners: dict[Probe, dict[int, Winner]] = defaultdict(dict)
        self._incidents: dict[int, list[FightIncident]] = {}
        self._departures: dict[tuple[int, int], Departure | None] = {}
        self._workers = Workers(Playouts(reel.header, reel.steps), jobs or cores())
        self._stages = self._course()
        self._stage: list[Batch] = []
        self._sought = (0.0, 0.0)
        """The share of the searching that is done as this stage begins, and as it ends."""

    # Working

    def work(self, patience: float | None = 0) -> bool:
        """Keep the workers busy, and take in what they have done. Gives whether there is anything new."""
        if self._workers.idle and not self.done:
            while not (wanted := [batch for batch in self._stage if not self._has(batch)]):
                if (stage := next(self._stages, None)) is None:
                    self.done = True
                    self.stop()
                    return True
                self._stage = stage
            self._workers.give(wanted)
        answers = self._workers.collect(patience)
        for batch, winners in answers:
            self._winners[batch.probe].update(zip(batch.runs, winners, strict=True))
        return bool(answers)

    def stop(self) -> None:
        """End every worker. `work` carries on from here."""
        self._workers.stop()

    def sharpen(self) -> None:
        """Go on to twice the runs."""
        self.runs, self.done, self._stages = min(MOST_RUNS, 2 * self.runs), False, self._course()

    # Findings

    @property
    def chances(self) -> list[WinChance]:
        """The chance at the end of each second, from second 0. A second that has not been reached yet has no runs."""
        known = [self._so_far(Probe(steps)) for steps in self.moments[:-1]]
        most = max((chance.runs for chance in known), default=self.runs)
        return [*known, self._chance(Probe(self.moments[-1]), range(max(1, most)))]

    @property
    def progress(self) -> float:
        """An estimate, from 0 to 1. The graph counts for half, and the searches for the other half."""
        if self.done:
            return 1.0
        weights = [len(self.reel.steps) - steps for steps in self.moments]
        made = sum(weight * chance.runs for weight, chance in zip(weights, self.chances, strict=True))
        before, after = self._sought
        sought = before + (after - before) * sum(map(self._has, self._stage)) / max(1, len(self._stage))
        return (made / max(1, self.runs * sum(weights)) + sought) / 2

    def incidents_in(self, second: int) -> list[FightIncident]:
        if second not in self._incidents:
            self._incidents[second] = incidents(self.reel, *self.moments[second - 1 : second + 1])
        return self._incidents[second]

    def departures_in(self, second: int, steps: range) -> list[Departure]:
        """The turns among some steps of a second whose orders were not a bot's."""
        parts = [part for part in pairwise(self._cuts(second)) if part[0] in steps]
        self._departures |= {part: departure(self.reel, *part) for part in parts if part not in self._departures}
        return [found for part in parts if (found := self._departures[part])]

    def _so_far(self, probe: Probe) -> WinChance:
        """The chance from the runs before the first missing one.

        Later runs are left out, because quick playouts finish first and would bias the sample.
        """
        winners, runs = self._winners[probe], 0
        while runs in winners:
            runs += 1
        return self._chance(probe, range(runs))

    def _chance(self, probe: Probe, runs: range) -> WinChance:
        if probe.steps == len(self.reel.steps):
            return WinChance([self._winner] * len(runs), settled=True)
        return WinChance([self._winners[probe][run] for run in runs])

    def _has(self, batch: Batch) -> bool:
        return all(run in self._winners[batch.probe] for run in batch.runs)

    # The course

    def _batches(self, probes: Iterable[Probe], runs: range) -> list[Batch]:
        batches = []
        for probe in probes:
            first = next((run for run in runs if run not in self._winners[probe]), runs.stop)
            if probe.steps < len(self.reel.steps):
                batches += [Batch(probe, range(run, runs.stop)[:A_BATCH]) for run in range(first, runs.stop, A_BATCH)]
        return batches

    def _course(self) -> Stages:
        """Seconds are taken coarse to fine, so that the shape of a long fight shows early."""
        seconds = sorted(range(len(self.moments)), key=lambda second: f"{second:016b}"[::-1])
        self._sought = (0.0, 0.0)
        passes = [*PASSES, *(PASSES[-1] << doublings for doublings in range(1, 12))]
        for runs in (*(runs for runs in passes if runs < self.runs), self.runs):
            self._sought = (self._sought[1],) * 2
            yield self._batches((Probe(self.moments[second]) for second in seconds), range(runs))
            if runs == self.runs or (runs == FIRST_SEARCH and not self.searched):
                self.points = yield from self._search(range(runs))
                self.searched = True

    def _swings(self, runs: range) -> list[Swing]:
        """The biggest swings that exceed their margins.

        Each is given for the player's side, if its chance is one that moved.
        """
        header, swings = self.reel.header, []
        team = self.reel.world.truth.team(header.player_side)
        sides = sorted(header.setup.sides, key=lambda side: side not in team)
        chances = [self._chance(Probe(steps), runs) for steps in self.moments]
        for second in range(1, len(chances)):
            shifts = ((side, shift(chances[second - 1], chances[second], side)) for side in sides)
            moved = [(side, found.size) for side, found in shifts if found.sure and abs(found.size) >= LEAST_SWING]
            swings += [Swing(second, *moved[0])] if moved else []
        return sorted(sorted(swings, key=lambda swing: -abs(swing.size))[:MOST_POINTS])

    def _cuts(self, second: int) -> list[int]:
        """Where a second falls into parts: after each turn, and around each ruling.

        A turn is cut after a roll too, since an order that was given with that roll in sight must not meet fresh dice.
        """
        start, end, cuts = self.moments[second - 1], self.moments[second], set()
        for index, step in enumerate(self.reel.steps[start:end], start):
            if step.ruling:
                cuts |= {index, index + 1}
            elif any(isinstance(event, Done | Rolled) for event in step.events):
                cuts.add(index + 1)
        return sorted({start, end, *cuts})

    def _search(self, runs: range) -> Generator[list[Batch], None, list[TurningPoint]]:
        """Halve each swing's second, keeping the half that moved more, down to one part. Then measure that afresh."""
        parts = {swing: self._cuts(swing.second) for swing in self._swings(runs)}
        halving, goal = runs[: max(FIRST_SEARCH, len(runs) // 2)], len(runs) / self.runs
        while middles := {swing: len(cuts) // 2 for swing, cuts in parts.items() if len(cuts) > 2}:
            to_come = max(middles.values()).bit_length() + 3
            self._sought = (self._sought[1], self._sought[1] + (goal - self._sought[1]) / to_come)
            yield self._batches((Probe(parts[swing][middle]) for swing, middle in middles.items()), halving)
            for swing, middle in middles.items():
                cuts = parts[swing]
                first, between, last = (
                    self._chance(Probe(cuts[at]), halving).wins(swing.side) for at in (0, middle, -1)
                )
                early = ((between - first) - (last - between)) * swing.size > 0
                parts[swing] = cuts[: middle + 1] if early else cuts[middle:]
        # The runs that picked a part out would overstate it, so others measure it.
        afresh = range(MOST_RUNS, MOST_RUNS + len(runs))
        probes = {swing: self._around(cuts[0], cuts[-1]) for swing, cuts in parts.items()}
        self._sought = (self._sought[1], (self._sought[1] + 2 * goal) / 3)
        yield self._batches(dict.fromkeys(probe for three in probes.values() for probe in three), afresh)
        points = {}
        for swing, three in probes.items():
            before, ordered, after = (self._chance(probe, afresh) for probe in three)
            start, end = three[0].steps, three[-1].steps
            point = TurningPoint(swing.second, swing.side, start, end, before, ordered, after, "unclear")
            points[swing] = point._replace(mover=self._mover(point, swing.size))
        unclear = [swing for swing, point in points.items() if point.mover == "unclear"]
        ends = (Probe(steps) for swing in unclear for steps in self.moments[swing.second - 1 : swing.second + 1])
        self._sought = (self._sought[1], goal)
        yield self._batches(dict.fromkeys(ends), afresh)
        judged = (self._whole(swing, runs, afresh) if swing in unclear else point for swing, point in points.items())
        return [point for point in judged if point]

    def _whole(self, swing: Swing, *sets: range) -> TurningPoint | None:
        """A second that no one turn accounts for, by several sets of runs together. None if its swing may be noise."""
        start, end = self.moments[swing.second - 1 : swing.second + 1]
        before, after = (
            WinChance([winner for one in chances for winner in one.winners], chances[0].settled)
            for chances in ([self._chance(Probe(steps), runs) for runs in sets] for steps in (start, end))
        )
        point = TurningPoint(swing.second, swing.side, start, end, before, before, after, "unclear")
        moved = point.in_all
        return point if moved.size * swing.size > 0 and abs(moved.size) > STRICTER * moved.margin else None

    def _around(self, start: int, end: int) -> tuple[Probe, Probe, Probe]:
        """The probes from before some steps, from after their orders, and from after their dice.

        If the playouts' bot would have given those orders, the first two are the same.
        """
        ordered = any(step.decision for step in self.reel.steps[start:end]) and not is_bots_own(self.reel, start, end)
        return Probe(start), Probe(start, (end - start) * ordered), Probe(end)

    def _mover(self, point: TurningPoint, swing: float) -> Mover:
        reel = self.reel
        if point.in_all.size * swing <= 0:
            return "unclear"
        order, dice = (found.sure and found.size * swing > 0 for found in (point.by_order, point.by_dice))
        if dice and reel.steps[point.start].ruling:
            return "ruling"
        if dice and header_at(reel, point.start) != header_at(reel, point.end):
            return "handover"
        if order:
            return "both" if dice else "order"
        return "dice" if dice else "unclear"
