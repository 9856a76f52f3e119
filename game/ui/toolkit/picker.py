"""A long list to pick from, which typing narrows."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.content.entry import plain
from game.explain.text import Row, Span, row
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import BROAD, ListDialog
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.keys import Action
from game.ui.toolkit.text_field import TextField, slot


class Option(NamedTuple):
    name: str
    detail: str = ""
    value: object = None


def _remoteness(name: str, wanted: str) -> tuple[bool, bool, bool]:
    return name != wanted, not name.startswith(wanted), wanted not in name


class Picker(ListDialog):
    """If `ticked` is given, the box stays open, and choosing an option switches it on or off."""

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        then: Callable[[Option], object],
        ticked: Callable[[], Collection[str]] | None = None,
        status: Callable[[], Row] | None = None,
    ) -> None:
        self._search = TextField(most=30, placeholder="type to search", changed=self._narrow)
        super().__init__(title, lambda: len(self.shown), self._search)
        self._options, self._then, self._ticked, self._status = options, then, ticked, status
        self.shown = list(options)

    def _narrow(self) -> None:
        wanted = plain(self._search.value)
        found = [option for option in self._options if wanted in plain(f"{option.name} {option.detail}")]
        self.shown = sorted(found, key=lambda option: _remoteness(plain(option.name), wanted)) if wanted else found
        self.list.index = 0

    @property
    def _name_column(self) -> int:
        return min(32, max((len(option.name) for option in self._options), default=0) + 2)

    def wanted_width(self) -> int:
        details = max((len(option.detail) for option in self._options), default=0)
        return max(self.WIDTH, min(BROAD, 4 + 2 * bool(self._ticked) + self._name_column + details))

    def rows(self, width: int) -> list[Row]:
        room, column = max(1, min(len(self._options), self.app.size.height - 5)), self._name_column
        ticked = [plain(name) for name in self._ticked()] if self._ticked else None

        def draw(index: int, width: int) -> Row:
            option = self.shown[index]
            box = Span("" if ticked is None else "■ " if plain(option.name) in ticked else "□ ", "good")
            line = row(" ", box, layout.fit(option.name, column), Span(option.detail, "dim"))
            return layout.choice(line, width, str(index), chosen=index == self.list.index)

        count = row(Span(f"{min(self.list.index + 1, len(self.shown))} of {len(self.shown)}", "dim"))
        search = row(Span("› ", "dim"), slot(32))
        rows = [layout.spread(search, self._status() if self._status else count, width)]
        rows += self.list.rows(draw, width, room)
        return rows + [[]] * (room + 1 - len(rows))

    def actions(self) -> list[Action]:
        nothing = None if self.shown else "nothing matches"
        return [
            Action("confirm", "Choose", self._choose, nothing, "switch" if self._ticked else "choose"),
            Action("back", "Close", self.close, brief="done" if self._ticked else "close"),
        ]

    def _choose(self) -> None:
        option = self.shown[self.list.index]
        if self._ticked:
            self._search.clear()
            self._narrow()
            self.list.index = self._options.index(option)
        else:
            self.close()
        attempt(self, lambda: self._then(option))

    def on_screen_resume(self) -> None:
        self.redraw()


def switched(words: Sequence[str], word: str) -> list[str]:
    """A copy of the list, without the word if it was there, and with it if it was not."""
    others = [other for other in words if plain(other) != plain(word)]
    return others if len(others) < len(words) else [*others, word]
