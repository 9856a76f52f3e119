"""The viewer's help."""

from game.explain.text import Row, row
from game.ui.replay.timeline import legend
from game.ui.toolkit import layout
from game.ui.toolkit.guide import Guide
from game.ui.toolkit.page import About, Page

_MOUSE = (
    "Click or drag along the timeline. Click a fighter to follow it; then a step goes to its next turn. "
    "On the map, ◎ is where a bot was making for, and a violet ? where it believed an enemy to be. "
    "A sign such as ¤ beside an enemy is its role."
)


class Controls(Guide):
    def __init__(self, viewer: Page) -> None:
        super().__init__(viewer, About("Watching a fight", _MOUSE))

    def rows(self, width: int) -> list[Row]:
        marks = [span for item in legend() for span in row(*item, "  ")]
        return [*layout.wrap(marks, width), [], *self.key_rows(width), [], *layout.prose(_MOUSE, width, "dim")]
