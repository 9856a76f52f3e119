"""The whole log with a line to pick, and "Why?": that line's rule worked with its own numbers."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from game.content import rulebook
from game.explain import why
from game.explain.text import Line, Row, Span, row
from game.model.events import Rolled
from game.model.ruleset import Ruleset
from game.rules.core import rolls
from game.ui.fight.ticker import log_rows
from game.ui.teaching.book import show_topic
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import BROAD, Dialog
from game.ui.toolkit.keys import TO_THE_END, WHY_KEY, Action
from game.ui.toolkit.page import About

FIGURE, LABEL, LONGEST_LABEL = 6, 18, 24
FACES_A_CELL = 2


def _scale(rules: Ruleset, roll: Rolled) -> Row:
    """The hundred faces in a row: solid where they succeed, with a mark where the die fell."""
    fell, cells = (roll.roll - 1) // FACES_A_CELL, []
    for cell in range(100 // FACES_A_CELL):
        good = rolls.succeeds(rules, cell * FACES_A_CELL + 1, roll.chance.total)
        cells.append(Span("◆", "accent bold") if cell == fell else Span("━", "good") if good else Span("┄", "dim"))
    return row(Span("01 ".rjust(FIGURE + 1), "dim"), *cells, Span(" 00", "dim"))


def _entry_rows(entry: why.SumRow, column: int, width: int) -> list[Row]:
    tone = "accent bold" if entry.total else "bad" if entry.figure.startswith("-") else ""
    label = Span(f"{entry.label} ".ljust(column), "bold" * entry.total)
    first, *rest = layout.prose(entry.note, width - FIGURE - 1 - len(label.text), "" if entry.total else "dim")
    indent = " " * (FIGURE + 1 + len(label.text))
    return [row(Span(f"{entry.figure:>{FIGURE}} ", tone), label, *first), *(row(indent, *more) for more in rest)]


class Why(Dialog):
    def __init__(self, rules: Ruleset, lines: Sequence[Line], index: int) -> None:
        super().__init__("Why?")
        self.ruleset = rules
        self.lines, self.index = list(lines), index

    def _topics(self) -> list[rulebook.Topic]:
        pages = {page.name: page for page in rulebook.pages(self.ruleset)}
        named = dict.fromkeys(part.topic for part in why.worked(self.ruleset, self.lines[self.index]))
        return [pages[name] for name in named if name in pages]

    def rows(self, width: int) -> list[Row]:
        line = self.lines[self.index]
        rows = log_rows(line, width, working=False)
        parts = why.worked(self.ruleset, line)
        labels = (len(entry.label) + 1 for part in parts for entry in part.entries)
        column = min(LONGEST_LABEL, max([LABEL, *labels]))
        for part in parts:
            rows += [layout.heading(part.title, width), *(layout.prose(part.text, width) if part.text else [])]
            rows += [spans for entry in part.entries for spans in _entry_rows(entry, column, width)]
            rows += [_scale(self.ruleset, part.roll)] if part.roll else []
        return rows

    def _neighbour(self, name: str, by: int, key: str) -> Action:
        onward = range(self.index + by, len(self.lines) if by > 0 else -1, by)
        index = next((index for index in onward if not self.lines[index].minor), None)

        def turn() -> None:
            self.index, self.top = self.index if index is None else index, 0

        return Action(
            name,
            f"The line {'before' if by < 0 else 'after'}",
            turn,
            "no more lines" if index is None else None,
            name,
            (key,),
        )

    def _page(self, number: int, topic: rulebook.Topic) -> Action:
        return Action(topic.name, topic.title, lambda: show_topic(self.app, topic), None, topic.name, (str(number),))

    def about(self) -> About:
        text = (
            "One line of the log, worked step by step: the terms of the chance, the die, and the rule. A digit opens "
            "that rule in the rulebook."
        )
        return About("Why?", text)

    def actions(self) -> list[Action]:
        return [
            self._neighbour("earlier", -1, "left"),
            self._neighbour("later", 1, "right"),
            *(self._page(number, topic) for number, topic in enumerate(self._topics(), 1)),
            *super().actions(),
            Action("why", "Close", self.close, own_keys=(WHY_KEY, "enter")),
        ]


class LogBook(Dialog):
    """Every line with its working. The arrows or a click pick one."""

    WIDTH = BROAD

    def __init__(self, rules: Ruleset, lines: Sequence[Line]) -> None:
        super().__init__("The log")
        self.ruleset = rules
        self.lines = [line for line in lines if not line.minor]
        self.index, self.top = len(self.lines) - 1, TO_THE_END
        self._width = 0
        self._rows: list[Row] = []
        self._starts = [0]
        """The first row of each line, and the end of the last."""

    def rows(self, width: int) -> list[Row]:
        if not self.lines:
            return [row(Span("Nothing has happened yet.", "dim"))]
        if width != self._width:
            blocks = [log_rows(line, width - 2, working=True) for line in self.lines]
            self._width, self._starts = width, [0, *accumulate(map(len, blocks))]
            self._rows = [
                layout.clickable(row("  ", *spans), str(index)) for index, block in enumerate(blocks) for spans in block
            ]
        rows, start = list(self._rows), self._starts[self.index]
        rows[start] = [rows[start][0]._replace(text="▸ ", tone="accent"), *rows[start][1:]]
        for y in range(start, self._starts[self.index + 1]):
            rows[y] = layout.highlighted(rows[y], width)
        return rows

    def scroll_by(self, rows: int) -> None:
        """Select the line that is this many rows away, moving by at least one line."""
        if not self._rows:
            return
        far = bisect_right(self._starts, self._starts[self.index] + rows) - 1
        index = max(far, self.index + 1) if rows > 0 else min(far, self.index - 1)
        self.index = max(0, min(len(self.lines) - 1, index))
        start, end = self._starts[self.index : self.index + 2]
        self.top = min(start, max(self.top, end - self.room(len(self._rows))))
        self.redraw()

    def _explain(self) -> None:
        self.app.push_screen(Why(self.ruleset, self.lines, self.index))

    def click(self, name: str) -> None:
        if name.isdigit():
            self.index = int(name)
        super().click("confirm" if name.isdigit() else name)

    def about(self) -> About:
        text = "All that your side has seen, with the working of each roll. The arrows or a click pick a line."
        return About("The log", text)

    def actions(self) -> list[Action]:
        empty = None if self.lines else "nothing has happened"
        return [
            Action("confirm", "Why?", self._explain, empty, "why this line?"),
            Action("why", "Why?", self._explain, empty, own_keys=(WHY_KEY,)),
            *super().actions(),
            Action("log", "Close", self.close),
        ]
