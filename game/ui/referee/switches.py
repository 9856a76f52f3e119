"""The referee's own actions, which are on the bar over the map."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.engine.core.typed_dice import Asking
from game.session.refereeing import RefereedFight
from game.ui.referee import rulings
from game.ui.referee.rolling import Rolling
from game.ui.toolkit.keys import Action

DICE: dict[Asking, str] = {"none": "the game's", "tests": "type d100s", "all": "type all"}


class SwitchHost(rulings.RulingHost, Protocol):
    fog: bool

    def toggle_fog(self) -> None: ...
    def travel_in_time(self, move: Callable[[], None], word: str) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


def _next_dice(session: RefereedFight) -> None:
    ways = list(DICE)
    session.asking = ways[(ways.index(session.asking) + 1) % len(ways)]


def switches(screen: SwitchHost) -> list[Action]:
    session = screen.session
    rolling = "a die is waiting" if isinstance(screen.tool, Rolling) else None
    fixed = rolling or ("the fight is over: undo its ending first" if session.over else None)
    back = rolling or (None if session.can_undo else "nothing to undo")
    forth = rolling or (None if session.can_redo else "nothing to redo")
    one_back = partial(screen.travel_in_time, partial(session.undo, single=True), "One step back.")
    one_on = partial(screen.travel_in_time, partial(session.redo, single=True), "One step on.")
    dice, fog = f"dice: {DICE[session.asking]:10}", f"fog: {'on' if screen.fog else 'off':3}"
    return [
        Action("edit", "Edit, move or remove units", screen.edit, fixed, "edit", ("E",)),
        Action("place", "Place a new unit", lambda: screen.edit().place(), fixed, "place", ("P",)),
        Action(
            "sides",
            "Give a side to a bot or take it back; set its alert",
            partial(rulings.appoint, screen),
            fixed,
            "sides",
            ("K",),
        ),
        Action(
            "rulings",
            "Rulings: a test, a modifier, the ground, the net, the end",
            partial(rulings.offer, screen),
            fixed,
            "rulings",
            ("Q",),
        ),
        Action("house rules", "Change the rules", partial(rulings.revise, screen), fixed, "rules", ("U",)),
        Action("undo", "Undo the last order, edit or typed roll", screen.undo, back, "undo"),
        Action("redo", "Redo it", screen.redo, forth, "redo", ("X", "ctrl+y")),
        Action(
            "dice",
            "Real dice: none, the percentile tests, or every die",
            partial(_next_dice, session),
            None,
            dice,
            ("D",),
        ),
        Action("fog", "Lift the fog, or let it fall", screen.toggle_fog, None, fog, ("V",)),
        Action("one back", "Undo one step, even a bot's", one_back, back, own_keys=("[",)),
        Action("one on", "Redo one step", one_on, forth, own_keys=("]",)),
    ]
