"""Writing the fight that is being watched to a file, in the forms that the `replay` command prints."""

import asyncio
import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import msgspec

from game.content import writing
from game.explain import export
from game.explain.handout import as_markdown
from game.explain.text import clock, count
from game.model.errors import BadInput
from game.model.home import home
from game.model.log import Header, Step
from game.model.naming import numbered_paths, slug
from game.session.reel import Reel, Viewpoint
from game.session.review.reviewer import Reviewer
from game.session.workers import Workers
from game.ui.export import USUAL_SECONDS
from game.ui.export.graph import Graph, graph_of
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import Action

Form = Callable[[Reel], str | bytes]
POLL = 0.03


def _page(reel: Reel, side: Viewpoint, graph: Graph | None) -> str:
    from game.ui.export.webpage import as_html

    return f"{as_html(reel, side, graph)}\n"


def _picture(reel: Reel, side: Viewpoint, seconds: range) -> bytes:
    from game.ui.export.animation import as_gif  # Late, because Pillow is slow to import.

    return as_gif(reel, side, seconds[0], seconds[-1])


def _pictured(reel: Reel, stop: int) -> range:
    """The seconds from that of `stop`, or the fight's last ones if too few follow it."""
    wanted = max(1, reel.stops[stop].second) + USUAL_SECONDS - 1
    reel.reach(wanted)
    last = max(1, min(wanted, reel.stops[-1].second))
    return range(max(1, last - USUAL_SECONDS + 1), last + 1)


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _handout(reel: Reel, side: Viewpoint) -> str:
    return _lines(as_markdown(reel, reel.notes, side))


def _log(reel: Reel, side: Viewpoint) -> str:
    return _lines(export.as_text(reel.header, reel.steps, side))


def _events(reel: Reel, side: Viewpoint) -> str:
    return _lines(msgspec.json.encode(event).decode() for event in export.as_json(reel.header, reel.steps, side))


def _write(wanted: Path, content: str | bytes) -> Path:
    """Write a file and return its path. If the name is taken, a number is added to it."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path = next(path for path in numbered_paths(wanted) if not os.path.lexists(path))
    writing.write(path, content)
    return path


def _make(header: Header, steps: list[Step], notes: dict[int, str], finished: bool, form: Form) -> str | bytes:
    """Make an export.

    This runs in a worker, which builds its own reel. `finished` is passed in because a damaged save may be of a
    finished fight whose steps stop short.
    """
    reel = Reel(header, steps)
    reel.finish()
    reel.notes, reel.finished = notes, finished
    return form(reel)


async def _export(game: Host, reel: Reel, form: Form, wanted: Path, say: Callable[[str], object]) -> None:
    """Export in the background, even if the viewer is closed.

    This process writes the file, all at once, so quitting never leaves half of one.
    """
    try:
        with Workers(partial(_make, reel.header, reel.steps, reel.notes, reel.finished)) as worker:
            worker.give([form])
            while not (done := worker.collect()):
                await asyncio.sleep(POLL)
        path = _write(wanted, done[0][1])
    except asyncio.CancelledError:
        game.lost.append(f"{wanted}: not written, as the game ended before the export did")
        raise
    except BadInput as error:
        say(str(error))
    except OSError as error:
        say(f"{wanted}: cannot be written: {error.strerror}")
    else:
        damage = reel.save and reel.save.damage
        say(f"Written to {path}" + (f", as far as the save is sound. {damage}" if damage else ""))


def export_chooser(
    game: Host, reel: Reel, side: Viewpoint, stop: int, say: Callable[[str], object], reviewer: Reviewer | None
) -> Chooser:
    """A picture holds the second of `stop`. `say` is told where the file went, or why it could not be written."""
    name = reel.save.path.stem if reel.save else slug(reel.header.setup.title)

    def write(suffix: str, form: Callable[..., str | bytes]) -> None:
        reel.finish()
        say(f"Exporting {name}{suffix} in the background…")
        game.run_worker(_export(game, reel, partial(form, side=side), home() / "exports" / f"{name}{suffix}", say))

    graph = graph_of(reviewer) if reviewer and not side else None
    page = "with the review's graph" if graph else "for anyone with a browser"
    seconds = _pictured(reel, stop)
    forms: list[tuple[str, str, Callable[..., str | bytes]]] = [
        (f"A web page that plays the fight, {page}", ".html", partial(_page, graph=graph)),
        (
            f"An animated picture of {count(len(seconds), 'second')}, from {clock(seconds[0])}",
            ".gif",
            partial(_picture, seconds=seconds),
        ),
        ("A handout, in Markdown: maps, notes and every roll", ".md", _handout),
        ("The log, as plain text", ".txt", _log),
        ("The events, as JSON for scripts", ".ndjson", _events),
    ]
    title = f"Export what {side} knew" if side else "Export"
    return Chooser(title, [Action("", label, partial(write, suffix, form)) for label, suffix, form in forms])
