"""Calling contacts, legitimate or criminal, once between jobs: for a look, a seller, work, a lead or a false trail."""

from collections.abc import Callable

from game.campaign import growth, lieutenants, market, offers, people, supply
from game.campaign.dice import CampaignDice, likelihood
from game.campaign.state import Campaign, Errand, Lieutenant, Member, Offer
from game.model.words import Skill

LEGITIMATE, CRIMINAL = KINDS = ("legitimate", "criminal")
SKILLS: dict[str, Skill] = {LEGITIMATE: "legitimate contacts", CRIMINAL: "criminal contacts"}
UNDERWORLD = ("rival crew", "private club", "rich collector")
"""The factions of which criminals know more than honest people do."""
WORK = {LEGITIMATE: (70, 130, "a quiet job"), CRIMINAL: (115, 150, "a hard job at a high price")}
"""The risk and the pay, in percent, of the work that each kind finds."""
STEPS = 2
"""The steps of difficulty that are added to the caller's skill on any call."""
FALSE_TRAIL = 5
"""What it takes off the pressure."""


def caller(campaign: Campaign, kind: str) -> Member | None:
    """The member who is best with this kind of contact, of those who have a phone."""
    phones = filter(people.has_phone, campaign.crew)
    rules, skill = campaign.rules, SKILLS[kind]
    return max(phones, key=lambda member: sum(people.skill_terms(rules, member, skill).values()), default=None)


def _call(campaign: Campaign, kind: str, wanted: str, found: Callable[[], str], key: str = "") -> Errand:
    """The dice are those of `key`, for a call whose words can change."""
    member, skill = caller(campaign, kind), SKILLS[kind]
    if campaign.callers or member is None:
        return Errand(
            f"Call for {wanted}", lambda: None, "the one call has been made" if member else "no one has a phone"
        )
    chance = people.skill_terms(campaign.rules, member, skill) | {"one call": STEPS * campaign.rules.tests.step}

    def call() -> None:
        dice = CampaignDice(campaign.seed, "call", campaign.jobs, key or wanted)
        success, working = dice.test(campaign.rules, chance)
        campaign.callers.append(member.id)
        if success:
            campaign.note(f"{member.name} {found()}.", "good", working)
            if not growth.experience_roll(campaign, member, skill):
                campaign.notes.pop()  # As the last word on a call, a missed roll reads as the call's own failure.
        else:
            campaign.note(f"{member.name} calls for {wanted}, and gets nowhere.", "bad", working)

    return Errand(f"{member.name} calls for {wanted}", call, None, f"{likelihood(campaign.rules, chance)}%")


def asking_for_work(campaign: Campaign, kind: str) -> Errand:
    risk, pay, what = WORK[kind]

    def found() -> str:
        campaign.offers.append(offers.new_job(campaign, risk, pay))
        return f"finds work: {campaign.offers[-1].title}"

    errand = _call(campaign, kind, what, found)
    return errand._replace(refusal="the next job is settled") if offers.forced(campaign) else errand


def asking_for_seller(campaign: Campaign, kind: str) -> Errand:
    law, points = next((law, points) for law, (contact, points) in market.SELLERS.items() if contact == kind)

    def found() -> str:
        campaign.sellers.append(kind)
        brought = ", ".join(supply.bring_in(campaign, law)) or "nothing new"
        return f"finds a seller: +{points} to buy {law} gear, and {brought}"

    return _call(campaign, kind, f"a seller of {law} gear", found)


def knows_best(campaign: Campaign, offer: Offer) -> str:
    return CRIMINAL if campaign.city.factions[offer.target].kind in UNDERWORLD else LEGITIMATE


def asking_for_look(campaign: Campaign, offer: Offer) -> Errand:
    def found() -> str:
        offer.cased = True
        return f"gets the plans and the rota for {offer.title}: {100 - offers.CASED}% less opposition"

    errand = _call(campaign, knows_best(campaign, offer), "a look at the site", found)
    return errand._replace(refusal="the crew has seen it") if offer.cased else errand


def asking_for_lead(campaign: Campaign, lieutenant: Lieutenant) -> Errand:
    def found() -> str:
        campaign.offers.append(offers.lead_on(campaign, lieutenant))
        return f"finds out where {lieutenant.name} will be: {campaign.offers[-1].title}"

    errand = _call(campaign, CRIMINAL, f"a lead on {lieutenant.name}", found)
    reasons = (
        (f"{lieutenant.name} is {lieutenant.fate}", lieutenant.fate),
        ("the next job is settled", offers.forced(campaign)),
        ("the crew knows where they are", lieutenants.is_on_a_job(campaign, lieutenant)),
    )
    return errand._replace(refusal=next((reason for reason, holds in reasons if holds), errand.refusal))


def laying_a_trail(campaign: Campaign) -> Errand:
    relief = -campaign.felt(-FALSE_TRAIL)

    def found() -> str:
        campaign.press(-FALSE_TRAIL)
        return f"has the crew seen in Oakland: pressure -{relief}"

    wanted = f"a false trail, for {relief} less pressure"
    return _call(campaign, LEGITIMATE, wanted, found, f"a false trail, for {FALSE_TRAIL} less pressure")


def every_call(campaign: Campaign, offer: Offer) -> list[Errand]:
    return [
        asking_for_look(campaign, offer),
        *(ask(campaign, kind) for ask in (asking_for_seller, asking_for_work) for kind in KINDS),
        *(asking_for_lead(campaign, one) for one in lieutenants.at_large(campaign)),
        laying_a_trail(campaign),
    ]
