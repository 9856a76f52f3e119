"""`simulate`: is this fight fair?"""

from collections import Counter
from pathlib import Path
from statistics import median

import click

from game.ai.bots import BOTS
from game.cli.options import chosen_rules
from game.cli.output import print_json, print_table, progress_bar
from game.content.entry import match, quoted, unknown
from game.content.scenario import load
from game.explain import house_rules
from game.explain.text import blocks, count
from game.model import shell
from game.model.base import replace
from game.model.components import Identity
from game.model.errors import BadInput
from game.model.setup import Setup
from game.session.trials import Result, Trial, interval, run_all
from game.session.workers import cores

BAR = 30
MOST_BINS = 10
MOST_FIGHTERS = 30
"""Past this many, numbered fighters are listed as one crowd."""
SEEDS_SHOWN = 3


def _bots(setup: Setup, choices: tuple[str, ...]) -> dict[str, str]:
    bots = {}
    for choice in choices:
        side, equals, name = choice.rpartition("=")
        if not equals:
            raise BadInput(f"--bot: {quoted(choice)} should read SIDE=NAME")
        known_side, known_bot = match(side, setup.sides), match(name, BOTS)
        if known_side is None:
            raise BadInput(f"--bot: {unknown('side', side, setup.sides)}")
        if known_bot is None:
            raise BadInput(f"--bot: {unknown('bot', name, BOTS)}")
        bots[known_side] = known_bot
    return bots


def _gather(trial: Trial, seeds: range, jobs: int) -> list[Result]:
    """Ctrl+C stops the runs, and keeps those that have finished."""
    results: list[Result] = []
    with progress_bar("Fighting") as show:
        for result in run_all(trial, seeds, jobs):
            results.append(result)
            show(len(results) / len(seeds))
    if len(results) < len(seeds):
        click.echo(f"Stopped after {len(results)} of {len(seeds)} runs.", err=True)
    return results


def _survival(setup: Setup, results: list[Result]) -> dict[Identity, float]:
    """Of the runs in which each fighter came on."""
    came, lived = Counter[Identity](), Counter[Identity]()
    crowded = len(setup.recruits) > MOST_FIGHTERS
    for result in results:
        for who in sorted(result.fielded):
            identity = setup.recruits[who].part(Identity)
            stem, _, number = identity.name.rpartition(" ")
            identity = replace(identity, name=f"{stem} (each)") if crowded and number.isdigit() else identity
            came[identity] += 1
            lived[identity] += who in result.survivors
    return {identity: lived[identity] / runs for identity, runs in came.items()}


def _extremes(results: list[Result]) -> tuple[list[Result], list[Result]]:
    """The closest of the decided fights, and the most lopsided."""
    decided = sorted(
        (result for result in results if result.winner), key=lambda result: (abs(result.margin), result.seed)
    )
    return decided[:SEEDS_SHOWN], decided[::-1][:SEEDS_SHOWN]


def _as_json(setup: Setup, results: list[Result]) -> dict[str, object]:
    won, (closest, lopsided) = Counter(result.winner for result in results), _extremes(results)
    return {
        "runs": len(results),
        "wins": {side: won[side] for side in setup.sides},
        "timeouts": sum(result.timed_out for result in results),
        "seconds": sum(result.seconds for result in results),
        "turns": sum(result.turns for result in results),
        "intervals": {side: interval(won[side], len(results)) for side in setup.sides if results},
        "lengths": dict(sorted(Counter(result.seconds for result in results).items())),
        "survival": {identity.name: share for identity, share in _survival(setup, results).items()},
        "closest": [result.seed for result in closest],
        "lopsided": [result.seed for result in lopsided],
    }


def _print_lengths(results: list[Result]) -> None:
    longest = max(result.seconds for result in results)
    step = next(step for step in (1, 2, 5, 10, 15, 30, 60, 120, 360) if step * MOST_BINS >= longest)
    bins = Counter((result.seconds - 1) // step for result in results)
    rows = (
        (
            f"{index * step + 1}-{(index + 1) * step} s" if step > 1 else f"{index + 1} s",
            bins[index],
            blocks(bins[index] / max(bins.values()), BAR),
        )
        for index in range(min(bins), max(bins) + 1)
    )
    print_table(("Length", "Fights", ""), rows)


def _report(trial: Trial, results: list[Result], again: str) -> None:
    runs, won = len(results), Counter(result.winner for result in results)
    typical, timeouts = median(result.seconds for result in results), sum(result.timed_out for result in results)
    click.echo(f"{trial.setup.title}: {count(runs, 'run')}, typically {typical:g} s; {timeouts} ran out of time")
    click.echo("".join(f"{line}\n" for line in house_rules.announced(trial.setup.rules)))
    rates = (
        (
            side,
            f"{bot}, as player" if trial.as_player and side == trial.setup.sides[0] else bot,
            won[side],
            f"{won[side] / runs:.0%}",
            "{:.0%} to {:.0%}".format(*interval(won[side], runs)),
            blocks(won[side] / runs, BAR),
        )
        for side, bot in trial.commanders.items()
    )
    print_table(("Side", "Bot", "Wins", "Rate", "95% sure", ""), rates)
    click.echo()
    _print_lengths(results)
    click.echo()
    survival = _survival(trial.setup, results).items()
    print_table(
        ("Fighter", "Side", "Survives", ""),
        ((who.name, who.side, f"{share:.0%}", blocks(share, BAR)) for who, share in survival),
    )
    closest, lopsided = _extremes(results)
    if closest:
        click.echo()
        for label, picks in (("Closest", closest), ("Most lopsided", lopsided)):
            click.echo(
                f"{label}: " + ", ".join(f"seed {pick.seed} ({pick.winner}, {pick.seconds} s)" for pick in picks)
            )
        click.echo(f"To keep one for `hairtrigger replay`: {again} --seed {closest[0].seed} --runs 1 --record fights")


def simulate(
    scenario: str,
    seeds: range,
    seconds: int | None,
    jobs: int | None,
    choices: tuple[str, ...],
    record: Path | None,
    rules: str | None,
    *,
    as_player: bool,
    difficulty: str | None,
    json: bool,
) -> None:
    setup = load(scenario, chosen_rules(rules))
    trial = Trial(
        replace(setup, seconds=seconds or setup.seconds), _bots(setup, choices), record, as_player, difficulty
    )
    results = _gather(trial, seeds, jobs or cores())
    if json:
        print_json(_as_json(setup, results))
    elif results:
        flags = [*(f"--bot={choice}" for choice in choices), *([f"--seconds={seconds}"] if seconds else [])]
        flags += [f"--rules={rules}"] if rules else []
        flags += ["--as-player"] * as_player + [f"--difficulty={difficulty}"] * bool(difficulty)
        _report(trial, results, shell.command("simulate", scenario, *flags))
