"""Who commands each side."""

from collections.abc import Callable, Mapping, Sequence

from game.explain.text import Row, Span, row
from game.model.log import PLAYER
from game.ui import keys, layout
from game.ui.dialogs import Dialog
from game.ui.keys import Action


class Sides(Dialog):
    WIDTH = 56

    def __init__(
        self, commanders: Mapping[str, str], choices: Sequence[str], then: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__("Who commands")
        self._commanders, self._choices, self._then = dict(commanders), choices, then
        self.index = 0

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for index, (side, name) in enumerate(self._commanders.items()):
            chosen, word = index == self.index, "the table" if name == PLAYER else f"{name} bot"
            dial = row(Span(" ◂ ", "accent", f"{index}:-1"), Span(f"{word:^12} ▸ ", "accent", f"{index}:1"))
            line = layout.spread(
                row(Span("▸ " if chosen else "  ", "friend"), Span(side, "", f"{index}:0")), dial, width
            )
            rows.append(layout.highlighted(line, width) if chosen else line)
        return [*rows, [], *layout.prose("A side that the table commands never breaks.", width, "dim")]

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Keep these", self._keep, brief="keep"),
            Action("step", "Change", lambda: self._turn(1), brief="change", own_keys=("right", "space")),
            Action("back", "Cancel", self.close, brief="cancel"),
        ]

    def _keep(self) -> None:
        self.close()
        self._then(self._commanders)

    def _turn(self, by: int) -> None:
        side = list(self._commanders)[self.index]
        self._commanders[side] = self._choices[(self._choices.index(self._commanders[side]) + by) % len(self._choices)]
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        self.index = max(0, min(len(self._commanders) - 1, self.index + rows))
        self.top = max(min(self.top, self.index), self.index - self.room(len(self._commanders)) + 1)
        self.redraw()

    def press(self, key: str) -> None:
        sideways, down = keys.STEPS.get(key, (0, 0))
        if sideways and not down:
            self._turn(sideways)
        else:
            super().press(key)

    def click(self, name: str) -> None:
        index, _, by = name.partition(":")
        if by:
            self.index = int(index)
            self._turn(int(by))
        else:
            super().click(name)
