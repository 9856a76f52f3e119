"""The commands that read a save with no screen."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from game import rules
from game.cli.output import print_json
from game.explain import export as exports
from game.explain.handout import as_markdown
from game.explain.knowledge import viewpoint
from game.model.errors import BadInput
from game.record.folder import find_save
from game.record.glance import glance
from game.record.reader import Save, read

if TYPE_CHECKING:
    from game.session.reel import Reel


def _open(name: str) -> Save:
    save = read(find_save(name))
    if save.notice:
        click.echo(save.notice, err=True)
    return save


def side_named(save: Save, typed: str | None) -> str | None:
    return side_among(save.path, save.header.setup.sides, typed)


def side_among(path: Path, sides: tuple[str, ...], typed: str | None) -> str | None:
    """Case and stray spaces do not matter, unless they tell two sides apart."""
    if typed is None or typed in sides:
        return typed
    for side in sides:
        if side.casefold() == typed.strip().casefold():
            return side
    raise BadInput(f"{path}: this fight has no side named {typed!r}; its sides are {', '.join(sides)}")


def _shown(save: Save, side: str | None) -> str | None:
    """Whose view an export is of."""
    ends = glance(save.path) if save.damage else None
    shown = viewpoint(save.header, side, finished=bool(save.world.ended or (ends and ends.finished)))
    if shown != side:
        click.echo(f"{save.path}: the fight is not over, so this is only what {shown} knew", err=True)
    return shown


def _reel(save: Save) -> "Reel":
    from game.session.reel import Reel

    reel = Reel(save.header, save.steps)
    reel.notes = save.notes
    return reel


def export(name: str, form: str, side: str | None = None) -> None:
    """Print as much as is sound, and only then complain of any damage."""
    save = _open(name)
    header, side = save.header, side_named(save, side)
    if form == "json":
        for event in exports.as_json(header, save.steps, side):
            print_json(event)
    elif form == "html":
        from game.ui.export.webpage import as_html

        click.echo(as_html(_reel(save), _shown(save, side)))
    else:
        shown = _shown(save, side)
        lines = (
            as_markdown(save, save.notes, shown) if form == "markdown" else exports.as_text(header, save.steps, shown)
        )
        for line in lines:
            click.echo(line)
    save.whole()


def picture(name: str, path: Path, side: str | None, first: int, last: int | None) -> None:
    """Write the seconds from `first` to `last` as an animated picture."""
    from game.content import writing
    from game.ui.export import MOST_PICTURED, USUAL_SECONDS
    from game.ui.export.animation import as_gif

    save = _open(name)
    side, length = side_named(save, side), max(1, save.world.truth.clock.second)
    last = min(length, last or first + USUAL_SECONDS - 1)
    if first > length:
        save.whole()
        raise BadInput(f"{save.path}: --from {first} is past the end; its last second is {length}")
    if not 0 <= last - first < MOST_PICTURED:
        raise BadInput(f"{path}: a picture holds 1 to {MOST_PICTURED} seconds, and cannot go from {first} to {last}")
    if os.path.lexists(path):
        raise BadInput(f"{path}: the file exists; choose another name")
    writing.write(path, as_gif(_reel(save), _shown(save, side), first, last))
    click.echo(f"{path}: seconds {first} to {last}")
    save.whole()


def verify(name: str) -> bool:
    from game.session import verify

    save = _open(name).whole()
    difference = verify.verify(save)
    if difference is None:
        click.echo(f"{save.path}: all {len(save.steps)} steps come out the same")
        return True
    click.echo(f"{save.path}: line {difference.line}: the first difference")
    for label, event in (("saved", difference.saved), ("now", difference.now)):
        click.echo(f"  {label:>5}: {'nothing' if event is None else msgspec.json.encode(event).decode()}")
    if save.header.rules != rules.VERSION:
        click.echo(f"It was fought under version {save.header.rules} of the rules, and these are {rules.VERSION}.")
    return False
