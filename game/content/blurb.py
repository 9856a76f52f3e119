"""A scenario's title and briefing, for a menu, without the cost of checking the rest."""

from pathlib import Path

from game.content.entry import Entry, Problems, parse_typed, read_text


def blurb(path: Path) -> tuple[str, str]:
    top = Entry(Problems(str(path)), "", parse_typed(read_text(path), str(path)))
    return top.text("title", path.stem, 60), top.text("briefing", "", 4000, lines=True)
