"""Fitting rows of spans to a width, counted in terminal cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len, chop_cells, set_cell_size

from game.explain.text import Row, Span, plain, row


def width_of(spans: Row) -> int:
    return sum(cell_len(span.text) for span in spans)


def fit(text: str, width: int) -> str:
    """Padded or cut to exactly this width."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def gist(label: str, width: int) -> str:
    """A label whole if it fits, and otherwise as far as its first comma or colon."""
    return label if cell_len(label) <= width else re.split(r"[,:] ", label)[0]


def clip(spans: Row, width: int) -> Row:
    if width_of(spans) <= width:
        return spans
    clipped: Row = []
    for span in spans:
        if cell_len(span.text) >= width:
            return [*clipped, span._replace(text=fit(span.text + " ", width))] if width > 0 else clipped
        clipped.append(span)
        width -= cell_len(span.text)
    return clipped


def spread(left: Row, right: Row, width: int) -> Row:
    """Put one part at each end of a row. If they do not both fit, the left one is cut."""
    left = clip(left, width - width_of(right) - bool(right))
    return [*left, Span(" " * (width - width_of(left) - width_of(right))), *right]


def centred(spans: Row, width: int) -> Row:
    return [Span(" " * max(0, (width - width_of(spans)) // 2)), *spans]


def _words(spans: Row, room: int) -> Iterator[Row]:
    """Split spans into words, each with the spaces after it.

    A word may cross spans, and one that is wider than `room` is split.
    """
    words: list[Row] = []
    for span in spans:
        for text in re.findall(r"\S+ *| +", span.text.replace("\n", " ")):
            if not words or (words[-1][-1].text.endswith(" ") and text.strip()):
                words.append([])
            words[-1].append(Span(text, span.tone, span.action, span.hint))
    for word in words:
        if width_of(word) <= room:
            yield word
        else:
            yield from ([part._replace(text=piece)] for part in word for piece in chop_cells(part.text, room))


def wrap(spans: Row, width: int, indent: int = 0) -> list[Row]:
    """Break at spaces. Rows after the first are indented."""
    if width_of(spans) <= width - indent and "\n" not in plain(spans):
        return [[span for span in spans if span.text]]
    rows: list[Row] = [[]]
    used = 0
    for word in _words(spans, max(1, width - indent)):
        inked = cell_len("".join(part.text for part in word).rstrip())
        if inked and used + inked > width:
            rows.append([Span(" " * indent)])
            used = indent
        rows[-1] += word
        used += width_of(word)
    return [[Span(plain(list(run)), *look) for look, run in groupby(line, lambda span: span[1:])] for line in rows]


def prose(text: str, width: int, tone: str = "") -> list[Row]:
    return [line for paragraph in text.split("\n") for line in wrap([Span(paragraph, tone)], width)]


def listed(items: Iterable[str], width: int, tone: str = "") -> list[Row]:
    """Items with commas between, none of them broken across rows unless it must be."""
    lines: list[str] = []
    for item in items:
        if lines and cell_len(lines[-1]) + cell_len(item) + 3 <= width:
            lines[-1] += f", {item}"
        else:
            lines[-1:] = [f"{line}," for line in lines[-1:]]
            lines.append(item)
    return [part for line in lines for part in wrap([Span(line, tone)], width)]


def heading(title: str | Span, width: int, note: Row | None = None) -> Row:
    """A title on a rule, with a note at its right end. A plain title is put in capitals, so give a name as a Span."""
    right = row(" ", *note) if note else []
    left = clip(row(Span(title.upper(), "dim bold") if isinstance(title, str) else title, " "), width - width_of(right))
    return [*left, Span("─" * (width - width_of(left) - width_of(right)), "line"), *right]


def bar(value: int, most: int, cells: int, tone: str) -> Row:
    filled = min(cells, -(-value * cells // most)) if value > 0 and most > 0 else 0
    return [Span("▰" * filled, tone), Span("▱" * (cells - filled), "line")]


def clickable(spans: Row, action: str) -> Row:
    return [Span(span.text, span.tone, action, span.hint) for span in spans]


def highlighted(spans: Row, width: int) -> Row:
    """A whole row on the raised colour."""
    padded = [*spans, Span(" " * (width - width_of(spans)))]
    return [span if " on " in span.tone else span._replace(tone=f"{span.tone} on raised") for span in padded]


def choice(spans: Row, width: int, action: str, *, chosen: bool) -> Row:
    """A row of a list, which a click picks."""
    line = spread(row(Span("▸" if chosen else " ", "friend"), *spans), [], width)
    return clickable(highlighted(line, width) if chosen else line, action)
