"""The few rows of the log that are under the map, with the headlines of any news that does not fit in them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from game.explain import headlines, why
from game.explain.falls import is_attack
from game.explain.text import Headline, Line, Row, Span, clock, row
from game.ui.toolkit import keys, layout

ROOMY = 8
"""With this many rows, the log shows the working of its newest lines."""
_BETWEEN = Span(" · ", "dim")
_Found = Sequence[tuple[int, Headline]]


def log_rows(line: Line, width: int, *, working: bool) -> list[Row]:
    rows = [*_wrapped((Span(f"{clock(line.second)} ", "dim"), *line.with_cause), width, 5)]
    for text in why.known_working(line) if working else ():
        rows += _wrapped((Span(" " * 7), Span(text, "dim")), width, 9)
    return [part.copy() for part in rows]


@lru_cache(maxsize=256)
def _wrapped(spans: tuple[Span, ...], width: int, indent: int) -> list[Row]:
    """Most lines stay on the screen for several steps."""
    return layout.wrap(list(spans), width, indent)


def _fitted(lines: Sequence[Line], claims: Sequence[int], detail: str, width: int, room: int) -> dict[int, list[Row]]:
    """The rows of each line that there is room for. One that is too long loses its dice, and is cut if alone."""
    shown: dict[int, list[Row]] = {}

    def take(index: int, *, working: bool) -> bool:
        left = room - sum(map(len, shown.values())) + len(shown.get(index, ()))
        if shown and left < 1 + (len(why.known_working(lines[index])) if working else 0):
            return False
        rows = log_rows(lines[index], width, working=working)
        if len(rows) > left and not working:
            rows = log_rows(replace(lines[index], spans=lines[index].terse), width, working=False)
        if not shown and len(rows) > room:
            rows[room - 1 :] = [layout.clip([*rows[room - 1], *rows[room][1:]], width)]
        if fits := len(rows) <= left:
            shown[index] = rows
        return fits

    if room <= 0:
        return {}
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


def _packed(items: Sequence[tuple[int, Row]], width: int, room: int, kept_free: int = 0) -> tuple[list[Row], bool]:
    """Headlines, each whole in the first row that has space for it, and whether all found a place.

    So many cells are `kept_free` at the end of the last row that there is room for.
    """
    rows, whole = [row(Span("NEWS", "accent bold", "log"))], True
    widths = [width] * (room - 1) + [width - kept_free]
    for index, words in items:
        item, needed = layout.clickable(words, f"why:{index}"), layout.width_of(words) + len(_BETWEEN.text)
        if len(rows[0]) == 1:
            rows[0] += layout.clip(row(" ", *item), widths[0] - layout.width_of(rows[0]))
        elif part := next((part for y, part in enumerate(rows) if layout.width_of(part) + needed <= widths[y]), None):
            part += row(_BETWEEN, *item)
        elif len(rows) < room:
            rows.append(layout.clip(row(" " * 5, *item), widths[len(rows)]))
        else:
            whole = False
    return rows, whole


def _summed_up(lead: _Found, rest: _Found, width: int, room: int, pointer: Row) -> list[Row]:
    """If any headline is left out, there is a place for the pointer to the log.

    The `lead` comes first, unless that would leave no room for a headline that is graver.
    """
    first, items = headlines.digest(lead), headlines.digest(rest)
    rows, whole = _packed(first + items, width, room)
    if whole:
        return rows
    kept_free = layout.width_of(pointer) + 1
    graver = lead and rest and rest[0][1].rank < lead[0][1].rank
    if graver and not _packed(first + items[:1], width, room, kept_free)[1]:
        first, items = items[:1], first + items[1:]
    return _packed(first + items, width, room, kept_free)[0]


def ticker_rows(
    lines: Sequence[Line],
    unread: int | None,
    detail: str,
    foot: list[Row],
    size: Sequence[int],
    about: int | None = None,
    ordered_to: int = 0,
) -> list[Row]:
    """The newest lines, above `foot`. Those from `unread` on are news, and any that are left out are counted.

    If a line with a headline would be left out, the news is summed up. Neither the foot nor the count takes its place.
    The line that the foot is `about` comes before any that has no headline. The news before `ordered_to` is that of
    the player's own order, and its result comes first.
    """
    width, height = size
    news = range(_this_second(lines) if unread is None else unread, len(lines))
    lead = [] if unread is None else headlines.result(lines, range(unread, min(ordered_to, len(lines))))
    rest = [each for each in headlines.standing(lines, news) if each not in lead]
    told = [index for index in reversed(news) if not lines[index].minor]
    key, attacks = [index for index, _ in lead + rest], [index for index in told if is_attack(lines[index].events)]
    if key and len(foot) >= height > 1:
        foot = [*foot[: height - 2], layout.clip(row(*foot[height - 2], " ", *foot[height - 1]), width)]
    room, summary = height - len(foot), list[Row]()
    detail = "brief" if detail == "usual" and height < ROOMY else detail

    def laid_out(claims: list[int], room: int) -> tuple[list[Row], int, set[int]]:
        shown = _fitted(lines, list(dict.fromkeys(claims)), detail, width, room)
        rows = [layout.clickable(part, f"why:{index}") for index, block in shown.items() for part in block]
        return rows, 0 if unread is None else sum(index not in shown for index in told), set(shown)

    latest = [*([] if about is None else [about]), *told[:1], *attacks[:1]]
    unranked = [index for index in latest if index == about or index in attacks or index not in key]
    claims = [*unranked, *key] if unread is None else [*key, *latest]  # Only what is unread can be summed up instead.
    rows, missed, shown = laid_out(claims, room)
    if missed and room > 0 and not shown.issuperset(key):
        summary = _summed_up(lead, rest, width, room, _pointer(len(told)))
        claims = [*(index for index in key if index in attacks), *attacks[:1], *latest]
        rows, missed, shown = laid_out(claims, room - len(summary))
    rows += summary
    if missed and room > 0:
        spare = width - layout.width_of(_pointer(missed))
        beside = next((y for y, part in enumerate(rows) if layout.width_of(part) < spare), None)
        fewer, more_missed, still_shown = laid_out(claims, room - len(summary) - 1)
        spares_a_row = len(rows) < room or (not summary and still_shown.issuperset(key))
        if spares_a_row and (beside is None or len(rows) < room):
            rows = [layout.spread([], _pointer(more_missed), width), *fewer, *summary]
        elif beside is not None:
            rows[beside] = layout.spread(rows[beside], _pointer(missed), width)
    return [*rows, *foot][-height:]


def _pointer(number: int) -> Row:
    return row(Span(f" ↑ {number} more  ", "accent", "log"), *keys.button("log", "log", "dim"))
