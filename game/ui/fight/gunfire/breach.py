"""Setting a wall charge."""

from game.explain.text import Row, Span, sentence
from game.model.geometry import Cell, neighbours
from game.model.orders import Breach
from game.rules import check
from game.rules.gunfire import breaching
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.map.marks import Marks, wash
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


class BreachMode(CursorMode):
    deed = "set the charge"
    brief_card = True

    def __init__(self, screen: ModeHost) -> None:
        super().__init__(screen)
        self.slot = breaching.charges(self.view, self.who)[0]
        self.weapon = self.view.kit[self.who].weapons[self.slot]
        if self.stops():
            self.cycle(1)

    def stops(self) -> list[Cell]:
        return [cell for cell in neighbours(self.here) if not breaching.check_place(self.view, self.here, cell)]

    def step(self, direction: Cell) -> None:
        self.point_at((self.here[0] + direction[0], self.here[1] + direction[1]))

    def confirm(self) -> None:
        self.screen.give(Breach(self.cursor))

    def actions(self) -> list[Action]:
        return [self.offer("confirm", "Set the charge", Breach(self.cursor), "set it"), *super().actions()]

    def overlay(self) -> tuple[Marks, Marks]:
        way = breaching.heading(self.here, self.cursor)
        if way is None or breaching.check_place(self.view, self.here, self.cursor):
            return {}, self.cursor_mark()
        blast = wash(breaching.zone(self.view, self.cursor, way, self.weapon.radius), "bad", 25, "*")
        return blast | wash(breaching.hole(self.view, self.cursor, way).cells, "accent", 50, "╳"), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        left = self.view.arms[self.who].loads[self.slot].rounds
        rows = [layout.heading(Span(f"{self.weapon.name} ×{left}", "bold"), width)]
        if refusal := check.refusal(self.view, self.who, Breach(self.cursor)):
            return rows + layout.prose(f"{sentence(refusal)}.", width, "bad")
        return rows + layout.prose(
            "It goes off just before your next turn, away from you. The wall falls, and anyone in the marked cells "
            f"takes {self.weapon.damage} of stun and may lose a turn.",
            width,
        )
