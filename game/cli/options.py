"""What several commands take."""

import click

SEED = click.IntRange(-(2**62), 2**62)
as_json = click.option("--json", "json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=SEED, help="One seed gives one fight.")
