"""How each kind of faction fights, and who of the crew has the answer to it."""

from functools import cache

import msgspec

from game.campaign import people
from game.campaign.lore import Ware
from game.campaign.state import Campaign, Faction, Member, Offer
from game.campaign.wares import things
from game.content.generator.brief import FEWER_TWISTS
from game.model.assets import asset
from game.model.base import Data
from game.model.gear import Weapon
from game.model.net import Deck
from game.model.words import Perk, Quirk, Trait


class Doctrine(Data, frozen=True):
    name: str
    factions: list[str]
    tell: str
    answer: str
    answers: list[str]
    strength: int = 100
    skill: int = 0
    armour: str = ""
    traits: list[Trait] = []
    perks: list[Perk] = []
    quirks: list[Quirk] = []
    every_third: str = ""
    """The type of fighter that every third of them is."""
    dark: bool = False
    turrets: int = 0
    haste: int = 1
    """How many times as fast its response comes."""
    sited: bool = False


NONE = Doctrine("", [], "", "", [])


@cache
def doctrines() -> list[Doctrine]:
    return msgspec.convert(asset("factions.toml")["doctrine"], list[Doctrine])


def of_faction(faction: Faction) -> Doctrine:
    own = [doctrine for doctrine in doctrines() if faction.kind in doctrine.factions]
    return own[faction.size % len(own)]


def is_guarded(offer: Offer) -> bool:
    """Whether the job has guards at their posts, and an alarm."""
    return offer.mission not in FEWER_TWISTS


def met_on(campaign: Campaign, offer: Offer) -> Doctrine:
    doctrine = of_faction(campaign.city.factions[offer.target])
    idle = (doctrine.sited and not is_guarded(offer)) or (doctrine.dark and offer.mission == "chase")
    return NONE if idle else doctrine


def is_answer(doctrine: Doctrine, ware: Ware) -> bool:
    thing, words = things().get(ware.name), {*ware.items, *ware.traits}
    if isinstance(thing, Weapon) and ware.slot != "blade" and "stun" not in thing.tags:
        words = {*words, *thing.tags}
    decks = isinstance(thing, Deck) and thing.form != "controller"
    return not words.isdisjoint(doctrine.answers) or (decks and "deck" in doctrine.answers)


def can_answer(doctrine: Doctrine, member: Member) -> bool:
    inborn = any(trait in doctrine.answers for trait in people.traits(member))
    return inborn or any(is_answer(doctrine, ware) for ware in people.carried(member))
