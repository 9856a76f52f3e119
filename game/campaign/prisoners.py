"""Those of the crew who are left behind and taken. There are a few days in which to get them back."""

from game.campaign import city, marks, offers, people, turf
from game.campaign.dice import CampaignDice
from game.campaign.state import Campaign, Grave, Incident, Member, Offer, Prisoner
from game.explain.text import count

DAYS = 14
"""How long a prisoner lives, counted from the start of the job on which it is taken."""
RISK = 70


def take(campaign: Campaign, member: Member, holder: int, fall: Incident | None) -> None:
    campaign.crew.remove(member)
    campaign.episode = None if campaign.episode == member.id else campaign.episode
    campaign.prisoners.append(Prisoner(member, holder, campaign.day + DAYS, campaign.jobs + 1, fall))


def free(campaign: Campaign, prisoner: Prisoner, how: str) -> None:
    campaign.prisoners.remove(prisoner)
    campaign.crew.append(prisoner.member)
    prisoner.member.deeds.append(told := f"{prisoner.member.name} {how}.")
    campaign.note(told, "good bold")


def lose(campaign: Campaign, prisoner: Prisoner) -> None:
    member, holder = prisoner.member, campaign.city.factions[prisoner.holder].name
    campaign.prisoners.remove(prisoner)
    campaign.note(f"{member.name} has died in the hands of {holder}.", "foe bold")
    epitaph = f"Died a prisoner of {holder} on day {campaign.day}. {count(member.jobs, 'job')}, {member.downed} downed."
    mourners = [other.name for other in campaign.crew if other.name in member.bonds]
    kept = member.deeds, mourners, member.perks, member.scars, campaign.jobs
    campaign.dead.append(
        Grave(member.name, member.history, people.rank(member), epitaph, prisoner.job, prisoner.fall, *kept)
    )
    marks.part(campaign, member, dead=True)


def _rescue(campaign: Campaign, holder: int, held: list[Prisoner]) -> Offer:
    dice, town = CampaignDice(campaign.seed, "rescue", campaign.serial), campaign.city
    own = city.holdings(town, holder) or [at for at in range(city.IN_TOWN) if at != town.home]
    names = [one.member.name for one in held]
    offer = offers.draft(campaign, dice, "prisoners", "rescue", min(own), holder, None, captives=names)
    offer.expires = min(one.due for one in held)
    offer.strength = offers.usual_strength(campaign) * RISK // 100
    return offer


def post(campaign: Campaign) -> None:
    """Those whose time is up are lost. For the rest, each holder has one rescue on the board."""
    for prisoner in [one for one in campaign.prisoners if one.due < campaign.day]:
        lose(campaign, prisoner)
    holders = dict.fromkeys(one.holder for one in campaign.prisoners)
    wanted = {holder: [one for one in campaign.prisoners if one.holder == holder] for holder in holders}
    for offer in [offer for offer in campaign.offers if offer.captives]:
        if offer.captives == [one.member.name for one in wanted.get(offer.target, [])]:
            del wanted[offer.target]
        else:
            turf.withdraw(campaign, offer)
    for holder, held in wanted.items():
        campaign.offers.insert(0, offer := _rescue(campaign, holder, held))
        campaign.note(f"{offer.pitch} Set out by day {offer.expires}.", "foe bold")
