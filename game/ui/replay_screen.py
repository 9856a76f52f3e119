"""Watching a saved fight."""

from collections.abc import Sequence

from game.explain.text import Row, Span, row
from game.model.events import Done, Ended
from game.model.geometry import Cell
from game.model.log import Header, Step
from game.ui import cards
from game.ui.board import Board
from game.ui.inspect import cell_rows
from game.ui.keys import Action
from game.ui.mapview import MapView
from game.ui.stage import Frames, Stage

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
BEAT = 0.12
"""The pause after each turn that can be seen."""


class ReplayScreen(Board):
    def __init__(self, header: Header, steps: Sequence[Step], notice: str | None = None) -> None:
        self.finished = bool(steps) and any(isinstance(event, Ended) for event in steps[-1].events)
        super().__init__(Stage(header, None if self.finished else header.player_side))
        self.steps = steps
        ends = (index + 1 for index, step in enumerate(steps) if any(isinstance(event, Done) for event in step.events))
        self.stops = sorted({min(1, len(steps)), *ends, len(steps)})
        """How many steps have been played at each place where the viewer can stand: the start, and each turn's end."""
        self.position = 0
        self.playing = False
        self._played = 0
        self._actor: int | None = None
        self._pointed: Cell | None = None
        self.message = row(Span(notice, "accent")) if notice else []
        self.seek(0)

    def seek(self, position: int, stage: Stage | None = None) -> None:
        self.pause()
        self.position = max(0, min(len(self.stops) - 1, position))
        if stage or self.stops[self.position] < self._played:
            self.stage, self._played = stage or Stage(self.stage.header, self.stage.side), 0
        for step in self.steps[self._played : self.stops[self.position]]:
            self._note_actor()
            self.stage.jump([step])
        self._note_actor()
        self._played = self.stops[self.position]

    def _note_actor(self) -> None:
        actor = self.stage.scene.clock.actor
        self._actor = actor if self.stage.shows(actor) else self._actor

    def _turns(self) -> Frames:
        """Play the next turn, and while playing, those after it."""
        while self.position + 1 < len(self.stops):
            self.position += 1
            seen = False
            while self._played < self.stops[self.position]:
                self._note_actor()
                seen = seen or self.stage.scene.clock.actor is not None
                self._played += 1
                yield from self.stage.play(self.steps[self._played - 1])
            if seen and not self.playing:
                return
            yield BEAT * seen
        self.playing = False

    def pause(self) -> None:
        self.playing = False
        if self.busy:
            self.skip()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.seek(0 if self.position + 1 == len(self.stops) else self.position)
            self.playing = True
            self.start(self._turns())

    def step(self) -> None:
        self.pause()
        self.start(self._turns())

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]

    def change_view(self) -> None:
        self.pause()
        views = [None, *self.stage.header.setup.sides]
        self.seek(self.position, Stage(self.stage.header, views[(views.index(self.stage.side) + 1) % len(views)]))

    def actions(self) -> list[Action]:
        hidden = None if self.finished else "a fight still being played shows only the player's view"
        return [
            Action("play", "Play or pause", self.toggle, brief="pause" if self.playing else "play"),
            Action("step", "One turn on", self.step, brief="step"),
            Action("step back", "One turn back", lambda: self.seek(self.position - 1), brief="back"),
            Action("longer", "Faster", lambda: self.change_speed(1), brief="faster"),
            Action("shorter", "Slower", lambda: self.change_speed(-1), brief="slower"),
            Action("view", "Whose view", self.change_view, hidden, "view"),
            Action("restart", "To the start", lambda: self.seek(0)),
            Action("to the end", "To the end", lambda: self.seek(len(self.stops))),
            Action("back", "Menu", self.game.to_menu),
            Action("quit", "Menu", self.game.to_menu, brief="menu"),
            *self.common_actions(),
        ]

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "seek":
            self.seek(int(number))
        elif kind == "unit" and self.stage.shows(int(number)):
            self._actor = int(number)
        super().click(name)
        self.redraw()

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        self._pointed = message.cell if message.button or message.cell in self.stage.scene.occupant else None
        self.redraw()

    def focus_cells(self) -> Sequence[Cell]:
        return [self.stage.scene.at(self._actor)] if self._actor is not None and self.stage.shows(self._actor) else []

    def status(self) -> Row:
        state = f"{'▶' if self.playing else '‖'} {self.speed:g}x  {self.stage.side or 'all'}"
        return row(Span(f"REPLAY {state}", "accent bold", "play"))

    def side_rows(self, width: int, height: int) -> list[Row]:
        scene, home, last = self.stage.scene, self.stage.home, len(self.stops) - 1
        done = self.position * (width - 1) // max(1, last)
        ticks = (("━", "accent") if x < done else ("●", "accent") if x == done else ("─", "line") for x in range(width))
        rows = [[Span(glyph, tone, f"seek:{x * last // (width - 1)}") for x, (glyph, tone) in enumerate(ticks)]]
        if self._pointed:
            return rows + cell_rows(scene, self._pointed, home, width)
        if self.position == 0:
            rows += self.briefing_panel(width)
        elif self._actor is not None and self._actor in scene.body:
            rows += cards.card(scene, self._actor, home, width, brief=height < 24)
        return rows + [line for side in scene.squads for line in cards.squad(scene, side, home, width)]
