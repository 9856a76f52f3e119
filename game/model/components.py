"""What an entity can be made of."""

from typing import Literal, NamedTuple, get_args

from game.model.base import Component as Component
from game.model.base import Data
from game.model.core.orders import CoreDeed
from game.model.gear import Armour, Weapon
from game.model.geometry import Cell
from game.model.gunfire.orders import GunfireDeed
from game.model.jobs.orders import JobDeed
from game.model.magic.orders import MagicDeed
from game.model.melee.orders import MeleeDeed
from game.model.net import Avatar, ControlPanel, Deck, Device, Ice, Lens, Node, Wire
from game.model.net.orders import NetDeed
from game.model.space.orders import SpaceDeed
from game.model.stealth.orders import StealthDeed
from game.model.vehicles.orders import VehicleDeed
from game.model.words import ItemName, Perk, Quirk, Role, Skill, Stat, Trait, VehicleTag, Words

STATS: tuple[Stat, ...] = get_args(Stat)
Location = Literal["right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head"]
LOCATIONS: tuple[Location, ...] = ("right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head")
Fate = Literal["out", "dead", "surrendered", "fled", "captive"]


class Identity(Component, frozen=True):
    name: str
    side: str


class Sheet(Component, frozen=True):
    stats: dict[Stat, int]
    skills: dict[Skill, int]
    """The final figure for every skill."""
    traits: Words[Trait] = ()
    level: int = 1
    spells: tuple[str, ...] = ()
    trained: tuple[tuple[str, int], ...] = ()
    """The points put into the bonus of each category that has any."""
    perks: Words[Perk] = ()
    quirks: Words[Quirk] = ()
    bonds: tuple[str, ...] = ()
    """The names of the friends with whom it has one."""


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
    cut: bool = False
    """A razor ring has cut its right hand, which holds nothing until that arm has healed."""

    def part(self, location: Location) -> Track:
        return self.parts[LOCATIONS.index(location)]


class Kit(Component, frozen=True):
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    items: Words[ItemName] = ()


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
    facing: int | None = None
    """The index in DIRECTIONS of the way that its tall shield was last turned."""


class Trigger(Component, frozen=True):
    """A shooter's state. `fired` and `flash` last until its next turn begins."""

    recoil: int = 0
    fired: bool = False
    flash: bool = False
    aim_at: int | None = None
    aim: int = 0
    watch: int = 0
    """The shots it will fire on watch."""
    spun: bool = False
    """Its rotary gun fired last second, and is still turning."""
    primed: int = 0
    """The second in which it last began to hold a live grenade."""
    toward: Cell | None = None
    """Where its watch faces, its live grenade is meant for, or its spinning gun last fired."""
    pointing: int | None = None
    """The enemy that a spotter has pointed out, until its next turn."""
    extra: bool = False
    """A perk has given it an extra action or shot since its turn began."""
    fired_on: tuple[int, ...] = ()
    """Those who have drawn the fire of a watch that it still keeps."""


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
    absent: bool = False
    """Its mind is in the net or in a rig."""
    defended: int = 0
    defences: int = 0
    """The last second in which it dodged or parried, and how many times."""
    powerless: int = 0
    """The last second in which its powered armour has no power."""
    rushed: int = 0
    """The last second in which it tested Nerve against panic."""
    phones: int = 0
    """The second in which a frightened neutral gets through, and raises the alarm."""


class Charm(Component, frozen=True):
    """The spells on a fighter: a ward's strength, and the last second of the ward and of a veil."""

    ward: int = 0
    warded: int = 0
    veiled: int = 0


class Modifier(Data, frozen=True):
    name: str
    points: int
    lasting: bool = False
    """Otherwise it is spent on one test."""
    after: int = 0
    """How many of the fighter's tests go by before it counts."""


class Modifiers(Component, frozen=True):
    """The terms that a referee has added to a fighter's tests."""

    each: tuple[Modifier, ...] = ()


Deed = Literal[CoreDeed, GunfireDeed, JobDeed, MagicDeed, MeleeDeed, NetDeed, SpaceDeed, StealthDeed, VehicleDeed]


class Task(Component, frozen=True):
    """A longer action under way."""

    name: Deed
    done: int
    seconds: int
    on: int | Cell | None = None


class Out(Component, frozen=True):
    """Present on a fighter who takes no further part."""

    fate: Fate
    found: bool = False
    """A guard of its side has come upon it."""


class Bleeding(Component, frozen=True):
    """Present on one who is out and dying."""

    until: int
    """The second at whose end it dies."""


class Dragging(Component, frozen=True):
    """Present on a fighter who has hold of a fallen friend, a hostage or a prisoner."""

    who: int
    pace: int
    """The percent of its Move that is left to it."""


class Post(Component, frozen=True):
    """The cells that a guard walks between, or its one place, until it has a reason to leave."""

    route: tuple[Cell, ...]
    looks: tuple[int, ...] = ()
    """The ways that it faces in turn while it stands, as indices in DIRECTIONS."""


