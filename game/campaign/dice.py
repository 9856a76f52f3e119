"""A campaign's dice: a hash of its seed and of what the roll is for, so that reloading never rolls again."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from game.model.chance import Chance, Terms
from game.model.ruleset import Ruleset
from game.rules.core import rolls

T = TypeVar("T")


class TestResult(NamedTuple):
    success: bool
    working: str


class CampaignDice:
    """The run of dice for one purpose. The same seed and key give the same run."""

    def __init__(self, seed: int, *key: object) -> None:
        self._key = "/".join(map(str, (seed, *key)))
        self._thrown = 0

    def roll(self, sides: int, count: int = 1) -> int:
        return sum(self._one(sides) for _ in range(count))

    def _one(self, sides: int) -> int:
        self._thrown += 1
        digest = blake2b(f"{self._key}/{self._thrown}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % sides + 1

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(len(choices)) - 1]

    def shuffled(self, choices: Sequence[T]) -> list[T]:
        left = list(choices)
        return [left.pop(self.roll(len(left)) - 1) for _ in choices]

    def test(self, rules: Ruleset, terms: Terms) -> TestResult:
        roll = self.roll(100)
        return TestResult(rolls.succeeds(rules, roll, sum(terms.values())), f"{summed(rules, terms)}; rolls {roll}")


def likelihood(rules: Ruleset, terms: Terms) -> int:
    """The chance that a test with these terms succeeds, in percent."""
    return rolls.likelihood(rules, Chance(terms)) // 100


def itemised(terms: Terms) -> str:
    """The reasons for a change, each with its share of it."""
    return ", ".join(f"{name} {points:+}" for name, points in terms.items() if points)


def summed(rules: Ruleset, terms: Terms) -> str:
    (first, base), *others = terms.items()
    rest = "".join(f", {name} {points:+}" for name, points in others if points)
    return f"{first} {base}{rest}: needs {likelihood(rules, terms)}"
