"""`review`: who was winning, and what turned it?"""

from typing import TYPE_CHECKING

import click

from game.cli.options import as_json, jobs_option

if TYPE_CHECKING:
    from game.session.review.findings import WinChance
    from game.session.review.reviewer import Reviewer

BAR = 24


def _gather(reviewer: "Reviewer") -> None:
    """Ctrl+C stops the playouts, and keeps those that have finished."""
    from game.cli.output import progress_bar

    try:
        with progress_bar("Playing it out (Ctrl+C stops)") as show:
            while not reviewer.done:
                reviewer.work(0.2)
                show(reviewer.progress)
    finally:
        reviewer.stop()


def _as_json(reviewer: "Reviewer") -> dict[str, object]:
    from game.session.review.telling import accounts, borne_out

    scene = reviewer.reel.world.truth
    teams = {side: scene.team(side) for side in reviewer.reel.header.setup.sides}

    def counted(chance: "WinChance") -> dict[str, object]:
        shared = {side: chance.shared_by(side, team) for side, team in teams.items()}
        return {
            "runs": chance.runs,
            "draws": chance.winners.count(None),
            "wins": {side: one.wins(side) for side, one in shared.items()},
            "intervals": {side: one.bounds(side) for side, one in shared.items()},
        }

    chances = [{"second": second, **counted(one)} for second, one in enumerate(reviewer.chances) if one.runs]
    points = [
        {"second": point.second, "side": point.side, "cause": point.mover, "what": account.deed}
        | {"before": counted(point.before), "ordered": counted(point.ordered), "after": counted(point.after)}
        for point, account in zip(borne_out(reviewer), accounts(reviewer), strict=True)
    ]
    return {"chances": chances, "turning_points": points, "complete": reviewer.done}


def _report(reviewer: "Reviewer", name: str) -> None:
    from game.cli.output import print_table
    from game.explain.text import blocks, clock
    from game.model import shell
    from game.session.review import telling

    header, told = reviewer.reel.header, telling.accounts(reviewer)
    sides = telling.contenders(reviewer)
    home = sides[0]
    marks = {account.second: account.mark for account in told}
    click.echo(f"{header.setup.title}: the chance of winning, by {telling.depth(reviewer)}\n")

    def bar(chance: "WinChance") -> str:
        return blocks(chance.share(home), BAR).ljust(BAR, "·")

    rows = (
        (clock(second), *(telling.figure(one, side) for side in sides), marks.get(second, ""), bar(one))
        for second, one in enumerate(reviewer.chances)
        if one.runs
    )
    print_table(("After", *sides, "", home), rows)
    for account in told:
        click.echo(f"\n{account.mark} {account.headline}\n  {account.deed}\n  {account.working}")
    if told:
        again = shell.command("replay", name, "--from", str(told[0].second))
        click.echo(f"\nTo take over at one, open the fight at its second and press t: {again}")
    else:
        click.echo(f"\n{telling.no_points(reviewer)}")


@click.command()
@click.argument("save")
@click.option("--runs", type=click.IntRange(1, 100_000), help="How often to play out each second.  [default: 100]")
@jobs_option
@click.option("--html", is_flag=True, help="Print the page of `replay --html`, with the graph in it.")
@as_json
def review(save: str, runs: int | None, jobs: int | None, html: bool, json: bool) -> None:
    """Find the turning points of a finished fight.

    Bots play the fight out many times from each second, which gives each side's chance of winning then.
    """
    from game.cli.output import print_json
    from game.record.folder import find_save
    from game.record.reader import Save
    from game.session.reel import Reel
    from game.session.review.reviewer import Reviewer
    from game.session.review.telling import depth

    if html and json:
        raise click.UsageError("choose one of --html and --json")
    source = Save(find_save(save))
    reel = Reel(source.header, source)
    reel.finish()
    if source.notice:
        click.echo(source.notice, err=True)
    reviewer = Reviewer(reel, runs, jobs)
    _gather(reviewer)
    if not reviewer.done:
        click.echo(f"Stopped with {depth(reviewer)}.", err=True)
    if json:
        print_json(_as_json(reviewer))
    elif html:
        from game.ui.export.graph import graph_of
        from game.ui.export.webpage import as_html

        click.echo(as_html(reel, graph=graph_of(reviewer)))
    else:
        _report(reviewer, save)
