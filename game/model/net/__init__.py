"""The components of the net. Nodes, wires, ICE, devices and deckers' avatars are entities with no place on the map."""

from typing import Literal

from game.model.base import Component, Data
from game.model.devices import KINDS, DeviceKind, Kind
from game.model.geometry import Cell
from game.model.words import Skill

Form = Literal["deck", "desktop", "mainframe", "controller"]
IceKind = Literal["barrier", "watchdog", "black"]


class Program(Data, frozen=True, array_like=True):
    name: str
    tier: int = 1


class Deck(Component, frozen=True):
    """Present on a fighter who carries a deck or a drone controller."""

    name: str
    level: int
    form: Form = "deck"
    programs: tuple[Program, ...] = ()
    one_shots: tuple[str, ...] = ()
    avatar: int = -1


class Avatar(Component, frozen=True):
    """A decker's mind, as an entity of its own, so that seeing the body shows nothing of the net."""

    decker: int
    intellect: int
    most: int
    deck: int
    """The level that its deck counts as."""
    datajack: bool = False
    node: int | None = None
    """None while offline."""
    came_from: int | None = None
    infection: int = 0
    ward: int = 0
    ghost: int = 0
    """The last second in which ICE overlooks it."""
    dumped: bool = False
    rested: bool = False
    trace: int = 0
    """It stays when the decker jacks out."""
    turned: bool = False
    """The Trace program has lowered it, which works once a fight."""
    purge: int = 0
    """How many infections it will block."""


class Node(Component, frozen=True):
    level: int
    entry: bool = False
    trace: int = 0
    """What entering it adds to an intruder's trace."""


class Wire(Component, frozen=True):
    ends: tuple[int, int]


class Ice(Component, frozen=True):
    kind: IceKind
    level: int
    health: int
    node: int
    frozen: int = 0
    """The last second in which it does nothing."""
    hunting: bool = False


class Device(Component, frozen=True):
    """Something on the map that a node runs. It is held by the side of its Identity."""

    kind: DeviceKind
    node: int
    level: int
    cells: tuple[Cell, ...] = ()
    unit: int | None = None
    """The camera, turret or vehicle that goes with it."""
    on: bool = False
    """A door is locked, lights are lit, an alarm is sounding."""
    since: int = 0
    """The second in which an alarm last began to sound."""
    work: int = 1
    done: int = 0
    """The successes that data takes to copy, and those made so far."""
    lockdown: int = 0
    worth: int = 0
    """What paydata sells for, in dollars."""

    @property
    def nature(self) -> Kind:
        return KINDS[self.kind]

    @property
    def is_recoverable(self) -> bool:
        """Whether the net's owners get it back when they trace whoever took it."""
        return not (self.lockdown or self.nature.by_hand or self.nature.wired == "files")


class Lens(Component, frozen=True):
    """A camera: an eye for its side."""

    range: int = 15


class ControlPanel(Component, frozen=True, tag="panel"):
    """A box on the map at which a device can be worked by hand."""

    device: int
    kind: DeviceKind
    level: int
    safe: bool = False
    """It is a safe with the data inside."""

    @property
    def skill(self) -> Skill:
        return "larceny" if self.safe else "electronics"
