"""The orders for close combat, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.refusal import AnyRefusal


class Strike(Order, frozen=True):
    target: int
    stun: bool = False
    entangle: bool = False
    push: bool = False
    hard: bool = False
    """The push adds to the damage, and not to the roll."""


class Hurl(Order, frozen=True):
    """Throw a weapon of the kit at someone."""

    weapon: int
    target: int
    push: bool = False


class Take(Order, frozen=True):
    """Pick up a weapon from the ground, or from one of the fallen."""

    source: int
    weapon: int = 0


class Discard(Order, frozen=True):
    """Drop the weapon in hand."""


MeleeOrder = Strike | Hurl | Take | Discard


class MeleeRefusal(AnyRefusal):
    TOO_STRONG = "it takes a push to hold someone so strong"
    NO_ENTANGLE = "only a whip or a chain can entangle, and only a person"
    NOT_THROWN = "nothing that can be thrown"
    NOTHING_THERE = "no weapon lying within reach"
    HANDS_FULL = "no room to carry another weapon"


MeleeDeed = Literal["panics", "bolts", "is entangled", "is cut", "catches", "picks up", "discards"]
