"""The percentile test."""

from game.model.chance import Chance, Terms
from game.model.geometry import ceil_div

STEP = 15
ALWAYS_FAILS = 96


def succeeds(roll: int, chance: int) -> bool:
    return roll == 1 or (roll <= chance and roll < ALWAYS_FAILS)


def is_critical(roll: int, chance: int) -> bool:
    return roll <= ceil_div(chance, 20) and succeeds(roll, chance)


def is_fumble(roll: int, chance: int) -> bool:
    return roll >= min(100, max(ALWAYS_FAILS, 95 + ceil_div(chance, 20)))


def kept(rolls: tuple[int, ...], edge: int) -> int:
    """Advantage keeps the lower roll, which is the better; disadvantage the higher."""
    return min(rolls) if edge > 0 else max(rolls)


def against(level: int) -> int:
    """The term for a test against a level."""
    return -STEP * (level - 3)


def level_term(level: int) -> Terms:
    return {f"level {level}": against(level)}


def telling(terms: Terms) -> Terms:
    """Without the terms that come to nothing."""
    return {name: points for name, points in terms.items() if points}


def weight(roll: int, edge: int) -> int:
    """In how many of 10,000 tests this is the roll kept."""
    if edge == 0:
        return 100
    return 201 - 2 * roll if edge > 0 else 2 * roll - 1


def likelihood(chance: Chance) -> int:
    """How many of 10,000 such tests succeed."""
    faces = min(ALWAYS_FAILS - 1, max(1, chance.total))
    if chance.edge == 0:
        return faces * 100
    return 10_000 - (100 - faces) ** 2 if chance.edge > 0 else faces * faces
