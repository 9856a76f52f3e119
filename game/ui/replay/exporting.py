"""Writing the fight that is being watched to a file, in the forms that the `replay` command prints."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import msgspec

from game.content import writing
from game.explain import export
from game.explain.handout import as_markdown
from game.explain.text import clock
from game.model.errors import BadInput
from game.model.home import home
from game.model.naming import numbered_paths, slug
from game.session.reel import Reel, Viewpoint
from game.ui.export import USUAL_SECONDS
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action


def _page(reel: Reel, side: Viewpoint) -> str:
    from game.ui.export.webpage import as_html

    return f"{as_html(reel, side)}\n"


def _picture(reel: Reel, side: Viewpoint, first: int) -> bytes:
    from game.ui.export.animation import as_gif  # Late, because Pillow is slow to import.

    return as_gif(reel, side, first, first + USUAL_SECONDS - 1)


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _handout(reel: Reel, side: Viewpoint) -> str:
    return _lines(as_markdown(reel, reel.notes, side))


def _log(reel: Reel, side: Viewpoint) -> str:
    return _lines(export.as_text(reel.header, reel.steps, side))


def _events(reel: Reel, side: Viewpoint) -> str:
    return _lines(msgspec.json.encode(event).decode() for event in export.as_json(reel.header, reel.steps, side))


def _write(wanted: Path, content: str | bytes) -> Path:
    """Under a number, if the name is taken."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path = next(path for path in numbered_paths(wanted) if not os.path.lexists(path))
    writing.write(path, content)
    return path


def export_chooser(reel: Reel, side: Viewpoint, stop: int, say: Callable[[str], object]) -> Chooser:
    """A picture starts with the second of `stop`. `say` is told where the file went, or why it could not be written."""
    name = reel.save.path.stem if reel.save else slug(reel.header.setup.title)

    def write(suffix: str, form: Callable[[Reel, Viewpoint], str | bytes]) -> None:
        reel.finish()
        wanted = home() / "exports" / f"{name}{suffix}"
        try:
            path = _write(wanted, form(reel, side))
        except BadInput as error:
            say(str(error))
        except OSError as error:
            say(f"{wanted}: cannot be written: {error.strerror}")
        else:
            damage = reel.save and reel.save.damage
            say(f"Written to {path}" + (f", as far as the save is sound. {damage}" if damage else ""))

    first = max(1, reel.stops[stop].second)
    forms: list[tuple[str, str, Callable[[Reel, Viewpoint], str | bytes]]] = [
        ("A web page that plays the fight, for anyone with a browser", ".html", _page),
        (
            f"An animated picture of {USUAL_SECONDS} seconds, from {clock(first)}",
            ".gif",
            partial(_picture, first=first),
        ),
        ("A handout, in Markdown: maps, notes and every roll", ".md", _handout),
        ("The log, as plain text", ".txt", _log),
        ("The events, as JSON for scripts", ".ndjson", _events),
    ]
    title = f"Export what {side} knew" if side else "Export"
    return Chooser(title, [Action("", label, partial(write, suffix, form)) for label, suffix, form in forms])
