"""Driving for the player. It takes none of the chances that a bot's driver does."""

from game.analysis import stopping
from game.explain.vehicles.wording import obstacle
from game.model.geometry import Cell
from game.model.orders import Drive
from game.model.scene import View


def drive_to(view: View, who: int, goal: Cell, *, stop: bool = True) -> Drive | str | None:
    """The best driving that leaves room to stop short of all that is known, even after a skid.

    Where there is none, it gives the reason why the player must take the wheel. None if there is nowhere to drive.
    """
    from game.ai.vehicles import steering  # A fight opens without it.

    order = steering.drive_to(view, who, goal, stop=stop, allowed=lambda one: not stopping.crash_risked(view, who, one))
    crash = stopping.crash_risked(view, who, order) if order else None
    return f"it may hit {obstacle(view, crash.barrier)} at {crash.speed} m/s, even braking" if crash else order
