"""Small charts, each one row tall."""

from collections.abc import Sequence
from itertools import pairwise

from game.explain.text import Row, Span, blocks, row

_HEIGHTS = "▁▂▃▄▅▆▇█"
FATE_TONES = {
    "unhurt": "good",
    "healed": "good",
    "rescued": "good",
    "wounded": "bad",
    "drained": "violet",
    "dead": "foe",
    "fleeing": "accent",
}


def bar(value: float, most: float, cells: int, tone: str) -> Span:
    """A bar that is exact to an eighth of a cell. Any value above 0 shows."""
    return Span(
        blocks(max(value / most, 1 / (8 * cells)) if value > 0 < most and cells else 0, cells).ljust(cells), tone
    )


def balance(value: float, most: float, cells: int) -> Row:
    """A bar each way from a middle line: to the left for less than nothing."""
    halves = round(2 * cells * min(1, -value / most)) if value < 0 < most else 0
    left = ("▐" * (halves % 2) + "█" * (halves // 2)).rjust(cells)
    return row(Span(left, "foe"), Span("│", "line"), bar(value, most, cells, "good"))


def binned(values: Sequence[int], cells: int, length: int) -> list[int | None]:
    """Add up values for each second into columns that span `length` seconds. Columns past the last value are None."""
    edges = [column * length // cells for column in range(cells + 1)]
    return [sum(values[start : max(end, start + 1)]) if start < len(values) else None for start, end in pairwise(edges)]


def skyline(columns: Sequence[int | None], most: int, tone: str) -> Row:
    return [
        Span(_HEIGHTS[-(-7 * value // most)], tone) if value else Span(" " if value is None else _HEIGHTS[0], "line")
        for value in columns
    ]


def share_rows(sizes: Sequence[int], room: int) -> list[int]:
    """Share rows out among lists of these sizes: the short ones are whole, and each has at least one."""
    shares = [1] * len(sizes)
    for rank, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[index] = max(1, min(sizes[index], room // (len(sizes) - rank)))
        room -= shares[index]
    return shares
