"""Asking for a real die."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game.engine.core.typed_dice import BOOKKEEPING, BY_THE_GAME, Question
from game.explain import terms
from game.explain.testing import TRIALS
from game.explain.text import Row, Span, row
from game.model.chance import Chance
from game.model.geometry import Cell
from game.model.log import Step
from game.rules.core.wounds import location_of
from game.ui.map.marks import Mark, Marks, side_tone
from game.ui.referee.tool import Tool, ToolHost
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.text_field import TextField, slot

PURPOSES = {
    "attack": "to hit",
    "location": "for where the hit lands",
    "damage": "for damage",
    "armour": "for the victim's armour",
    "cover": "for what flimsy cover stops",
    "scatter": "for which way it scatters (1 is north, then clockwise)",
    "bounce": "for how far it scatters",
    "fuse": "for how long it burns",
    "collision": "for the collision's damage",
    "drain die": "for drain",
    "rest": "for Intellect won back",
    "healing": "for boxes cleared",
}
DIGITS = "1234567890"
MOST_TERM_ROWS, MOST_RECALLED = 6, 4


def face_of(text: str, sides: int) -> int | None:
    """The face that some digits name, if the die has it."""
    face = 100 if text == "00" and sides == 100 else int(text)
    return face if 1 <= face <= sides else None


class RollingHost(ToolHost, Protocol):
    """A screen that can ask for a die."""

    die: TextField

    def attempt(
        self, deed: Callable[[], Step], then: Callable[[Step], object], earlier: "Rolling | None" = None
    ) -> None: ...
    def ask(self, rolling: "Rolling") -> None: ...


class Rolling(Tool):
    screen: RollingHost

    def __init__(
        self, screen: RollingHost, question: Question, then: Callable[[Step], object], earlier: "Rolling | None"
    ) -> None:
        """`then` is given the step, once it has all its dice. `earlier` asked for the step's last die."""
        super().__init__(screen)
        self.question, self.then, self._earlier = question, then, earlier
        self._scene = question.resolver.scene
        self._complaint = ""

    @property
    def _text(self) -> str:
        return self.screen.die.value

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Take this face", self._answer, brief="take it" if self._text else "game rolls"),
            Action("next", "The game rolls the rest of this step", self._roll_rest, brief="and the rest"),
            Action("rub out", "Rub out a digit", self._rub_out, own_keys=("backspace", "delete")),
            Action("undo", "Back to the last die", self._back, brief="last die" * bool(self._earlier)),
            Action("back", "Call the step off", self.screen.hold, brief="call off"),
        ]

    def take(self, key: str) -> bool:
        """Any other character is left to the table's own actions."""
        if (len(key) == 1 and key not in DIGITS) or key == "space" or not self.screen.die.press(key):
            return False
        self._complaint = ""
        return True

    def _rub_out(self) -> None:
        self.take("backspace")

    def _back(self) -> None:
        if self._earlier:
            self.screen.ask(self._earlier)
        else:
            self.screen.hold()

    def _answer(self) -> None:
        text, sides = self._text, self.question.die.sides
        self.screen.die.clear()
        face = face_of(text, sides) if text else BY_THE_GAME
        if face is None:
            self._complaint = f"A d{sides} has no {text}."
        else:
            self.screen.attempt(lambda: self.fight.answer((*self.question.faces, face)), self.then, self)

    def _roll_rest(self) -> None:
        """A face that has been typed still counts."""
        face = face_of(self._text, self.question.die.sides) if self._text else BY_THE_GAME
        if face is None:
            self._answer()
        else:
            self.then(self.fight.answer((*self.question.faces, face), rest=True))

    def focus(self) -> Sequence[Cell]:
        return [self._scene.at(who) for who in (self.question.who, self.question.target) if who in self._scene.place]

    def marks(self) -> Marks:
        who = self.question.who
        return {self._scene.at(who): Mark("", "", "accent", 100)} if self.screen.stage.shows(who) else {}

    def _name(self, who: int) -> Span:
        return Span(self._scene.identity[who].name, f"{side_tone(self._scene, who, self.screen.stage.home)} bold")

    def _occasion(self) -> Row:
        question = self.question
        trial = TRIALS.get(question.purpose)
        purpose = PURPOSES.get(question.purpose, f"for {trial.name if trial else question.purpose}")
        spans = row(self._name(question.who), f" rolls {purpose}")
        if question.target is None:
            return spans
        return row(*spans, " " if question.purpose == "attack" else " against ", self._name(question.target))

    def _needs(self, chance: Chance, width: int) -> list[Row]:
        rows = [
            layout.spread(row(Span(name, "dim")), row(f"{points:+}" if index else str(points)), width)
            for index, (name, points) in enumerate(chance.terms.items())
        ]
        if len(rows) > MOST_TERM_ROWS:
            rows = layout.listed(terms.itemised(chance.terms), width, "dim")
        edge = terms.edge_of(chance)
        needs = layout.spread(row(Span("needs", "bold")), row(Span(f"{chance.total} or under", "accent bold")), width)
        return [*rows, needs, *(layout.prose(edge, width, "accent") if edge else [])]

    def _so_far(self, width: int) -> list[Row]:
        """The last few dice of this step, as those of a hit reach the log only when it is done."""
        told = [
            f"{purpose} {face}" + (f" ({location_of(face)})" if purpose == "location" else "")
            for purpose, face in self.question.resolver.fallen
            if purpose not in BOOKKEEPING
        ]
        return [layout.heading("So far", width), *layout.listed(told[-MOST_RECALLED:], width)] if told else []

    def panel(self, width: int) -> list[Row]:
        question, (count, sides) = self.question, (self.question.die.count, self.question.die.sides)
        which = row(Span(f"{question.number} of {count}", "accent")) if count > 1 else None
        faces = "01 to 00, which is 100" if sides == 100 else f"1 to {sides}"
        field = row(Span(" › ", "dim"), slot(5))
        pad = [span for digit in DIGITS for span in row(Span(f" {digit}", "accent bold", digit))]
        return [
            layout.heading(Span(f" Roll a d{sides} ", "ground bold on accent"), width, which),
            *layout.wrap(self._occasion(), width),
            *(self._needs(question.chance, width) if question.chance else []),
            [],
            layout.highlighted(field, width),
            row(Span(self._complaint, "bad bold") if self._complaint else Span(faces, "dim")),
            row(*pad, Span("  ◂", "accent bold", "rub out"), Span("  OK", "accent bold", "confirm")),
            row(Span(f"{keys.shown('confirm')} alone: the game rolls", "dim")),
            *self._so_far(width),
        ]
