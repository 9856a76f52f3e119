"""The form in which each subject gives its words. A gloss or a term's meaning is filled in from a ruleset."""

from collections.abc import Mapping
from typing import NamedTuple

from game.explain.chores import Offers
from game.model.events import Deed
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled


class Gloss(NamedTuple):
    topic: str
    """The name of a rulebook page."""
    text: str

    def under(self, rules: Ruleset) -> "Gloss":
        return Gloss(self.topic, filled(self.text, rules))


class TestWording(NamedTuple):
    name: str
    note: Gloss
    passed: str = "passes"
    failed: str = "fails"
    against: bool = False
    """Whether the line names what the test was against."""


class Phrase(NamedTuple):
    text: str
    """Follows the actor's name. It may hold {target}, {detail} and {gear}, which is the detail in mid-sentence.
    For a panic, {startled} is how it came about."""
    minor: bool = False
    tone: str = ""
    hurts: bool = False
    """Whether the damage that follows belongs on the same line."""


class AttackWording(NamedTuple):
    text: str
    """Follows the attacker's name. It may hold {rounds} and {weapon}."""
    note: Gloss


class Wording(NamedTuple):
    offers: Offers = {}
    tests: Mapping[str, TestWording] = {}
    """By the name given to `Resolver.test`."""
    occasions: Mapping[tuple[str, str], TestWording] = {}
    """Tests that one of their terms tells apart from others of the kind, by test and term."""
    terms: Mapping[str, str] = {}
    """What each term of a roll or of damage means. One that the rules have dropped stays, since old saves hold it."""
    attacks: Mapping[str, AttackWording] = {}
    """By the mode of a `Fired` event."""
    deeds: Mapping[Deed, Phrase] = {}
    notes: Mapping[str, Mapping[str, str]] = {}
    """The rule behind each deed, by rulebook page. Deeds that share a note are joined by commas."""
