"""`gear` and `rules`: looking things up."""

from itertools import groupby

import click

from game.cli.output import print_json, print_table, styled_console
from game.content import rulebook
from game.content.entry import plain, unknown
from game.explain.control_characters import harmless
from game.explain.listing import Listing, fighter_listing, listing
from game.model.errors import BadInput
from game.model.ruleset import Ruleset, flat


def _catalogue() -> list[Listing]:
    """The player's own gear comes after the shipped of its kind. Its mistakes are named, and stop nothing."""
    from game.content.catalogue import fighter
    from game.content.own_gear import own_gear
    from game.content.shipped import shelf
    from game.content.stock import stock

    own = own_gear()
    for trouble in own.troubles:
        click.echo(trouble, err=True)
    entries = [listing(thing) for thing in (*stock(), *own.things)]
    fighters = {name: fighter({"type": name}) for name in shelf("fighter")} | own.fighters
    entries += [fighter_listing(name, parts) for name, parts in fighters.items()]
    kinds = [entry.kind for entry in entries]
    return sorted(entries, key=lambda entry: kinds.index(entry.kind))


def gear(name: str, *, json: bool) -> None:
    from game.content.shipped import NICKNAMES

    everything, wanted = _catalogue(), plain(name)
    exact = [entry for entry in everything if wanted in (plain(entry.name), entry.kind)]
    found = exact or [entry for entry in everything if wanted in plain(entry.name)]
    found += [entry for entry in everything if entry.name == NICKNAMES.get(wanted) and entry not in found]
    if not found:
        raise BadInput(f"gear: {unknown('gear', name, [entry.name for entry in everything])}")
    if json:
        print_json([entry.as_json for entry in found])
        return
    for index, (kind, entries) in enumerate(groupby(found, key=lambda entry: entry.kind)):
        click.echo("\n" * bool(index), nl=False)
        print_table((kind.capitalize(), "", ""), ((entry.name, entry.figure, entry.words) for entry in entries))


def rules(topic: str, ruleset: Ruleset, *, json: bool) -> None:
    from rich.markdown import Markdown

    if json:
        print_json(flat(ruleset))
        return
    if not topic:
        print_table(("Topic", "Title"), ((page.name, page.title) for page in rulebook.pages()))
        return
    found = rulebook.pages(ruleset) if plain(topic) == "all" else rulebook.search(topic, ruleset)[:1]
    if not found:
        raise BadInput(f"rules: {unknown('topic', topic, [page.name for page in rulebook.pages()])}")
    text = "\n".join(page.text for page in found)
    console = styled_console()
    if console.is_terminal:
        console.print(Markdown(harmless(text)), width=min(console.width, 90))
    else:
        click.echo(text, nl=False)
