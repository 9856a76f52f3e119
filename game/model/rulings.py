"""What a referee can do beside giving orders. A step records its ruling as it does an order, so it can be run again."""

from typing import Literal

from game.model.base import Data
from game.model.chance import Terms
from game.model.components import AnyComponent
from game.model.events import Event
from game.model.geometry import Cell
from game.model.ruleset.values import StoredRules
from game.model.setup import Recruit
from game.model.words import AlertLevel


class Ruling(Data, frozen=True, tag=str.lower, tag_field="rule"):
    pass


class Enlist(Ruling, frozen=True):
    """New entities, numbered from `who`: units, the avatars of those with decks, or ICE."""

    who: int
    recruits: tuple[Recruit, ...]


class Shift(Ruling, frozen=True):
    """A unit is picked up and put down. A fighter put on a vehicle takes a seat in it."""

    who: int
    at: Cell
    heading: int = 0


class Dismiss(Ruling, frozen=True):
    who: int


class Amend(Ruling, frozen=True):
    """A unit, or something in the net, has these parts in place of its own."""

    who: int
    parts: tuple[AnyComponent, ...]
    text: str
    """The changes, in words."""


class Appoint(Ruling, frozen=True):
    side: str
    commander: str


class Forewarn(Ruling, frozen=True):
    """A side's alert is put at a level, with all that follows from it."""

    side: str
    level: AlertLevel


class Revise(Ruling, frozen=True):
    """The fight goes on under other rules."""

    rules: StoredRules
    text: str
    """The changes, in words."""


class Remodel(Ruling, frozen=True):
    """These cells become one kind of ground."""

    cells: tuple[Cell, ...]
    terrain: str
    """Its character on a map."""


FREE_TEST, SECRET_TEST = "free", "secret"
"""What the roll of a `Challenge` is named."""


class Challenge(Ruling, frozen=True):
    """A fighter makes a test that no rule asks for, and from which nothing follows by rule."""

    who: int
    of: str
    """A stat, a skill, "Nerve" or "Luck"."""
    number: int
    """Of its step, so that two such tests in one turn have different dice."""
    modifiers: Terms = {}
    edge: Literal[-1, 0, 1] = 0
    secret: bool = False
    """No side learns of it."""


class Entrust(Ruling, frozen=True):
    """Real dice are asked for only of this side; with none, of every side."""

    side: str = ""


class Conclude(Ruling, frozen=True):
    winner: str | None = None
    text: str = ""
    """The referee's reason."""


AnyRuling = Enlist | Shift | Dismiss | Amend | Appoint | Revise | Forewarn | Remodel | Challenge | Entrust | Conclude


class Ruled(Event, frozen=True):
    """Tells of a ruling. It changes nothing itself."""

    text: str
    who: int | None = None
    """The unit whose name goes before the text."""
    sides: tuple[str, ...] | None = None
    """Those who are told, if not all who perceive that unit."""
