"""The campaign's names, stories and wares, from assets/campaign.toml and assets/histories.toml."""

from functools import cache
from typing import Literal

import msgspec

from game.content.wares import Ware as Ware
from game.model.assets import asset
from game.model.base import Data
from game.model.words import Perk, Quirk, Skill, Stat


class Speciality(Data, frozen=True):
    text: str
    stats: list[Stat]
    """Where its extra stat points go, and the two that it tests unless others are chosen."""
    skills: list[Skill]
    """Its best first."""
    drill: str
    kit: list[str]
    perks: list[Perk]


class Upshot(Data, frozen=True):
    """What comes of an episode. Its texts may name {name} and {friend}."""

    result: str
    gear: str = ""
    training: dict[Skill, int] = {}
    quirk: Quirk | None = None
    bond: bool = False
    experience: int = 0
    money: Literal["", "windfall", "expense"] = ""
    pressure: int = 0
    hurt: int = 0
    """Points of CON, which come back as drain does."""
    days: int = 0


class Answer(Upshot, frozen=True, kw_only=True):
    label: str
    test: Skill | None = None
    failure: Upshot | None = None


class History(Data, frozen=True):
    speciality: str
    line: str
    episode: str
    answers: list[Answer]


class Mission(Data, frozen=True):
    titles: list[str]
    pitch: str


class Henchman(Data, frozen=True):
    """Someone who can be a lieutenant."""

    name: str
    type: str
    line: str
    perks: list[Perk]
    """It starts with the first, and gains the next each time that it gets away."""


class Fallout(Data, frozen=True):
    """What follows from an operation, foiled or not."""

    seize: bool = False
    pressure: int = 0
    asset: str = ""
    recruit: bool = False
    raid: bool = False
    favour: bool = False
    prize: bool = False


class Scheme(Data, frozen=True):
    """An operation of the nemesis. Its pitch may name {target}, {patron} and {place}."""

    title: str
    mission: str
    pitch: str
    foiled: Fallout
    suffered: Fallout


class Lore(Data, frozen=True):
    handles: list[str]
    districts: list[str]
    towns: list[str]
    lonely: list[str]
    rivals: list[str]
    specialities: dict[str, Speciality]
    missions: dict[str, Mission]
    heads: list[str]
    lieutenant: list[Henchman]
    operation: list[Scheme]
    assets: dict[str, str]
    endings: dict[str, str]
    opening: str
    common_perks: list[Perk]
    staples: list[str]
    unwanted: list[str]
    ware: list[Ware]


@cache
def lore() -> Lore:
    return msgspec.convert(asset("campaign.toml"), Lore)


@cache
def histories() -> list[History]:
    return msgspec.convert(asset("histories.toml")["history"], list[History])
