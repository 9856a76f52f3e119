"""The menu screen: a list under the title, with a note on the chosen entry. What the lists hold is in `menus`."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from textual.app import ComposeResult

from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.ui.toolkit import layout
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import STEPS, Action, scrolls
from game.ui.toolkit.lettering import banner
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.scrolling import ScrollList

LIST_WIDTH, NOTE_WIDTH = 32, 42
_BRIEFS = {"rules": "rulebook"}


class Item(NamedTuple):
    label: str
    note: str
    run: Callable[[], object]
    value: str = ""
    turn: Callable[[int], object] | None = None
    """Changes the entry's value to the next one (1) or the one before (-1).

    It is None if there is nothing to change.
    """


def dial(label: str, note: str, value: str, turn: Callable[[int], object]) -> Item:
    return Item(label, note, lambda: turn(1), value, turn)


Listing = Callable[["Menu"], list[Item]]


def skyline(width: int, height: int) -> list[Row]:
    """The same city every time: towers of random height, with a few windows lit."""
    dice = Random(2031)
    rows: list[Row] = [[] for _ in range(height)]
    while layout.width_of(rows[0]) < width:
        span, top, shade = (
            dice.randint(3, 8),
            dice.randint(0, max(0, height - 2)),
            dice.choice(("raised", "masonry", "panel")),
        )
        light = dice.choice(("amber", "cyan", "pink", "line"))
        for y, line in enumerate(rows):
            for x in range(span):
                lit = 0 < x < span - 1 and dice.random() < 0.22
                mast = y == top - 1 and x == 1 and span > 5
                line.append(
                    Span("▪" if lit else " ", f"{light} on {shade}") if y >= top else Span("╻" if mast else " ", "line")
                )
    return rows


class Menu(Page):
    def __init__(self, listing: Listing, chosen: str = "") -> None:
        """`chosen` is the label of the entry to open on, if not the first."""
        super().__init__()
        self._opens_on = chosen
        self._body, self._keys = Panel("menu", "ground"), KeyBar()
        self._trail: list[tuple[str, Listing, ScrollList]] = []
        """The lists that led to this one, each with its title and the entry that was chosen."""
        self._title, self._listing = "every turn is one second", listing
        self.items: list[Item] = []
        self.list = ScrollList(lambda: len(self.items))

    def on_screen_resume(self) -> None:
        self._relist()

    def on_mount(self) -> None:
        self._relist()
        self.scroll_by(next((index for index, item in enumerate(self.items) if item.label == self._opens_on), 0))

    def _relist(self) -> None:
        self.items = self._listing(self)
        self.redraw()

    def enter(self, title: str, listing: Listing, index: int = 0) -> None:
        self._trail.append((self._title, self._listing, self.list))
        self._title, self._listing, self.list = title, listing, ScrollList(lambda: len(self.items), index)

    def _leave(self) -> None:
        self._title, self._listing, self.list = self._trail.pop()
        self._relist()

    def _do(self, deed: Callable[[], object]) -> None:
        try:
            deed()
        except BadInput as error:
            self.game.complain(error)
        if self.is_active:
            self._relist()

    def contents(self) -> ComposeResult:
        yield self._body
        yield self._keys

    def about(self) -> About:
        text = (
            "The arrows or the mouse pick an entry, and the note beside it says what it is. Left and right change "
            "one that has a value. To begin, play Crossfire or Learn the rules. Every fight is saved as it goes, and "
            "Continue carries on the last."
        )
        return About("The menu", text)

    def actions(self) -> list[Action]:
        item, top = self.items[self.list.index], None if self._trail else "this is the first menu"
        return [
            Action("confirm", "Choose", lambda: self._do(item.run), brief="change" if item.turn else "choose"),
            Action("more", "Choose", lambda: self._do(item.run)),
            Action("back", "Back", self._leave, top, "back"),
            Action(
                "quit",
                "Back" if self._trail else "Quit",
                self._leave if self._trail else self.app.exit,
                brief="" if self._trail else "quit",
            ),
            *(action._replace(brief=_BRIEFS.get(action.name, action.name)) for action in self.game.common_actions()),
        ]

    def press(self, key: str) -> None:
        sideways, down = STEPS.get(key, (0, 0))
        turn, rows = self.items[self.list.index].turn, scrolls(key, self._room)
        if rows or down:
            self.list.move(rows or down, wrap=True)
            self.redraw()
        elif sideways and turn:
            self._do(lambda: turn(sideways))
        else:
            super().press(key)

    def scroll_by(self, rows: int) -> None:
        self.list.move(rows)
        self.redraw()

    def on_panel_hovered(self, message: Panel.Hovered) -> None:
        if message.action.isdigit():
            self.scroll_by(int(message.action) - self.list.index)

    def click(self, name: str) -> None:
        if name.isdigit():
            self.list.index, name = int(name), "confirm"
        super().click(name)

    @property
    def _room(self) -> int:
        """How many entries fit."""
        height = self._body.size.height
        return max(3, height - max(0, (height - 26) // 4) - 7)

    def redraw(self) -> None:
        (width, height), room = self._body.size, self._room
        if not self.items:
            return
        rows: list[Row] = [[]] * max(0, (height - 26) // 4)
        for hair, trigger in zip(banner("HAIR"), banner("TRIGGER"), strict=True):
            rows.append(layout.centred(row(Span(hair, "pink"), " ", Span(trigger, "friend")), width))
        rows += [layout.centred(row(Span(f"─────  {self._title}  ─────", "dim")), width), []]
        shown = self.list.rows(self._entry, LIST_WIDTH + 2, room)
        note = layout.prose(self.items[self.list.index].note, NOTE_WIDTH, "dim")
        margin = Span(" " * ((width - LIST_WIDTH - NOTE_WIDTH - 3) // 2))
        for y in range(min(room, max(len(shown), 12))):
            entry = shown[y] if y < len(shown) else row(" " * LIST_WIDTH)
            rule = Span(" │" if len(self.items) <= room else "", "line")
            rows.append(row(margin, *entry, rule, " ", *(note[y] if y < len(note) else [])))
        city = skyline(width, min(12, height - len(rows))) if height - len(rows) > 1 else []
        self._body.show(rows + [[]] * (height - len(rows) - len(city)) + city)
        self._keys.offer(self.actions())

    def _entry(self, index: int, _: int) -> Row:
        item, chosen = self.items[index], index == self.list.index
        value = f"◂ {item.value} ▸" if chosen and item.turn else f"{item.value}  "
        spans = layout.spread(
            row(f" {'▸' if chosen else ' '} {item.label}"), layout.clip(row(Span(value, "accent")), 20), LIST_WIDTH
        )
        return layout.clickable(
            [span._replace(tone="ground bold on friend") for span in spans] if chosen else spans, str(index)
        )
