"""The orders for guns and explosives, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal

Mode = Literal["single", "double", "burst"]


class Fire(Order, frozen=True):
    target: int
    mode: Mode = "single"
    rounds: int = 0
    """For a burst."""
    steady: bool = False
    """For a rotary gun that is spun up: +15 in place of double damage."""
    push: bool = False


class Spray(Order, frozen=True):
    at: Cell
    rounds: int


class Aim(Order, frozen=True):
    target: int


class Watch(Order, frozen=True):
    shots: Literal[1, 2] = 1
    toward: Cell | None = None
    """The middle of its arc; left out, the nearest known enemy."""


class Lob(Order, frozen=True):
    """Throw a grenade, by its place in the kit."""

    weapon: int
    at: Cell
    push: bool = False


class Prime(Order, frozen=True):
    """Hold a live grenade for a second, so that it goes off as it lands."""

    at: Cell | None = None
    """Its mark, which anyone who sees the thrower can tell."""


class Breach(Order, frozen=True):
    """Set a wall charge on a wall or door."""

    at: Cell


GunfireOrder = Fire | Spray | Aim | Watch | Lob | Prime | Breach


class GunfireRefusal(AnyRefusal):
    FEW_ROUNDS = "not enough rounds in the gun"
    NOT_AUTO = "the gun is not automatic"
    BURST_SIZE = "the gun cannot fire a burst of that length"
    ONE_HANDED = "a burst from this gun needs two hands"
    ONE_SHOT = "the gun fires once a second"
    TOO_NEAR = "too close"
    NO_SPRAY = "explosives cannot be sprayed"
    NO_CHARGE = "no wall charge to set"
    TOO_THICK = "that wall is too thick"
    NO_BREACHING = "these rules have no wall charges"


GunfireDeed = Literal[
    "dives", "aims", "watches", "jams", "unjams", "smashes", "is put off", "is stopped", "sets a charge", "primes",
    "smokes", "reels", "flinches", "throws into an aim", "keeps the grenade",
]  # fmt: skip
