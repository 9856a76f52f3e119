"""The map widget of the editor: the game's own, with dragging."""

from textual import events
from textual.message import Message

from game.model.geometry import Cell
from game.model.setup import Setup
from game.ui.map.mapview import MapView


class Canvas(MapView):
    class Dragged(Message):
        """The left button has gone down, moved while down, or come up."""

        def __init__(self, cell: Cell, phase: str) -> None:
            super().__init__()
            self.cell, self.phase = cell, phase

    _dragging = False

    def lay(self, setup: Setup) -> None:
        if setup.signs != self.setup.signs:
            self._look = None
        self.setup = setup

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self._cell_at(event) in self.setup.ground:
            self._dragging = True
            self.capture_mouse()
            self.post_message(self.Dragged(self._cell_at(event), "down"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging:
            event.prevent_default()
            self.post_message(self.Dragged(self._cell_at(event), "move"))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._dragging:
            self._dragging = False
            self.release_mouse()
            self.post_message(self.Dragged(self._cell_at(event), "up"))
