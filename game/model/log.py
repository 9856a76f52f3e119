"""A fight as it is recorded: a header, then steps."""

from game.model.base import Data
from game.model.events import AnyEvent
from game.model.orders import Decision
from game.model.setup import Setup

PLAYER = "player"
"""The commander of a side that a person plays."""


class Header(Data, frozen=True):
    format: int
    rules: int
    seed: int
    setup: Setup
    commanders: dict[str, str]
    """For each side, a bot's name or PLAYER."""

    @property
    def player_side(self) -> str:
        """The side whose view is shown first."""
        return next((side for side, name in self.commanders.items() if name == PLAYER), self.setup.sides[0])


class Step(Data, frozen=True):
    """One order and all that came of it; or, with no decision, the clock moving on to the next turn."""

    events: tuple[AnyEvent, ...]
    decision: Decision | None = None
