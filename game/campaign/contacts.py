"""Calling contacts, legitimate or criminal, for work, for a seller, or for a look at a site."""

from collections.abc import Callable, Collection

from game.campaign import growth, market, offers, people, supply
from game.campaign.dice import CampaignDice, likelihood
from game.campaign.state import Campaign, Errand, Member, Offer
from game.model.chance import Terms
from game.model.words import Skill

LEGITIMATE, CRIMINAL = KINDS = ("legitimate", "criminal")
SKILLS: dict[str, Skill] = {LEGITIMATE: "legitimate contacts", CRIMINAL: "criminal contacts"}
UNDERWORLD = ("rival crew", "private club", "rich collector")
"""The factions of which criminals know more than honest people do."""
WORK = {LEGITIMATE: (70, 130, "a quiet job"), CRIMINAL: (115, 150, "a hard job at a high price")}
"""The risk and the pay, in percent, of the work that each kind finds."""


def caller(campaign: Campaign, kind: str, busy: Collection[Member | None] = ()) -> Member | None:
    """The best at it of those with a phone who have not yet made their call."""
    free = (member for member in campaign.crew if people.has_phone(member) and member.id not in campaign.callers)
    idle = (member for member in free if member not in busy)
    return max(idle, key=lambda member: people.skill(campaign.rules, member, SKILLS[kind]), default=None)


def _call(
    campaign: Campaign, kind: str, member: Member | None, wanted: str, terms: Terms, found: Callable[[], str]
) -> Errand:
    skill, label = SKILLS[kind], f"{kind} contacts for {wanted}"
    if label in campaign.tried or member is None:
        spent = "already tried since the last job" if label in campaign.tried else "everyone with a phone has called"
        return Errand(f"Ask {label}", lambda: None, spent)
    chance: Terms = {skill: people.skill(campaign.rules, member, skill), **terms}

    def call() -> None:
        success, working = CampaignDice(campaign.seed, "call", campaign.jobs, label).test(campaign.rules, chance)
        campaign.tried.append(label)
        campaign.callers.append(member.id)
        if success:
            campaign.note(f"{member.name} {found()}.", "good", working)
            if not growth.experience_roll(campaign, member, skill):
                campaign.notes.pop()  # As the last word on a call, a missed roll reads as the call's own failure.
        else:
            campaign.note(f"{member.name} asks for {wanted}, and gets nowhere.", "bad", working)

    return Errand(f"{member.name} asks {label}", call, None, f"{likelihood(campaign.rules, chance)}%")


def asking_for_work(campaign: Campaign, kind: str, member: Member | None) -> Errand:
    risk, pay, what = WORK[kind]

    def found() -> str:
        campaign.offers.append(offers.new_job(campaign, risk, pay))
        return f"finds work: {campaign.offers[-1].title}"

    errand = _call(campaign, kind, member, what, {"a small favour": campaign.rules.tests.step}, found)
    return errand._replace(refusal="the next job is settled") if offers.forced(campaign) else errand


def asking_for_seller(campaign: Campaign, kind: str, member: Member | None) -> Errand:
    law, points = next((law, points) for law, (contact, points) in market.SELLERS.items() if contact == kind)

    def found() -> str:
        campaign.sellers.append(kind)
        brought = ", ".join(supply.bring_in(campaign, law)) or "nothing new"
        return f"finds a seller: +{points} to buy {law} gear, and {brought}"

    return _call(
        campaign, kind, member, f"a seller of {law} gear", {"a small favour": campaign.rules.tests.step}, found
    )


def knows_best(campaign: Campaign, offer: Offer) -> str:
    return CRIMINAL if campaign.city.factions[offer.target].kind in UNDERWORLD else LEGITIMATE


def asking_for_look(campaign: Campaign, offer: Offer, kind: str, member: Member | None) -> Errand:
    def found() -> str:
        offer.cased = True
        return f"gets the plans and the rota for {offer.title}: {100 - offers.CASED}% less opposition"

    terms = {"their kind of people": campaign.rules.tests.step * (kind == knows_best(campaign, offer))}
    errand = _call(campaign, kind, member, "a look at the site", terms, found)
    return errand._replace(refusal="the crew has seen it") if offer.cased else errand
