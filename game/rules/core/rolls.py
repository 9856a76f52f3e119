"""The percentile test."""

from game.model.chance import Chance, Terms
from game.model.geometry import ceil_div
from game.model.ruleset import Ruleset


def succeeds(rules: Ruleset, roll: int, chance: int) -> bool:
    return roll <= rules.tests.always_succeeds or (roll <= chance and roll < rules.tests.always_fails)


def is_critical(rules: Ruleset, roll: int, chance: int) -> bool:
    tests = rules.tests
    return tests.criticals and roll <= ceil_div(chance, tests.critical_divisor) and succeeds(rules, roll, chance)


def is_fumble(rules: Ruleset, roll: int, chance: int) -> bool:
    least = rules.tests.least_fumble + max(0, ceil_div(chance, rules.tests.fumble_divisor) - 1)
    return roll >= min(100, least) and not succeeds(rules, roll, chance)


def kept(rolls: tuple[int, ...], edge: int) -> int:
    """Advantage keeps the lower roll, which is the better; disadvantage the higher."""
    return min(rolls) if edge > 0 else max(rolls)


def against(rules: Ruleset, level: int) -> int:
    """The term for a test against a level."""
    return -rules.tests.step * (level - rules.tests.even_level)


def level_term(rules: Ruleset, level: int) -> Terms:
    return {f"level {level}": against(rules, level)}


def telling(terms: Terms) -> Terms:
    """The same terms, less any that are 0."""
    return {name: points for name, points in terms.items() if points}


def weight(roll: int, edge: int) -> int:
    """In how many of 10,000 tests this is the roll kept."""
    if edge == 0:
        return 100
    return 201 - 2 * roll if edge > 0 else 2 * roll - 1


def likelihood(rules: Ruleset, chance: Chance) -> int:
    """How many of 10,000 such tests succeed."""
    faces = min(rules.tests.always_fails - 1, max(rules.tests.always_succeeds, chance.total))
    if chance.edge == 0:
        return faces * 100
    return 10_000 - (100 - faces) ** 2 if chance.edge > 0 else faces * faces
