"""The scrolling list: which row is chosen, which rows are in sight, and the bar that shows there are more."""

from collections.abc import Callable

from game.explain.text import Row, Span
from game.ui.toolkit import layout

SCROLL = "scroll:"
"""Begins the action of a cell of the bar. The rest is how many rows a click on it moves."""


def with_bar(rows: list[Row], width: int, top: int, length: int) -> list[Row]:
    """The rows in sight, of `length` from `top`, with a bar in their last column. A click on it turns a page."""
    room = len(rows)
    size = max(1, (room - 2) * room // length)
    start = 1 + round((room - 2 - size) * top / max(1, length - room))
    up, down = f"{SCROLL}{-room}", f"{SCROLL}{room}"
    cells = [Span("│", "line", up if y < start else down) for y in range(room)]
    if room > 2:
        cells[start : start + size] = [Span("┃", "dim")] * size
    if top:
        cells[0] = Span("↑", "accent bold", up)
    if top + room < length:
        cells[-1] = Span("↓", "accent bold", down)
    return [[*layout.spread(line, [], width - 1), cell] for line, cell in zip(rows, cells, strict=True)]


class ScrollList:
    """Rows stay where they are until the choice would leave the view. `Page.scroll_by` brings the wheel and the bar."""

    def __init__(self, length: Callable[[], int], index: int = 0) -> None:
        self._length, self._index = length, index
        self._top = 0

    @property
    def index(self) -> int:
        """The index of the chosen row. It stays in range if the list shrinks."""
        return max(0, min(self._index, self._length() - 1))

    @index.setter
    def index(self, index: int) -> None:
        self._index = max(0, min(index, self._length() - 1))

    def move(self, by: int, *, wrap: bool = False) -> None:
        """With `wrap`, a single step goes round from one end to the other."""
        index = self.index + by
        self.index = index % max(1, self._length()) if wrap and abs(by) == 1 else index

    def rows(self, draw: Callable[[int, int], Row], width: int, room: int) -> list[Row]:
        """`draw` is given an index and a width, only for the rows in sight."""
        length, index, room = self._length(), self.index, max(1, room)
        if length <= room:
            return [draw(each, width) for each in range(length)]
        self._top = max(min(self._top, index, length - room), index - room + 1)
        return with_bar([draw(self._top + y, width - 2) for y in range(room)], width, self._top, length)
