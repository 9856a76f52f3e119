"""What a fighter with a deck is offered while it is in its body."""

from collections.abc import Iterator

from game.explain.subjects import offered
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.toolkit.keys import Action


def _jack(mode: TurnMode) -> Iterator[Action]:
    if mode.who in mode.view.deck:
        links = offered(mode.view, mode.who, "jack")
        yield from mode.chores.family("jack", "Jack in, or rig", links, "no net or vehicle to link to")


ACTIONS: Actions = {"speciality": _jack}
