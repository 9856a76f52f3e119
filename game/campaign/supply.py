"""What there is to be had: the sellers' small stocks, and the prizes that jobs offer."""

from functools import cache

from game.campaign.dice import CampaignDice
from game.campaign.lore import Ware, lore
from game.campaign.state import Campaign
from game.campaign.wares import STOLEN, program_of, things, wares
from game.model.net import Deck

SHELF_SIZES = {
    "gun": 4, "sidearm": 2, "blade": 2, "grenade": 2, "armour": 3, "tool": 2, "rig": 1, "gadget": 3,
    "deck": 1, "program": 3, "implant": 2, "vehicle": 1, "drone": 1,
}  # fmt: skip
"""How many things of each kind are in stock, one of each."""
A_SELLER_BRINGS = 3
ARMS, MOST_ALIKE = ("gun", "sidearm", "grenade", "armour"), 2
"""No seller can find the crew a third of any of these."""
JOBS_A_TIER = 2
DEAR = 50_000
"""Whatever costs more than this is a prize as well, since few crews are ever shown it for sale."""
PROTOTYPES = {7: 40_000, 8: 80_000, 9: 120_000, 10: 160_000}
"""What a deck that has no price counts for as a prize, by its level."""
JOBS_TO_THE_TOP, RUNGS = 11, 8
"""The jobs after which the best prize can be offered, and how many rungs below the highest are drawn from."""


def is_staple(ware: Ware) -> bool:
    return ware.slot == "crate" or ware.name in lore().staples


def is_ordered_in(campaign: Campaign, ware: Ware) -> bool:
    """A clinic will always find the cure for a scar that the crew has."""
    return campaign.day >= ware.day and any(ware.cures in member.scars for member in campaign.crew)


def in_stock(campaign: Campaign, ware: Ware) -> bool:
    return is_staple(ware) or ware.name in campaign.stock or is_ordered_in(campaign, ware)


def can_be_stocked(campaign: Campaign, ware: Ware) -> bool:
    """No seller shows the crew anything dearer than all that it has ever earned."""
    if ware.law == STOLEN or ware.name in lore().unwanted or ware.cures or is_staple(ware):
        return False
    if ware.slot in ARMS and campaign.owned.count(ware.name) >= MOST_ALIKE:
        return False
    if ware.slot == "program" and program_of(ware.name)[1] > 1 + campaign.jobs // JOBS_A_TIER:
        return False
    return ware.price <= campaign.purse.takings and ware.day <= campaign.day


def restock(campaign: Campaign) -> None:
    """Draw a new stock. Where a shelf holds several things, the first is from the dearer half of those allowed."""
    campaign.stock = []
    for slot, size in SHELF_SIZES.items():
        dice = CampaignDice(campaign.seed, "stock", campaign.jobs, slot)
        pool = [ware.name for ware in wares().values() if ware.slot == slot and can_be_stocked(campaign, ware)]
        first = dice.shuffled(pool[len(pool) // 2 :])[: size > 1]
        campaign.stock += list(dict.fromkeys((*first, *dice.shuffled(pool))))[:size]


def bring_in(campaign: Campaign, law: str) -> list[str]:
    """What a seller whom a contact has found adds to the stock."""
    pool = [
        ware.name
        for ware in wares().values()
        if ware.law == law and ware.slot not in ("program", "blade") and can_be_stocked(campaign, ware)
    ]
    drawn = CampaignDice(campaign.seed, "seller", campaign.jobs, law).shuffled(pool)
    brought = [name for name in drawn if name not in campaign.stock][:A_SELLER_BRINGS]
    campaign.stock += brought
    return brought


def _worth(ware: Ware) -> int:
    thing = things().get(ware.name)
    return PROTOTYPES[thing.level] if isinstance(thing, Deck) and not ware.price else ware.price


@cache
def prizes() -> list[str]:
    """The wares that can be a job's prize, from the least to the best."""
    rare = (ware for ware in wares().values() if ware.law == STOLEN or (ware.price > DEAR and ware.slot != "crate"))
    return [ware.name for ware in sorted(rare, key=_worth) if ware.name not in lore().unwanted]


def prize(campaign: Campaign, dice: CampaignDice) -> str:
    """Draw a prize that suits the number of jobs done, if possible one that is neither owned nor on offer."""
    top = min(len(prizes()), len(prizes()) * (campaign.jobs + 1) // (JOBS_TO_THE_TOP + 1) + 1)
    rungs = prizes()[max(0, top - RUNGS) : top]
    known = {*campaign.owned, *(offer.loot for offer in campaign.offers)}
    return dice.pick([name for name in rungs if name not in known] or rungs)
