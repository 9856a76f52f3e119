"""The list of lessons."""

from textual.app import ComposeResult

from game.explain.text import Row, Span, row
from game.session import syllabus
from game.ui.teaching import coach
from game.ui.teaching.lesson_screen import LessonScreen, to_the_range
from game.ui.toolkit import keys, layout
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.scrolling import ScrollList

TITLE, TITLE_WIDTH = "Learn the rules", 23
DIGITS = frozenset("0123456789")


class School(Page):
    """The lessons to choose from. It opens on the first not yet learnt, from the one just `left` onwards."""

    def __init__(self, left: str = "") -> None:
        super().__init__()
        self.top_bar, self.body, self.keys = Panel("top", "raised"), Panel("body", "ground"), KeyBar()
        (self.lessons, self.problems), self.learnt = syllabus.gather(), syllabus.learnt()
        self._typed = ""
        names = [lesson.name for lesson in self.lessons]
        start = names.index(left) if left in names else 0
        self.list = ScrollList(lambda: len(self.lessons) + len(self.problems))
        self.list.index = next((index for index in range(start, len(names)) if names[index] not in self.learnt), start)

    def contents(self) -> ComposeResult:
        yield from (self.top_bar, self.body, self.keys)

    def _move(self, by: int) -> None:
        self._typed = ""
        self.list.move(by, wrap=True)

    def _open(self) -> None:
        if self.list.index < len(self.lessons):
            self.game.go_to(LessonScreen(self.lessons[self.list.index]))
        else:
            self.game.complain(self.problems[self.list.index - len(self.lessons)])

    def _drill(self) -> None:
        """Open the drills, at the first one for the chosen lesson's rule."""
        from game.campaign.drills import DRILLS  # Late, as they need the campaign.
        from game.ui.teaching.drilling import DrillScreen

        lesson = self.lessons[min(self.list.index, len(self.lessons) - 1)]
        first = next((index for index, drill in enumerate(DRILLS) if drill.topic == lesson.rule), 0)
        self.game.go_to(DrillScreen(first))

    def _leave(self) -> None:
        self.game.to_menu(TITLE)

    def about(self) -> About:
        text = (
            "The arrows, a number or a click pick a lesson. They go from the simplest on, but can be taken in any "
            "order. ✓ marks those that you have finished. A lesson's fight is not saved."
        )
        return About(TITLE, text)

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Begin the lesson", self._open, brief="begin"),
            Action(
                "drills", "Drills: work the rules out on fresh numbers", self._drill, brief="drills", own_keys=("d",)
            ),
            to_the_range(self.game)._replace(brief="firing range"),
            Action("next", "", lambda: self._move(1)),
            Action("previous", "", lambda: self._move(-1)),
            Action("back", "Menu", self._leave, brief="back"),
            Action("quit", "Back to the menu", self._leave),
            *self.game.common_actions(),
        ]

    def own_keys(self) -> set[str]:
        return super().own_keys() | DIGITS

    def press(self, key: str) -> None:
        if rows := keys.scrolls(key, self.body.size.height):
            self._move(rows)
            self.redraw()
        elif key in DIGITS:
            self._go_to_number(key)
        else:
            super().press(key)

    def _go_to_number(self, digit: str) -> None:
        """A digit extends the number typed so far if there is such a lesson, and otherwise starts a new number."""
        numbers = [str(number) for number in range(1, len(self.lessons) + 1)]
        self._typed = next((typed for typed in (self._typed + digit, digit) if typed in numbers), "")
        self.list.index = int(self._typed) - 1 if self._typed else self.list.index
        self.redraw()

    def click(self, name: str) -> None:
        if name.isdigit():
            self.list.index = int(name)
        super().click("confirm" if name.isdigit() else name)

    def scroll_by(self, rows: int) -> None:
        self.list.move(rows)
        self.redraw()

    def _entries(self) -> list[Row]:
        entries = [
            row(
                Span(f"{number:>2} ", "dim"),
                Span("✓ ", "good bold") if lesson.name in self.learnt else Span("· ", "dim"),
                Span(layout.fit(lesson.setup.title, TITLE_WIDTH), "bold"),
                Span(f" {lesson.teaches}", "dim"),
            )
            for number, lesson in enumerate(self.lessons, 1)
        ]
        return entries + [row(Span("   × A lesson of your own cannot be read", "bad")) for _ in self.problems]

    def redraw(self) -> None:
        full, height = self.body.size
        if not full:
            return
        width, done = min(full - 2, 96), sum(lesson.name in self.learnt for lesson in self.lessons)
        progress = row(*layout.bar(done, len(self.lessons), 14, "good"), f" {done} of {len(self.lessons)}")
        self.top_bar.show([layout.spread(row(Span(TITLE.upper(), "pink bold")), progress, self.top_bar.size.width)])
        about = "One rule each, in about two minutes. Any order can be taken back, and any step can be shown to you."
        drills = row(
            Span("d", "accent bold"),
            Span(" Drills", "bold"),
            Span(": work out chances, hits, damage and boxes yourself.", "dim"),
        )
        rows = [*layout.prose(about, width), layout.clickable(drills, "drills"), coach.range_row(width), []]
        entries = self._entries()

        def draw(index: int, width: int) -> Row:
            return layout.choice(entries[index], width, str(index), chosen=index == self.list.index)

        rows += self.list.rows(draw, width, height - len(rows))
        self.body.show(row(" " * ((full - width) // 2), *spans) for spans in rows)
        self.keys.offer(self.actions())
