"""The drills: the list on the left, and on the right a sum to work."""

from itertools import zip_longest
from random import Random

from textual.app import ComposeResult

from game.campaign.drills import DRILLS
from game.content import rulebook
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.model.ruleset import Ruleset
from game.session import taught
from game.session.drills.problem import WorkedFigure
from game.session.drills.sitting import RUN, SUBJECT, Sitting
from game.ui.teaching.book import show_topic
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.scrolling import ScrollList
from game.ui.toolkit.text_field import TextField, slot
from game.ui.workshop.rulesets import RulesChoice

TITLE, LIST_WIDTH, WIDEST, FIGURE = "Drills", 21, 72, 5
TYPED = "1234567890-+"


class DrillScreen(Page):
    def __init__(self, first: int = 0, rules: Ruleset | None = None) -> None:
        super().__init__()
        self.top_bar, self.body, self.keys = Panel("top", "raised"), Panel("body", "ground"), KeyBar()
        self.answer = self.field = self.body.field = TextField(most=5, restrict="[-+]?[0-9]*")
        self.list = ScrollList(lambda: len(DRILLS))
        self.list.index, self._dice, self._choice = first, Random(), RulesChoice(rules)
        self._learnt, ruleset = taught.recall(SUBJECT), self._chosen_rules()
        self._rules_name = self._choice.dial().value
        self.sitting = Sitting(DRILLS[first], ruleset, self._dice)

    def contents(self) -> ComposeResult:
        yield from (self.top_bar, self.body, self.keys)

    def own_rules(self) -> Ruleset:
        return self.sitting.rules

    def about(self) -> About:
        text = (
            "Work the sum, and type the answer. If it is wrong you are told which term you missed, or asked for each "
            f"in turn to find it. The arrows or a click pick another drill. {RUN} right in a row earn a ✓."
        )
        return About(TITLE, text, self.sitting.drill.topic)

    # Input

    def _sit(self, rules: Ruleset | None = None) -> None:
        self.sitting = Sitting(DRILLS[self.list.index], rules or self.sitting.rules, self._dice)
        self.answer.clear()

    def _chosen_rules(self) -> Ruleset:
        """The choice of a fight's own rules is passed over, as there is no fight."""
        while (rules := self._choice.rules()) is None:
            self._choice.dial().run()
        return rules

    def _next_rules(self) -> None:
        self._choice.dial().run()
        try:
            self._sit(self._chosen_rules())
            self._rules_name = self._choice.dial().value
        except BadInput as error:
            self.game.complain(error)

    def _enter(self) -> None:
        if self.sitting.verdict:
            self.sitting.renew()
        elif self.answer.value.strip("+-"):
            self.sitting.answer(int(self.answer.value))
            self._learnt = taught.recall(SUBJECT)
            self.guard.arm(drumming.PAUSE * bool(self.sitting.verdict))
        self.answer.clear()

    def _read(self) -> None:
        show_topic(self.app, rulebook.Topic(self.sitting.drill.topic, self.sitting.rules))

    def actions(self) -> list[Action]:
        done = "it is worked already" if self.sitting.verdict else None
        return [
            Action("confirm", "Answer, or go on", self._enter, brief="next sum" if done else "answer"),
            Action("show me", "Show the working", self.sitting.show, done, "show me"),
            Action("rules", "This rule's page of the rulebook", self._read, brief="the rule"),
            Action("ruleset", "Drill under another ruleset", self._next_rules, brief="ruleset", own_keys=("U",)),
            Action("next", "The next drill", lambda: self.scroll_by(1)),
            Action("previous", "The drill before", lambda: self.scroll_by(-1)),
            Action("back", "Back to the lessons", self.game.to_lessons, brief="lessons"),
            Action("quit", "Back to the lessons", self.game.to_lessons),
            *(action for action in self.game.common_actions() if action.name != "rules"),
        ]

    def own_keys(self) -> set[str]:
        return super().own_keys() | set(TYPED)

    def _types(self, key: str) -> bool:
        typing = not self.sitting.verdict and (key in TYPED if len(key) == 1 else key != "space")
        return typing and self.answer.press(key)

    def press(self, key: str) -> None:
        if self._types(key):
            self.redraw()
        elif rows := keys.scrolls(key, len(DRILLS)):
            self.scroll_by(rows)
        else:
            super().press(key)

    def click(self, name: str) -> None:
        kind, _, rest = name.partition(":")
        if kind == "drill":
            self.scroll_by(int(rest) - self.list.index)
        elif kind == "key":
            self.press(rest)
        else:
            super().click(name)

    def scroll_by(self, rows: int) -> None:
        self.list.move(rows, wrap=True)
        self._sit()
        self.redraw()

    # Drawing

    def _list_row(self, index: int, width: int) -> Row:
        mark = Span("✓ ", "good bold") if DRILLS[index].name in self._learnt else Span("· ", "dim")
        return layout.choice(row(mark, DRILLS[index].title), width, f"drill:{index}", chosen=index == self.list.index)

    def _is_signed(self, index: int) -> bool:
        """Whether a figure is added to an earlier one."""
        working = self.sitting.problem.working
        return working[index].added and any(other.added for other in working[:index])

    def _figure_rows(self, index: int, figure: WorkedFigure, width: int, *, notes: bool) -> list[Row]:
        sitting, missed = self.sitting, figure.label in self.sitting.missed
        signed = self._is_signed(index)
        number = Span(
            f"{f'{figure.value:+}' if signed else figure.value:>{FIGURE - 1}} ", "bad bold" if missed else "bold"
        )
        said = f" (you said {sitting.parts[index]})" if missed and index < len(sitting.parts) else ""
        note = f": {figure.note}" if notes and figure.note and (missed or sitting.verdict) else ""
        words = row(Span(figure.label + said, "bad" if missed else ""), Span(note, "dim"))
        return layout.wrap(row(Span("×" if missed else " ", "bad bold"), number, *words), width, FIGURE + 1)

    def _asking_rows(self, width: int) -> list[Row]:
        pad = [Span(f" {key}", "accent bold", f"key:{key}") for key in TYPED[:-1]]
        return [
            layout.highlighted(row(Span(" › ", "dim"), slot(7)), min(width, 32)),
            row(*pad, Span("  ◂", "accent bold", "key:backspace"), Span("  OK", "accent bold", "confirm")),
        ]

    def _sum_rows(self, width: int, *, notes: bool = True) -> list[Row]:
        sitting, problem = self.sitting, self.sitting.problem
        score = row(*layout.bar(sitting.run, RUN, RUN, "good"), Span(f" {sitting.run} in a row", "dim"))
        rows = [layout.heading(Span(sitting.drill.title, "friend bold"), width, score)]
        rows += layout.prose(" ".join(problem.facts), width)
        rows += [[], *layout.prose(problem.question, width, "accent bold")]
        shown = problem.working if sitting.verdict else problem.working[: len(sitting.parts)]
        working = [
            line for index, figure in enumerate(shown) for line in self._figure_rows(index, figure, width, notes=notes)
        ]
        if sitting.verdict:
            right = sitting.given == problem.answer
            lead = "" if sitting.given is None else f"{sitting.given}. " if right else f"Not {sitting.given}. "
            rows += layout.prose(lead + sitting.verdict, width, "good bold" if right else "bad bold" if lead else "")
            return [*rows, [], *working, row(Span(f"{f'= {problem.answer}':>{FIGURE}} the answer", "accent bold"))]
        if figure := sitting.asked:
            rows += [
                *layout.prose(f"Not {sitting.given}. Take it a figure at a time.", width, "bad bold"),
                [],
                *working,
            ]
            sign = " Put - before a penalty." * self._is_signed(len(sitting.parts))
            rows += layout.wrap(
                row("Give the figure for ", Span(figure.label, "accent bold"), ".", Span(sign, "dim")), width
            )
        return rows + self._asking_rows(width)

    def redraw(self) -> None:
        full, height = self.body.size
        if not full:
            return
        width = min(WIDEST, full - LIST_WIDTH - 5)
        done = sum(drill.name in self._learnt for drill in DRILLS)
        title = row(Span(TITLE.upper(), "pink bold"), Span(f"  rules: {self._rules_name}", "dim", "ruleset"))
        progress = row(*layout.bar(done, len(DRILLS), 14, "good"), f" {done} of {len(DRILLS)}")
        self.top_bar.show([layout.spread(title, progress, self.top_bar.size.width)])
        margin = " " * ((full - width - LIST_WIDTH - 3) // 2)
        sums = self._sum_rows(width)
        sums = [[], *(sums if len(sums) < height else self._sum_rows(width, notes=False))]
        names = [[], *self.list.rows(self._list_row, LIST_WIDTH, height - 1)]
        self.body.show(
            row(margin, *layout.spread(name or [], [], LIST_WIDTH), Span(" │ ", "line"), *(line or []))
            for name, line in zip_longest(names, sums)
        )
        self.keys.offer(self.actions())
