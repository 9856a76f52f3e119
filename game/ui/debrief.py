"""After a fight: how it ended, and what each fighter did."""

from game.explain import phrases
from game.explain.tally import tally
from game.explain.text import Row, Span, clock, row
from game.fight import Fight
from game.ui import cards, layout
from game.ui.dialogs import Dialog
from game.ui.keys import Action
from game.ui.lettering import banner


class Debrief(Dialog):
    WIDTH = 66

    def __init__(self, fight: Fight) -> None:
        super().__init__(f"{fight.header.setup.title}, {clock(fight.world.truth.clock.second)}")
        self.fight = fight
        self._tally = tally(fight.steps)

    def rows(self, width: int) -> list[Row]:
        scene, ended, home = self.fight.world.truth, self.fight.world.ended, self.fight.header.player_side
        assert ended is not None
        word, tone = (
            ("VICTORY", "friend") if ended.winner == home else ("DEFEAT", "foe") if ended.winner else ("DRAW", "accent")
        )
        rows = [layout.centred(row(Span(line, tone)), width) for line in banner(word)]
        rows += [
            layout.centred(line, width) for line in layout.prose(f"{word.capitalize()}. {phrases.ending(ended)}", width)
        ]
        for side in scene.squads:
            rows += [[], layout.heading(side, width, row(Span("rounds  hits damage  pins downed", "dim")))]
            for who in sorted(who for who in scene.body if scene.side_of(who) == side):
                track, did = scene.body[who].total, self._tally[who]
                fate = scene.out[who].fate if who in scene.out else "fleeing" if scene.nerves[who].fleeing else ""
                state = (
                    Span(fate, "dim") if fate else Span("wounded", "bad") if track.marked else Span("unhurt", "good")
                )
                name = Span(layout.fit(scene.identity[who].name, 18), cards.tone_of(scene, who, home))
                figures = f"{did.rounds:6}{did.hits:6}{did.damage:7}{did.pins:6}{did.downed:7}"
                rows.append(layout.spread(row(name, " ", state), row(figures), width))
        return rows

    def actions(self) -> list[Action]:
        """None shares a key with an order, as the fight may end under the player's fingers."""
        fight = self.fight
        return [
            Action(
                "view", "Watch it again", lambda: self.game.watch_fight(fight.header, fight.steps), brief="watch again"
            ),
            Action("rematch", "Fight it again", lambda: self.game.play(fight.header.setup), brief="rematch"),
            Action("confirm", "Menu", self.game.to_menu, brief="menu"),
            Action("quit", "Menu", self.game.to_menu),
            Action("back", "See the map", self.close, brief="see the map"),
        ]
