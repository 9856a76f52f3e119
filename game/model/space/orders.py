"""The orders for movement, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


class Go(Order, frozen=True):
    """Follow a path for as long as this second lasts. Running out of Move ends the turn."""

    path: tuple[Cell, ...]


class Drop(Order, frozen=True):
    pass


class Rise(Order, frozen=True):
    pass


class Door(Order, frozen=True):
    """Open or shut a neighbouring door, for 1 m of movement."""

    at: Cell


class Wait(Order, frozen=True):
    """End the turn."""


SpaceOrder = Go | Drop | Rise | Door | Wait


class SpaceRefusal(AnyRefusal):
    BLOCKED = "the way is blocked"
    OCCUPIED = "someone is standing there"
    LOCKED = "the door is locked"


SpaceDeed = Literal["drops", "rises", "opens", "shuts", "bumps"]