class Beat(Data, frozen=True, array_like=True):
    """Where a guard is, and the index in DIRECTIONS of the way that it faces."""

    at: Cell
    facing: int


Mood = Literal["calm", "suspicious", "searching", "raising"]


class Vigil(Component, frozen=True):
    """Present on a guard or camera that watches through a cone, and on a woken guard until the alarm is raised."""

    facing: int
    stood: Cell
    """Where its last turn ended."""
    suspicion: int = 0
    counted: int = 0
    """The worst glimpse that it has had since that turn."""
    mood: Mood = "calm"
    goal: Cell | None = None
    """What it is going to look at, or the alarm that it is running for."""
    until: int = 0
    """The second in which it gives up its search, or gets through on the radio."""
    stop: int = 0
    """The stop of its round that it is making for."""
    paused: int = 0
    """The seconds for which it has stood at a stop; -1 when it has yet to turn to what stirred it."""
    doubts: int = 0
    """How many times it has been stirred."""
    second: int = 0
    """The second after whose turn `ahead` begins."""
    ahead: tuple[Beat, ...] = ()
    """Its next turns, if nothing disturbs it."""


class Secret(Component, frozen=True):
    """Present on a door or a stash until it is found."""

    at: Cell
    level: int


class Swarm(Component, frozen=True):
    """Many small creatures as one fighter. Hits kill its members, and leave its body alone."""

    members: int
    most: int
    each: int = 1
    """The hit points of one member."""


class Hull(Component, frozen=True):
    """The hit points of a machine, which has no locations."""

    hp: int
    most: int
    size: int = 0
    armour: int = 0
    fuse: int = 0
    """The second at whose end a burning wreck explodes."""


SCREENING_SIZE = 3
"""From this Size a vehicle blocks sight."""
Medium = Literal["wheels", "tracks", "legs", "hover", "water", "submarine", "rotor"]
Cabin = Literal["open", "cab", "hull"]


class Chassis(Component, frozen=True):
    """What makes a machine a vehicle."""

    model: str
    level: int
    might: int
    speed: int
    top: int
    """Its top speed, in metres a second."""
    width: int = 2
    length: int = 4
    seats: int = 4
    medium: Medium = "wheels"
    cabin: Cabin = "cab"
    tags: Words[VehicleTag] = ()
    bay: int | None = None
    """The largest Size that it can carry."""
    receiver: int = 0
    """The level of the unit by which it can be rigged."""
    controller: bool = False
    """That unit is a drone controller."""


class Machine(NamedTuple):
    """A vehicle as the catalogue has it."""

    hull: Hull
    chassis: Chassis
    kit: Kit


class Motion(Component, frozen=True):
    heading: int = 0
    """An index of DIRECTIONS."""
    speed: int = 0
    """Metres a second; below 0 in reverse."""
    altitude: int = 0
    """1 in the air, -1 under water."""
    second: int = 0
    """The last second in which it has had its move."""
    jolted: bool = False
    """It has been hit hard, and its driver must hold the road."""
    keys: str = ""
    """The side that can start it."""
    flash: bool = False
    """Its rigger has fired its gun in the dark, and has not had a turn since."""


class Seat(Component, frozen=True):
    """Present on whoever is aboard a vehicle, and on a vehicle in another's bay."""

    vehicle: int
    number: int = 0
    """0 is the driver's."""
    gun: int | None = None
    """Which of the vehicle's weapons it is working."""


class Link(Component, frozen=True):
    """Present on a rigger who is driving a vehicle from afar."""

    vehicle: int
    gun: int | None = None


class Fuse(Component, frozen=True):
    """A live grenade. It goes off when its turn comes."""

    weapon: Weapon
    by: int
    heading: int | None = None
    """For a wall charge, the index in DIRECTIONS of the way that it blows."""
    due: int = 0
    """For a saboteur's charge, the second in which it goes off. It has no turn before that."""


class Cloud(Component, frozen=True):
    cells: tuple[Cell, ...]
    until: int


class Intent(Component, frozen=True, tag="plan"):
    """A commander's own note on a fighter. The engine stores it, so bots need no memory of their own."""

    aim: Role = ""
    goal: Cell | None = None
    since: int = 0
    step: int = 0
    done: int = -1


AnyComponent = (
    Identity | Sheet | Initiative | Place | Body | Kit | Arms | Stance | Trigger | Nerves | Task | Out | Post | Intent
    | Swarm | Hull | Chassis | Motion | Seat | Link | Fuse | Cloud | Charm | Bleeding | Dragging
    | Deck | Avatar | Node | Wire | Ice | Device | Lens | ControlPanel
    | Modifiers
    | Vigil | Secret
)  # fmt: skip

PRIVATE: tuple[type[Component], ...] = (Post, Intent, Link, Deck)
"""Never shown to another side, even in plain sight."""
