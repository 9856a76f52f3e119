"""The `referee` command."""

import click

from game.cli.guessing import no_save
from game.cli.options import chosen_rules, difficulty_option, rules_option, seed_option


@click.command()
@click.argument("name", metavar="[SCENARIO]", required=False, callback=no_save)
@seed_option
@difficulty_option
@rules_option
def referee(name: str | None, seed: int | None, difficulty: str | None, rules: str | None) -> None:
    """Open the referee's table: every side, real dice, edits and undo."""
    from game.cli import screens
    from game.content import scenario

    if name is None and seed is not None:
        raise click.UsageError("--seed goes with a scenario")
    if name is None and difficulty:
        raise click.UsageError("--difficulty goes with a scenario")
    ruleset = chosen_rules(rules)
    setup = None if name is None else scenario.load(name, ruleset)
    screens.need_terminal("simulate")

    from game.ui.launch import new_table, page_for
    from game.ui.menus import referee_menu

    screens.show(lambda: page_for(new_table(setup, seed, difficulty)) if setup else referee_menu(ruleset))
