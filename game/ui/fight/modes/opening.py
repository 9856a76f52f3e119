"""Which mode a turn starts in."""

from game.analysis.default_action import at_the_wheel
from game.explain.text import Row, Span, row
from game.model.events import Rolled
from game.rules.net import decking
from game.ui.fight.modes.base import Mode, ModeHost
from game.ui.fight.modes.command import CommandMode

STILL_SHOWN = 2
"""How many lines the smallest log is sure to show."""


def _last_roll(screen: ModeHost, who: int) -> Row:
    """How a decker's last try went. It shows nothing on the map, and the gunfight soon pushes it off the log."""
    view = screen.fight.view
    selves = (who, decking.avatar_id(view, who))
    for age, line in enumerate(reversed(screen.stage.narrator.lines)):
        if line.second < view.clock.second - 1:
            break
        if any(isinstance(event, Rolled) and event.test == "hack" and event.who in selves for event in line.events):
            return row(Span("Last turn: ", "violet bold"), *line.spans) if age >= STILL_SHOWN else []
    return []


def opening_mode(screen: ModeHost) -> Mode:
    view, who = screen.fight.view, screen.fight.actor
    assert who is not None
    if view.nerves[who].absent and not screen.message:
        screen.message = _last_roll(screen, who)
    if decking.node_of(view, who) is not None:
        from game.ui.fight.net.decking import NetMode

        return NetMode(screen)
    if (vehicle := at_the_wheel(view, who)) is not None:
        from game.ui.fight.vehicles.drive import DriveMode

        return DriveMode(screen, vehicle)
    screen.planner.discretion.steadfast = screen.fight.steadfast
    return CommandMode(screen, screen.planner.discretion.hand_over())
