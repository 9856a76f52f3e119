"""Editing a unit: its fields on the left, and on the right its card as they would leave it."""

from collections.abc import Callable
from itertools import zip_longest

from game.explain.text import Row, Span, row
from game.model.rulings import Amend
from game.model.scene import Scene
from game.ui import cards, layout
from game.ui.dialogs import Dialog
from game.ui.keys import KEYS, Action
from game.ui.prompt import Prompt
from game.ui.referee.fields import Button, Dial, Draft, Field
from game.ui.referee.muster import Picker

FIELD_ROWS, CARD_WIDTH, VALUE_WIDTH = 17, 30, 18
LONGEST_NAME = 40
_TURNS = {"left": -1, "h": -1, "-": -1, "right": 1, "l": 1, "+": 1, "=": 1}


class Form(Dialog):
    def __init__(self, scene: Scene, who: int, home: str, then: Callable[[Amend], object]) -> None:
        """`then` is given all the changes as one ruling."""
        super().__init__(f"Edit {scene.identity[who].name}")
        self.draft, self._home, self._then = Draft(scene, who), home, then
        self._titles = [title for title, fields in self.draft.sections().items() if fields]
        self.section, self.index = self._titles[0], 0
        self._typed = self._complaint = ""
        self._opened: tuple[str, int] | None = None

    @property
    def fields(self) -> list[Field]:
        return self.draft.sections()[self.section]

    @property
    def field(self) -> Field:
        fields = self.fields
        return fields[min(self.index, len(fields) - 1)]

    def on_screen_resume(self) -> None:
        self.call_later(self.redraw)

    def actions(self) -> list[Action]:
        """On a line that opens something, Enter does that first, and keeps the changes the next time."""
        opens = not isinstance(self.field, Dial) and self._opened != (self.section, self.index)
        return [
            *([Action("confirm", "Open", self._open, brief="open")] if opens else []),
            Action("keep", "Keep the changes", self._keep, None, "keep", ("s",) if opens else (*KEYS["confirm"], "s")),
            Action("step", "Change it", lambda: self._turn(1), brief="change", own_keys=("right", "space")),
            Action("next", "Next page", lambda: self._leaf(1), brief="next page"),
            Action("previous", "Previous page", lambda: self._leaf(-1)),
            Action("back", "Leave the unit as it was", self.close, brief="cancel"),
        ]

    def _keep(self) -> None:
        self.close()
        if ruling := self.draft.ruling():
            self._then(ruling)

    def _leaf(self, by: int) -> None:
        self.section, self.index = self._titles[(self._titles.index(self.section) + by) % len(self._titles)], 0

    def scroll_by(self, rows: int) -> None:
        self.index, self._typed = max(0, min(len(self.fields) - 1, self.index + rows)), ""
        self.redraw()

    def _turn(self, by: int) -> None:
        if isinstance(field := self.field, Dial):
            field.turn(by)
        elif by > 0:
            self._open()

    def _open(self) -> None:
        field, self._opened = self.field, (self.section, self.index)
        if isinstance(field, Button):
            choices = field.choices()
            if len(choices) > 1:
                self.app.push_screen(Picker(field.label.capitalize(), choices))
            elif choices:
                choices[0].run()
        elif not isinstance(field, Dial):
            self.app.push_screen(Prompt("Name", field.shown, field.set, most=LONGEST_NAME, check=self._against_name))

    def _against_name(self, name: str) -> str | None:
        scene = self.draft.scene
        others = (scene.identity[who].name for who in scene.place if who != self.draft.who)
        return "A unit needs a name." if not name else "Another unit has that name." if name in others else None

    def _type(self, digits: str) -> None:
        """Digits make up a number for as long as nothing else is pressed."""
        field = self.field
        if isinstance(field, Dial) and not field.words and digits:
            if int(digits) > field.most:
                self._complaint = f"{field.label}: at most {field.most}"
            else:
                self._typed = digits
                field.set(max(field.least, int(digits)))

    def press(self, key: str) -> None:
        typed, self._typed, self._complaint = self._typed, "", ""
        if key in _TURNS:
            self._turn(_TURNS[key])
        elif key in tuple("0123456789"):
            self._type(typed + key)
        elif key == "backspace":
            self._type(typed[:-1] or "0")
        else:
            super().press(key)
            return
        self.redraw()

    def click(self, name: str) -> None:
        kind, _, rest = name.partition(":")
        self._typed = self._complaint = ""
        if kind == "page":
            self.section, self.index = rest, 0
        elif kind in ("field", "less", "more"):
            self.index = int(rest)
            if kind != "field" or not isinstance(self.field, Dial):
                self._turn(-1 if kind == "less" else 1)
        else:
            super().click(name)
            return
        self.redraw()

    def _line(self, index: int, field: Field, width: int) -> Row:
        value = layout.clip(row(Span(field.shown, "bold" if index == self.index else "")), VALUE_WIDTH)
        value = layout.clickable(value, f"field:{index}")
        if isinstance(field, Dial):
            pad = Span(" " * (3 - layout.width_of(value)))
            value = row(Span(" ◂ ", "accent", f"less:{index}"), pad, *value, Span(" ▸ ", "accent", f"more:{index}"))
        else:
            value = row(*value, Span(" … ", "accent", f"field:{index}"))
        label = row(Span("▸ " if index == self.index else "  ", "friend"), field.label)
        line = layout.clickable(layout.spread(label, [], width - layout.width_of(value)), f"field:{index}") + value
        return layout.highlighted(line, width) if index == self.index else line

    def _card(self) -> list[Row]:
        draft, changes = self.draft, self.draft.changes()
        how = "↑ ↓ choose a line. ← → change it, or type a number."
        return [
            *cards.card(draft.scene, draft.who, self._home, CARD_WIDTH),
            [],
            *(layout.prose(self._complaint, CARD_WIDTH, "bad bold") if self._complaint else []),
            *(layout.listed(changes, CARD_WIDTH, "accent") if changes else layout.prose(how, CARD_WIDTH, "dim")),
        ]

    def rows(self, width: int) -> list[Row]:
        fields, left = self.fields, width - CARD_WIDTH - 3
        self.index = min(self.index, len(fields) - 1)
        first = max(0, min(self.index - FIELD_ROWS // 2, len(fields) - FIELD_ROWS))
        lines = [self._line(index, field, left) for index, field in enumerate(fields)][first : first + FIELD_ROWS]
        lines += [[]] * (FIELD_ROWS - len(lines))
        tabs = [
            Span(f" {title} ", "ground bold on friend" if title == self.section else "dim", f"page:{title}")
            for title in self._titles
        ]
        body = zip_longest(lines, self._card()[:FIELD_ROWS])
        return [tabs, [], *(row(*(line or row(" " * left)), Span(" │ ", "line"), *(card or [])) for line, card in body)]
