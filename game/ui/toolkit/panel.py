"""A widget that shows rows of spans, repaints only those that change, and reports clicks on them."""

from collections.abc import Iterable
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from game.explain.text import Row
from game.ui.toolkit.host import Host
from game.ui.toolkit.palette import Palette
from game.ui.toolkit.text_field import SLOT, TextField


def palette_of(widget: Widget) -> Palette:
    return cast(Host, widget.app).palette


def in_full_colour(widget: Widget) -> bool:
    return cast(Host, widget.app).full_colour


class Panel(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    class Hovered(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    class Resized(Message):
        pass

    def __init__(self, name: str, paper: str = "panel") -> None:
        super().__init__(id=name, classes=f"on-{paper}")
        self.rows: list[Row] = []
        self._paper = paper
        self.field: TextField | None = None
        """Set before the panel is mounted. It shows wherever the rows have a slot for it."""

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
        before, self.rows = self.rows, list(rows)
        width, height = self.size
        shown = range(min(height, max(len(before), len(self.rows))))
        if changed := [Region(0, y, width, 1) for y in shown if before[y : y + 1] != self.rows[y : y + 1]]:
            self.refresh(*changed)
        if self.field:
            self._place(self.field)

    def render_line(self, y: int) -> Strip:
        palette = palette_of(self)
        spans = self.rows[y] if y < len(self.rows) else []
        strip = Strip([Segment(span.text, palette.tone(span.tone, self._paper)) for span in spans])
        return strip.adjust_cell_length(self.size.width, palette.tone("", self._paper))

    def on_resize(self) -> None:
        self.post_message(self.Resized())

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
            self.post_message(self.Clicked(action))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self._action_at(event)))
