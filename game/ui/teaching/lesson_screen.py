"""Playing a lesson."""

import random
from collections.abc import Callable, Sequence

from game.content import rulebook, scenario
from game.content.lessons import Lesson
from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.orders import AnyOrder
from game.model.ruleset import STANDARD
from game.session import syllabus
from game.session.plans.steps import Steps
from game.session.practice import Phase, Practice
from game.ui.fight import cards
from game.ui.fight.modes.base import Mode
from game.ui.fight.modes.plan import PlanMode
from game.ui.fight.screen import FightScreen
from game.ui.map.marks import Marks, layered, wash
from game.ui.map.stage import Frames, Stage
from game.ui.teaching import coach
from game.ui.teaching.book import show_topic
from game.ui.toolkit import drumming
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About
from game.ui.toolkit.panel import Panel

SHOWING_SPEED = 0.5
READING_A_PLAN = 0.8
"""The seconds for which each plan of a demonstration stands still on the map, at full speed."""
COACH_ROWS = 9
_NOT_HERE = ("delegate", "delegate all", "follow", "quit", "briefing")


def to_the_range(game: Host) -> Action:
    def go() -> None:
        game.referee(scenario.load(scenario.tables()["firing-range"]))

    return Action("firing range", "The firing range, at the referee's table", go, own_keys=(coach.RANGE_KEY,))


