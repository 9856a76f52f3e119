"""A widget that shows rows of spans, repaints only those that change, and reports clicks on them."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.message import Message

from game.explain.text import Row
from game.ui.toolkit.lines import Lines, palette_of
from game.ui.toolkit.text_field import SLOT, TextField


class Panel(Lines):
    class Clicked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    class Hovered(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    class Released(Message):
        """The pointer has left the line that was kept under it."""

    def __init__(self, name: str, paper: str = "panel") -> None:
        super().__init__(name, paper)
        self.rows: list[Row] = []
        self.field: TextField | None = None
        """Set before the panel is mounted. It shows wherever the rows have a slot for it."""
        self._clicked_row = 0
        self._kept: Row | None = None

    def keep_under_pointer(self, line: Row | None) -> None:
        """Put a line in among the rows where the last click fell, so that a second click there lands on it.

        It stays until the pointer leaves it, or None is given.
        """
        self._kept = line

    def _with_kept(self, rows: list[Row]) -> list[Row]:
        """The kept line takes the room of the next empty row, if there is one."""
        if self._kept is None:
            return rows
        y = self._clicked_row
        above, below = rows[:y] + [[]] * (y - len(rows)), rows[y:]
        if [] in below:
            below.remove([])
        return [*above, self._kept, *below]

    def _release(self) -> None:
        if self._kept is not None:
            self._kept = None
            self.post_message(self.Released())

    def compose(self) -> ComposeResult:
        if self.field:
            yield self.field

    def _place(self, field: TextField) -> None:
        for y, spans in enumerate(self.rows):
            x = 0
            for span in spans:
                if span.action == SLOT:
                    field.display, field.styles.offset, field.styles.width = True, (x, y), len(span.text)
                    return
                x += cell_len(span.text)
        field.display = False

    def show(self, rows: Iterable[Row]) -> None:
        before, self.rows = self.rows, self._with_kept(list(rows))
        shown = range(min(self.size.height, max(len(before), len(self.rows))))
        self.repaint(y for y in shown if before[y : y + 1] != self.rows[y : y + 1])
        if self.field:
            self._place(self.field)

    def segments_in(self, rows: list[int], width: int) -> Iterable[list[Segment]]:
        tone = palette_of(self).tone
        for y in rows:
            spans = self.rows[y] if y < len(self.rows) else []
            yield [Segment(span.text, tone(span.tone, self._paper)) for span in spans]

    def _action_at(self, event: events.MouseEvent) -> str:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.rows):
            return ""
        x = offset.x
        for span in self.rows[offset.y]:
            x -= cell_len(span.text)
            if x < 0:
                return span.action
        return ""

    def on_click(self, event: events.Click) -> None:
        if action := self._action_at(event):
            event.stop()
            self._clicked_row = event.get_content_offset_capture(self).y
            self.post_message(self.Clicked(action))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.get_content_offset_capture(self).y != self._clicked_row:
            self._release()
        self.post_message(self.Hovered(self._action_at(event)))

    def on_leave(self) -> None:
        self._release()
