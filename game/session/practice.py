"""A lesson under way: a fight that is judged after each order, and in which any order can be taken back."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from game.ai.roster import DEFAULT_BOT
from game.content.lessons import Lesson, LessonTask
from game.model import events as e
from game.model import orders as o
from game.model.log import PLAYER, Step
from game.model.setup import Cue
from game.rules import check
from game.rules.space import paths
from game.session import signs
from game.session.fight import Fight
from game.session.plans import steps as s

LONGEST_SHOW = 40
"""The orders after which a demonstration gives up."""
JAMMED = "That roll has jammed the gun. `reload` clears it."
LOST = "That has ended the fight short of the goal."
LATE = "The {} s are up, short of the goal."
UNLUCKY = "The dice did not oblige this time."


class Phase(Enum):
    TRYING = auto()
    MET = auto()
    FAILED = auto()


class Headway(NamedTuple):
    """Where the pupil has got to."""

    task: int = 0
    score: int = 0
    phase: Phase = Phase.TRYING
    reply: str = ""
    evidence: e.Event | None = None


class Moment(NamedTuple):
    steps: tuple[Step, ...]
    headway: Headway


def _as_step(cue: Cue) -> s.AnyStep:
    if cue.goal:
        return s.GoTo(cue.goal)
    return s.AwaitCode() if cue.order is None or isinstance(cue.order, o.Wait) else s.Perform(cue.order)


class Practice(Fight):
    """Each time it goes back, the dice are new, so that no luck can bar the way for good."""

    def __init__(self, lesson: Lesson, seed: int) -> None:
        super().__init__(Fight.start(lesson.setup, seed, {lesson.setup.sides[0]: PLAYER}).header)
        self.lesson, self.headway = lesson, Headway()
        self.showing = False
        self.on_halt: Callable[[], object] = lambda: None
        """Called as soon as a task is met or failed, so that whatever gives orders can stop."""
        self._past: list[Moment] = []
        self._begun: dict[int, tuple[Step, ...]] = {0: ()}
        """The steps of the fight at the start of each task."""
        self._ordered: tuple[int, int, o.AnyOrder] | None = None
        """The order not yet judged: its step, its fighter and itself."""
        self._cued: dict[int, int] = {}
        self._shown = 0

    @property
    def task(self) -> LessonTask:
        return self.lesson.tasks[self.headway.task]

    @property
    def halted(self) -> bool:
        return self.headway.phase is not Phase.TRYING

    @property
    def finished(self) -> bool:
        return self.headway.phase is Phase.MET and self.headway.task + 1 == len(self.lesson.tasks)

    # Judging

    def give(self, order: o.AnyOrder) -> Step:
        who = self.actor
        assert who is not None
        step = super().give(order)
        self._note(who, order)
        return step

    def play(self, decision: o.Decision | None) -> Step:
        who = self.actor if self.awaits_player else None
        step = super().play(decision)
        if decision and who is not None:
            self._note(who, decision.order)
        else:
            self._judge()
        return step

    def _note(self, who: int, order: o.AnyOrder) -> None:
        self._ordered = (len(self.steps) - 1, who, order)
        self._shown += 1
        self._judge()

    def _judge(self) -> None:
        if self._ordered is None or not (self.over or self.awaits_player):
            return
        (start, who, order), self._ordered = self._ordered, None
        exchange = signs.Exchange(who, order, [event for step in self.steps[start:] for event in step.events])
        self.headway = self._verdict(exchange)
        if self.over or (self.showing and self._shown >= LONGEST_SHOW):
            self.give_up()
        if self.halted:
            self.showing = False
            self.on_halt()

    def give_up(self) -> None:
        if not self.halted:
            self.headway = self.headway._replace(phase=Phase.FAILED, reply=LOST if self.over else UNLUCKY)

    def _verdict(self, exchange: signs.Exchange) -> Headway:
        task, scene, headway = self.task, self.world.truth, self.headway
        score = headway.score + signs.seen(task.until, scene, exchange)
        if score >= task.times:
            return Headway(headway.task, score, Phase.MET, "", signs.evidence(task.until, scene, exchange))
        reply = next((reply for reply in task.replies if signs.seen(reply.when, scene, exchange)), None)
        if reply and reply.again:
            return Headway(headway.task, score, Phase.FAILED, reply.say)
        spent = (event for step in self.steps[len(self._begun[headway.task]) :] for event in step.events)
        if task.seconds and sum(isinstance(event, e.Second) and event.second > 1 for event in spent) >= task.seconds:
            return Headway(headway.task, score, Phase.FAILED, LATE.format(task.seconds))
        return headway._replace(score=score, reply=self._jam() or (reply.say if reply else headway.reply))

    def _jam(self) -> str:
        """A jam is spoken of before anything else, as nothing can be fired until it is cleared."""
        who = self.actor
        return JAMMED if who is not None and self.awaits_player and not check.refusal(self.view, who, o.Unjam()) else ""

    # Going on, and going back

    def checkpoint(self) -> None:
        """Call it before anything that the pupil may want to take back. The last reply is put away."""
        self._past.append(Moment(tuple(self.steps), self.headway))
        self.headway = self.headway._replace(reply="")

    def forget_checkpoint(self) -> None:
        self.headway = self._past.pop().headway

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        self._restore(self._past.pop())

    def _restore(self, moment: Moment) -> None:
        self.rewind(0, seed=self.header.seed + 1)
        self.extend(moment.steps)
        self.headway, self._ordered, self.showing = moment.headway, None, False
        self.headway = self.headway._replace(reply=self.headway.reply or self._jam())

    def start_task_again(self) -> None:
        self.checkpoint()
        self._restore(Moment(self._begun[self.headway.task], Headway(self.headway.task)))

    def next_task(self) -> None:
        index = self.headway.task + 1
        self.checkpoint()
        self._begun[index] = () if self.over or self.lesson.tasks[index].fresh else tuple(self.steps)
        self._restore(Moment(self._begun[index], Headway(index)))

    # Showing

    def show(self) -> None:
        """Go back to the start of the task. While `showing`, play `advice` for each of the pupil's turns."""
        self.start_task_again()
        self.showing, self._cued, self._shown = True, {}, 0

    def shown_plans(self) -> dict[int, s.Steps]:
        """The task's scripts as plans. Waits that follow one another are one wait for the go-code."""
        return {who: tuple(step for step, _ in groupby(map(_as_step, cues))) for who, cues in self.task.show.items()}

    def advice(self, bot: str = DEFAULT_BOT) -> o.Decision:
        """The next line of the task's script that can be obeyed, going round and round. A gun is kept working."""
        who, view = self.actor, self.view
        assert who is not None
        cues, first = self.task.show.get(who, ()), self._cued.get(who, 0)
        for index in range(first, first + len(cues)):
            cue = cues[index % len(cues)]
            if (order := self._order_for(who, cue)) and check.refusal(view, who, order) is None:
                self._cued[who] = index + (cue.goal is None)
                return o.Decision(order)
        upkeep: tuple[o.AnyOrder, ...] = (o.Unjam(), o.Reload()) if cues and not view.stance[who].spent else ()
        return o.Decision(next((order for order in upkeep if check.refusal(view, who, order) is None), o.Wait()))

    def _order_for(self, who: int, cue: Cue) -> o.AnyOrder | None:
        path = paths.route(self.view, who, cue.goal) if cue.goal else None
        return o.Go(path) if path else cue.order
