"""Choosing the arc of a watch."""

from functools import cached_property

from game.analysis import attacks, tells
from game.analysis.threat import known_enemies
from game.analysis.ways_in import ways_in
from game.explain.describe import known_as
from game.explain.text import Row, Span, row, sentence
from game.model.geometry import Cell
from game.model.orders import Watch
from game.rules import check
from game.rules.gunfire import watching
from game.ui.fight.alternative_rows import watch_price
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.map.marks import Marks
from game.ui.map.tell_marks import arc_marks
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action


class WatchMode(CursorMode):
    deed = "watch that way"
    brief_card = True

    def __init__(self, screen: ModeHost) -> None:
        super().__init__(screen)
        self.here = self.view.at(self.view.vantage(self.who))
        best = attacks.best_watch(self.view, self.who)
        self.shots = best.shots
        self.point_at(best.toward or self.here)

    @property
    def order(self) -> Watch:
        return Watch(self.shots, None if self.cursor == self.here else self.cursor)

    @property
    def toward(self) -> Cell | None:
        return watching.direction(self.view, self.who, self.order)

    @cached_property
    def _stops(self) -> list[Cell]:
        return ways_in(self.view, self.who)

    def stops(self) -> list[Cell]:
        return self._stops

    def confirm(self) -> None:
        self.screen.give(self.order)

    def _other_shots(self) -> None:
        self.shots = 1 if self.shots == 2 else 2

    def actions(self) -> list[Action]:
        return [
            self.offer("watch", "Watch", self.order, "watch"),
            self.offer("confirm", "Watch", self.order),
            Action(
                "mode", "A single, or a double", self._other_shots, check.refusal(self.view, self.who, Watch(2)), "mode"
            ),
            *super().actions(),
        ]

    def overlay(self) -> tuple[Marks, Marks]:
        cells = tells.arc(self.view, self.who, self.toward)
        return arc_marks(self.view, self.who, self.toward, cells, self.view.side), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        view, toward = self.view, self.toward
        span = "all round" if toward is None else f"{view.rules.shooting.watch_arc}°"
        shot = "a double" if self.shots == 2 else "a single"
        most = view.rules.shooting.watch_targets
        whom = "the first enemy" if most == 1 else f"each of the first {most} enemies"
        rows = [
            layout.heading("Watch", width, row(Span(span, "dim"))),
            *layout.prose(f"Fires {shot} at {whom} to move or rise in the arc.", width),
        ]
        if price := watch_price(view, self.who, self.shots):
            rows += layout.prose(
                f"{sentence(price)}. {keys.shown('mode')} fires singles, which have none.", width, "bad"
            )
        enemies = known_enemies(view)
        inside = [enemy for enemy, at in enemies.items() if watching.in_arc(view.rules, self.here, toward, at)]
        outside = [enemy for enemy in enemies if enemy not in inside]
        for words, those, tone in (("Faces", inside, "good"), ("Blind to", outside, "bad")):
            if those:
                names = ", ".join(known_as(view, enemy) for enemy in those[:4]) + "…" * (len(those) > 4)
                rows += layout.prose(f"{words} {names}", width, tone)
        hint = "Arrows or the mouse turn it." + f" {keys.shown('next')} tries the next way in." * bool(self._stops[1:])
        return [*rows, *layout.prose(hint, width, "dim"), keys.button("watch", "takes this arc")]
