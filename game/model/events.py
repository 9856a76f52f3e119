"""What happens. Events carry results, so applying one needs no rule.

The first group changes the world. The rest change nothing: they tell the story, for the log and the animation.
"""

from game.model.base import Data
from game.model.chance import Chance, Die, Terms
from game.model.components import AnyComponent, Fate, Location
from game.model.components import Deed as Deed
from game.model.geometry import Cell
from game.model.ruleset.values import StoredRules
from game.model.setup import Light
from game.model.words import AlertLevel, TableName, Words


class Event(Data, frozen=True, tag=str.lower, tag_field="e"):
    pass


class Second(Event, frozen=True):
    second: int
    order: tuple[int, ...]


class Turn(Event, frozen=True):
    """A turn begins, for the entity at this index of the second's order."""

    index: int


class Done(Event, frozen=True):
    """The turn ends."""


class Changed(Event, frozen=True):
    who: int
    parts: tuple[AnyComponent, ...]


class Removed(Event, frozen=True):
    """Components go, named by their tables."""

    who: int
    tables: Words[TableName]


class Moved(Event, frozen=True):
    who: int
    path: tuple[Cell, ...]


class Reshaped(Event, frozen=True):
    """The ground changes; with a side, only as that side knows it."""

    tiles: tuple[tuple[Cell, str], ...]
    side: str | None = None


class Relit(Event, frozen=True):
    """These are now the lights that burn."""

    lights: tuple[Light, ...]
    broken: tuple[Cell, ...] = ()
    """The lamps that this puts out for good."""


class Revised(Event, frozen=True):
    """These are the rules from here on."""

    rules: StoredRules


class Sighted(Event, frozen=True):
    side: str
    who: int


class Lost(Event, frozen=True):
    side: str
    who: int


class Heard(Event, frozen=True):
    side: str
    who: int
    near: Cell


class Forgot(Event, frozen=True):
    """A side finds that its last word on something is out of date."""

    side: str
    who: int


class Progressed(Event, frozen=True):
    objective: int
    held: int = 0
    met: bool = False


class Carried(Event, frozen=True):
    """A prize is picked up or, if no one is `by` it, dropped. Every side knows it."""

    prize: int
    at: Cell
    by: int | None = None


class Sealed(Event, frozen=True):
    """A lockdown begins, and so many doors lock."""

    doors: int


class Hurried(Event, frozen=True):
    """A lull is cut short: all who are due by the clock come so many seconds sooner."""

    seconds: int


SETTLING = "nothing more is seen"
"""The cause that a save gives for an alert that has come down by itself."""


class Alerted(Event, frozen=True):
    """A side's alert level changes. Every side knows it."""

    side: str
    level: AlertLevel
    cause: str = ""


class Ended(Event, frozen=True):
    winner: str | None
    reason: str
    loot: int = 0
    """The value of what the winner carried off, in dollars."""


class Rolled(Event, frozen=True):
    who: int
    test: str
    chance: Chance
    rolls: tuple[int, ...]
    roll: int
    success: bool
    target: int | None = None
    critical: bool = False
    fumble: bool = False
    at: Cell | None = None
    """The piece of cover, for a test of whether it gives way."""


class Noticed(Event, frozen=True):
    """A guard sees or hears something of an intruder."""

    who: int
    target: int | None
    at: Cell
    terms: Terms
    counted: int
    """What it had already made of this second, which comes off the terms."""
    suspicion: int
    """The result."""


class Fired(Event, frozen=True):
    who: int
    weapon: str
    mode: str
    rounds: int
    at: Cell
    target: int | None = None
    on_watch: bool = False
    through: int | None = None
    """The vehicle from which a rigger fires."""
    on_aim: bool = False
    """Its target drew it, by stepping, getting up or throwing."""


class Blasted(Event, frozen=True):
    """Something explodes."""

    who: int
    name: str
    at: Cell
    radius: int


class Shielded(Event, frozen=True):
    """Cover takes a hit."""

    who: int
    by: int | None
    location: Location
    location_roll: int
    cover: Cell


class Damaged(Event, frozen=True):
    who: int
    by: int | None
    location: str
    location_roll: int
    die: Die
    rolled: int
    """The dice and `bonus` together."""
    armour: int
    """What the armour die gave, a 1 as 0."""
    amount: int
    """What was marked, after any limb's cap."""
    bonus: Terms = {}
    armour_die: Die | None = None
    other: Terms = {}
    """Anything else that took points off or let them through."""
    critical: bool = False
    stun: bool = False


class Healed(Event, frozen=True):
    who: int
    by: int
    location: Location
    amount: int


class Fell(Event, frozen=True):
    who: int
    fate: Fate


STAYED_DOWN = "down"
"""The detail of a dive by one who had nowhere lower to go."""


class Did(Event, frozen=True):
    """Something plain enough to tell in one fixed sentence."""

    who: int
    deed: Deed
    target: int | None = None
    detail: str = ""

    @property
    def stayed_down(self) -> bool:
        return self.deed == "dives" and self.detail == STAYED_DOWN


CALLS = ("flank", "pin", "advance", "grenade", "smoke", "fall back", "aid", "search", "ambush")


class Called(Event, frozen=True):
    """A bot calls out what it is about to do, and these sides are within earshot."""

    who: int
    call: str
    sides: tuple[str, ...]


class Balked(Event, frozen=True):
    """A script or bot gave an impossible order, which wastes the turn."""

    who: int
    order: str
    reason: str


AnyEvent = (
    Second | Turn | Done | Changed | Removed | Moved | Reshaped | Sighted | Lost | Heard | Forgot | Progressed | Ended
    | Noticed
    | Rolled | Fired | Blasted | Shielded | Damaged | Healed | Fell | Did | Balked | Relit | Revised | Called
    | Alerted | Carried | Sealed | Hurried
)  # fmt: skip
