"""What a subject says of each of its orders: the rule for giving it, and its words in a script."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from game.model.orders import AnyOrder, Order
from game.model.refusal import AnyRefusal
from game.model.scene import Scene
from game.model.setup import Cue


class Cost(Enum):
    MOVEMENT = auto()
    """Free, or paid for in Move."""
    ACTION = auto()
    """Allowed after a walk; ends the turn."""
    CHARGE = auto()
    """Allowed after a walk or a run; ends the turn."""
    TURN = auto()
    """Allowed only to a fighter that has not moved; ends the turn."""


Mind = Literal["body", "net", "rig"]
"""Where a fighter's mind is."""
BODY: tuple[Mind, ...] = ("body",)
NET: tuple[Mind, ...] = ("net",)
HANDS: tuple[Mind, ...] = ("body", "rig")


class OrderRule(NamedTuple):
    cost: Cost
    check: Callable[[Scene, int, Any], AnyRefusal | None]
    pinned: bool = False
    """Whether a pinned fighter may do it."""
    afoot: bool = False
    """Whether it cannot be done from a vehicle."""
    mind: tuple[Mind, ...] = BODY
    free: Callable[[Scene, int, Any], bool] | None = None
    """When it leaves the turn open, in spite of its cost."""
    keeps_aim: bool = False
    """Whether an aim outlasts it."""
    keeps_task: bool = False
    """Whether work under way, such as a reload, outlasts it. Orders that take a whole turn see to that themselves."""
    seconds: Callable[[Scene, int, Any], int] = lambda *_: 1
    """How long it takes, for a plan's timetable. An order that can take more than one costs a `TURN`."""
    loud: bool = False
    """Whether it gives the game away, so that a creeping bot holds it back."""


OrderRules = dict[type[Order], OrderRule]


class Verb(NamedTuple):
    takes: str
    """Its arguments: NAME is a unit, FOE is ICE or a decker, and WEAPON is one that the fighter carries, any of which
    comes last; X Y is a cell, which in brackets may be left out; anything else is a number."""
    cue: Callable[..., Cue]
    guesses: tuple[str, ...] = ()
    """What someone who does not know the word might write for it. The complaint about such a line names this word."""


def verb(takes: str, make: Callable[..., AnyOrder], *guesses: str) -> Verb:
    """A word that gives one order. `make` is called with the arguments, in the order that they are written."""
    return Verb(takes, lambda *arguments: Cue(make(*arguments)), guesses)
