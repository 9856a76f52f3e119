"""A job's report, which tells its fight and leads into the replay; and the screen that a death gets."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from game.campaign.state import Chapter, Grave, Incident
from game.explain.text import Row, Span, clock, count, row
from game.record.reader import Save
from game.ui.campaign import parts
from game.ui.campaign.tab import TabHost
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel

OUTCOMES = {"won": "good", "lost": "foe", "withdrew": "accent"}
MEMORIAL_WIDTH = 68
"""The width of a memorial's text."""


class MomentScreen(ReplayScreen):
    """A replay that opens at the end of the turn in which something happened."""

    def __init__(self, save: Save, moment: Incident, leave: Callable[[], object]) -> None:
        super().__init__(save.header, save, moment.text, leave)
        self.reel.reach(moment.second)
        stops = self.reel.stops
        self.seek(next((at for at, stop in enumerate(stops) if stop.steps > moment.step), len(stops)))


def _heading_rows(chapter: Chapter, width: int) -> list[Row]:
    word = Span(f" {chapter.outcome.upper()} ", f"ground bold on {OUTCOMES[chapter.outcome]}")
    top = layout.wrap(row(word, Span(f" Day {chapter.day}: {', '.join(chapter.squad)}", "dim")), width)
    return [*top, *layout.prose(chapter.pitch, width, "italic")]


def _moment_rows(chapter: Chapter, index: int, width: int, *, chosen: bool = False) -> list[Row]:
    moment = chapter.moments[index]
    lines = layout.wrap(row(Span(f"{clock(moment.second):>5} ", "dim"), Span(moment.text, moment.tone)), width - 2, 6)
    return [layout.choice(line, width, f"moment:{index}", chosen=chosen and line is lines[0]) for line in lines]


def chapter_rows(chapter: Chapter, width: int, chosen: int | None = None, *, unfolded: bool = False) -> list[Row]:
    rows = _heading_rows(chapter, width)
    if chapter.moments:
        rows.append(layout.heading("The fight", width))
        for index in range(len(chapter.moments)):
            rows += _moment_rows(chapter, index, width, chosen=index == chosen)
    rolls = [note for note in chapter.notes if note.minor]
    rows += [layout.heading("Afterwards", width), *parts.note_rows((n for n in chapter.notes if not n.minor), width)]
    if rolls:
        gains = sum(note.tone == "good" for note in rolls)
        fold = f"{'▾' if unfolded else '▸'} Bookkeeping: {count(len(rolls), 'line')}, {count(gains, 'gain')}"
        rows.append(layout.clickable(row(Span(fold, "dim")), "rolls"))
    return rows + parts.note_rows(rolls, width) * unfolded


class JobReport(Dialog):
    NEWS = True
    WIDTH = 100
    WHEEL = 1

    def __init__(self, hub: TabHost, chapter: Chapter) -> None:
        super().__init__(chapter.title)
        self.hub, self.chapter = hub, chapter
        self.index, self.unfolded = 0, False

    def rows(self, width: int) -> list[Row]:
        return chapter_rows(self.chapter, width, self.index, unfolded=self.unfolded)

    def _watch(self) -> None:
        self.hub.replay(self.chapter, self.chapter.moments[self.index] if self.chapter.moments else None)

    def _fold(self) -> None:
        self.unfolded = not self.unfolded
        self.top = keys.TO_THE_END * self.unfolded

    def about(self) -> About:
        text = "Up and down pick a line of the fight. Watch it, or click it, to open the replay at that moment."
        return About("A job's report", text, "campaign")

    def actions(self) -> list[Action]:
        none = None if any(note.minor for note in self.chapter.notes) else "there is none"
        return [
            Action("confirm", "Go on", self.close, brief="go on"),
            Action("moment", "Watch this moment", self._watch, None, "watch this moment", ("w",)),
            Action("rolls", "Bookkeeping", self._fold, none, "fold" if self.unfolded else "bookkeeping", ("b",)),
            *super().actions(),
        ]

    def scroll_by(self, rows: int) -> None:
        """The choice goes down the fight, and the box then scrolls on to what follows."""
        last, width = len(self.chapter.moments) - 1, self.body.size.width
        before, self.index = self.index, max(0, min(last, self.index + rows))
        above = len(_heading_rows(self.chapter, width)) + 1
        above += sum(len(_moment_rows(self.chapter, index, width)) for index in range(self.index))
        if self.index == before or abs(rows) > 1:
            self.top += rows
        else:
            self.top = min(above, max(self.top, above + 2 - self.body.size.height))
        self.redraw()

    def click(self, name: str) -> None:
        if name.startswith("moment:"):
            self.index, name = int(name.partition(":")[2]), "moment"
        super().click(name)


def grave_rows(grave: Grave, width: int, most_deeds: int = 99) -> list[Row]:
    rows = [*layout.prose(grave.history, width, "italic"), []]
    rows += layout.prose(grave.fall.text, width, "foe") if grave.fall else []
    rows += layout.prose(grave.epitaph, width, "dim")
    if deeds := grave.deeds[max(0, len(grave.deeds) - most_deeds) :]:
        rows += [[], *parts.deed_rows(deeds, width)]
    if grave.mourners:
        rows += [[], *layout.prose(f"Mourned most by {' and '.join(grave.mourners)}.", width, "violet")]
    return rows


class Memorial(Page):
    def __init__(self, hub: TabHost, grave: Grave) -> None:
        super().__init__()
        self.hub, self.grave = hub, grave
        self._body, self._keys = Panel("menu", "ground"), KeyBar()

    def contents(self) -> ComposeResult:
        yield self._body
        yield self._keys

    def on_screen_resume(self) -> None:
        self.guard.arm(drumming.GLANCE)
        self.redraw()

    def about(self) -> About:
        return About("A death", "The dead stay dead. The chronicle keeps this page.", "campaign")

    def actions(self) -> list[Action]:
        grave, chronicle = self.grave, self.hub.run.campaign.chronicle
        watch = (
            [
                Action(
                    "moment",
                    "Watch",
                    partial(self.hub.replay, chronicle[grave.job - 1], grave.fall),
                    None,
                    "watch how it happened",
                    ("w",),
                )
            ]
            if grave.job
            else []
        )
        closers = (Action(name, "", self.app.pop_screen) for name in ("back", "quit"))
        return [
            Action("confirm", "Go on", self.app.pop_screen, brief="go on"),
            *watch,
            *closers,
            *self.game.common_actions(),
        ]

    def redraw(self) -> None:
        grave, size = self.grave, self._body.size
        width = max(20, min(MEMORIAL_WIDTH, size.width - 4))
        head = [Span("†", "foe bold"), Span(" ".join(grave.name.upper()), "bold"), Span(grave.rank, "dim")]
        rows = [*(layout.centred([span], width) for span in head), row(Span("─" * width, "line"))]
        stones = (grave_rows(grave, width, deeds) for deeds in range(len(grave.deeds), -1, -1))
        rows += next((stone for stone in stones if len(rows) + len(stone) <= size.height), grave_rows(grave, width, 0))
        margin = Span(" " * ((size.width - width) // 2))
        self._body.show([*[Row()] * ((size.height - len(rows)) // 2), *([margin, *line] for line in rows)])
        self._keys.offer(self.actions(), row(Span(drumming.ADVICE, "accent")) if self.guard.tripped else [])
