"""A long list to pick from, which typing narrows."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.content.entry import plain
from game.explain.text import Row, Span, row
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import BROAD, Dialog
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.keys import Action


class Option(NamedTuple):
    name: str
    detail: str = ""
    value: object = None


def _remoteness(name: str, wanted: str) -> tuple[bool, bool, bool]:
    return name != wanted, not name.startswith(wanted), wanted not in name


class Picker(Dialog):
    """With `ticked`, it stays open and each choice is a switch."""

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
        return sorted(found, key=lambda option: _remoteness(plain(option.name), wanted)) if wanted else found

    @property
    def _name_column(self) -> int:
        return min(32, max((len(option.name) for option in self._options), default=0) + 2)

    def wanted_width(self) -> int:
        details = max((len(option.detail) for option in self._options), default=0)
        return max(self.WIDTH, min(BROAD, 2 + 2 * bool(self._ticked) + self._name_column + details))

    def rows(self, width: int) -> list[Row]:
        shown, room = self.shown, max(1, min(len(self._options), self.app.size.height - 5))
        first = max(0, min(self.index - room // 2, len(shown) - room))
        column = self._name_column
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
