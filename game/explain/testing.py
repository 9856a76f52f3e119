"""Finds the wording of a recorded percentile test."""

from game.explain.subjects import OCCASIONS, TESTS
from game.explain.wording import Gloss, TestWording
from game.model.events import Rolled

INFECTION = TestWording("Defence against the infection", TESTS["resist"].note, "holds")
HIJACK = TestWording("Defence against a hijack", TESTS["resist"].note, "holds")
_ANY_TEST = Gloss("tests", "Roll d100: at or under the chance succeeds.")


def occasion(roll: Rolled) -> TestWording | None:
    return next((OCCASIONS[roll.test, term] for term in roll.chance.terms if (roll.test, term) in OCCASIONS), None)


def trial_of(roll: Rolled) -> TestWording:
    """An old save may hold a kind that this version does not know."""
    return occasion(roll) or TESTS.get(roll.test) or TestWording(roll.test.capitalize(), _ANY_TEST)
