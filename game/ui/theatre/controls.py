"""The viewer's keys, each of which can be clicked."""

from game.explain.text import Row, Span, row
from game.ui import keys, layout
from game.ui.dialogs import Dialog
from game.ui.page import Page
from game.ui.theatre.timeline import legend

_MOUSE = (
    "Click or drag along the timeline. Click a fighter to follow it; then a step goes to its next turn. "
    "On the map, ◎ is where a bot was making for, and a violet ? where it believed an enemy to be."
)


class Controls(Dialog):
    def __init__(self, viewer: Page) -> None:
        super().__init__("Watching a fight")
        self._viewer = viewer
        self._listed = [action for action in viewer.actions() if action.name not in ("back", "help")]

    def rows(self, width: int) -> list[Row]:
        half, entries = width // 2, []
        for action in self._listed:
            key, label = ("dim", "dim") if action.refusal else ("accent bold", "")
            entry = row(Span(f"{action.key:<6}", key), Span(action.label.partition(", ")[0], label))
            entries.append(layout.clickable(layout.spread(layout.clip(entry, half - 1), [], half), f"do:{action.name}"))
        first = -(-len(entries) // 2)
        columns = [left + right for left, right in zip(entries[:first], [*entries[first:], []], strict=False)]
        return [*columns, [], legend(width), *layout.prose(_MOUSE, width, "dim")]

    def press(self, key: str) -> None:
        action = keys.action_for(key, self._listed)
        if action and action.name not in ("quit", "second", "second back"):
            self.click(f"do:{action.name}")
        else:
            super().press("escape" if key in keys.KEYS["help"] else key)

    def click(self, name: str) -> None:
        if name.startswith("do:"):
            self.close()
            self._viewer.click(name.removeprefix("do:"))
        else:
            super().click(name)
