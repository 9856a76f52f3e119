"""The players' screen: a fight as another copy of the game plays it, in one side's fog."""

from collections.abc import Sequence

from game.explain.knowledge import sees_thrown
from game.explain.text import Row, Span, row
from game.model.chance import WantedDie
from game.model.geometry import Cell
from game.model.log import Step
from game.session.following import Follower
from game.ui.fight import cards
from game.ui.fight.board import BoardPage
from game.ui.fight.inspect import cell_rows, entities_at
from game.ui.map.mapview import MapView
from game.ui.map.marks import Mark, Marks
from game.ui.map.stage import Frames, Stage
from game.ui.referee.result import result_rows
from game.ui.referee.wanted import wanted_rows
from game.ui.replay.minds import node_of
from game.ui.replay.squads import with_squads
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About

POLL, LONGEST_SHOW = 0.15, 0.6
"""In seconds: how often the file is looked at, and how long news is animated before the rest is shown at once."""


class LiveScreen(BoardPage):
    def __init__(self, follower: Follower, side: str | None = None) -> None:
        """Show the fight as `side` knows it, which by default is the player's side.

        Nothing more can be seen from this screen.
        """
        header = follower.save.header
        super().__init__(Stage(header, side or header.player_side))
        self.follower = follower
        self._settled = self.stage
        """The stage between steps. While a die is waiting, another is on show, with half a step more."""
        self._taken = list(follower.save.steps)
        self._wanted: WantedDie | None = None
        self._pointed: Cell | None = None
        self._subject: int | None = None
        self.stage.batching = True
        self.stage.jump(self._taken)

    def on_mount(self) -> None:
        self.start(self._show(()))
        self.set_interval(POLL, self.catch_up)

    def on_unmount(self) -> None:
        self.stop()

    def catch_up(self) -> None:
        if not self.follower.look():
            return
        while self.busy:
            self.skip()
        steps, taken = self.follower.save.steps, self._taken
        self._taken, self._wanted, self.stage = list(steps), None, self._settled
        if steps[: len(taken)] == taken:
            self.start(self._show(steps[len(taken) :]))
        else:
            self.stage = self._settled = Stage(self.stage.header, self.stage.side)
            self.stage.batching = True
            self.stage.jump(steps)
            self.start(self._show(()))

    def _show(self, steps: Sequence[Step]) -> Frames:
        stage, left = self.stage, LONGEST_SHOW
        for frames in (*map(stage.play, steps), stage.gathered()):
            for seconds in frames:
                if left > 0:
                    yield min(seconds, left / (self.game.pace or 1))
                    left -= seconds * self.game.pace
        trouble, waiting = self.follower.trouble, self.follower.waiting
        self.message = row(Span(trouble, "bad")) if trouble else []
        if waiting:
            self.stage = stage.ahead(waiting.events)
            self._wanted = waiting.wanted if sees_thrown(self.stage.scene, waiting.wanted, waiting.events) else None

    # Input

    def actions(self) -> list[Action]:
        briefs = ("log", "why", "briefing", "zoom", "rules")
        return [
            *(one._replace(brief=one.name) if one.name in briefs else one for one in self.common_actions()),
            Action("quit", "Stop following the fight", self.game.quit, brief="quit"),
        ]

    def about(self) -> About:
        text = (
            f"This is the fight as {self.stage.side} knows it, while it is played in another window. "
            "Nothing that you do here changes it. "
            "Point at anything on the map to read of it, and click a line of the log for its working."
        )
        return About("Following a fight", text)

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "unit" and self.stage.shows(int(number)):
            self._pointed = self.stage.scene.at(int(number))
            self.look_at(self._pointed)
        else:
            super().click(name)

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        self._pointed = message.cell if message.button or entities_at(self.stage.scene, message.cell) else None
        self.redraw()

    # Drawing

    def _acting(self) -> int | None:
        """The last fighter in sight to have had a turn."""
        scene = self.stage.scene
        if scene.clock.actor in scene.body:
            self._subject = scene.clock.actor
        own = next(iter(scene.squads[self.stage.home]), None)
        return self._subject if self.stage.shows(self._subject) else own

    def focus_cells(self) -> Sequence[Cell]:
        cast = (self._wanted.who, self._wanted.target) if self._wanted else (self._acting(),)
        return [self.stage.scene.at(who) for who in cast if who is not None and self.stage.shows(who)]

    def overlay(self) -> tuple[Marks, Marks]:
        who = self._wanted.who if self._wanted else self.stage.scene.clock.actor
        lit = who is not None and self.stage.shows(who) and not self.busy
        return {}, {self.stage.scene.at(who): Mark("", "", "accent", 100)} if lit and who is not None else {}

    def chosen_node(self) -> int | None:
        return node_of(self.stage.scene, self._acting())

    def status(self) -> Row:
        state = "STOPPED" if self.follower.trouble else "OVER" if self.stage.world.ended else "LIVE"
        return row(Span(f"{state} ", "accent bold"), Span(f" {self.stage.side} ", "ground bold on violet"))

    def _last_roll(self, width: int) -> list[Row]:
        rolled = next((line for line in reversed(self.stage.narrator.lines) if line.working and not line.minor), None)
        return result_rows([rolled], width, "Last roll") if rolled else []

    def side_rows(self, width: int, height: int) -> list[Row]:
        stage, who = self.stage, self._acting()
        scene, home = stage.scene, stage.home
        rows = [*wanted_rows(scene, self._wanted, home, width), []] if self._wanted else []
        if self._pointed and self._pointed in scene.ground:
            return rows + cell_rows(scene, self._pointed, home, width)
        last = [] if self._wanted else self._last_roll(width)
        if who is not None:
            card = cards.card(scene, who, home, width)
            rows += cards.card(scene, who, home, width, brief=True) if len(rows + card + last) >= height else card
        rows += [[], *last] if last else []
        return with_squads(stage, rows, width, height)
