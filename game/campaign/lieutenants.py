"""The nemesis's lieutenants: who they are, where they turn up, and what each escape makes of them."""

from game.campaign import doctrines
from game.campaign.dice import CampaignDice
from game.campaign.lore import Henchman, lore
from game.campaign.state import Campaign, Lieutenant, Member, Offer
from game.content.generator.brief import Toml
from game.content.generator.squads import added
from game.model.words import Perk

AT_FIRST = 4
SKILL, PER_ESCAPE = 5, 5
"""What a lieutenant adds to every skill."""
ARMOUR = "Ceramic carapace"
"""What one who has been put out wears afterwards."""
STALKS = 3
"""A lieutenant follows the member against whom it has a grudge to one job in this many."""


def profile(lieutenant: Lieutenant) -> Henchman:
    return next(one for one in lore().lieutenant if one.name == lieutenant.name)


def named(campaign: Campaign, name: str) -> Lieutenant | None:
    return next((one for one in campaign.nemesis.lieutenants if one.name == name), None)


def enlist(campaign: Campaign) -> Lieutenant:
    """Give the nemesis another lieutenant, if possible of a type that it has not had."""
    had = campaign.nemesis.lieutenants
    types = [profile(one).type for one in had]
    free = [one for one in lore().lieutenant if not named(campaign, one.name)]
    dice = CampaignDice(campaign.seed, "lieutenant", len(had))
    had.append(Lieutenant(dice.pick([one for one in free if one.type not in types] or free).name))
    return had[-1]


def at_large(campaign: Campaign) -> list[Lieutenant]:
    return [one for one in campaign.nemesis.lieutenants if not one.fate]


def taken(campaign: Campaign) -> list[Lieutenant]:
    return [one for one in campaign.nemesis.lieutenants if one.fate == "taken"]


def is_on_a_job(campaign: Campaign, lieutenant: Lieutenant) -> bool:
    return any(offer.lieutenant == lieutenant.name for offer in campaign.offers)


def idle(campaign: Campaign) -> list[Lieutenant]:
    """Those who are fit, and in charge of no job on the board."""
    return [one for one in at_large(campaign) if one.back <= campaign.day and not is_on_a_job(campaign, one)]


def in_charge(campaign: Campaign, offer: Offer) -> Lieutenant | None:
    one = named(campaign, offer.lieutenant)
    return one if one and not one.fate else None


def stalker(campaign: Campaign, offer: Offer, squad: list[Member]) -> Lieutenant | None:
    """The one who will answer the alarm, if this squad goes."""
    if offer.kind != "job" or not doctrines.is_guarded(offer):
        return None
    names = [member.name for member in squad]
    hunters = (one for one in idle(campaign) if one.grudge in names)
    return next((one for one in hunters if CampaignDice(campaign.seed, one.name, offer.id).roll(STALKS) == 1), None)


def perks(lieutenant: Lieutenant) -> list[Perk]:
    return profile(lieutenant).perks[: 1 + lieutenant.escapes]


def skill(lieutenant: Lieutenant) -> int:
    return SKILL + PER_ESCAPE * lieutenant.escapes


def unit_table(campaign: Campaign, lieutenant: Lieutenant) -> Toml:
    kind = profile(lieutenant).type
    table: Toml = {"name": lieutenant.name, "type": kind, "perks": perks(lieutenant), "quirks": list(lieutenant.scars)}
    table |= {"traits": added(kind, "traits", "die-hard")} if campaign.rules.fallen.bleeding else {}
    return table | ({"armour": ARMOUR} if lieutenant.downed else {})
