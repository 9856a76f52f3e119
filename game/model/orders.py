"""What a commander can tell the fighter whose turn it is."""

from typing import Literal

from game.model.base import Data
from game.model.components import Intent
from game.model.geometry import Cell

Mode = Literal["single", "double", "burst"]


class Order(Data, frozen=True, tag=str.lower, tag_field="do"):
    pass


class Go(Order, frozen=True):
    """Follow a path for as long as this second lasts. Running out of Move ends the turn."""

    path: tuple[Cell, ...]


class Drop(Order, frozen=True):
    pass


class Rise(Order, frozen=True):
    pass


class Door(Order, frozen=True):
    """Open or shut a neighbouring door, for 1 m of movement."""

    at: Cell


class Wait(Order, frozen=True):
    """End the turn."""


class Fire(Order, frozen=True):
    target: int
    mode: Mode = "single"
    rounds: int = 0
    """For a burst."""
    steady: bool = False
    """For a rotary gun that is spun up: +15 in place of double damage."""
    push: bool = False


class Spray(Order, frozen=True):
    at: Cell
    rounds: int


class Aim(Order, frozen=True):
    target: int


class Watch(Order, frozen=True):
    shots: Literal[1, 2] = 1
    toward: Cell | None = None
    """The middle of its arc; left out, the nearest known enemy."""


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


class Drag(Order, frozen=True):
    """Take hold of a friend who is out, a hostage or a prisoner."""

    target: int


class Release(Order, frozen=True):
    """Let go of that friend."""


class Grab(Order, frozen=True):
    """Pick up a prize or loot from a cell within reach."""

    at: Cell


class Handle(Order, frozen=True):
    """Work at a cell within reach: crack what holds a prize, or plant a saboteur's charge."""

    at: Cell


class HoldUp(Order, frozen=True):
    """At gunpoint, make the neutrals nearby give up, and anyone who is wanted alive and has no help."""


class Stim(Order, frozen=True):
    target: int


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


class Lob(Order, frozen=True):
    """Throw a grenade, by its place in the kit."""

    weapon: int
    at: Cell
    push: bool = False


class Prime(Order, frozen=True):
    """Hold a live grenade for a second, so that it goes off as it lands."""

    at: Cell | None = None
    """Its mark, which anyone who sees the thrower can tell."""


class Breach(Order, frozen=True):
    """Set a wall charge on a wall or door."""

    at: Cell


class Drive(Order, frozen=True):
    speed: int
    """For this second, in metres; below 0 to reverse."""
    turn: int = 0
    """In eighths of a circle, to the right."""
    after: int = 0
    """How many cells to go before turning."""
    push: bool = False


class Lift(Order, frozen=True):
    """Take off or land; dive or surface."""


class Board(Order, frozen=True):
    """Get into a seat, from outside or from another."""

    vehicle: int
    seat: int


class Alight(Order, frozen=True):
    at: Cell


class Hotwire(Order, frozen=True):
    push: bool = False


class Man(Order, frozen=True):
    """Take over one of the vehicle's weapons, or with None go back to one's own."""

    gun: int | None


class Launch(Order, frozen=True):
    """Put out the vehicle in the bay, and take its driver's seat."""


class Stow(Order, frozen=True):
    """Drive into a carrier's bay."""

    carrier: int


class Scan(Order, frozen=True):
    at: Cell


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


class Strike(Order, frozen=True):
    target: int
    stun: bool = False
    entangle: bool = False
    push: bool = False
    hard: bool = False
    """The push adds to the damage, and not to the roll."""


class Hurl(Order, frozen=True):
    """Throw a weapon of the kit at someone."""

    weapon: int
    target: int
    push: bool = False


class Take(Order, frozen=True):
    """Pick up a weapon from the ground, or from one of the fallen."""

    source: int
    weapon: int = 0


class Discard(Order, frozen=True):
    """Drop the weapon in hand."""


class Takedown(Order, frozen=True):
    """Choke out a guard who has its back or side to the fighter."""

    target: int


class Lure(Order, frozen=True):
    """Toss a coin, to draw a guard to where it lands."""

    at: Cell


class Peek(Order, frozen=True):
    """Look past a shut door, for 1 m of movement."""

    at: Cell


class Smash(Order, frozen=True):
    """Put out a lamp or a camera, by hand or with one shot."""

    at: Cell


class Cast(Order, frozen=True):
    spell: str
    force: int
    target: int | None = None
    at: Cell | None = None
    push: bool = False


AnyOrder = (
    Go | Drop | Rise | Door | Wait | Fire | Spray | Aim | Watch | Reload | Unjam | Ready | Aid | Pick | Force
    | Hearten | PointOut | SecondWind
    | Lob | Prime | Breach | Drive | Lift | Board | Alight | Hotwire | Man | Launch | Stow | Scan
    | JackIn | JackOut | Hop | Hack | Run | Use | Rest | Tamper | Rig | Hijack
    | Takedown | Lure | Peek | Smash
    | Strike | Hurl | Take | Discard | Cast | Withdraw | Staunch | Drag | Release | Stim
    | Grab | Handle | HoldUp
)  # fmt: skip

Pushable = (
    Fire
    | Strike
    | Hurl
    | Lob
    | Cast
    | Drive
    | Force
    | Pick
    | Aid
    | Staunch
    | Hotwire
    | Tamper
    | Hijack
    | Hack
    | Run
    | Use
)
"""The orders that make a test, and so have a `push`."""


class Decision(Data, frozen=True):
    """An order, with a bot's reason for it and its note for next time."""

    order: AnyOrder
    why: str = ""
    plan: Intent | None = None
