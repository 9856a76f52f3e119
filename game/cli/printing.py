"""`sheets`: a scenario or a squad, for paper."""

import click

from game.cli.guessing import no_save
from game.cli.options import chosen_rules, rules_option


@click.command()
@click.argument("file", callback=no_save)
@click.option("--side", metavar="SIDE", help="Print only this side's fighters, objectives and places.")
@click.option(
    "--cell",
    type=click.IntRange(2, 50),
    metavar="MM",
    help="Millimetres to the metre on the map; 25 suits miniatures.  [default: what fits one sheet]",
)
@rules_option
def sheets(file: str, side: str | None, cell: int | None, rules: str | None) -> None:
    """Make printable sheets for a scenario or a squad.

    Prints one web page, with the fighters, a summary of the rules and the map. Send it to a file with `> sheets.html`.
    """
    from game.cli.saves import side_among
    from game.content.reading import read_table
    from game.content.scenario import find_scenario, from_file
    from game.content.squads import is_squad, lined_up, read_squad
    from game.ui.export.printout import as_sheets

    path = find_scenario(file)
    table = read_table(path)
    if squad := is_squad(table):
        table = lined_up(read_squad(table, str(path), path.stem))
    setup = from_file(path, table, chosen_rules(rules))
    click.echo(as_sheets(setup, side_among(path, setup.sides, side), cell, mapped=not squad))
