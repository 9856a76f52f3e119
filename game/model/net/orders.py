"""The orders for decking and rigging, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.refusal import AnyRefusal


class JackIn(Order, frozen=True):
    node: int


class JackOut(Order, frozen=True):
    """Leave the net, or a rig."""


class Hop(Order, frozen=True):
    node: int


class Hack(Order, frozen=True):
    """A bare attack on ICE or on a decker's avatar."""

    target: int
    push: bool = False


class Run(Order, frozen=True):
    program: str
    target: int | None = None
    improvise: int = 0
    """The tier at which to improvise it; 0 to run it from a slot."""
    on: bool = False
    push: bool = False


class Use(Order, frozen=True):
    """Take a device. `on` locks a door, lights the lights or sounds an alarm."""

    device: int
    on: bool = False
    push: bool = False


class Rest(Order, frozen=True):
    pass


class Tamper(Order, frozen=True):
    """Use a device by hand, at its panel."""

    panel: int
    on: bool = False
    push: bool = False


class Rig(Order, frozen=True):
    vehicle: int


class Hijack(Order, frozen=True):
    vehicle: int
    push: bool = False


NetOrder = JackIn | JackOut | Hop | Hack | Run | Use | Rest | Tamper | Rig | Hijack


class NetRefusal(AnyRefusal):
    NO_DECK = "no deck that can enter the net"
    DEAD_ZONE = "no signal in a dead zone"
    NO_INTELLECT = "not enough Intellect"
    RESTED = "a rest helps only once a fight"
    NOT_TIRED = "no Intellect to win back"
    BARRIER = "a barrier is in the way"
    NO_PUSH = "that cannot be pushed"
    NO_FOE_HERE = "no such ICE or decker in this node"
    NO_DEVICE = "no such device in this node"
    NO_PROGRAM = "that program is not loaded"
    UNTRAINED = "not skilled enough to improvise that"
    BY_HAND = "it can be worked only by hand, at its panel"
    NO_PANEL = "no panel within reach"
    NO_RIG = "no deck or drone controller"
    NO_RECEIVER = "the vehicle has no receiver of its level"
    WEAK_RIG = "the vehicle's level is above this unit's"


NetDeed = Literal[
    "jacks in", "jacks out", "loses the link", "rests", "hops", "runs", "improvises", "freezes", "prowls",
    "is destroyed", "leaves a trace", "trips a mark", "turns the trace", "is traced", "is wiped", "is taken back",
    "blocks an infection", "is cut off", "is infected", "recovers", "is taken", "is held", "is copied", "locks",
    "is unlocked", "come on", "go out", "sounds", "falls silent", "tampering", "rigs",
]  # fmt: skip
