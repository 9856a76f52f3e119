"""The few rows of the log that are under the map, and word of the news that did not fit in them."""

from collections.abc import Sequence

from game.explain.text import Line, Row, Span, row
from game.ui.teaching.why import log_rows
from game.ui.toolkit import keys, layout

ROOMY = 8
"""With this many rows, the log shows the working of its newest lines."""


def ticker_rows(
    lines: Sequence[Line], unread: int | None, detail: str, foot: list[Row], size: Sequence[int]
) -> list[Row]:
    """The newest lines, above `foot`. Those from `unread` on are news, and any that are pushed out are counted."""
    width, height = size
    working = detail == "full" or (detail == "usual" and height >= ROOMY)
    rows, starts = list(foot), {}
    for index in reversed(range(len(lines))):
        if len(rows) >= height:
            break
        if not (line := lines[index]).minor:
            rows[:0] = [layout.clickable(part, f"why:{index}") for part in log_rows(line, width, working=working)]
            working = working and (detail == "full" or not line.working)
            starts[index] = len(rows)
    rows = rows[-height:]
    if unread is None or height <= len(foot):
        return rows

    def missed(room: int) -> int:
        first = min((index for index, start in starts.items() if start <= room), default=len(lines))
        return sum(not line.minor for line in lines[unread:first])

    if number := missed(height):
        crowded = layout.width_of(rows[0]) + layout.width_of(_pointer(number)) >= width
        rows[0] = layout.spread([] if crowded else rows[0], _pointer(missed(height - crowded)), width)
    return rows


def _pointer(number: int) -> Row:
    return row(Span(f" ↑ {number} more  ", "accent", "log"), *keys.button("log", "log", "dim"))
