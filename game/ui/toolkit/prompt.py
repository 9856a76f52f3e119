"""A box that asks for one line of text."""

from collections.abc import Callable

from game.explain.text import Row, Span, row
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.text_field import TextField, slot


class Prompt(Dialog):
    """`then` is given the text, stripped, once the box has closed. Esc closes it with no answer.

    `check` may give a reason why a text will not do, which is shown while the box stays open.
    With `salvage`, what has been typed is given to `then` even if the game is ended while the box is open.
    `complete` gives what Tab makes of a text.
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
        salvage: bool = False,
        complete: Callable[[str], str] | None = None,
    ) -> None:
        self._input = TextField(initial, most=max(most, len(initial)), changed=self._edited)
        super().__init__(title, self._input)
        self._then, self._hint, self._check = then, hint, check
        self._complaint: str | None = None
        self._initial, self._salvage = initial, salvage
        self._complete = complete

    def rows(self, width: int) -> list[Row]:
        field = layout.highlighted(row(Span("› ", "dim"), slot(width - 2)), width)
        remark = self._complaint or self._hint
        return [[], field, *layout.prose(remark, width, "bad" if self._complaint else "dim")]

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Done", self._answer, brief="done"),
            *[Action("next", "Complete it", self._fill_in, brief="complete")] * bool(self._complete),
            Action("clear", "Clear", self._clear, brief="clear", own_keys=("ctrl+u",)),
            Action("back", "Cancel", self.close, brief="cancel"),
        ]

    def press(self, key: str) -> None:
        if not keys.action_for(key, self.actions()) and self._input.press(key):
            self.redraw()
        else:
            super().press(key)

    def close(self) -> None:
        self._salvage = False
        super().close()

    def on_unmount(self) -> None:
        text = self._input.value.strip()
        if self._salvage and text != self._initial and not (self._check and self._check(text)):
            self._then(text)

    def _fill_in(self) -> None:
        if self._complete:
            text = self._complete(self._input.value)
            self._input.clear()
            self._input.write(text)

    def _clear(self) -> None:
        self._input.clear()
        self._edited()

    def _edited(self) -> None:
        self._complaint = None

    def _answer(self) -> None:
        text = self._input.value.strip()
        self._complaint = self._check(text) if self._check else None
        if self._complaint is None:
            self.close()
            self._then(text)
