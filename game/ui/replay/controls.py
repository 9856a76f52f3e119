"""The viewer's help."""

from game.explain.text import Row
from game.ui.replay.timeline import legend
from game.ui.toolkit import layout
from game.ui.toolkit.guide import Guide
from game.ui.toolkit.page import About, Page

_MOUSE = (
    "Click or drag along the timeline. Click a fighter to follow it; then a step goes to its next turn. "
    "On the map, ◎ is where a bot was making for, and a violet ? where it believed an enemy to be."
)


class Controls(Guide):
    def __init__(self, viewer: Page) -> None:
        super().__init__(viewer, About("Watching a fight", _MOUSE))

    def rows(self, width: int) -> list[Row]:
        return [*self.key_rows(width), [], legend(width), *layout.prose(_MOUSE, width, "dim")]
