"""A rough weighing of a job's opposition against the squad that would go."""

from math import isqrt

from game.campaign import advice, basement, deploy, lieutenants, offers, outfit, people
from game.campaign.state import Campaign, Member, Offer
from game.content.generator.missions import POINTS

UNARMED, ARMED, PER_SPELL = 4, 10, 5
"""What bare hands, any weapon at all and each spell count for, on the scale of a gun's worth."""
UNARMOURED = 100
"""A body's own staying power, on the scale of armour's worth."""
FAIR = 140
"""This scales the result so that a job which bots win about five times in six comes to 100."""
LIEUTENANT, FAVOUR = 8, 200
"""What a lieutenant adds to a mission's points, and what a favour adds to the squad."""


def of_member(campaign: Campaign, member: Member, squad: list[Member]) -> int:
    """Rate a member by the harm that it does, and the harm that it can still take."""
    held, total = deploy.taken_along(campaign, member, squad), member.body.total
    guns = [max(ARMED, advice.worth(campaign.rules, member, ware)) for ware in held if ware.slot in outfit.WEAPONS]
    armour = sum(advice.worth(campaign.rules, member, ware) for ware in held if ware.slot == "armour")
    harm = max(UNARMED, PER_SPELL * len(people.spells(member)), *guns)
    return isqrt(harm * (UNARMOURED + armour) * max(1, total.boxes - total.marked))


def of_guards(campaign: Campaign, offer: Offer) -> int:
    """The points that a job's guards cost, in hundredths."""
    return POINTS[offer.mission] * deploy.opposition(campaign, offer)


def against_squad(campaign: Campaign, offer: Offer) -> int:
    """The opposition in percent of a fair match."""
    squad = deploy.squad_of(campaign)
    last = offer.kind == "last"
    named = len(lieutenants.at_large(campaign)) if last else bool(lieutenants.in_charge(campaign, offer))
    points = of_guards(campaign, offer) + 100 * LIEUTENANT * named
    ours = sum(of_member(campaign, member, squad) for member in squad)
    ours += FAVOUR * (len(basement.allies(campaign)) if last else offer.backup is not None)
    return FAIR * points * (100 + offers.seasoning(campaign)) // max(1, 1000 * ours)