class LessonScreen(FightScreen):
    HINTS = CREW_FOLLOWS = SPARES_PROMPTS = False

    def __init__(self, lesson: Lesson, seed: int | None = None) -> None:
        self.practice = Practice(lesson, random.randrange(1_000_000) if seed is None else seed)
        super().__init__(self.practice)
        self.coach = Panel("coach", "raised")
        self.practice.on_halt = self._forget_plans
        self.briefing_up = False
        self._fitted = 0
        """The width of the map for which the zoom was last chosen."""
        self._told = self.practice.headway
        """What the coach speaks of. It lags the fight, so as not to give away what is still being shown."""

    def on_mount(self) -> None:
        self.query_one("#field").mount(self.coach, before=0)

    # The flow of the lesson

    def _forget_plans(self) -> None:
        self.planner.halt()
        self.planner.clear()

    def unasked_order(self) -> AnyOrder | None:
        """During a demonstration of plans, the clock is restarted and go-codes are given, as the pupil would do."""
        if self.practice.halted:
            return None
        demonstrating = self.practice.showing and self.planner.running
        order = super().unasked_order()
        while demonstrating and order is None:
            view, planner = self.practice.view, self.planner
            for code, crew in planner.awaited(view).items():
                if all(planner.is_waiting(who, code) for who in crew):
                    planner.release(view, code)
            planner.run()
            order = super().unasked_order()
        return order

    def proceed(self) -> None:
        self.practice.checkpoint()
        super().proceed()

    def command(self) -> None:
        self.practice.showing, self._told, self.speed = False, self.practice.headway, 1.0
        if self.practice.halted:
            self.mode, self.message = None, []
            self.guard.arm(drumming.GLANCE)
            if self.practice.finished:
                syllabus.mark_learnt(self.practice.lesson)
        else:
            super().command()

    def debrief(self) -> None:
        """A lesson's fight can end before the pupil has had a turn."""
        if self.practice.over:
            self.practice.give_up()
            self.command()
            self.redraw()

    def enter(self, mode: Mode) -> None:
        if not self.practice.halted:
            super().enter(mode)

    def give(self, order: AnyOrder, steps: Steps = (), then: Callable[[], None] | None = None) -> None:
        if not self.practice.halted:
            before = len(self.practice.steps)
            self.practice.checkpoint()
            super().give(order, steps, then)
            if len(self.practice.steps) == before:
                self.practice.forget_checkpoint()

    def _jump(self, move: Callable[[], None]) -> None:
        self.stop()
        move()
        self._forget_plans()
        self.stage = Stage(self.practice.header, self.stage.side, self.stage.yours)
        self.stage.jump(self.practice.steps)
        self._told = self.practice.headway
        if self.practice.showing:
            self.speed = SHOWING_SPEED
            if self.practice.task.drawn:
                self.start(self._show_plans())
                return
            self.planner.delegated.update(range(len(self.practice.header.setup.recruits)))
        self.start(self.flow())

    def _show_plans(self) -> Frames:
        self.mode = None
        while not self.practice.awaits_player:
            yield from self.stage.play(self.practice.step())
        self.planner.run()
        for who, steps in self.practice.shown_plans().items():
            self.planner.draw(who, steps)
            self.say(f"{self.practice.view.identity[who].name}'s plan is drawn.")
            yield READING_A_PLAN
        self.say("The clock runs.")
        yield from self.flow()

    def undo(self) -> None:
        self._jump(self.practice.undo)

    def _next_lesson(self) -> None:
        lessons = syllabus.gather()[0]
        names, name = [lesson.name for lesson in lessons], self.practice.lesson.name
        later = lessons[names.index(name) + 1 :] if name in names else []
        if later:
            self.game.go_to(LessonScreen(later[0]))
        else:
            self._to_school()

    def _to_school(self) -> None:
        self.game.to_lessons(self.practice.lesson.name)

    # Input

    @property
    def _leads_to_range(self) -> bool:
        return self.practice.lesson.rule == "recoil"

    def _onward(self) -> Action:
        practice = self.practice
        if practice.finished:
            return Action("confirm", "The next lesson", self._next_lesson, brief="next lesson")
        if practice.headway.phase is Phase.MET:
            return Action("confirm", "The next step", lambda: self._jump(practice.next_task), brief="next step")
        return Action("confirm", "Try again", lambda: self._jump(practice.start_task_again), brief="try again")

    def about(self) -> About:
        text = (
            "The box above the map gives this step's goal. Give orders as in any fight. The dice are real, and are "
            "new each time you go back, so bad luck never bars the way."
        )
        own = ("show me", "undo", "rematch", "why", "more", "quit")
        listed = [action for action in self.actions() if action.name in own]
        return About("A lesson", text, self.practice.lesson.rule, listed)

    def actions(self) -> list[Action]:
        practice, halted = self.practice, self.practice.halted and not self.busy
        page = next((page for page in rulebook.pages(self.own_rules()) if page.name == practice.lesson.rule), None)
        own = [
            Action("show me", "Show me this step", lambda: self._jump(practice.show), own_keys=(coach.SHOW_KEY,)),
            Action("undo", "Take back any order", self.undo, None if practice.can_undo else "nothing to take back"),
            Action("rematch", "Start this step again", lambda: self._jump(practice.start_task_again)),
            Action("", "Start the lesson over", lambda: self.game.go_to(LessonScreen(practice.lesson))),
            Action("quit", "Back to the lessons", self._to_school, brief="lessons" * halted),
        ]
        own += [to_the_range(self.game)] * self._leads_to_range
        if page:
            own.append(
                Action("rules", f"The rule: {page.title}", lambda: show_topic(self.app, page), None, "rule" * halted)
            )
        if isinstance(self.mode, PlanMode):
            own = [action for action in own if action.name != "undo"]
        left_out = (
            *_NOT_HERE,
            *["undo"] * (not isinstance(self.mode, PlanMode)),
            *["confirm"] * (self.mode is None),
            *["back"] * halted,
            *["rules"] * bool(page),
        )
        usual = [action for action in super().actions() if action.name not in left_out]
        return [self._onward(), *own, *usual] if halted else [*usual, *own]

    def show_why(self, index: int | None = None) -> None:
        """With no line given, explain the one that met the goal."""
        lines, evidence = enumerate(self.stage.narrator.lines), self._told.evidence
        meeting = (number for number, line in lines if any(event is evidence for event in line.events))
        super().show_why(next(meeting, None) if index is None else index)

    # Drawing

    def _goal_cells(self) -> list[Cell]:
        until = self.practice.lesson.tasks[self._told.task].until
        return [cell for sign in until if sign.area and sign.wanted for cell in sign.area.cells()]

    def overlay(self) -> tuple[Marks, Marks]:
        under, over = super().overlay()
        return layered(under, wash(self._goal_cells(), "good", 25, "◇")), over

    def focus_cells(self) -> Sequence[Cell]:
        return [*super().focus_cells(), *self._goal_cells()[:1]]

    def side_rows(self, width: int, height: int) -> list[Row]:
        scene, who = self.stage.scene, self.practice.lesson.tasks[self._told.task].card
        if self._told.phase is Phase.MET and who is not None and who in scene.body and self.stage.shows(who):
            return cards.card(scene, who, self.stage.home, width)
        return super().side_rows(width, height)

    def status(self) -> Row:
        steps = len(self.practice.lesson.tasks)
        marks = "●" * (met := self._told.task + (self._told.phase is Phase.MET)) + "○" * (steps - met)
        lesson = self.practice.lesson
        name = lesson.setup.title.upper() if lesson.shipped else lesson.setup.title
        title = name if self.size.width < 100 else "LESSON"
        base = lesson.setup.rules.base
        rules = Span(f"{base} rules " * (base != STANDARD.base), "dim")
        return row(rules, Span(f"{title} ", "pink bold"), Span(marks, "good"))

    def redraw(self) -> None:
        if width := self.map.size.width:
            if width != self._fitted:
                self._fitted = width
                if (2 * self.stage.scene.ground.width <= width) != (self.map.cell_width == 2):
                    self.zoom()
            showing = self.busy and bool(self.planner.delegated or self.practice.showing)
            rows = coach.rows(self.practice.lesson, self._told, width - 2, showing=showing)
            least = COACH_ROWS if width < 70 else COACH_ROWS - 2
            onward = [coach.range_row(width - 2)] * self._leads_to_range
            rows[-1:-1] = [[]] * (least - len(rows) - len(onward)) + onward
            self.coach.styles.height = len(rows)
            self.coach.show(rows)
        super().redraw()
