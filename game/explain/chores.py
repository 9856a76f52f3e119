"""A chore is an order as it is offered to a player. Each subject's wording lists those that a fighter has here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from game.explain.text import percent
from game.model.chance import Chance
from game.model.orders import AnyOrder
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.rules.core import pushing, rolls


class Chore(NamedTuple):
    label: str
    order: AnyOrder
    brief: str = ""
    """Its word on the key bar."""
    chance: Chance | None = None
    """The chance of the test that it makes, if any."""
    risky: bool = False
    """It is asked about, even when it is the only choice."""
    rare: bool = False
    """The chance to do it is unusual, and so worth pointing out."""
    last: bool = False
    """It is listed after the rest."""
    urgent: bool = False
    """It is listed before all else that its key offers."""


Listing = Literal["use", "switch", "jack", "perk", "more"]
"""The action whose key lists a chore. Those under `more` have no key, and each is a row of the Space list."""
Offers = Mapping[Listing, Callable[[View, int], Iterable[Chore]]]


def odds_of(rules: Ruleset, chance: Chance) -> str:
    return percent(rolls.likelihood(rules, chance) / 10_000)


def pushed(rules: Ruleset, found: Iterable[Chore]) -> Iterator[Chore]:
    """A pushed version of each chore that makes a test which can be pushed, labelled with its new odds."""
    for chore in found:
        if pushing.can_push(chore.order) and chore.chance:
            odds = odds_of(rules, pushing.raised(rules, chore.chance, True))
            yield chore._replace(label=f"{chore.label}; pushed, {odds}", order=pushing.pushed(chore.order))
