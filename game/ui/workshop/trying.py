"""Trying a map out: bots fight it for balance, or the player does and comes back."""

import asyncio
from collections import Counter
from time import monotonic

from game.explain.text import Row, Span, count, row
from game.model.setup import Setup
from game.session.fight import Fight
from game.session.trials import interval
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action

RUNS = 30
SLICE = 0.04
"""The longest that the bots fight without letting the screen answer."""


class Balance(Dialog):
    """The fights are those of `hairtrigger simulate`, seed for seed. Closing the box stops them."""

    WIDTH = 60

    def __init__(self, setup: Setup, runs: int = RUNS) -> None:
        super().__init__("Balance")
        self.setup, self.wanted = setup, runs
        self.wins: Counter[str | None] = Counter()
        self.seconds = 0

    @property
    def runs(self) -> int:
        return self.wins.total()

    def on_mount(self) -> None:
        self.run_worker(self._fight())

    async def _fight(self) -> None:
        while self.runs < self.wanted:
            fight = Fight.start(self.setup, self.runs, {})
            while not fight.over:
                await asyncio.sleep(0.002)
                began = monotonic()
                while not fight.over and monotonic() - began < SLICE:
                    fight.step()
            assert fight.world.ended is not None
            self.wins[fight.world.ended.winner] += 1
            self.seconds += fight.world.truth.clock.second
            self.redraw()

    def _more(self) -> None:
        self.wanted += RUNS
        self.run_worker(self._fight())

    def actions(self) -> list[Action]:
        busy = "the bots are still fighting" if self.runs < self.wanted else None
        return [Action("confirm", "More fights", self._more, busy, f"{RUNS} more"), *super().actions()]

    def _verdict(self) -> str:
        if not self.runs:
            return "Veteran bots are taking every side."
        low, high = interval(self.wins[self.setup.sides[0]], self.runs)
        lean = (
            "The player is favoured."
            if low > 0.5
            else "It is against the player."
            if high < 0.5
            else "Neither is clearly favoured."
        )
        return (
            f"{lean} A veteran in the player's place wins {low:.0%} to {high:.0%} of the time (95% interval). "
            f"A fight lasts {self.seconds // self.runs} s on average."
        )

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = [[]]
        for index, side in enumerate((*self.setup.sides, None)):
            tone, wins = "dim" if side is None else "foe" if index else "friend", self.wins[side]
            bar = layout.bar(wins, self.runs, width - 28, tone)
            rows.append(
                row(
                    Span(layout.fit(side or "no winner", 16), tone),
                    *bar,
                    f"{wins:>5}{100 * wins // max(1, self.runs):>5}%",
                )
            )
        progress = row(Span(f"{self.runs} of {count(self.wanted, 'fight')}", "accent"))
        return [*rows, [], progress, *[*layout.prose(self._verdict(), width, "dim"), [], []][:3]]


class _Verdict(Debrief):
    def ways_on(self) -> list[Action]:
        return [
            Action("confirm", "Back to the editor", self._leave, brief="editor"),
            Action("quit", "Back to the editor", self._leave),
            Action("back", "See the map", self.close, brief="the map"),
        ]

    def _leave(self) -> None:
        self.app.pop_screen()
        self.app.pop_screen()


class PlayTest(FightScreen):
    """It lies on top of the editor, and leaving it goes back there."""

    def actions(self) -> list[Action]:
        back = Action("quit", "Back to the editor", self.close, brief="editor")
        return [back if action.name == "quit" else action for action in super().actions()]

    def debrief(self) -> None:
        self.fight.close()
        if self.is_active:
            self.app.push_screen(_Verdict(self.fight))
