"""A scenario's title and briefing, for a menu, without the cost of checking the rest."""

from pathlib import Path

from game.content.entry import Entry, Problems
from game.content.reading import read_table


def blurb(path: Path) -> tuple[str, str]:
    top = Entry(Problems(str(path)), "", read_table(path))
    return top.text("title", path.stem, 60), top.text("briefing", "", 4000, lines=True)
