"""What anyone in a vehicle is offered. The driver's own actions are in its mode."""

from collections.abc import Iterator

from game.model import orders as o
from game.rules import check
from game.rules.space import sight
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.fight.vehicles.scan import ScanMode
from game.ui.toolkit.keys import Action


def _scan(mode: TurnMode) -> Iterator[Action]:
    if sight.has_sensors(mode.view, mode.who):
        refusal = check.hindrance(mode.view, mode.who, o.Scan)
        yield Action("scan", "Scan the ground", mode.opens(ScanMode), refusal, "scan", rare=True)


ACTIONS: Actions = {"speciality": _scan}
