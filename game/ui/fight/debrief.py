"""After a fight: its report, and the ways on from there."""

from functools import cached_property

from game.session.fight import Fight
from game.session.plans.lookout import listed
from game.ui.replay.comparison import compare_with_original
from game.ui.replay.report import Report
from game.ui.toolkit.keys import Action


class Debrief(Report):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight, fight.header.own_side)
        self.fight = fight

    @cached_property
    def _left_behind(self) -> str:
        """Those who are out, and whom a crew that won by getting away did not bring along."""
        fight, side = self.fight, self.fight.header.setup.sides[0]
        scene, ended = fight.world.truth, fight.world.ended
        if not (ended and ended.winner == side == fight.header.own_side):
            return ""
        out = (who for who, state in sorted(scene.out.items()) if state.fate == "out" and who not in scene.hull)
        ours = [who for who in out if who in scene.body and scene.side_of(who) == side]
        if not ours:
            return ""
        from game.campaign.casualties import left_behind

        left = left_behind(fight, ours, list(scene.squads[side]), won=True)
        return f"Left behind: {listed(scene, left)}." if left else ""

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
