"""What an entity can be made of. A component's tag is the name of its table in a scene."""

from typing import Literal

from game.model.base import Data
from game.model.gear import Armour, Weapon
from game.model.geometry import Cell

STATS = ("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA")
Location = Literal["right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head"]
LOCATIONS: tuple[Location, ...] = ("right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head")
Fate = Literal["out", "dead", "surrendered", "fled"]


class Component(Data, frozen=True, tag=str.lower, tag_field="is"):
    pass


class Identity(Component, frozen=True):
    name: str
    side: str


class Sheet(Component, frozen=True):
    stats: dict[str, int]
    skills: dict[str, int]
    """The final figure for every skill."""
    traits: tuple[str, ...] = ()
    level: int = 1


class Initiative(Component, frozen=True):
    """Higher acts first: DEX, then a die thrown on arrival."""

    rank: int
    tiebreak: int = 0


class Place(Component, frozen=True):
    at: Cell


class Track(Data, frozen=True, array_like=True):
    """A row of boxes: crosses for real damage, then strokes for stun."""

    boxes: int
    real: int = 0
    stun: int = 0

    @property
    def marked(self) -> int:
        return self.real + self.stun

    @property
    def full(self) -> bool:
        return self.real + self.stun >= self.boxes


class Body(Component, frozen=True, cache_hash=True):
    total: Track
    parts: tuple[Track, ...]
    """In the order of LOCATIONS."""
    stun_taken: int = 0
    treated: tuple[Location, ...] = ()

    def part(self, location: Location) -> Track:
        return self.parts[LOCATIONS.index(location)]


class Kit(Component, frozen=True):
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    items: tuple[str, ...] = ()


class Load(Data, frozen=True, array_like=True):
    """The state of one weapon."""

    rounds: int
    spare: int | None = None
    jammed: bool = False


class Arms(Component, frozen=True):
    """Which weapon of the kit is in hand, and the state of each."""

    loads: tuple[Load, ...] = ()
    ready: int = 0


class Stance(Component, frozen=True):
    down: bool = False
    spent: int = 0
    """Centimetres moved since its turn began."""
    ran: bool = False
    carry: int = 0
    """Centimetres left over from an unbroken run or crawl."""


class Trigger(Component, frozen=True):
    """A shooter's state. `fired` and `flash` last until its next turn begins."""

    recoil: int = 0
    fired: bool = False
    flash: bool = False
    aim_at: int | None = None
    aim: int = 0
    watch: int = 0
    """The shots it will fire on watch."""


class Nerves(Component, frozen=True):
    pinned: bool = False
    stunned: int = 0
    """Turns still to lose."""
    dazed: int = 0
    """The last second in which it is dazed."""
    tested: int = 0
    """The last second in which it tested Nerve under fire."""
    unaware: bool = False
    alarmed: bool = False
    """It has just become aware, and will shout on its next turn."""
    fleeing: bool = False


class Task(Component, frozen=True):
    """A longer action under way."""

    name: str
    done: int
    seconds: int
    on: int | Cell | None = None


class Out(Component, frozen=True):
    """Present on a fighter who takes no further part."""

    fate: Fate


class Post(Component, frozen=True):
    """The cells that a guard walks between, or its one place, until it has a reason to leave."""

    route: tuple[Cell, ...]


class Plan(Component, frozen=True):
    """A commander's own note on a fighter. The engine stores it unread, so bots need no memory of their own."""

    aim: str = ""
    goal: Cell | None = None
    since: int = 0
    step: int = 0


AnyComponent = (
    Identity | Sheet | Initiative | Place | Body | Kit | Arms | Stance | Trigger | Nerves | Task | Out | Post | Plan
)

PRIVATE: tuple[type[Component], ...] = (Post, Plan)
"""Never shown to another side, even in plain sight."""
