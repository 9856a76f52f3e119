"""The orders for magic, the reasons for refusing them, and the deeds that the log tells."""

from typing import Literal

from game.model.base import Order
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal


class Cast(Order, frozen=True):
    spell: str
    force: int
    target: int | None = None
    at: Cell | None = None
    push: bool = False


MagicOrder = Cast


class MagicRefusal(AnyRefusal):
    NO_SPELL = "no such spell"
    FORCE = "that force is beyond this caster"
    NO_FRIEND = "no such friend in sight"


MagicDeed = Literal["is warded", "is veiled"]
