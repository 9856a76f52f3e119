"""A box that asks for one line of text."""

from collections.abc import Callable
from unicodedata import category

from rich.cells import cell_len
from textual import events

from game.explain.text import Row, Span, row
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action

_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


class Prompt(Dialog):
    """`then` is given the text, stripped, once the box has closed. Esc closes it with no answer.

    `check` may give a reason why a text will not do, which is shown while the box stays open.
    """

    WIDTH = 68

    def __init__(
        self,
        title: str,
        initial: str,
        then: Callable[[str], object],
        *,
        hint: str = "",
        most: int = 400,
        check: Callable[[str], str | None] | None = None,
    ) -> None:
        super().__init__(title)
        self.text, self.caret = initial, len(initial)
        self._then, self._hint, self._most, self._check = then, hint, most, check
        self._complaint: str | None = None
        self._first = 0
        """The first character in sight, when the text is longer than the box."""

    def rows(self, width: int) -> list[Row]:
        text = self.text + " "
        self._first = min(self._first, self.caret)
        while cell_len(text[self._first : self.caret + 1]) > width - 2:
            self._first += 1
        letters = [
            Span(text[index], "ground on accent" if index == self.caret else "", str(index))
            for index in range(self._first, min(len(text), self._first + width))
        ]
        field = layout.highlighted(layout.clip(row(Span("… " if self._first else "› ", "dim"), *letters), width), width)
        remark = self._complaint or self._hint
        return [[], field, *layout.prose(remark, width, "bad" if self._complaint else "dim")]

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Done", self._answer, brief="done"),
            Action("clear", "Clear", lambda: self._splice(0, len(self.text)), brief="clear", own_keys=("ctrl+u",)),
            Action("back", "Cancel", self.close, brief="cancel"),
        ]

    def press(self, key: str) -> None:
        caret = self.caret
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(self.text)}
        word = self.text[:caret].rstrip().rfind(" ") + 1
        cuts = {"backspace": (max(0, caret - 1), caret), "delete": (caret, caret + 1), "ctrl+w": (word, caret)}
        if key in moves:
            self.caret = max(0, min(len(self.text), moves[key]))
        elif key in cuts:
            self._splice(*cuts[key])
        elif len(key) == 1 or key == "space":
            self._splice(caret, caret, " " if key == "space" else key)
        else:
            super().press(key)
            return
        self.redraw()

    def click(self, name: str) -> None:
        if name.isdigit():
            self.caret = int(name)
            self.redraw()
        else:
            super().click(name)

    def on_paste(self, event: events.Paste) -> None:
        self._splice(self.caret, self.caret, " ".join(event.text.splitlines()))
        self.redraw()

    def _splice(self, start: int, end: int, typed: str = "") -> None:
        room = max(0, self._most - len(self.text) + end - start)
        typed = "".join(char for char in typed if category(char) not in _UNPRINTABLE)[:room]
        self.text, self.caret = self.text[:start] + typed + self.text[end:], start + len(typed)
        self._complaint = None

    def _answer(self) -> None:
        text = self.text.strip()
        self._complaint = self._check(text) if self._check else None
        if self._complaint is None:
            self.close()
            self._then(text)
