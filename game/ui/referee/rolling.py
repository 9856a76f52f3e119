"""Asking for a real die."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from game.engine.core.typed_dice import BOOKKEEPING, BY_THE_GAME, Question
from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.log import Step
from game.rules.core.wounds import location_of
from game.ui.map.marks import Mark, Marks
from game.ui.referee.modifiers import modifier_prompt
from game.ui.referee.tool import Tool, ToolHost
from game.ui.referee.wanted import wanted_rows
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.text_field import TextField, slot

DIGITS = "1234567890"
MOST_RECALLED = 4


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
    def modify_roll(self, rolling: "Rolling", name: str, points: int) -> None: ...


class Rolling(Tool):
    screen: RollingHost

    def __init__(
        self, screen: RollingHost, question: Question, then: Callable[[Step], object], earlier: "Rolling | None"
    ) -> None:
        """`then` is given the step, once it has all its dice. `earlier` asked for the step's last die."""
        super().__init__(screen)
        self.question, self.then, self.earlier = question, then, earlier
        self.wanted, self._scene = question.wanted, question.resolver.scene
        self._is_test = self.wanted.chance is not None and self.wanted.purpose != "wear"
        self._complaint = ""

    @property
    def _text(self) -> str:
        return self.screen.die.value

    def actions(self) -> list[Action]:
        fixed = None if self._is_test else "this die is no fighter's test"
        return [
            Action("confirm", "Take this face", self._answer, brief="take it" if self._text else "game rolls"),
            Action("next", "The game rolls the rest of this step", self._roll_rest, brief="and the rest"),
            Action("modifier", "Add a modifier to this roll", self._modify, fixed, own_keys=("+", "-", "=")),
            Action("rub out", "Rub out a digit", self._rub_out, own_keys=("backspace", "delete")),
            Action("undo", "Back to the last die", self._back, brief="last die" * bool(self.earlier)),
            Action("back", "Call the step off", self.screen.hold, brief="call off"),
        ]

    def take(self, key: str) -> bool:
        """Any other character is left to the table's own actions."""
        if (len(key) == 1 and key not in DIGITS) or key == "space" or not self.screen.die.press(key):
            return False
        self._complaint = ""
        return True

    def _modify(self) -> None:
        self.screen.app.push_screen(modifier_prompt("A modifier to this roll", partial(self.screen.modify_roll, self)))

    def _rub_out(self) -> None:
        self.take("backspace")

    def _back(self) -> None:
        if self.earlier:
            self.screen.ask(self.earlier)
        else:
            self.screen.hold()

    def _answer(self) -> None:
        text, sides = self._text, self.wanted.die.sides
        self.screen.die.clear()
        face = face_of(text, sides) if text else BY_THE_GAME
        if face is None:
            self._complaint = f"A d{sides} has no {text}."
        else:
            self.screen.attempt(lambda: self.fight.answer((*self.question.faces, face)), self.then, self)

    def _roll_rest(self) -> None:
        """A face that has been typed still counts."""
        face = face_of(self._text, self.wanted.die.sides) if self._text else BY_THE_GAME
        if face is None:
            self._answer()
        else:
            self.then(self.fight.answer((*self.question.faces, face), rest=True))

    def focus(self) -> Sequence[Cell]:
        return [self._scene.at(who) for who in (self.wanted.who, self.wanted.target) if who in self._scene.place]

    def marks(self) -> Marks:
        who = self.wanted.who
        return {self._scene.at(who): Mark("", "", "accent", 100)} if self.screen.stage.shows(who) else {}

    def _so_far(self, width: int) -> list[Row]:
        """The last few dice of this step, as those of a hit reach the log only when it is done."""
        told = [
            f"{purpose} {face}" + (f" ({location_of(face)})" if purpose == "location" else "")
            for purpose, face in self.question.resolver.fallen
            if purpose not in BOOKKEEPING
        ]
        return [layout.heading("So far", width), *layout.listed(told[-MOST_RECALLED:], width)] if told else []

    def panel(self, width: int) -> list[Row]:
        sides = self.wanted.die.sides
        faces = "01 to 00, which is 100" if sides == 100 else f"1 to {sides}"
        field = row(Span(" › ", "dim"), slot(5))
        pad = [span for digit in DIGITS for span in row(Span(f" {digit}", "accent bold", digit))]
        return [
            *wanted_rows(self._scene, self.wanted, self.screen.stage.home, width),
            [],
            layout.highlighted(field, width),
            row(Span(self._complaint, "bad bold") if self._complaint else Span(faces, "dim")),
            row(*pad, Span("  ◂", "accent bold", "rub out"), Span("  OK", "accent bold", "confirm")),
            row(Span(f"{keys.shown('confirm')} alone: the game rolls", "dim")),
            *([row(Span("+", "accent bold", "modifier"), Span(" add a modifier", "dim", "modifier"))] * self._is_test),
            *self._so_far(width),
        ]
