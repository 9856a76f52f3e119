"""Lists of fields to fill in by key or mouse, in the workshop and at the referee's table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from game.content.entry import plain
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser, Dialog
from game.ui.toolkit.keys import KEYS, Action, scrolls
from game.ui.toolkit.menu import Item
from game.ui.toolkit.page import Page
from game.ui.toolkit.prompt import Prompt
from game.ui.toolkit.scrolling import ScrollList

T = TypeVar("T")
_PAGE = 10
_TURNS = {"left": -1, "h": -1, "-": -1, "right": 1, "l": 1, "+": 1, "=": 1}
_DIGITS = tuple("0123456789")


def turned(choices: Sequence[T], current: object, by: int) -> T:
    """The choice that is `by` places on, wrapping at the ends. If the current one is not listed, it is the first."""
    spelled = [plain(str(choice)) for choice in choices]
    wanted = plain(str(current))
    return choices[(spelled.index(wanted) + by) % len(choices) if wanted in spelled else 0]


def attempt(page: Page, deed: Callable[[], object]) -> None:
    try:
        deed()
    except BadInput as error:
        page.game.complain(error)


def ask(page: Page, question: str, *answers: tuple[str, str, Callable[[], object]]) -> None:
    """Ask a question. Each answer is a key, a label and a function to call. Esc calls none of them."""
    choices = [Action(label, label, deed, own_keys=(key,)) for key, label, deed in answers]
    page.app.push_screen(Chooser(question, choices, lambda action: attempt(page, action.run)))


class Number(NamedTuple):
    """A field whose value can be typed, as well as turned."""

    label: str
    note: str
    number: int
    least: int
    most: int
    put: Callable[[int], object]
    step: int = 1
    word: str = ""
    """Shown in place of the number."""
    title: str = ""
    """The title of the box in which the number is typed. By default it is the label."""

    @property
    def value(self) -> str:
        return self.word or str(self.number)

    def turn(self, by: int) -> None:
        self.put(max(self.least, min(self.most, self.number + by * self.step)))

    def fault(self, text: str) -> str | None:
        fits = text.isdecimal() and self.least <= int(text) <= self.most
        return None if fits else f"A whole number from {max(0, self.least)} to {self.most}."


Field = Item | Number


class Fields:
    """Up and down choose a field, left and right turn its value, digits type a number, and Enter opens it."""

    KEYS = frozenset((*_TURNS, *_DIGITS))

    def __init__(self, page: Page, listing: Callable[[], Sequence[Field]]) -> None:
        self._page, self._listing = page, listing
        self.list = ScrollList(lambda: len(listing()))
        self._typed = self.complaint = ""

    @property
    def chosen(self) -> Field:
        return self._listing()[self.list.index]

    def rows(self, width: int, room: int) -> list[Row]:
        fields, chosen = self._listing(), self.list.index
        return self.list.rows(lambda at, width: self._row(at, fields[at], width, chosen=at == chosen), width, room)

    def _row(self, index: int, field: Field, width: int, *, chosen: bool) -> Row:
        name = f"field:{index}"
        label = row(Span("▸ " if chosen else "  ", "friend"), Span(field.label, "bold" * chosen))
        label = layout.clip(label, width - min(len(field.value), 8) - 5)
        value = layout.clip(row(Span(field.value, "accent", f"{name}:0")), width - layout.width_of(label) - 5)
        tone, turns = "friend bold" if chosen else "line", field.turn is not None
        less, more = (Span("◂ ", tone, f"{name}:-1"), Span(" ▸", tone, f"{name}:1")) if turns else ("", "  ")
        line = layout.spread(label, row(less, *value, more), width)
        line = [span._replace(action=span.action or f"{name}:0") for span in line]
        return layout.highlighted(line, width) if chosen else line

    def go_to(self, index: int) -> None:
        self.list.index = index
        self._typed = self.complaint = ""

    def use(self, by: int = 0) -> None:
        """Change the chosen field's value by some steps. If `by` is 0, open the field instead."""
        field = self.chosen
        if by and field.turn is not None:
            attempt(self._page, partial(field.turn, by))
        elif not by:
            attempt(self._page, partial(self._ask, field) if isinstance(field, Number) else field.run)

    def _ask(self, field: Number) -> None:
        text = "" if field.word else str(field.number)
        prompt = Prompt(
            field.title or field.label,
            text,
            lambda text: field.put(int(text)),
            hint=field.note,
            most=6,
            check=field.fault,
        )
        self._page.app.push_screen(prompt)

    def _type(self, field: Number, digits: str) -> None:
        if int(digits or 0) > field.most:
            self.complaint = f"{field.label}: at most {field.most}"
        else:
            self._typed = digits
            attempt(self._page, partial(field.put, max(field.least, int(digits or 0))))

    def press(self, key: str) -> bool:
        """Handle a key, and return whether it was used. Digits build up a number until another key is pressed."""
        field, typed = self.chosen, self._typed
        ends_number = bool(typed or self.complaint) and key in KEYS["confirm"]
        self._typed = self.complaint = ""
        if rows := scrolls(key, _PAGE):
            self.list.move(rows, wrap=True)
        elif key in _TURNS:
            self.use(_TURNS[key])
        elif isinstance(field, Number) and key in (*_DIGITS, "backspace"):
            self._type(field, typed[:-1] if key == "backspace" else typed + key)
        else:
            return ends_number
        return True

    def click(self, name: str) -> bool:
        kind, *numbers = name.split(":")
        if kind == "field":
            self.go_to(int(numbers[0]))
            self.use(int(numbers[1]))
        return kind == "field"


