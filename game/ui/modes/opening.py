"""Which mode a turn starts in."""

from typing import TYPE_CHECKING

from game.model.orders import Drive
from game.rules import check, decking, driving
from game.ui.modes.base import Mode
from game.ui.modes.command import CommandMode
from game.ui.modes.drive import DriveMode
from game.ui.modes.net import NetMode

if TYPE_CHECKING:
    from game.ui.fight_screen import FightScreen


def opening_mode(screen: "FightScreen") -> Mode:
    view, who = screen.fight.view, screen.fight.actor
    assert who is not None
    if decking.node_of(view, who) is not None:
        return NetMode(screen)
    vehicle = driving.driven_by(view, who)
    if vehicle is not None and check.refusal(view, who, Drive(driving.speeds(view, vehicle)[0])) is None:
        return DriveMode(screen, vehicle)
    return CommandMode(screen)
