"""A fight at the referee's table: its dice can be typed in, and any step can be undone and redone."""

from collections.abc import Sequence

from game.engine.core.typed_dice import Asking, Question
from game.model.components import Modifier, Modifiers
from game.model.events import Rolled
from game.model.log import Step
from game.model.orders import Decision
from game.model.rulings import SECRET_TEST, Amend, AnyRuling, Entrust
from game.model.scene import Scene
from game.record import waiting
from game.session.fight import Fight

OPENING = 1
"""The steps that bring everyone on, and are never undone."""


def _by_hand(step: Step) -> bool:
    """Whether someone at the table had a part in a step.

    An order with no reason is a person's, since bots and scripts always give one.
    """
    return bool(step.ruling or step.faces or (step.decision and not step.decision.why))


def _last_asked(steps: Sequence[Step]) -> Asking:
    """How the dice were being thrown, to judge by the last step in which any were typed."""
    step = next((step for step in reversed(steps) if step.faces or isinstance(step.ruling, Entrust)), None)
    if step is None:
        return "none"
    percentile = sum(len(event.rolls) for event in step.events if isinstance(event, Rolled))
    return "all" if sum(map(bool, step.faces)) > percentile else "tests"


def modifying(scene: Scene, who: int, modifier: Modifier) -> Amend:
    others = scene.modifiers[who].each if who in scene.modifiers else ()
    when = "every test" if modifier.lasting else "the next test"
    return Amend(who, (Modifiers((*others, modifier)),), f"{modifier.name} {modifier.points:+} on {when}")


def lifting(scene: Scene, who: int, index: int) -> Amend:
    each = scene.modifiers[who].each
    text = f"{each[index].name} {each[index].points:+} is lifted"
    return Amend(who, (Modifiers(each[:index] + each[index + 1 :]),), text)


def tested(scene: Scene, who: int) -> int:
    """The fighter whose test it is when this entity rolls."""
    return scene.avatar[who].decker if who in scene.avatar else who


class RefereedFight(Fight):
    """Any way of taking a step may raise Question, which leaves the fight as it was until `answer` is called."""

    HOLDS_BACK = False

    def __init__(self, fight: Fight) -> None:
        """Carry on a fight, whose save passes to this one."""
        super().__init__(fight.header, fight.writer, past=fight)
        self.notice = fight.notice
        self.asking = _last_asked(fight.steps)
        self._undone: list[Step] = []
        """The steps that have been undone. The last in the list is the next to redo."""
        self._waiting: tuple[Decision | None, AnyRuling | None] = (None, None)
        self._opening = max([OPENING, *(handover.step for handover in self.header.handovers)])
        """How many steps can never be undone. They include those of any fight from which this one was taken over."""
        self.announce(None)
        if not self.steps:
            self.step()

    def close(self) -> None:
        self.announce(None)
        super().close()

    # Typed dice

    def take_step(self, decision: Decision | None, ruling: AnyRuling | None = None, faces: Sequence[int] = ()) -> Step:
        before = self.world
        self.world = before if self.asking == "none" else before.copy()
        try:
            step = super().take_step(decision, ruling, faces)
        except Question:
            self.world, self._waiting = before, (decision, ruling)
            raise
        self._undone.clear()
        self.announce(None)
        self.asking = "tests" if isinstance(ruling, Entrust) and self.asking == "none" else self.asking
        return step

    def announce(self, question: Question | None) -> None:
        """Let whoever follows the save know which die the table is waiting for, unless it is a secret."""
        if self.writer is None:
            return
        if question is None or question.wanted.purpose == SECRET_TEST:
            waiting.withdraw(self.writer.path)
        else:
            waiting.post(self.writer.path, question.resolver.events, question.wanted)

    def modify_waiting(self, question: Question, name: str, points: int) -> None:
        """Rule a modifier onto the very test that is being asked for. Its step is still to be answered."""
        scene, waiting_step = self.world.truth, self._waiting
        who = tested(scene, question.wanted.who)
        earlier = (event for event in question.resolver.events if isinstance(event, Rolled) and event.at is None)
        after = sum(tested(scene, roll.who) == who for roll in earlier)
        self.take_step(None, modifying(scene, who, Modifier(name, points, after=after)))
        self._waiting = waiting_step

    def answer(self, faces: Sequence[int], *, rest: bool = False) -> Step:
        """Try the step that asked again, with these faces. With `rest`, the game rolls any more that it needs."""
        asking, self.asking = self.asking, "none" if rest else self.asking
        try:
            return self.take_step(*self._waiting, faces)
        finally:
            self.asking = asking

    # Going back, and forward again

    @property
    def can_undo(self) -> bool:
        return len(self.steps) > self._opening

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def just_undone(self) -> list[Step]:
        """The step that `redo` would take first, if there is one."""
        return self._undone[-1:]

    def undo(self, *, single: bool = False) -> None:
        """Go back to before the last thing that was done by hand.

        With `single`, or if there is no such thing, go back to before the last order of anyone's.
        """
        later = range(len(self.steps) - 1, self._opening - 1, -1)
        by_hand = next((index for index in later if _by_hand(self.steps[index])), self._opening)
        by_anyone = next((index for index in later if index == by_hand or self.steps[index].decision), self._opening)
        kept = by_anyone if single or not _by_hand(self.steps[by_hand]) else by_hand
        self._undone += reversed(self.steps[kept:])
        self.rewind(kept)

    def redo(self, *, single: bool = False) -> None:
        """Take the undone steps again with the same dice, up to the next place at which `undo` would stop."""
        steps = [self._undone.pop()]
        while self._undone and not (_by_hand(self._undone[-1]) or (single and self._undone[-1].decision)):
            steps.append(self._undone.pop())
        self.extend(steps)
