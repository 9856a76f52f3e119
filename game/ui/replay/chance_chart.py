"""One side's chance of winning, drawn in blocks: solid as far as it is sure, and shaded across its margin."""

from collections.abc import Sequence

from game.explain.text import Row, Span
from game.session.review.findings import WinChance

_EIGHTHS = " ▁▂▃▄▅▆▇█"
Column = tuple[float, float, float]
"""The least that a chance may be, its estimate, and the most."""


def columns_of(chances: Sequence[WinChance], side: str, width: int) -> list[Column]:
    """One column for each character of the width, interpolated between the seconds that have playouts.

    There are none until two seconds have.
    """
    known = [
        (second, (one.bounds(side)[0], one.share(side), one.bounds(side)[1]))
        for second, one in enumerate(chances)
        if one.runs
    ]
    if len(known) < 2:
        return []
    columns, index = [], 0
    for x in range(width):
        time = x * (len(chances) - 1) / max(1, width - 1)
        while known[index + 1][0] < time:
            index += 1
        (first, was), (last, now) = known[index : index + 2]
        along = max(0.0, (time - first) / (last - first))
        low, share, high = (one + along * (other - one) for one, other in zip(was, now, strict=True))
        columns.append((low, share, high))
    return columns


def _cell(column: Column, level: int, height: int, tone: str, *, tinted: bool) -> Span:
    low, share, high = (value * height - level for value in column)
    filled, hazy = (_EIGHTHS[max(0, min(8, round(8 * value)))] for value in (share, high))
    if filled != " ":
        return Span("▓" if filled == "█" and low < 0.5 else filled, tone + " on line" * (tinted and high > 0.75))
    return Span(hazy, "line") if tinted else Span("░" if high > 0.5 else " ", tone)


def chart(columns: Sequence[Column], height: int, tone: str, *, tinted: bool) -> list[Row]:
    """The chart's rows, from the top down.

    If the terminal can show a tint, a dark one marks the margin above the estimate.
    """
    return [
        [_cell(column, level, height, tone, tinted=tinted) for column in columns] for level in reversed(range(height))
    ]
