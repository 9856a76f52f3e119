"""The orders for vehicles, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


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


VehicleOrder = Drive | Lift | Board | Alight | Hotwire | Man | Launch | Stow | Scan


class VehicleRefusal(AnyRefusal):
    NOT_ABOARD = "not in a vehicle"
    NOT_DRIVING = "not in the driver's seat"
    NO_VEHICLE = "no vehicle within reach"
    HAS_KEYS = "it will start already"
    HAS_MOVED = "the vehicle has had its move this second"
    SPEED = "it cannot reach that speed this second"
    SHARP_TURN = "too fast for so sharp a turn"
    NOT_ROLLING = "it must be moving to turn"
    TOO_FAST = "the vehicle is moving too fast"
    GROUNDED = "it must take off first"
    NO_LIFT = "it can neither fly nor dive"
    NO_ROOM = "there is no room there"
    NO_MOUNT = "no such weapon free on this vehicle"
    EMPTY_BAY = "nothing in the bay"
    NO_BAY = "no carrier with room within reach"
    NO_SCANNER = "the vehicle has no scanner"


VehicleDeed = Literal[
    "boards", "shifts", "alights", "bails", "hot-wiring", "hot-wires", "mans", "unmans", "skids", "crashes", "rams",
    "ploughs", "runs down", "sidesteps", "burns", "is wrecked", "falls", "takes off", "lands", "submerges",
    "surfaces", "launches", "stows", "scans", "is scorched", "is thrown about", "finds",
]  # fmt: skip
