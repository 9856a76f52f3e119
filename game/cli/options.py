"""What several commands take."""

from typing import Any

import click

from game.model.ruleset import Ruleset
from game.model.setup import DIFFICULTIES


def read_seed(typed: Any) -> int:
    """A seed. Giving click the `IntRange` itself would put two numbers of 19 digits in the help."""
    seed: int = click.IntRange(-(2**62), 2**62).convert(click.INT.convert(typed, None, None), None, None)
    return seed


as_json = click.option("--json", "json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", type=read_seed, metavar="N", help="The same seed gives the same fight.  [default: random]"
)
DIFFICULTY = click.Choice(DIFFICULTIES, case_sensitive=False)
difficulty_option = click.option("--difficulty", type=DIFFICULTY, help="Overrides the one in Settings.")
jobs_option = click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use.  [default: all cores]")
rules_option = click.option(
    "--rules", metavar="NAME|FILE", help="Use standard, tabletop, a ruleset of yours, or a file with a [rules] table."
)


def chosen_rules(name: str | None) -> Ruleset | None:
    """What `--rules` names, if it was given."""
    from game.content.house_rules import load_rules

    return None if name is None else load_rules(name)
