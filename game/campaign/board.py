"""The job board as the days go by: what lapses, and what comes in."""

from game.campaign import basement, lieutenants, offers, operations, prisoners, turf
from game.campaign.state import Campaign, Offer

ON_THE_BOARD = 3
"""Ordinary jobs."""


def is_ordinary(offer: Offer) -> bool:
    return not (offer.scheme or offer.captives)


def _lapse(campaign: Campaign, *, quietly: bool) -> None:
    bound = offers.forced(campaign)
    for offer in list(campaign.offers):
        moot = offer.patron is None and offer.mission == "hunt" and not lieutenants.in_charge(campaign, offer)
        if offer is bound or offer not in campaign.offers or (offer.expires >= campaign.day and not moot):
            continue
        turf.withdraw(campaign, offer)
        if offer.scheme:
            operations.conclude(campaign, offer, foiled=False)
        elif not (quietly or offer.captives):
            campaign.note(f"The offer of {offer.title} has lapsed.", "dim")


def refresh(campaign: Campaign, *, after_job: bool = False) -> None:
    """Once the last job has come, the nemesis makes no more moves, and holds any prisoners until it is over."""
    if any(offer.kind == "last" for offer in campaign.offers):
        return
    _lapse(campaign, quietly=after_job)
    prisoners.post(campaign)
    if offers.forced(campaign):
        return
    factions = campaign.city.factions
    hunter = min(range(len(factions)), key=lambda at: factions[at].standing)
    if offers.endgame(campaign):
        for offer in list(campaign.offers):
            turf.withdraw(campaign, offer)
        campaign.offers = [basement.offer(campaign)]
        campaign.note(f"{campaign.enemy.name} has your names. There is one job left.", "foe bold")
    elif after_job and factions[hunter].standing <= turf.GRUDGE:
        for offer in list(filter(is_ordinary, campaign.offers)):
            turf.withdraw(campaign, offer)
        campaign.offers.insert(0, offers.raid(campaign, hunter))
        campaign.note(f"{factions[hunter].name} has found the safe house, and is coming.", "foe bold")
    else:
        operations.move(campaign)
        while sum(map(is_ordinary, campaign.offers)) < ON_THE_BOARD:
            campaign.offers.append(offers.new_job(campaign))
