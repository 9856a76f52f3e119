"""A fight as it is recorded: a header, then steps."""

from game.model.base import Data
from game.model.events import AnyEvent
from game.model.orders import Decision
from game.model.setup import Setup

PLAYER = "player"
"""The commander of a side that a person plays."""


class Handover(Data, frozen=True):
    """The moment at which a fight was taken over from another."""

    step: int
    """How many steps the two share."""
    commanders: dict[str, str]
    """Who commanded until then."""
    source: str = ""
    fingerprint: int = 0
    """The other's name, and a checksum of its header."""


class Header(Data, frozen=True):
    format: int
    rules: int
    seed: int
    setup: Setup
    commanders: dict[str, str]
    """For each side, a bot's name or PLAYER."""
    handovers: tuple[Handover, ...] = ()

    def commanders_at(self, step: int) -> dict[str, str]:
        for handover in self.handovers:
            if step < handover.step:
                return handover.commanders
        return self.commanders

    @property
    def player_side(self) -> str:
        """The side whose view is shown first."""
        return next((side for side, name in self.commanders.items() if name == PLAYER), self.setup.sides[0])


class Step(Data, frozen=True):
    """One order and all that came of it; or, with no decision, the clock moving on to the next turn."""

    events: tuple[AnyEvent, ...]
    decision: Decision | None = None
