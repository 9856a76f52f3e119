"""Many fights between bots, and what they add up to."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from game.ai.roster import DEFAULT_BOT, OPPONENTS
from game.model.errors import BadInput
from game.model.events import Second, Turn
from game.model.naming import slug
from game.model.scene import Scene
from game.model.setup import Setup, at_difficulty
from game.record.writer import SUFFIX
from game.rules.core import morale
from game.session.fight import Fight
from game.session.workers import Workers

PATIENCE = 0.05
"""The seconds for which a result is waited for, before another process is started."""
Z_95 = 1.96


class Result(NamedTuple):
    seed: int
    winner: str | None
    timed_out: bool
    seconds: int
    turns: int
    """Fighters' turns."""
    fielded: frozenset[int]
    survivors: frozenset[int]
    """Those who came on and were not put out or killed."""
    margin: int
    """The percent of the winner's hit points still standing, less the best of any other side's."""


class Trial(NamedTuple):
    """All that is the same from one run to the next."""

    setup: Setup
    bots: Mapping[str, str]
    record: Path | None = None
    as_player: bool = False
    """Whether the first side is treated as a person's is."""
    difficulty: str | None = None
    """It chooses the units that come, and the bot of each side but the first, unless `bots` names one."""

    @property
    def commanders(self) -> dict[str, str]:
        first, *others = self.setup.sides
        opponent = OPPONENTS[self.difficulty] if self.difficulty else DEFAULT_BOT
        return {first: DEFAULT_BOT, **dict.fromkeys(others, opponent), **self.bots}

    def run(self, seed: int) -> Result:
        path = self.record / f"{slug(self.setup.title)}-{seed:04}{SUFFIX}" if self.record else None
        setup = at_difficulty(self.setup, self.difficulty)
        fight = Fight.start(setup, seed, self.commanders, path, as_player=tuple(self.setup.sides[: self.as_player]))
        with _collector_off():
            fight.run()
        fight.close()
        if fight.writer and fight.writer.trouble:
            raise BadInput(f"{fight.writer.path}: cannot be written: {fight.writer.trouble}")
        scene, ended = fight.world.truth, fight.world.ended
        assert ended is not None
        health = _health(scene)
        best_other = max(
            (share for side, share in health.items() if side in scene.foes.get(ended.winner or "", ())), default=0
        )
        fallen = {who for who, out in scene.out.items() if out.fate in ("out", "dead")}
        return Result(
            seed,
            ended.winner,
            ended.reason == "time",
            scene.clock.second,
            _fighters_turns(fight),
            frozenset(scene.body),
            frozenset(scene.body.keys() - fallen),
            health[ended.winner] - best_other if ended.winner else 0,
        )


@contextmanager
def _collector_off() -> Iterator[None]:
    """A fight leaves no reference cycles behind, so the garbage collector would only search a big one in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _health(scene: Scene) -> dict[str, int]:
    """The percent of each side's hit points that is still standing."""
    most, found = Counter[str](), {}
    for who, body in scene.body.items():
        most[scene.side_of(who)] += body.total.boxes
    for side in scene.squads:
        left = sum(scene.body[who].total.boxes - scene.body[who].total.marked for who in morale.standing(scene, side))
        found[side] = 100 * left // max(1, most[side])
    return found


def _fighters_turns(fight: Fight) -> int:
    """ICE and grenades have turns too, which are not counted."""
    order: tuple[int, ...] = ()
    turns = 0
    for step in (step for step in fight.steps if step.decision is None):
        for event in step.events:
            if isinstance(event, Second):
                order = event.order
            elif isinstance(event, Turn):
                turns += order[event.index] in fight.world.truth.body
    return turns


def run_all(trial: Trial, seeds: range, jobs: int = 1) -> Iterator[Result]:
    """Results in the order of the seeds, however many processes share the work. Ctrl+C is the caller's to catch.

    Each process has one copy of the trial, so all its fights share the caches of one map.
    """
    if jobs == 1 or len(seeds) == 1:
        yield from map(trial.run, seeds)
        return
    early: dict[int, Result] = {}
    with Workers(trial.run, min(jobs, len(seeds))) as workers:
        workers.give(seeds)
        for seed in seeds:
            while seed not in early:
                early.update(workers.collect(PATIENCE))
            yield early.pop(seed)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval for a proportion."""
    share, pad = successes / trials, Z_95 * Z_95 / trials
    centre, half = share + pad / 2, Z_95 * sqrt((share * (1 - share) + pad / 4) / trials)
    return max(0.0, (centre - half) / (1 + pad)), min(1.0, (centre + half) / (1 + pad))
