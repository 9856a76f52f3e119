"""The yardstick: a Textual app that imports tcod, and repaints one row for each key."""

import tcod  # noqa: F401
from rich.segment import Segment
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Rows(Widget):
    presses = 0

    def render_line(self, y):
        return Strip([Segment(f"ready {self.presses}".ljust(self.size.width, "."))])


class Bare(App):
    def compose(self):
        self.rows = Rows()
        yield self.rows

    def on_key(self):
        self.rows.presses += 1
        self.rows.refresh(Region(0, 0, self.size.width, 1))


Bare().run()
