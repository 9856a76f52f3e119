"""After a fight: its report, and the ways on from there."""

from game.session.fight import Fight
from game.ui.replay.comparison import compare_with_original
from game.ui.replay.report import Report
from game.ui.toolkit.keys import Action


class Debrief(Report):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight, fight.header.own_side)
        self.fight = fight

    def ways_on(self) -> list[Action]:
        """None shares a key with an order, as the fight may end under the player's fingers."""
        fight = self.fight
        fork = None if fight.header.handovers else "this fight was not taken over from another"
        return [
            Action("compare", "Compare", lambda: compare_with_original(self, fight), fork, "compare", ("C",)),
            Action("view", "Watch it again", lambda: self.game.leave(self._watch), brief="watch again"),
            Action("rematch", "Fight it again", lambda: self.game.play(fight.header.setup), brief="rematch"),
            Action("quit", "Menu", self.game.to_menu, brief="menu"),
            Action("back", "See the map", self.close, brief="the map"),
        ]

    def _watch(self) -> None:
        """From its file if that is whole, so that notes can be pinned to it."""
        writer = self.fight.writer
        if writer and not writer.trouble and writer.path.is_file():
            self.game.watch_file(writer.path)
        else:
            self.game.watch_fight(self.fight.header, self.fight.steps)
