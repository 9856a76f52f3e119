"""What several commands take."""

import click

from game.model.ruleset import Ruleset

SEED = click.IntRange(-(2**62), 2**62)
as_json = click.option("--json", "json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=SEED, help="One seed gives one fight.")
rules_option = click.option(
    "--rules", metavar="NAME|FILE", help="standard, tabletop, a ruleset of yours, or a file with a [rules] table."
)


def chosen_rules(name: str | None) -> Ruleset | None:
    """What `--rules` names, if it was given."""
    from game.content.house_rules import load_rules

    return None if name is None else load_rules(name)
