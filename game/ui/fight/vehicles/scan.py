"""Scanning the ground with a vehicle's sensors."""

from game.explain.text import Row
from game.model.geometry import Cell
from game.model.orders import Scan
from game.rules.vehicles import riding
from game.ui.fight.modes.base import CursorMode
from game.ui.map.marks import Marks, wash
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


class ScanMode(CursorMode):
    deed = "scan there"
    brief_card = True

    def stops(self) -> list[Cell]:
        return self.nearest_first([contact.at for contact in self.view.contacts.values()])

    def confirm(self) -> None:
        self.screen.give(Scan(self.cursor))

    def actions(self) -> list[Action]:
        order = Scan(self.cursor)
        return [self.offer("scan", "Scan", order, "scan"), self.offer("confirm", "Scan", order), *super().actions()]

    def overlay(self) -> tuple[Marks, Marks]:
        return wash(riding.scanned(self.view.rules, self.cursor).cells(), "good", 12, "◦"), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        return [
            layout.heading("Scan", width),
            *layout.prose("Move the cursor. A scan tells who is in the square, under any roof.", width, "dim"),
        ]
