"""The `hairtrigger` command. Each command imports what it needs when it runs, so none pays for another's start-up."""

import signal
import sys
from pathlib import Path

import click

from game.cli import campaigning, making, printing, refereeing, reviewing, streams, teaching
from game.cli.guessing import Commands, no_save
from game.cli.options import (
    DIFFICULTY,
    as_json,
    chosen_rules,
    difficulty_option,
    jobs_option,
    read_seed,
    rules_option,
    seed_option,
)
from game.model.errors import BadInput
from game.model.ruleset import STANDARD
from game.model.setup import MOST_SECONDS

BAD_INPUT = 2
FAULT = 1
INTERRUPTED = 128 + signal.SIGINT


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hairtrigger")
@click.pass_context
def cli(context: click.Context) -> None:
    """A cyberpunk squad skirmish game for the terminal. With no command, opens the menu, or the save or scenario
    file that is named.
    """
    if context.invoked_subcommand is None:
        from game.cli import screens

        screens.menu()


@cli.command()
@click.argument("what", metavar="[SCENARIO or SAVE]", default="crossfire")
@seed_option
@difficulty_option
@rules_option
def play(what: str, seed: int | None, difficulty: str | None, rules: str | None) -> None:
    """Start a fight, or carry on a saved one.

    Give a path, or the name of a shipped fight or one of yours. With neither, crossfire starts.
    """
    from game.cli import screens

    screens.play(what, seed, difficulty, chosen_rules(rules))


@cli.command()
@click.argument("save")
@click.option("--text", is_flag=True, help="Print the log, with the working of every roll.")
@click.option("--json", "json", is_flag=True, help="Print the events as JSON, one on each line.")
@click.option("--markdown", is_flag=True, help="Print a handout, with maps and the working.")
@click.option("--html", is_flag=True, help="Print one page that plays the fight in a browser, offline.")
@click.option(
    "--gif", type=click.Path(path_type=Path), metavar="FILE", help="Write some seconds as an animated picture."
)
@click.option(
    "--from",
    "first",
    type=click.IntRange(1),
    metavar="SECOND",
    help="The second at which the viewer or the picture starts.",
)
@click.option(
    "--to", "last", type=click.IntRange(1), metavar="SECOND", help="The picture's last second.  [default: its fifth]"
)
@click.option("--follow", is_flag=True, help="Show the fight live, as another copy of the game plays it.")
@click.option("--side", metavar="SIDE", help="Show or print only what this side knew.")
def replay(save: str, side: str | None, gif: Path | None, first: int | None, last: int | None, **forms: bool) -> None:
    """Watch a saved fight, or export it.

    SAVE is a path, or the name of one of your saves or of a demonstration, such as gunfight.
    """
    from game.cli import saves, screens

    chosen = [form for form, wanted in forms.items() if wanted]
    if len(chosen) + bool(gif) > 1:
        raise click.UsageError("choose one of --text, --json, --markdown, --html, --gif and --follow")
    if (last or (first and chosen)) and not gif:
        raise click.UsageError("--from and --to choose the seconds of a picture; add --gif FILE")
    if gif:
        saves.picture(save, gif, side, first or 1, last)
    elif chosen == ["follow"]:
        screens.follow(save, side)
    elif chosen:
        saves.export(save, chosen[0], side)
    else:
        screens.replay(save, side, first or 1)


@cli.command()
@click.argument("save")
def verify(save: str) -> None:
    """Run a save's orders again, and report the first difference."""
    from game.cli import saves

    sys.exit(0 if saves.verify(save) else FAULT)


@cli.command()
@click.argument("scenario", callback=no_save)
@click.option("--runs", type=click.IntRange(1, 1_000_000), default=100, show_default=True, help="How many fights.")
@click.option(
    "--seed",
    type=read_seed,
    metavar="N",
    default=0,
    show_default=True,
    help="The first fight's seed. Each later one adds 1.",
)
@click.option("--seconds", type=click.IntRange(1, MOST_SECONDS), help="A time limit in place of the scenario's.")
@jobs_option
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="SIDE=NAME",
    help="A side's bot: rookie, veteran, elite, or the simpler stand, charge, camper or reflex.  [default: veteran]",
)
@click.option("--as-player", is_flag=True, help="Treat the first side as a person's: it never gives up.")
@click.option(
    "--difficulty",
    type=DIFFICULTY,
    help="Choose the units and the enemy's bots as `play` does. --bot overrides the bots.",
)
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="DIR", help="Write a save of each fight to this folder."
)
@rules_option
@as_json
def simulate(
    scenario: str,
    runs: int,
    seed: int,
    seconds: int | None,
    jobs: int | None,
    bots: tuple[str, ...],
    as_player: bool,
    difficulty: str | None,
    record: Path | None,
    rules: str | None,
    json: bool,
) -> None:
    """Let bots fight a scenario many times, with no screen."""
    from game.cli import simulating

    simulating.simulate(
        scenario,
        range(seed, seed + runs),
        seconds,
        jobs,
        bots,
        record,
        rules,
        as_player=as_player,
        difficulty=difficulty,
        json=json,
    )


@cli.command()
@click.argument("file", callback=no_save)
@rules_option
@as_json
def check(file: str, rules: str | None, json: bool) -> None:
    """Check a scenario, lesson, squad, gear file or ruleset.

    Lists the file's mistakes or, if there are none, describes what it holds.
    """
    from game.cli import checking

    checking.check(file, chosen_rules(rules), json=json)


@cli.command()
@click.argument("name", nargs=-1)
@as_json
def gear(name: tuple[str, ...], json: bool) -> None:
    """List the catalogue of gear and fighter types.

    NAME is a kind, such as weapon or fighter, or part of a name.
    """
    from game.cli import catalogue

    catalogue.gear(" ".join(name), json=json)


@cli.command()
@click.argument("topic", nargs=-1)
@rules_option
@click.option("--json", "json", is_flag=True, help="Print the value of every rule, by its key.")
def rules(topic: tuple[str, ...], rules: str | None, json: bool) -> None:
    """List the rulebook's topics, or print one, or `all`."""
    from game.cli import catalogue

    if json and topic:
        raise click.UsageError("--json prints the whole ruleset; leave out the topic")
    catalogue.rules(" ".join(topic), chosen_rules(rules) or STANDARD, json=json)


for command in (
    making.generate,
    making.import_map,
    campaigning.campaign,
    teaching.odds,
    teaching.learn,
    teaching.drill,
    refereeing.referee,
    printing.sheets,
    reviewing.review,
):
    cli.add_command(command)


def _run() -> int:
    """The exit status. Ctrl+C is noted as it comes, as a library that it breaks into may raise anything."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        status = cli(prog_name="hairtrigger", standalone_mode=False) or 0
    except click.Abort:
        status = INTERRUPTED
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except BadInput as error:
        click.echo(error, err=True)
        status = BAD_INPUT
    except Exception as error:
        if not interrupted:
            from game.record.crash import report

            click.echo(report(error), err=True)
        status = FAULT
    finally:
        signal.signal(signal.SIGINT, before)
    return INTERRUPTED if interrupted else status


def main() -> None:
    with streams.guarded():
        sys.exit(_run())
