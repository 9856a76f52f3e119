"""`simulate`: many fights between bots."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from game.ai.bots import BOTS, DEFAULT_BOT
from game.cli.output import print_json, print_table
from game.content.entry import match, quoted, unknown
from game.content.scenario import load
from game.explain.text import count
from game.fight import Fight
from game.model.errors import BadInput
from game.model.events import Turn
from game.model.setup import Setup
from game.record.folder import slug
from game.record.writer import SUFFIX


class Result(NamedTuple):
    winner: str | None
    timed_out: bool
    seconds: int
    turns: int


def run_one(setup: Setup, bots: dict[str, str], record: Path | None, seed: int) -> Result:
    fight = Fight.start(setup, seed, bots, record / f"{slug(setup.title)}-{seed:04}{SUFFIX}" if record else None)
    fight.run()
    fight.close()
    if fight.writer and fight.writer.trouble:
        raise BadInput(f"{fight.writer.path}: cannot be written: {fight.writer.trouble}")
    ended = fight.world.ended
    assert ended is not None
    turns = sum(isinstance(event, Turn) for step in fight.steps for event in step.events)
    return Result(ended.winner, ended.reason == "time", fight.world.truth.clock.second, turns)


def run_all(setup: Setup, bots: dict[str, str], record: Path | None, seeds: range, jobs: int) -> Iterator[Result]:
    """Results in the order of the seeds, however many processes share the work."""
    run = partial(run_one, setup, bots, record)
    if jobs == 1 or len(seeds) == 1:
        yield from map(run, seeds)
    else:
        with ProcessPoolExecutor(min(jobs, len(seeds))) as pool:
            yield from pool.map(run, seeds, chunksize=4)


def _bots(setup: Setup, choices: tuple[str, ...]) -> dict[str, str]:
    bots = dict.fromkeys(setup.sides, DEFAULT_BOT)
    for choice in choices:
        side, equals, name = choice.rpartition("=")
        if not equals:
            raise BadInput(f"--bot: {quoted(choice)} should read SIDE=NAME")
        known_side, known_bot = match(side, setup.sides), match(name, BOTS)
        if known_side is None or known_bot is None:
            raise BadInput(
                "--bot: " + (unknown("bot", name, BOTS) if known_side else unknown("side", side, setup.sides))
            )
        bots[known_side] = known_bot
    return bots


def simulate(
    scenario: str,
    seeds: range,
    seconds: int | None,
    jobs: int | None,
    choices: tuple[str, ...],
    record: Path | None,
    *,
    json: bool,
) -> None:
    setup = load(scenario)
    setup = replace(setup, seconds=seconds or setup.seconds)
    bots = _bots(setup, choices)
    results = list(run_all(setup, bots, record, seeds, jobs or os.cpu_count() or 1))
    won = Counter(result.winner for result in results)
    runs, timeouts = len(results), sum(result.timed_out for result in results)
    total = sum(result.seconds for result in results)
    if json:
        wins, turns = {side: won[side] for side in setup.sides}, sum(result.turns for result in results)
        print_json({"runs": runs, "wins": wins, "timeouts": timeouts, "seconds": total, "turns": turns})
        return
    click.echo(f"{setup.title}: {count(runs, 'run')} of {total / runs:.0f} s on average; {timeouts} ran out of time\n")
    print_table(
        ("Side", "Bot", "Wins", ""), ((side, bots[side], won[side], f"{won[side] / runs:.0%}") for side in bots)
    )
