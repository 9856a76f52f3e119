"""What a caster is offered."""

from collections.abc import Iterator

from game.model import orders as o
from game.rules import check
from game.ui.fight.magic.cast import CastMode
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.toolkit.keys import Action


def _cast(mode: TurnMode) -> Iterator[Action]:
    if mode.view.sheet[mode.who].spells:
        yield Action("cast", "Cast a spell", mode.opens(CastMode), check.hindrance(mode.view, mode.who, o.Cast), "cast")


ACTIONS: Actions = {"speciality": _cast}
