"""The first crew, those who would join it, and those who leave."""

from game.campaign import growth, market, marks, outfit, people, talents, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Member

MOST_CREW = 6
FIRST_LEVELS = (1, 1, 1, 0)
FEE = 300
"""The fee for a recruit of level 1. It doubles with each level."""
SPOOKS_CASH = 500
DRIVERS_CAR = "Used car"


def _seasoned(campaign: Campaign, bent: str, level: int) -> Member:
    """A recruit who has gained these levels elsewhere, out of the crew's sight."""
    member, told = people.recruit(campaign, bent), len(campaign.notes)
    for _ in range(level):
        growth.gain_level(campaign, member, growth.usual_choices(campaign.rules, member))
    del campaign.notes[told:]
    talents.fill_in(campaign, member)
    member.experience, member.cash = growth.experience_for(level), SPOOKS_CASH * people.is_spook(member)
    return member


def _enrol(campaign: Campaign, member: Member) -> None:
    campaign.crew.append(member)
    member.own = list(member.gear)
    if member.speciality == people.DRIVER and not campaign.vehicle:
        campaign.vehicle = DRIVERS_CAR
        member.own.append(DRIVERS_CAR)


def gather_crew(campaign: Campaign) -> None:
    bents = CampaignDice(campaign.seed, "crew").shuffled(list(lore().specialities))
    for bent, level in zip(bents, FIRST_LEVELS, strict=False):
        _enrol(campaign, _seasoned(campaign, bent, level))


def gather_candidates(campaign: Campaign) -> None:
    """A new pair after each job: one green, and one who has seen about as much as the crew."""
    dice = CampaignDice(campaign.seed, "candidates", campaign.jobs)
    campaign.candidates = []
    for bent, level in zip(dice.shuffled(list(lore().specialities)), (0, 1 + campaign.jobs // 4), strict=False):
        campaign.candidates.append(_seasoned(campaign, bent, level))


def fee(campaign: Campaign, member: Member) -> market.Quote:
    price = FEE * 2 ** (member.level - 1) if member.level else 0
    means = wealth.wealth(campaign.purse)
    return market.Quote(price, {"wealth": means}, cash=not price, means=means)


def hiring(campaign: Campaign, member: Member) -> Errand:
    offer, item = fee(campaign, member), f"recruit {member.id}"

    def hire() -> None:
        joins = f"{member.name} joins the crew."
        if not offer.price:
            campaign.note(joins, "good")
        elif not market.pay(campaign, item, offer, joins, f"{member.name} turns the crew down."):
            return
        campaign.candidates.remove(member)
        _enrol(campaign, member)

    full = f"a crew is {MOST_CREW} at most" if len(campaign.crew) + len(campaign.prisoners) >= MOST_CREW else None
    label = f"Hire {member.name}, {people.rank(member)}" + f", for {wealth.dollars(offer.price)}" * bool(offer.price)
    return Errand(label, hire, full or market.cannot_roll(campaign, item, offer), offer.odds if offer.price else "free")


def dismissing(campaign: Campaign, member: Member) -> Errand:
    def dismiss() -> None:
        taken = [name for name in member.own if outfit.take_back(campaign, member, name)]
        campaign.crew.remove(member)
        marks.part(campaign, member, dead=False)
        campaign.stash += [ware.name for ware in people.carried(member) if ware.slot != "implant"]
        campaign.note(f"{member.name} goes" + f", and takes their own: {', '.join(taken)}" * bool(taken) + ".")

    label = f"Let {member.name} go for good" + f", with {', '.join(member.own)}" * bool(member.own)
    return Errand(label, dismiss, "someone has to stay" if len(campaign.crew) == 1 else None)
