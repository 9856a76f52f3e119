"""The last job: a heist on the nemesis's stronghold, in three stages, against whatever the crew has left it."""

from typing import NamedTuple

from game.campaign import lieutenants, offers, turf
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Offer
from game.explain.text import count

STRENGTH, PER_SITE, PER_BLOW, LEAST = 280, 12, 4, 195
"""The last job's strength, in percent: its base, what an outpost adds, what a win takes off, and its floor."""
MISSION = "extraction"
MOST_FAVOURS = 2
CRACK, WITH_THE_CODE = 8, 2
"""The seconds that the vault takes."""
SECONDS = 600
DRILL = 10


class Factor(NamedTuple):
    """Something that the campaign so far has made of the last job."""

    text: str
    good: bool


def strength(campaign: Campaign) -> int:
    return max(LEAST, STRENGTH + PER_SITE * len(turf.outposts(campaign)) - PER_BLOW * campaign.blows)


def allies(campaign: Campaign) -> list[int]:
    return campaign.favours[:MOST_FAVOURS]


def factors(campaign: Campaign) -> list[Factor]:
    town, sites = campaign.city, len(turf.outposts(campaign))
    free, taken = lieutenants.at_large(campaign), lieutenants.taken(campaign)
    helpers = " and ".join(dict.fromkeys(town.factions[at].name for at in allies(campaign)))
    listed = (
        (free, Factor(f"{', '.join(one.name for one in free)} will be there", good=False)),
        (not free, Factor("No lieutenant is left to defend it", good=True)),
        (sites, Factor(f"{count(sites, 'other site')}: {PER_SITE * sites} more strength", good=False)),
        *((True, Factor(lore().assets[asset].capitalize(), good=False)) for asset in campaign.nemesis.assets),
        (
            campaign.blows,
            Factor(f"{count(campaign.blows, 'win')} over it: {PER_BLOW * campaign.blows} less strength", True),
        ),
        (taken, Factor("A lieutenant has talked: a quick vault, and no lockdown", good=True)),
        (helpers, Factor(f"{turf.BACKUP * len(allies(campaign))} allies from {helpers}", good=True)),
    )
    return [factor for holds, factor in listed if holds]


def offer(campaign: Campaign) -> Offer:
    dice, town = CampaignDice(campaign.seed, "last"), campaign.city
    last = offers.draft(campaign, dice, "last", MISSION, campaign.nemesis.stronghold, town.nemesis, None, "last")
    last.strength, last.pay = strength(campaign), offers.usual_pay(campaign) // 100 * 1000
    return last


def numbering(stage: int, stages: int) -> str:
    """What stands before the words of each of the last job's objectives."""
    return f"{stage} of {stages}: "
