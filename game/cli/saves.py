"""The commands that read a save with no screen."""

import click
import msgspec

from game import rules
from game.cli.output import print_json
from game.explain import export as exports
from game.explain.handout import as_markdown
from game.record.folder import find_save
from game.record.reader import Save, read


def _open(name: str) -> Save:
    save = read(find_save(name))
    if save.notice:
        click.echo(save.notice, err=True)
    return save


def export(name: str, form: str) -> None:
    """Print as much as is sound, and only then complain of any damage."""
    save = _open(name)
    if form == "json":
        for event in exports.as_json(save.header, save.steps):
            print_json(event)
    else:
        for line in as_markdown(save, save.notes) if form == "markdown" else exports.as_text(save.header, save.steps):
            click.echo(line)
    save.whole()


def verify(name: str) -> bool:
    from game import fight

    save = _open(name).whole()
    difference = fight.verify(save)
    if difference is None:
        click.echo(f"{save.path}: all {len(save.steps)} steps come out the same")
        return True
    click.echo(f"{save.path}: line {difference.line}: the first difference")
    for label, event in (("saved", difference.saved), ("now", difference.now)):
        click.echo(f"  {label:>5}: {'nothing' if event is None else msgspec.json.encode(event).decode()}")
    if save.header.rules != rules.VERSION:
        click.echo(f"It was fought under version {save.header.rules} of the rules, and these are {rules.VERSION}.")
    return False
