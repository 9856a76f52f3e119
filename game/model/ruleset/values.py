"""A ruleset to and from dotted keys, the shipped rulesets, and the form in which a save keeps one."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import msgspec

from game.model.assets import asset
from game.model.base import Data
from game.model.geometry import DIAGONAL, METRE
from game.model.ruleset.rule import Rule, Value, Written, written
from game.model.ruleset.sections import Ruleset

NAMES = ("standard", "tabletop")
_SECTIONS = {name: section for name, section in Ruleset.__annotations__.items() if name != "base"}
KEYS: dict[str, Rule] = {
    f"{name}.{field}": hint.__metadata__[0]._replace(kind=hint.__origin__)
    for name, section in _SECTIONS.items()
    for field, hint in section.__annotations__.items()
}
"""Every rule, by its dotted key."""
SECTIONS: dict[str, str] = {name: section.__doc__.partition("\n")[0] for name, section in _SECTIONS.items()}
"""What each section is about."""


def flat(rules: Ruleset) -> dict[str, Written]:
    return {key: written(attrgetter(key)(rules)) for key in KEYS}


def differences(one: Ruleset, other: Ruleset) -> list[str]:
    """The keys at which two rulesets differ."""
    return [key for key in KEYS if attrgetter(key)(one) != attrgetter(key)(other)]


def conflicts(rules: Ruleset) -> Iterator[tuple[str, str]]:
    """Each key whose value is in its range but does not fit with another's, and the cause."""
    movement = rules.movement
    if max(DIAGONAL * movement.rough, DIAGONAL + movement.door * METRE) > movement.climb * METRE:
        yield "movement.climb", "must cost no less than a diagonal step on rough ground or through a door"
    if rules.fallen.shortest_bleed > rules.fallen.longest_bleed:
        yield "fallen.shortest_bleed", "must be no more than fallen.longest_bleed"
    if rules.net.edge > rules.net.push_cost:
        yield "net.edge", "must be no more than net.push_cost"
    if rules.net.trained > rules.net.specialist:
        yield "net.trained", "must be no more than net.specialist"


def assemble(base: str, values: Mapping[str, object]) -> Ruleset:
    """From a written value for every key; other keys are ignored. One out of range raises ValueError."""
    fields: dict[str, dict[str, Value]] = {name: {} for name in _SECTIONS}
    for key, rule in KEYS.items():
        if (value := rule.read(values[key])) is None:
            raise ValueError(f"the rule {key} must be {rule.allowed}")
        name, field = key.split(".")
        fields[name][field] = value
    return Ruleset(base, **{name: section(**fields[name]) for name, section in _SECTIONS.items()})


@cache
def shipped(name: str) -> Ruleset:
    """One of NAMES."""
    table = dict(asset(f"rulesets/{name}.toml")["rules"])
    values = flat(shipped(table.pop("base"))) if "base" in table else {}
    stated = {f"{section}.{field}": value for section, fields in table.items() for field, value in fields.items()}
    return assemble(name, values | stated)


def changed(base: str, values: Mapping[str, object]) -> Ruleset:
    """A shipped ruleset with some written values put in. Raises ValueError if they cannot be played."""
    start = shipped(base)
    rules = assemble(base, {**flat(start), **values})
    for key, cause in conflicts(rules):
        raise ValueError(f"the rule {key} {cause}")
    return start if rules == start else rules


STANDARD = shipped("standard")


class StoredRules(Data, frozen=True):
    """A ruleset in full, so that retuning its base leaves a saved fight's rules as they were."""

    base: str
    values: dict[str, Any]


@lru_cache(maxsize=32)
def stored(rules: Ruleset) -> StoredRules:
    return StoredRules(rules.base, flat(rules))


def restored(kept: StoredRules) -> Ruleset:
    """A missing key is filled from the base, and an unknown one ignored. Raises ValueError for a bad value."""
    return _restored(kept.base if kept.base in NAMES else STANDARD.base, msgspec.json.encode(kept.values))


@lru_cache(maxsize=32)
def _restored(base: str, values: bytes) -> Ruleset:
    """Equal rules come back as one object, which the caches that are keyed by a ruleset compare at once."""
    return changed(base, msgspec.json.decode(values))
