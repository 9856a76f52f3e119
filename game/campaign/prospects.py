"""What a job does to the pressure and to the crew's standing. Its plan and its settling both ask here."""

from game.campaign import days, deploy, operations, turf
from game.campaign.state import MOST_PRESSURE, Campaign, Member, Offer
from game.explain.text import count
from game.model.chance import Terms

BLOODBATH = 3
"""Killing this many of a faction's people on one job costs another point of standing."""
FAILURE_PRESSURE, BYSTANDER_PRESSURE = 2, 3
AFTER_A_RAID = -1
LAPSED = "operations missed"
CEILING = f"the limit of {MOST_PRESSURE}"


def heat(campaign: Campaign, offer: Offer, way: str, squad: list[Member], *, won: bool) -> Terms:
    """The pressure that comes of going on a job."""
    gear = deploy.pressure_from(campaign, offer, way, squad) - deploy.PRESSURE_A_JOB
    return {"the job": deploy.PRESSURE_A_JOB, "illegal gear seen": gear, "failure": FAILURE_PRESSURE * (not won)}


def time_away(campaign: Campaign, offer: Offer) -> Terms:
    """The pressure that builds up in the days that a job takes."""
    away = deploy.days_taken(campaign, offer)
    return {count(away, "day"): sum(days.pressure_on(campaign.day + 1 + day) for day in range(away))}


def pressure_if_won(campaign: Campaign, offer: Offer, way: str, squad: list[Member]) -> Terms:
    """All that a job will add by the time that the crew is back, if it is won and no bystander dies."""
    back = campaign.day + deploy.days_taken(campaign, offer)
    missed = (other for other in campaign.offers if other.scheme and other is not offer and other.expires < back)
    terms = heat(campaign, offer, way, squad, won=True) | time_away(campaign, offer)
    terms["the operation"] = campaign.felt(operations.scheme_of(offer).foiled.pressure) if offer.scheme else 0
    terms[LAPSED] = sum(operations.scheme_of(other).suffered.pressure for other in missed)
    return terms | {CEILING: campaign.felt(sum(terms.values())) - sum(terms.values())}


def with_patron(campaign: Campaign, offer: Offer, *, won: bool) -> Terms:
    return {"its job done": 1} if won else {"its job failed": -1, "its advance taken": -(campaign.bound == offer.id)}


def with_target(campaign: Campaign, offer: Offer, killed: int, *, won: bool) -> Terms:
    if offer.kind == "raid":
        return {"its raid is over": AFTER_A_RAID - campaign.city.factions[offer.target].standing}
    if offer.scheme or offer.patron is None:
        return {}
    bloody = killed >= BLOODBATH and offer.target != campaign.city.nemesis
    return {"a job won against it": -won, f"{killed} of its people killed": -bloody}


def brings_a_raid(campaign: Campaign, offer: Offer, killed: int) -> bool:
    """Whether a win with so many dead leaves the target with a grudge."""
    change = sum(with_target(campaign, offer, killed, won=True).values())
    return change < 0 and campaign.city.factions[offer.target].standing + change <= turf.GRUDGE
