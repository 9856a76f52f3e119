"""Wealth: what the crew can simply buy, and the roll for the rest."""

from itertools import count

from game.campaign.state import Purse

LOWEST_ROLL = 2
BIG_PURCHASE = 9
"""A purchase that needed this much on the dice lowers wealth."""
WINDFALL = 2
TAKINGS_OVER_WEALTH = 8
"""The wealth level is the difficulty of the crew's takings, less this: it rises as they about double."""


def difficulty(price: int) -> int:
    """3 + 3 x log10(price), rounded up."""
    return next(3 + power for power in count() if 10**power >= price**3)


def dearest(total: int) -> int:
    """The highest price that a total of dice and wealth buys."""
    if total < 3:
        return 0
    low, high = 1, 10 ** (total // 3)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if middle**3 <= 10 ** (total - 3) else (low, middle - 1)
    return low


def budget(wealth: int) -> int:
    return dearest(wealth + LOWEST_ROLL)


def level(purse: Purse) -> int:
    return max(0, difficulty(purse.takings) - TAKINGS_OVER_WEALTH)


def next_level_at(purse: Purse) -> int:
    return dearest(level(purse) + TAKINGS_OVER_WEALTH) + 1


def wealth(purse: Purse) -> int:
    return max(0, level(purse) + purse.shift + purse.advance)


def likelihood(needed: int) -> int:
    """The chance in percent that 2d6 come to this much."""
    ways = sum(one + other >= needed for one in range(1, 7) for other in range(1, 7))
    return (100 * ways + 18) // 36


def splurge(purse: Purse) -> None:
    """A big purchase takes the place of any earlier purchase or windfall."""
    purse.shift = -1


def windfall(purse: Purse) -> None:
    purse.shift = WINDFALL


def dollars(amount: int) -> str:
    return f"${amount:,}"
