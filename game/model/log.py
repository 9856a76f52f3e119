"""A fight as it is recorded: a header, then steps."""

from collections.abc import Mapping

from game.model.base import Data
from game.model.events import AnyEvent
from game.model.orders import Decision
from game.model.rulings import AnyRuling, Appoint, Ruled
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
    refereed: bool = False
    """Whether it is played at the referee's table."""
    as_player: tuple[str, ...] = ()
    """The sides that are treated as a person's is, whoever commands them: they never give up."""

    def commanders_at(self, step: int) -> dict[str, str]:
        for handover in self.handovers:
            if step < handover.step:
                return handover.commanders
        return self.commanders

    def commanders_after(self, played: int, rulings: Mapping[int, AnyRuling]) -> dict[str, str]:
        """Who commands after so many steps, counting those whom a referee has appointed. Rulings go by their step."""
        since = max((handover.step for handover in self.handovers if handover.step <= played), default=0)
        made = (ruling for step, ruling in rulings.items() if since <= step < played)
        appointed = {ruling.side: ruling.commander for ruling in made if isinstance(ruling, Appoint)}
        return self.commanders_at(played) | appointed

    @property
    def player_side(self) -> str:
        """The side whose view is shown first."""
        return next((side for side, name in self.commanders.items() if name == PLAYER), self.setup.sides[0])

    @property
    def own_side(self) -> str | None:
        """The side of whoever plays the fight. A referee has none."""
        return None if self.refereed else self.player_side


class Step(Data, frozen=True):
    """One order or ruling, and all that came of it; or, with neither, the clock moving on to the next turn."""

    events: tuple[AnyEvent | Ruled, ...]
    decision: Decision | None = None
    ruling: AnyRuling | None = None
    faces: tuple[int, ...] = ()
    """Real dice that were typed in: one for each die thrown, up to the last such, with 0 for those the game rolled."""
