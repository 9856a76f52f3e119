"""A fight at the referee's table: its dice can be typed in, and any step can be undone and redone."""

from collections.abc import Sequence

from game.engine.core.typed_dice import Asking, Question
from game.model.events import Rolled
from game.model.log import Step
from game.model.orders import Decision
from game.model.rulings import AnyRuling
from game.session.fight import Fight

OPENING = 1
"""The steps that bring everyone on, and are never undone."""


def _by_hand(step: Step) -> bool:
    """Whether someone at the table had a part in it. A bot or a script always says why."""
    return bool(step.ruling or step.faces or (step.decision and not step.decision.why))


def _last_asked(steps: Sequence[Step]) -> Asking:
    """How the dice were being thrown, to judge by the last step in which any were typed."""
    step = next((step for step in reversed(steps) if step.faces), None)
    if step is None:
        return "none"
    percentile = sum(len(event.rolls) for event in step.events if isinstance(event, Rolled))
    return "all" if sum(map(bool, step.faces)) > percentile else "tests"


class RefereedFight(Fight):
    """Any way of taking a step may raise Question, which leaves the fight as it was until `answer` is called."""

    HOLDS_BACK = False

    def __init__(self, fight: Fight) -> None:
        """Carry on a fight, whose save passes to this one."""
        super().__init__(fight.header, fight.writer, past=fight)
        self.notice = fight.notice
        self.asking = _last_asked(fight.steps)
        self._undone: list[Step] = []
        """The next to redo is the last."""
        self._waiting: tuple[Decision | None, AnyRuling | None] = (None, None)
        if not self.steps:
            self.step()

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
        return step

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
        return len(self.steps) > OPENING

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self, *, single: bool = False) -> None:
        """Back to before the last thing done by hand; if `single`, or if there is none, a bot's order will do."""
        later = range(len(self.steps) - 1, OPENING - 1, -1)
        by_hand = next((index for index in later if _by_hand(self.steps[index])), OPENING)
        by_anyone = next((index for index in later if index == by_hand or self.steps[index].decision), OPENING)
        kept = by_anyone if single or not _by_hand(self.steps[by_hand]) else by_hand
        self._undone += reversed(self.steps[kept:])
        self.rewind(kept)

    def redo(self, *, single: bool = False) -> None:
        """The same steps with the same dice, up to the next place at which `undo` would stop."""
        steps = [self._undone.pop()]
        while self._undone and not (_by_hand(self._undone[-1]) or (single and self._undone[-1].decision)):
            steps.append(self._undone.pop())
        self.extend(steps)
