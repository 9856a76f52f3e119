"""A learner at one drill: the sum on the page, what has been answered, and the run of right answers."""

from random import Random

from game.model.ruleset import Ruleset
from game.session import taught
from game.session.drills.problem import Drill, Sum, WorkedFigure, diagnosis

SUBJECT = "drills-done"
RUN = 3
"""A drill is learnt after this many right answers in a row."""


class Sitting:
    def __init__(self, drill: Drill, rules: Ruleset, dice: Random) -> None:
        self.drill, self.rules, self._dice = drill, rules, dice
        self.run = 0
        self.renew()

    def renew(self) -> None:
        self.problem: Sum = self.drill.pose(self.rules, self._dice)
        self.given: int | None = None
        self.parts: list[int] = []
        """What was given for each figure, once a wrong answer has to be gone through."""
        self.missed: list[str] = []
        self.verdict = ""
        """Empty until the sum is done with."""

    @property
    def asked(self) -> WorkedFigure | None:
        """The figure that is wanted next, while a wrong answer is being gone through."""
        return None if self.verdict or self.given is None else self.problem.working[len(self.parts)]

    def answer(self, number: int) -> None:
        if figure := self.asked:
            self.parts.append(number)
            self.missed += [figure.label] * (number != figure.value)
            if len(self.parts) == len(self.problem.working):
                slipped = "Each figure was right, so the slip was in putting them together."
                self.verdict = f"You missed: {', '.join(self.missed)}." if self.missed else slipped
            return
        self.given, self.run = number, self.run + 1 if number == self.problem.answer else 0
        if self.run:
            self.verdict = "Right."
        elif blunder := diagnosis(self.problem, number):
            self.verdict, self.missed = blunder.words, [blunder.label]
        if self.run == RUN:
            taught.remember(SUBJECT, self.drill.name)

    def show(self) -> None:
        self.run, self.verdict = 0, "This is how it is worked."
