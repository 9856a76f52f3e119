"""What a menu says of a scenario, without the cost of checking the rest."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from game.content.entry import Entry, Problems, plain
from game.content.reading import read_table
from game.model.setup import DIFFICULTIES, MOST_UNITS


class Blurb(NamedTuple):
    title: str
    briefing: str
    heads: tuple[int, ...] = ()
    """The fighters of each side that is not neutral, with those who come later."""


def _heads(top: Entry, difficulty: str) -> tuple[int, ...]:
    neutral = {plain(side.text("name", "")) for side in top.entries("side") if side.flag("neutral")}
    heads: Counter[str] = Counter()
    for unit in top.entries("unit"):
        if difficulty in (unit.words("difficulty", DIFFICULTIES, "difficulty") or DIFFICULTIES):
            heads[plain(unit.text("side", "?"))] += unit.number("count", 1, MOST_UNITS, 1)
    return tuple(count for side, count in heads.items() if side not in neutral)


def blurb(path: Path, difficulty: str | None = None) -> Blurb:
    """Heads are counted only if a difficulty is given."""
    top = Entry(Problems(str(path)), "", read_table(path))
    heads = _heads(top, difficulty) if difficulty else ()
    return Blurb(top.text("title", path.stem, 60), top.text("briefing", "", 4000, lines=True), heads)
