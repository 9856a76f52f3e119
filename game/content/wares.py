"""The implants and gadgets of assets/campaign.toml, which a scenario's unit can name in its `gear`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from game.model.assets import asset
from game.model.base import Data, replace
from game.model.components import Charm, Sheet
from game.model.setup import MOST_SECONDS
from game.model.words import ItemName, Quirk, Skill, Stat, Trait, Words
from game.rules.core import fighters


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
    drawback: Quirk | None = None
    cures: Quirk | None = None
    """A scar."""
    ward: int = 0
    veil: int = 0
    """Seconds."""


@cache
def implants_and_gadgets() -> dict[str, Ware]:
    wares = msgspec.convert(asset("campaign.toml")["ware"], list[Ware])
    return {ware.name: ware for ware in wares if ware.slot in ("implant", "gadget")}


def improved(sheet: Sheet, wares: Sequence[Ware]) -> Sheet:
    """A skill rises with its category's bonus, as well as by what a ware adds to it."""
    for ware in wares:
        for stat, points in ware.stats.items():
            sheet = fighters.lowered(sheet, stat, -points)
        skills = {skill: figure + ware.skills.get(skill, 0) for skill, figure in sheet.skills.items()}
        sheet = replace(sheet, skills=skills, traits=tuple(dict.fromkeys((*sheet.traits, *ware.traits))))
        quirks = (quirk for quirk in (*sheet.quirks, ware.drawback) if quirk and quirk != ware.cures)
        sheet = replace(sheet, quirks=tuple(dict.fromkeys(quirks)))
    return sheet


def charm_of(wares: Sequence[Ware]) -> Charm | None:
    """The ward and the veil with which these start a fight."""
    ward, veil = max((ware.ward for ware in wares), default=0), max((ware.veil for ware in wares), default=0)
    return Charm(ward, MOST_SECONDS * bool(ward), veil) if ward or veil else None
