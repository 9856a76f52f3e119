"""Looking round the map."""

from game.analysis.threat import placed_enemies
from game.explain.text import Row
from game.model.geometry import Cell
from game.rules.space import fog
from game.ui.fight.inspect import cell_rows
from game.ui.fight.modes.base import CursorMode
from game.ui.map.marks import Marks, wash
from game.ui.toolkit.keys import Action


class LookMode(CursorMode):
    hides_card = True

    def stops(self) -> list[Cell]:
        friends = [self.view.at(who) for who in self.view.squads[self.view.side] if who != self.who]
        return [*self.nearest_first(list(placed_enemies(self.view).values())), *friends, self.here]

    def confirm(self) -> None:
        pass

    def actions(self) -> list[Action]:
        go = Action("go", "Go there", lambda: self.screen.travel(self.cursor), brief="go there")
        return [go, Action("look", "Back", self.screen.command), *super().actions()]

    def overlay(self) -> tuple[Marks, Marks]:
        """On an enemy, the ground that it can see."""
        other = self.view.occupant.get(self.cursor)
        hostile = other is not None and not self.view.spares(self.view.side, other)
        seen = fog.field_of(self.view, other) if hostile and other is not None else ()
        return wash(seen, "foe", 14, "°"), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        return cell_rows(self.view, self.cursor, self.view.side, width)
