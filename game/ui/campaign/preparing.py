"""Getting ready at a stroke: the usual errands with their odds, any of which can be struck out."""

from collections.abc import Callable, Iterator
from functools import partial

from game.campaign import advice, days, deploy
from game.campaign.state import Happening, Offer
from game.explain.text import Row, Span, row
from game.ui.campaign import parts
from game.ui.campaign.tab import TabHost
from game.ui.toolkit import drumming, layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About
from game.ui.toolkit.scrolling import ScrollList


class Preparing(Dialog):
    """Each Enter does what is listed, shows what came of it, and lists what is next. The last leads to the job."""

    WHEEL = 1

    def __init__(self, hub: TabHost, offer: Offer, then: Callable[[], object]) -> None:
        super().__init__(f"Getting ready for {offer.title}")
        self.hub, self.offer, self._then = hub, offer, then
        self._stages = self._plans()
        self.results: list[Happening] = []
        self._next()

    def _plans(self) -> Iterator[advice.Errands]:
        campaign = self.hub.run.campaign
        squad = deploy.squad_of(campaign)
        patients = squad if len(squad) == deploy.SQUAD else campaign.crew
        yield [*advice.mustering(campaign, self.offer), partial(days.resting, campaign, patients, self.offer)]
        yield advice.shopping(campaign, self.offer)

    def _next(self) -> None:
        possible = ([errand for errand in plan if errand().refusal is None] for plan in self._stages)
        self.plan: advice.Errands = next(filter(None, possible), [])
        self.skipped: set[int] = set()
        self.list, self.top = ScrollList(lambda: len(self.plan)), 0

    def _confirm(self) -> None:
        if not self.plan:
            self.close()
            self._then()
            return
        wanted = (errand for index, errand in enumerate(self.plan) if index not in self.skipped)
        self.results = [note for errand in wanted for note in self.hub.carry_out(errand())]
        if self.hub.run.is_stale():
            del self.results[:-1]
        self._next()
        self.guard.arm(drumming.PAUSE)
        if not self.hub.run.is_stale():
            self.hub.ask()

    def rows(self, width: int) -> list[Row]:
        rows = parts.note_rows((note for note in self.results if not note.minor or note.tone == "good"), width)
        if not self.plan:
            return rows or [row("The crew is as ready as it can be.")]

        def draw(index: int, width: int) -> Row:
            errand = self.plan[index]()
            box, tone = ("□ ", "dim") if index in self.skipped else ("■ ", "")
            line = layout.spread(
                row(Span(box, "friend"), Span(errand.label, tone)), row(Span(errand.odds, "accent")), width - 1
            )
            return layout.choice(line, width, f"errand:{index}", chosen=index == self.list.index)

        listed = self.list.rows(draw, width, self.room(len(self.plan) + 1) - 1)
        done = [layout.heading("Done", width), *rows] if rows else []
        return [layout.heading("To do", width), *listed, *done]

    def about(self) -> About:
        text = (
            "These are the usual errands before a job, each with its odds. Strike out any that you do not want. The "
            "rest are done together, and then the next are listed."
        )
        return About("Getting ready", text, "campaign")

    def actions(self) -> list[Action]:
        strike = partial(self.skipped.symmetric_difference_update, {self.list.index})
        return [
            Action("confirm", "Go on", self._confirm, brief="do it" if self.plan else "to the job"),
            Action("more", "Strike out", strike, None if self.plan else "nothing is listed", "strike out"),
            *super().actions(),
        ]

    def scroll_by(self, rows: int) -> None:
        """Past the end of the list, the box scrolls on to what has been done."""
        if self.top or (rows > 0 and self.list.index >= len(self.plan) - 1):
            self.top += rows
        else:
            self.list.move(rows)
        self.redraw()

    def click(self, name: str) -> None:
        if name.startswith("errand:"):
            self.list.index, name = int(name.partition(":")[2]), "more"
        super().click(name)
