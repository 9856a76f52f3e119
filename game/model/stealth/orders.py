"""The orders for going unnoticed, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


class Takedown(Order, frozen=True):
    """Choke out a guard who has its back or side to the fighter."""

    target: int


class Lure(Order, frozen=True):
    """Toss a coin, to draw a guard to where it lands."""

    at: Cell


class Peek(Order, frozen=True):
    """Look past a shut door, for 1 m of movement."""

    at: Cell


class Smash(Order, frozen=True):
    """Put out a lamp or a camera, by hand or with one shot."""

    at: Cell


StealthOrder = Takedown | Lure | Peek | Smash


class StealthRefusal(AnyRefusal):
    NO_TAKEDOWN = "only an unaware person on foot, and not in powered armour, can be taken down"
    IN_FRONT = "not from in front"
    NO_FITTING = "no lamp or camera there"


StealthDeed = Literal[
    "wakes", "shouts", "suspects", "calls a search", "settles", "radios", "runs for the alarm", "raises the alarm",
    "takes down", "tosses a coin", "peeks", "spies", "puts out", "uncovers",
]  # fmt: skip