class Form(Dialog):
    """`summary` gives the rows above the fields: what they come to, or what is wrong with them.

    With `keep`, the fields change only a draft. It is called as the form closes, unless the changes are thrown away.
    """

    WIDTH = 64
    WHEEL = 1
    NOTE_ROWS = 2
    FIELD_ROWS = 0
    """If this is set, the fields always take this many rows, so the box keeps its height."""

    def __init__(
        self,
        title: str,
        listing: Callable[["Form"], Sequence[Field]],
        summary: Callable[[int], list[Row]] | None = None,
        keep: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(title)
        self.fields, self._summary, self._keep = Fields(self, lambda: listing(self)), summary, keep

    def rows(self, width: int) -> list[Row]:
        head, complaint = self._summary(width)[:5] if self._summary else [], self.fields.complaint
        fields = self.fields.rows(
            width, self.FIELD_ROWS or max(3, self.app.size.height - 5 - len(head) - self.NOTE_ROWS)
        )
        fields += [[]] * (self.FIELD_ROWS - len(fields))
        note = layout.prose(complaint or self.fields.chosen.note, width, "bad" if complaint else "dim")
        return [*head, *fields, row(Span("─" * width, "line")), *[*note, *[[]] * self.NOTE_ROWS][: self.NOTE_ROWS]]

    def actions(self) -> list[Action]:
        discard = Action("discard", "Throw the changes away", super().close, brief="discard", own_keys=("X",))
        return [
            Action("confirm", "Change", self.fields.use, brief="change"),
            *([discard] if self._keep else []),
            Action("back", "Done", self.close, brief="done"),
            Action("quit", "Done", self.close),
        ]

    def close(self) -> None:
        keep = self._keep if self.is_active else None
        super().close()
        if keep:
            keep()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """A closed form is not drawn, because the thing that it edits may have been deleted."""
        if self in self.app.screen_stack:
            super().redraw()

    def scroll_by(self, rows: int) -> None:
        self.fields.go_to(self.fields.list.index + rows)
        self.redraw()

    def press(self, key: str) -> None:
        if self.fields.press(key):
            self.redraw()
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if self.fields.click(name):
            self.redraw()
        else:
            super().click(name)
