"""`generate` and `import`: writing a scenario that plays at once."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from game.cli.options import seed_option
from game.model.shell import command

output_option = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The scenario to write."
)
force_option = click.option("--force", is_flag=True, help="Replace that file if it exists.")


def _save(
    table: Mapping[str, object], output: Path, *, force: bool, heading: str = "", notes: Sequence[str] = ()
) -> None:
    from game.content.scenario import from_text
    from game.content.writing import to_toml, write

    text = heading + to_toml(table)
    setup = from_text(text, str(output))
    write(output, text, force=force)
    click.echo(f"{setup.title}, {setup.ground.width} x {setup.ground.height} m")
    for note in notes:
        click.echo(note)
    click.echo(f"Play it with: {command('play', click.format_filename(output))}")


@click.command("generate")
@seed_option
@click.option(
    "--site",
    help="office tower, shopping centre, station, mansion, civic offices, warehouse, park, museum, waste ground, "
    "housing, tunnels, ducts, ruins, caves or subway.",
)
@click.option("--mission", help="assault, extraction, data theft, hold out, chase, hunt, rescue, capture or sabotage.")
@click.option("--faction", help="The enemy, such as police, large tech firm or rival crew.")
@click.option("--difficulty", default="normal", show_default=True, help="easy, normal or hard.")
@click.option("--size", help="small, medium or large.")
@click.option("--arrangement", help="How the site's rooms are laid out. A wrong name lists those that the site has.")
@click.option("--twist", help="none, blackout, building works, flood, rival crew, party or skeleton shift.")
@output_option
@force_option
def generate(
    seed: int | None,
    site: str | None,
    mission: str | None,
    faction: str | None,
    difficulty: str,
    size: str | None,
    arrangement: str | None,
    twist: str | None,
    output: Path,
    force: bool,
) -> None:
    """Write a new fight. Whatever is not chosen is rolled from the seed."""
    from random import randrange

    from game.content import generator

    seed = randrange(10**6) if seed is None else seed
    brief = generator.Brief(seed, site, mission, faction, difficulty, size=size, arrangement=arrangement, twist=twist)
    _save(generator.generate(brief), output, force=force, heading=f"# hairtrigger generate {brief.options}\n")


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@output_option
@force_option
def import_map(file: Path, output: Path, force: bool) -> None:
    """Make a scenario of a Universal VTT, Moving AI or plain-text map."""
    from game.content.importers import convert

    notes: list[str] = []
    _save(convert(file, notes.append), output, force=force, notes=notes)
