"""What playouts add up to: chances, the shifts between them, and turning points."""

from collections.abc import Collection, Sequence
from math import sqrt
from typing import Literal, NamedTuple

from game.session.review.playouts import Winner
from game.session.trials import Z_95, interval

Mover = Literal["dice", "order", "both", "ruling", "handover", "unclear"]


class WinChance(NamedTuple):
    """The winner of each playout from one moment, by the number of its run."""

    winners: Sequence[Winner]
    settled: bool = False
    """The fight was over, so there is no error."""

    @property
    def runs(self) -> int:
        return len(self.winners)

    def shared_by(self, side: str, allies: Collection[str]) -> "WinChance":
        """The same, with every win of a side's allies under its own name. An ending names only the first of them."""
        return self._replace(winners=[side if winner in allies else winner for winner in self.winners])

    def wins(self, side: str) -> int:
        return self.winners.count(side)

    def share(self, side: str) -> float:
        return self.wins(side) / self.runs

    def bounds(self, side: str) -> tuple[float, float]:
        return (self.share(side),) * 2 if self.settled else interval(self.wins(side), self.runs)

    def margin(self, side: str) -> float:
        """The distance from the estimate to the further of its bounds."""
        return max(abs(bound - self.share(side)) for bound in self.bounds(side))


class ChanceShift(NamedTuple):
    """A change in one side's chance, and its margin of error at 95%."""

    size: float
    margin: float

    @property
    def sure(self) -> bool:
        return abs(self.size) > self.margin


def shift(before: WinChance, after: WinChance, side: str) -> ChanceShift:
    """The runs are pairs with the same dice, so only those that end differently count.

    The margin reaches the further end of Wald's interval, with half a run added to each of the four kinds of pair.
    """
    pairs = [(was == side, now == side) for was, now in zip(before.winners, after.winners, strict=True)]
    gained, lost, padded = pairs.count((False, True)), pairs.count((True, False)), len(pairs) + 2
    spread = sqrt(gained + lost + 1 - (gained - lost) ** 2 / padded) / padded
    size = (gained - lost) / len(pairs)
    return ChanceShift(size, Z_95 * spread + abs(size - (gained - lost) / padded))


class TurningPoint(NamedTuple):
    second: int
    side: str
    """Whose chance the figures are."""
    start: int
    end: int
    """The steps, all of one turn, that moved the chance most. If the mover is unclear, they are the whole second."""
    before: WinChance
    ordered: WinChance
    """The chance once the turn's orders are given, but with fresh dice."""
    after: WinChance
    mover: Mover

    @property
    def in_all(self) -> ChanceShift:
        return shift(self.before, self.after, self.side)

    @property
    def by_order(self) -> ChanceShift:
        return shift(self.before, self.ordered, self.side)

    @property
    def by_dice(self) -> ChanceShift:
        return shift(self.ordered, self.after, self.side)
