"""The orders of a job, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


class Grab(Order, frozen=True):
    """Pick up a prize or loot from a cell within reach."""

    at: Cell


class Handle(Order, frozen=True):
    """Work at a cell within reach: crack what holds a prize, or plant a saboteur's charge."""

    at: Cell


class HoldUp(Order, frozen=True):
    """At gunpoint, make the neutrals nearby give up, and anyone who is wanted alive and has no help."""


JobOrder = Grab | Handle | HoldUp


class JobRefusal(AnyRefusal):
    NO_PRIZE = "nothing within reach to carry off"
    SECURED = "it must be cracked first"
    NO_WORK = "nothing within reach to crack or to sabotage"
    NO_ONE_COWED = "no one near would give up"


JobDeed = Literal["cracking", "planting", "plants", "holds up", "takes fright", "phones", "leads"]
