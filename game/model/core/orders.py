"""The core orders, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


class Reload(Order, frozen=True):
    pass


class Unjam(Order, frozen=True):
    pass


class Ready(Order, frozen=True):
    """Take another weapon of the kit in hand."""

    weapon: int


class Aid(Order, frozen=True):
    target: int
    push: bool = False


class Staunch(Order, frozen=True):
    """Stop the bleeding of one who is out."""

    target: int
    push: bool = False


class Stim(Order, frozen=True):
    target: int


class Drag(Order, frozen=True):
    """Take hold of a friend who is out, a hostage or a prisoner."""

    target: int


class Release(Order, frozen=True):
    """Let go of that friend."""


class Hearten(Order, frozen=True):
    """With a steady voice, free the friends nearby of a pin or a daze."""


class PointOut(Order, frozen=True):
    """As a spotter, help the friends who attack an enemy."""

    target: int


class SecondWind(Order, frozen=True):
    pass


class Pick(Order, frozen=True):
    at: Cell
    push: bool = False


class Force(Order, frozen=True):
    at: Cell
    push: bool = False


class Withdraw(Order, frozen=True):
    """Slip away from the fight for good."""


CoreOrder = (
    Reload | Unjam | Ready | Aid | Staunch | Stim | Drag | Release | Hearten | PointOut | SecondWind | Pick | Force
    | Withdraw
)  # fmt: skip


class CoreRefusal(AnyRefusal):
    NOT_LOCKED = "no locked door within reach"
    NO_PERK = "it takes a perk that this fighter lacks or has used up"
    NO_ONE_RATTLED = "no friend in earshot is pinned or dazed"
    UNHURT = "not wounded, pinned or dazed"
    NOT_JAMMED = "the gun is not jammed"
    NO_SPARE = "no spare ammunition"
    NO_LOADER = "no one near enough carries a rotary reload"
    TOO_GREEN = "too inexperienced to push"
    NO_RESERVES = "a machine or a swarm cannot push"
    SPENT = "too worn out to push"
    IN_SIGHT = "an enemy can see this fighter"
    NOT_BLEEDING = "no one bleeding within reach"
    NO_FALLEN = "no fallen friend within reach to take hold of"
    DRAGGING = "already dragging someone"
    NOT_DRAGGING = "not dragging anyone"
    NO_STIM = "no stim left"


CoreDeed = Literal[
    "arrives", "reloading", "reloads", "readies", "picking", "unlocks", "forces", "aiding", "bleeds", "bleeds out",
    "staunches", "takes hold", "lets go", "loads", "carries off", "stims", "revives", "breaks", "stunned", "crawls",
    "one-handed", "heartens", "points out", "finds a second wind", "acts again", "calls the flank", "is missed",
    "is dazed", "fumbles", "resets", "must reset", "pushes", "loses power",
]  # fmt: skip
