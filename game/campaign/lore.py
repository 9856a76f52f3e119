"""The campaign's names, stories and wares, from assets/campaign.toml."""

from functools import cache
from importlib.resources import files

import msgspec

from game.content.wares import Ware as Ware
from game.model.base import Data
from game.model.words import Skill, Stat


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
