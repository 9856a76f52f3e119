"""The campaign's names, stories and wares, from assets/campaign.toml."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from game.model.base import Data
from game.model.words import ItemName, Skill, Stat, Trait, Words


class Speciality(Data, frozen=True):
    text: str
    stats: list[Stat]
    """Where its extra stat points go, and the two that it tests unless others are chosen."""
    skills: list[Skill]
    """Its best first."""
    drill: str
    kit: list[str]
    histories: list[str]


class Mission(Data, frozen=True):
    titles: list[str]
    pitch: str


class Ware(Data, frozen=True):
    """Something that the crew can own, and what it does to a fighter."""

    name: str
    slot: str
    price: int
    text: str = ""
    law: str = "legal"
    day: int = 0
    """When it reaches the market."""
    weapon: dict[str, Any] = {}
    items: Words[ItemName] = ()
    traits: Words[Trait] = ()
    stats: dict[Stat, int] = {}
    skills: dict[Skill, int] = {}
    ward: int = 0
    veil: int = 0
    """Seconds."""


class Lore(Data, frozen=True):
    handles: list[str]
    districts: list[str]
    towns: list[str]
    lonely: list[str]
    rivals: list[str]
    specialities: dict[str, Speciality]
    missions: dict[str, Mission]
    endings: dict[str, str]
    opening: str
    ware: list[Ware]


@cache
def lore() -> Lore:
    return msgspec.toml.decode(files("game.assets").joinpath("campaign.toml").read_bytes(), type=Lore)
