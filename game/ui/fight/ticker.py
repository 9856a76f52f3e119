"""The few rows of the log that are under the map, and word of the news that did not fit in them."""

from bisect import bisect_left
from collections.abc import Sequence

from game.explain import why
from game.explain.falls import is_attack, is_break, is_fall
from game.explain.text import Line, Row, Span, clock, row
from game.ui.toolkit import keys, layout

ROOMY = 8
"""With this many rows, the log shows the working of its newest lines."""


def log_rows(line: Line, width: int, *, working: bool) -> list[Row]:
    rows = layout.wrap(row(Span(f"{clock(line.second)} ", "dim"), *line.with_cause), width, 5)
    for text in why.known_working(line) if working else ():
        rows += layout.wrap(row(" " * 7, Span(text, "dim")), width, 9)
    return rows


def _crews_harm(lines: Sequence[Line], news: range) -> list[int]:
    """The crew's falls, and then the wounds of those who are still up. The newest of each come first."""
    told = [index for index in reversed(news) if lines[index].harmed is not None and not lines[index].minor]
    falls = [index for index in told if is_fall(lines[index].events)]
    fallen = {lines[index].harmed for index in falls}
    return falls + [index for index in told if lines[index].harmed not in fallen]


def _first_claims(lines: Sequence[Line], news: range) -> list[int]:
    """The lines that get room first: harm and peril to the crew, falls and breaks, the newest, an attack."""
    told = [index for index in reversed(news) if not lines[index].minor]
    attacks = [index for index in told if is_attack(lines[index].events)]
    falls = [index for index in told if is_fall(lines[index].events) or is_break(lines[index].events)]
    perils = [index for index in told if lines[index].peril]
    return [*_crews_harm(lines, news), *perils, *falls, *told[:1], *attacks[:1]]


def _fitted(lines: Sequence[Line], news: range, detail: str, width: int, room: int) -> dict[int, list[Row]]:
    """The rows of each line that there is room for. A line is shown whole or not at all, unless it is alone."""
    shown: dict[int, list[Row]] = {}

    def take(index: int, *, working: bool) -> bool:
        rows = log_rows(lines[index], width, working=working)
        if not shown and len(rows) > room:
            rows[room - 1 :] = [layout.clip([*rows[room - 1], *rows[room][1:]], width)]
        if fits := sum(len(block) for other, block in shown.items() if other != index) + len(rows) <= room:
            shown[index] = rows
        return fits

    claims = list(dict.fromkeys(_first_claims(lines, news)))
    for index in claims:
        take(index, working=False)
    if detail != "brief":
        worked = (index for index in claims if index in shown and lines[index].working)
        for index in sorted(worked, key=lambda index: not is_attack(lines[index].events)):
            take(index, working=True)
    wanted = detail == "usual" and not any(lines[index].working for index in shown)
    for index in reversed(range(len(lines))):
        if index not in shown and not lines[index].minor:
            if not ((wanted or detail == "full") and take(index, working=True)) and not take(index, working=False):
                break
            wanted = wanted and not lines[index].working
    return dict(sorted(shown.items()))


def _this_second(lines: Sequence[Line]) -> int:
    return bisect_left(lines, lines[-1].second, key=lambda line: line.second) if lines else 0


def ticker_rows(
    lines: Sequence[Line], unread: int | None, detail: str, foot: list[Row], size: Sequence[int]
) -> list[Row]:
    """The newest lines, above `foot`. Those from `unread` on are news, and any that are left out are counted.

    Neither the foot nor that count takes the last row from harm to the crew.
    """
    width, height = size
    news = range(_this_second(lines) if unread is None else unread, len(lines))
    harm = set(_crews_harm(lines, news))
    if harm and len(foot) >= height > 1:
        foot = [*foot[: height - 2], layout.clip(row(*foot[height - 2], " ", *foot[height - 1]), width)]
    room = height - len(foot)
    detail = "brief" if detail == "usual" and height < ROOMY else detail

    def laid_out(room: int) -> tuple[list[Row], int, set[int]]:
        shown = _fitted(lines, news, detail, width, room) if room > 0 else {}
        rows = [layout.clickable(part, f"why:{index}") for index, block in shown.items() for part in block]
        missed = 0 if unread is None else sum(not (lines[index].minor or index in shown) for index in news)
        return [*rows, *foot], missed, harm.intersection(shown)

    rows, missed, kept = laid_out(room)
    if missed and room > 0:
        spare = width - layout.width_of(_pointer(missed))
        beside = next((y for y, part in enumerate(rows) if layout.width_of(part) < spare), None)
        fewer, more_missed, still_kept = laid_out(room - 1)
        fits_beside = len(rows) == height and beside is not None and beside < room
        if not fits_beside and still_kept >= kept:
            rows = [layout.spread([], _pointer(more_missed), width), *fewer]
        elif beside is not None:
            rows[beside] = layout.spread(rows[beside], _pointer(missed), width)
    return rows[-height:]


def _pointer(number: int) -> Row:
    return row(Span(f" ↑ {number} more  ", "accent", "log"), *keys.button("log", "log", "dim"))
