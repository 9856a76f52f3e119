"""What a referee can do beside giving orders. A step records its ruling as it does an order, so it can be run again."""

from game.model.base import Data
from game.model.components import AnyComponent
from game.model.events import Event
from game.model.geometry import Cell
from game.model.ruleset.values import StoredRules
from game.model.setup import Recruit
from game.model.words import AlertLevel


class Ruling(Data, frozen=True, tag=str.lower, tag_field="rule"):
    pass


class Enlist(Ruling, frozen=True):
    """A new unit, and after it its avatar if it has a deck."""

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


AnyRuling = Enlist | Shift | Dismiss | Amend | Appoint | Revise | Forewarn


class Ruled(Event, frozen=True):
    """Tells of a ruling. It changes nothing itself."""

    text: str
    who: int | None = None
    """The unit whose name goes before the text."""
