"""The viewer's help."""

from game.explain.text import Row
from game.ui import layout
from game.ui.guide import Guide
from game.ui.page import About, Page
from game.ui.theatre.timeline import legend

_MOUSE = (
    "Click or drag along the timeline. Click a fighter to follow it; then a step goes to its next turn. "
    "On the map, ◎ is where a bot was making for, and a violet ? where it believed an enemy to be."
)


class Controls(Guide):
    def __init__(self, viewer: Page) -> None:
        super().__init__(viewer, About("Watching a fight", _MOUSE))

    def rows(self, width: int) -> list[Row]:
        return [*self.key_rows(width), [], legend(width), *layout.prose(_MOUSE, width, "dim")]
