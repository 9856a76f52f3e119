"""Lists of fields to fill in by key or mouse, and boxes to pick from."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from game.content.entry import plain
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.ui import layout
from game.ui.dialogs import Chooser, Dialog
from game.ui.keys import STEPS, Action
from game.ui.menu import Item
from game.ui.page import Page

T = TypeVar("T")


def turned(choices: Sequence[T], current: object, by: int) -> T:
    """The next choice round, or the first if the current one is not among them."""
    spelled = [plain(str(choice)) for choice in choices]
    wanted = plain(str(current))
    return choices[(spelled.index(wanted) + by) % len(choices) if wanted in spelled else 0]


def attempt(page: Page, deed: Callable[[], object]) -> None:
    try:
        deed()
    except BadInput as error:
        page.game.complain(error)


def ask(page: Page, question: str, *answers: tuple[str, str, Callable[[], object]]) -> None:
    """Each answer is a key, a label and a deed. Esc does none of them."""
    choices = [Action(label, label, deed, own_keys=(key,)) for key, label, deed in answers]
    page.app.push_screen(Chooser(question, choices, lambda action: attempt(page, action.run)))


class Fields:
    """Up and down choose a field, left and right turn its value, and Enter opens it."""

    def __init__(self, page: Page, listing: Callable[[], list[Item]]) -> None:
        self._page, self._listing = page, listing
        self.index = 0

    @property
    def chosen(self) -> Item:
        items = self._listing()
        self.index = min(self.index, len(items) - 1)
        return items[self.index]

    def rows(self, width: int, room: int) -> list[Row]:
        items = self._listing()
        self.index = min(self.index, len(items) - 1)
        first = max(0, min(self.index - room // 2, len(items) - room))
        shown = range(first, min(len(items), first + room))
        hidden = {first: "↑" * (first > 0), shown[-1]: "↓" * (shown.stop < len(items))}
        return [self._row(index, items[index], width, hidden.get(index, "")) for index in shown]

    def _row(self, index: int, item: Item, width: int, arrow: str) -> Row:
        chosen, name = index == self.index, f"field:{index}"
        label = row(Span("▸ " if chosen else f"{arrow:2}", "friend"), Span(item.label, "bold" * chosen))
        value = layout.clip(row(Span(item.value, "accent", f"{name}:0")), width - layout.width_of(label) - 5)
        tone = "friend bold" if chosen else "line"
        less, more = (Span("◂ ", tone, f"{name}:-1"), Span(" ▸", tone, f"{name}:1")) if item.turn else ("", "  ")
        line = layout.spread(label, row(less, *value, more), width)
        line = [span._replace(action=span.action or f"{name}:0") for span in line]
        return layout.highlighted(line, width) if chosen else line

    def move(self, by: int) -> None:
        self.index = (self.index + by) % len(self._listing())

    def use(self, by: int = 0) -> None:
        item = self.chosen
        turn = item.turn
        if not by:
            attempt(self._page, item.run)
        elif turn:
            attempt(self._page, lambda: turn(by))

    def press(self, key: str) -> bool:
        sideways, down = STEPS.get(key, (0, 0))
        if down:
            self.move(down)
        elif sideways:
            self.use(sideways)
        return key in STEPS

    def click(self, name: str) -> bool:
        kind, *numbers = name.split(":")
        if kind == "field":
            self.index = int(numbers[0])
            self.use(int(numbers[1]))
        return kind == "field"


class Form(Dialog):
    """`summary` gives the rows above the fields: what they come to, or what is wrong with them."""

    WIDTH = 64
    NOTE_ROWS = 2

    def __init__(
        self, title: str, listing: Callable[["Form"], list[Item]], summary: Callable[[int], list[Row]] | None = None
    ) -> None:
        super().__init__(title)
        self.fields, self._summary = Fields(self, lambda: listing(self)), summary

    def rows(self, width: int) -> list[Row]:
        head = self._summary(width)[:5] if self._summary else []
        room = max(3, self.app.size.height - 5 - len(head) - self.NOTE_ROWS)
        note = [*layout.prose(self.fields.chosen.note, width, "dim"), *[[]] * self.NOTE_ROWS][: self.NOTE_ROWS]
        return [*head, *self.fields.rows(width, room), row(Span("─" * width, "line")), *note]

    def actions(self) -> list[Action]:
        return [Action("confirm", "Change", self.fields.use, brief="choose"), *super().actions()]

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """A form that has closed may be about something that is gone."""
        if self in self.app.screen_stack:
            super().redraw()

    def scroll_by(self, rows: int) -> None:
        self.fields.move(1 if rows > 0 else -1)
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


class Option(NamedTuple):
    name: str
    detail: str = ""
    value: object = None


class Picker(Dialog):
    """A list that narrows as the player types. With `ticked`, it stays open and each choice is a switch."""

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        then: Callable[[Option], object],
        ticked: Callable[[], Collection[str]] | None = None,
        status: Callable[[], Row] | None = None,
    ) -> None:
        super().__init__(title)
        self._options, self._then, self._ticked, self._status = options, then, ticked, status
        self.typed, self.index = "", 0

    @property
    def shown(self) -> list[Option]:
        wanted = plain(self.typed)
        found = [option for option in self._options if wanted in plain(f"{option.name} {option.detail}")]
        return sorted(
            found,
            key=lambda option: bool(wanted) and (plain(option.name) != wanted) + (wanted not in plain(option.name)),
        )

    def rows(self, width: int) -> list[Row]:
        shown, room = self.shown, max(1, min(len(self._options), self.app.size.height - 5))
        first = max(0, min(self.index - room // 2, len(shown) - room))
        column = min(32, max((len(option.name) for option in self._options), default=0) + 2)
        ticked = [plain(name) for name in self._ticked()] if self._ticked else None
        search = row(Span("› ", "dim"), Span(self.typed, "accent") if self.typed else Span("type to search", "dim"))
        count = row(Span(f"{min(self.index + 1, len(shown))} of {len(shown)}", "dim"))
        rows = [layout.spread(search, self._status() if self._status else count, width)]
        for index, option in list(enumerate(shown))[first : first + room]:
            chosen = index == self.index
            box = Span("" if ticked is None else "■ " if plain(option.name) in ticked else "□ ", "good")
            line = row(Span("▸ " if chosen else "  ", "friend"), box, layout.fit(option.name, column))
            line = layout.spread([*line, Span(option.detail, "dim")], [], width)
            rows.append(layout.clickable(layout.highlighted(line, width) if chosen else line, str(index)))
        return rows + [[]] * (room + 1 - len(rows))

    def actions(self) -> list[Action]:
        nothing = None if self.shown else "nothing matches"
        return [
            Action("confirm", "Choose", self._choose, nothing, "switch" if self._ticked else "choose"),
            Action("back", "Close", self.close, brief="done" if self._ticked else "close"),
        ]

    def _choose(self) -> None:
        option = self.shown[self.index]
        if self._ticked:
            self.typed, self.index = "", self._options.index(option)
        else:
            self.close()
        attempt(self, lambda: self._then(option))

    def on_screen_resume(self) -> None:
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        self.index = max(0, min(len(self.shown) - 1, self.index + rows))
        self.redraw()

    def press(self, key: str) -> None:
        if len(key) == 1 or key in ("space", "backspace"):
            self.typed = self.typed[:-1] if key == "backspace" else (self.typed + (" " if key == "space" else key))[:30]
            self.index = 0
            self.redraw()
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name.isdigit() and int(name) < len(self.shown):
            self.index, name = int(name), "confirm"
        super().click(name)


def switched(words: Sequence[str], word: str) -> list[str]:
    """With a word taken out if it is there, and put in if it is not."""
    others = [other for other in words if plain(other) != plain(word)]
    return others if len(others) < len(words) else [*others, word]
