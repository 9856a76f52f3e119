"""What a fighter is offered among guards."""

from collections.abc import Iterator

from game.analysis import hush
from game.model import orders as o
from game.rules import check
from game.rules.stealth import tricks
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.fight.stealth.distract import DistractMode
from game.ui.toolkit.keys import Action


def _distract(mode: TurnMode) -> Iterator[Action]:
    view = mode.view
    if view.rules.stealth.cones and (hush.is_hushed(view) or tricks.fittings(view, view.side)):
        label, refusal = "Toss a coin, or put out a lamp or camera", check.hindrance(view, mode.who, o.Lure)
        yield Action("distract", label, mode.opens(DistractMode), refusal, "distract" * hush.is_hushed(view))


ACTIONS: Actions = {"speciality": _distract}
