"""The first screen."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from textual.app import ComposeResult

from game.content import scenario
from game.content.blurb import blurb
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.record import folder
from game.ui import layout
from game.ui.dialogs import Chooser
from game.ui.keys import STEPS, Action
from game.ui.lettering import banner
from game.ui.page import Page, key_bar
from game.ui.panel import Panel

LIST_WIDTH, NOTE_WIDTH = 30, 42
MOST_SAVES = 200


class Item(NamedTuple):
    label: str
    note: str
    run: Callable[[], object]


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
    def __init__(self) -> None:
        super().__init__()
        self._body, self._keys = Panel("menu", "ground"), Panel("keys", "raised")
        self.index = 0
        self.items = self._items()

    def _items(self) -> list[Item]:
        items = []
        if latest := folder.latest_unfinished():
            title = latest.header.setup.title
            items.append(
                Item(f"Continue {title}", "Carry on where you left off.", partial(self._try, self._resume, latest.path))
            )
        for path in scenario.shipped().values():
            title, briefing = blurb(path)
            items.append(Item(title, briefing, partial(self._try, self._play, path)))
        return [
            *items,
            Item(
                "Watch a fight",
                "Every fight is saved as it goes. Play one back, from either side or from above.",
                self._saves,
            ),
            Item("How to play", "The keys, the map and the rulebook.", lambda: self.click("help")),
            Item("Quit", "", self.app.exit),
        ]

    def _try(self, opener: Callable[[Path], object], path: Path) -> None:
        try:
            opener(path)
        except BadInput as error:
            self.game.complain(error)

    def _play(self, path: Path) -> None:
        self.game.play(scenario.load(path))

    def _resume(self, path: Path) -> None:
        self.game.resume(path)

    def _saves(self) -> None:
        choices = []
        for paths, own in ((folder.own_saves()[:MOST_SAVES], True), (folder.shipped_saves(), False)):
            for found in folder.glances(paths):
                when = f"{datetime.fromtimestamp(found.path.stat().st_mtime):%Y-%m-%d %H:%M}" if own else "sample"
                label = f"{when:<18}{found.header.setup.title}{'' if found.finished else ' (unfinished)'}"
                choices.append(Action("", label, partial(self._try, self.game.watch_file, found.path)))
        self.app.push_screen(Chooser("Watch a fight", choices))

    def contents(self) -> ComposeResult:
        yield self._body
        yield self._keys

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Choose", self.items[self.index].run, brief="choose"),
            Action("more", "Choose", self.items[self.index].run),
            Action("quit", "Quit", self.app.exit, brief="quit"),
            *(action._replace(brief=action.name) for action in self.game.common_actions()),
        ]

    def press(self, key: str) -> None:
        if key in STEPS:
            self._move(STEPS[key][1])
        else:
            super().press(key)

    def _move(self, by: int) -> None:
        self.index = (self.index + by) % len(self.items)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._move(1)

    def on_mouse_scroll_up(self) -> None:
        self._move(-1)

    def on_panel_hovered(self, message: Panel.Hovered) -> None:
        if message.action.isdigit():
            self._move(int(message.action) - self.index)

    def click(self, name: str) -> None:
        if name.isdigit():
            self.index, name = int(name), "confirm"
        super().click(name)

    def redraw(self) -> None:
        width, height = self._body.size
        hair, trigger = banner("HAIR"), banner("TRIGGER")
        rows: list[Row] = [[]] * max(0, (height - 22) // 4)
        rows += [
            layout.centred(row(Span(a, "pink"), " ", Span(b, "friend")), width)
            for a, b in zip(hair, trigger, strict=True)
        ]
        rows += [layout.centred(row(Span("─────  every turn is one second  ─────", "dim")), width), []]
        room = max(3, height - len(rows) - 4)
        first = max(0, min(self.index - room // 2, len(self.items) - room))
        shown = list(enumerate(self.items))[first : first + room]
        note = layout.prose(self.items[self.index].note, NOTE_WIDTH, "dim")[:room]
        margin = Span(" " * ((width - LIST_WIDTH - NOTE_WIDTH - 3) // 2))
        for y in range(min(room, max(len(shown), 10))):
            entry = self._entry(*shown[y]) if y < len(shown) else row(" " * LIST_WIDTH)
            rows.append(row(margin, *entry, Span(" │ ", "line"), *(note[y] if y < len(note) else [])))
        city = skyline(width, min(12, height - len(rows) - 1)) if height - len(rows) > 2 else []
        self._body.show(rows + [[]] * (height - len(rows) - len(city)) + city)
        self._keys.show([key_bar(self.actions(), width)])

    def _entry(self, index: int, item: Item) -> Row:
        label = layout.fit(item.label, LIST_WIDTH - 3)
        spans = row(Span(f" ▸ {label}", "ground bold on friend")) if index == self.index else row(f"   {label}")
        return layout.clickable(spans, str(index))
