"""A recorded fight, played out by bots from some moment of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.ai.bots import BOTS
from game.ai.roster import DEFAULT_BOT
from game.model.base import replace
from game.model.events import Done, Rolled
from game.model.log import PLAYER, Header, Step
from game.rules.check import refusal
from game.session.fight import Fight
from game.session.reel import Reel
from game.world.state import World

Winner = str | None
_FRESH, _SEEDS_A_FIGHT = 2**100, 2**24
"""A playout's seed lies far beyond any real fight's, or the playout might foresee the real dice."""


class Probe(NamedTuple):
    """Somewhere to play out from."""

    steps: int
    orders: int = 0
    """How many more steps to take as they were ordered, but with fresh dice, before the bots take charge."""


class Batch(NamedTuple):
    probe: Probe
    runs: range
    """A run has the same dice from every probe, so that two probes can be compared run by run."""


@dataclass
class _Position:
    world: World
    steps: list[Step]


def header_at(reel: Reel, steps: int) -> Header:
    """The header for playouts from a moment, with the bots that were then in command.

    The default bot stands in for a person, whose side still never breaks.
    """
    header, commanders = reel.header, reel.header.commanders_after(steps, reel.rulings)
    people = (side for side, name in commanders.items() if name == PLAYER)
    bots = {side: name if name in BOTS else DEFAULT_BOT for side, name in commanders.items()}
    return replace(header, commanders=bots, handovers=(), as_player=(*header.as_player, *people))


def is_bots_own(reel: Reel, start: int, end: int) -> bool:
    """Whether the playouts' bots, given the real dice, take just these steps. If so, only the dice were news."""
    fight = Fight(header_at(reel, start), past=_Position(reel.world_at(start), []))
    return all(fight.step() == step for step in reel.steps[start:end])


def bots_turn(reel: Reel, start: int) -> list[Step]:
    """What the playouts' bot does from the middle of a turn, as far as its end or its first roll."""
    fight = Fight(header_at(reel, start), past=_Position(reel.world_at(start), []))
    while not fight.over and fight.actor is not None:
        if any(isinstance(event, Done | Rolled) for event in fight.step().events):
            break
    return fight.steps


def play_out(reel: Reel, batch: Batch) -> list[Winner]:
    (start, orders), winners = batch.probe, []
    header, world = header_at(reel, start), reel.world_at(start)
    for run in batch.runs:
        seed = _FRESH + header.seed * _SEEDS_A_FIGHT + run
        fight = Fight(replace(header, seed=seed), past=_Position(world.copy(), []))
        _repeat(fight, reel.steps[start : start + orders])
        fight.run()
        assert fight.world.ended is not None
        winners.append(fight.world.ended.winner)
    return winners


def _repeat(fight: Fight, steps: Sequence[Step]) -> None:
    """Give one turn's orders again, for as long as the new dice leave them possible."""
    for step in steps:
        decision, who = step.decision, fight.actor
        if fight.over or (decision is None) != (who is None):
            return
        if decision and who is not None and refusal(fight.view, who, decision.order):
            return
        fight.play(decision)


class Playouts:
    """A worker's job. It is sent the steps alone, and indexes them itself."""

    def __init__(self, header: Header, steps: Sequence[Step]) -> None:
        self._header, self._steps = header, steps

    @cached_property
    def _reel(self) -> Reel:
        reel = Reel(self._header, self._steps)
        reel.finish()
        return reel

    def __call__(self, batch: Batch) -> list[Winner]:
        return play_out(self._reel, batch)
