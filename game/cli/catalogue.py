"""`gear` and `rules`: looking things up."""

from itertools import groupby

import click

from game.cli.output import print_json, print_table
from game.content import rulebook
from game.content.entry import plain, unknown
from game.explain.listing import Listing, listing
from game.model.errors import BadInput


def _catalogue() -> list[Listing]:
    """The player's own gear comes after the shipped of its kind. Its mistakes are named, and stop nothing."""
    from game.content.own_gear import own_gear
    from game.content.stock import stock

    own = own_gear()
    for trouble in own.troubles:
        click.echo(trouble, err=True)
    entries = [listing(thing) for thing in (*stock(), *own.things)]
    kinds = [entry.kind for entry in entries]
    return sorted(entries, key=lambda entry: kinds.index(entry.kind))


def gear(name: str, *, json: bool) -> None:
    everything, wanted = _catalogue(), plain(name)
    exact = [entry for entry in everything if wanted in (plain(entry.name), entry.kind)]
    found = exact or [entry for entry in everything if wanted in plain(entry.name)]
    if not found:
        raise BadInput(f"gear: {unknown('gear', name, [entry.name for entry in everything])}")
    if json:
        print_json([entry.as_json for entry in found])
        return
    for index, (kind, entries) in enumerate(groupby(found, key=lambda entry: entry.kind)):
        click.echo("\n" * bool(index), nl=False)
        print_table((kind.capitalize(), "", ""), ((entry.name, entry.figure, entry.words) for entry in entries))


def rules(topic: str) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    if not topic:
        print_table(("Topic", "Title"), ((page.name, page.title) for page in rulebook.pages()))
        return
    found = rulebook.search(topic)
    if not found:
        raise BadInput(f"rules: {unknown('topic', topic, [page.name for page in rulebook.pages()])}")
    console = Console()
    if console.is_terminal:
        console.print(Markdown(found[0].text), width=min(console.width, 90))
    else:
        click.echo(found[0].text, nl=False)
