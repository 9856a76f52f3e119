"""Work: the jobs that the factions' quarrels produce, the raids of those with a grudge, and the last job."""

from game.campaign import city, supply, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Offer, OfferKind
from game.campaign.wares import wares

ON_THE_BOARD = 3
BREAKING_POINT = 100
"""The pressure that brings on the last job."""
FEWEST_JOBS, MOST_JOBS = 10, 15
GRUDGE, COLD, ALLY = -4, -2, 3
"""The standing at which a faction comes after the crew, offers it no work, and helps it in the last job."""
FIRST_STRENGTH, STRENGTH_PER_10_PRESSURE = 55, 7
PRESSURE_PER_SKILL, LAST_SKILL = 7, 30
RISKS = (75, 100, 100, 125)
"""An offer's opposition and pay, in percent of the usual."""
LAST_STRENGTH, PER_BLOW, PER_ALLY, LEAST_LAST = 350, 12, 12, 240
CASED = 85
"""The opposition in percent, for a crew that has had a look and picks its moment."""
FIRST_PAY, PAY_GROWTH = 2000, 122
ADVANCE = 2
NOTICE = {"raid": 3, "last": 12}
"""Days."""

WORK = {
    "open war": ("assault", "assault", "hunt", "hold out"),
    "covert war": ("data theft", "hunt", "extraction"),
    "rivalry": ("extraction", "data theft", "chase"),
    "arm's length": ("extraction",),
    "trade": ("chase",),
}
"""What one faction wants done to another. The worse they stand, the more work there is."""


def usual_strength(campaign: Campaign) -> int:
    return FIRST_STRENGTH + STRENGTH_PER_10_PRESSURE * campaign.pressure // 10


def seasoning(campaign: Campaign, offer: Offer) -> int:
    """What the opposition adds to every skill."""
    return campaign.pressure // PRESSURE_PER_SKILL + LAST_SKILL * (offer.kind == "last")


def usual_pay(campaign: Campaign) -> int:
    return int(FIRST_PAY * PAY_GROWTH**campaign.jobs // 100**campaign.jobs)


def allies(campaign: Campaign) -> int:
    return sum(faction.standing >= ALLY for faction in campaign.city.factions)


def last_strength(campaign: Campaign) -> int:
    return max(LEAST_LAST, LAST_STRENGTH - PER_BLOW * campaign.blows - PER_ALLY * allies(campaign))


def strength(offer: Offer) -> int:
    return offer.strength * CASED // 100 if offer.cased else offer.strength


def _offer(
    campaign: Campaign,
    dice: CampaignDice,
    story: str,
    mission: str,
    site: int,
    target: int,
    patron: int | None,
    kind: OfferKind,
) -> Offer:
    factions, words = campaign.city.factions, lore().missions[story]
    used = [other.title for other in campaign.offers] + [chapter.title for chapter in campaign.chronicle]
    title = dice.pick([title for title in words.titles if title not in used] or words.titles)
    pitch = words.pitch.format(target=factions[target].name, patron="" if patron is None else factions[patron].name)
    expires = campaign.day + NOTICE.get(kind, 2 + dice.roll(10))
    return Offer(campaign.next_id(), title, pitch, mission, site, target, patron, expires, 0, 0, kind)


def _quarrels(campaign: Campaign) -> list[tuple[int, int, str]]:
    """Every patron, target and mission that the relations allow."""
    town = campaign.city
    patrons = [at for at, faction in enumerate(town.factions) if faction.standing > COLD and at != town.nemesis]
    found = [
        (patron, target, mission)
        for patron in patrons
        for target, relation in enumerate(town.relations[patron])
        if city.holdings(town, target)
        for mission in WORK.get(relation, ())
    ]
    others = (at for at in range(len(town.factions)) if at != town.nemesis)
    return found + [(patron, town.nemesis, "extraction") for patron in patrons[:2] or others]


def new_job(campaign: Campaign, risk: int = 0, pay: int = 100) -> Offer:
    """`pay` is in percent of what the risk deserves."""
    dice, town = CampaignDice(campaign.seed, "offer", campaign.serial), campaign.city
    patron, target, mission = dice.pick(_quarrels(campaign))
    held = city.holdings(town, target)
    free = [at for at in held if all(offer.site != at for offer in campaign.offers)]
    site = dice.pick(free or held)
    offer = _offer(campaign, dice, mission, mission, site, target, patron, "job")
    risk = risk or dice.pick(RISKS)
    offer.strength = usual_strength(campaign) * risk // 100
    pay = pay * (100 + 10 * town.factions[patron].standing + 30 * bool(town.sites[site].outside)) // 100
    offer.pay = max(100, usual_pay(campaign) * risk * risk * pay // 100**3 // 100 * 100)
    if dice.roll(5) == 1 and (way := dice.pick(city.ways_to(town, site))) != city.STREETS:
        offer.below = way
    perk = dice.roll(6) + (risk > 100) - (risk < 100)
    offer.advance, offer.windfall = ADVANCE * (perk == 2), perk == 3
    if perk >= 4:
        gadgets = [ware.name for ware in wares().values() if ware.slot == "gadget"]
        offer.loot = supply.prize(campaign, dice) if perk >= 5 else dice.pick(gadgets)
    return offer


def _raid(campaign: Campaign, hunter: int) -> Offer:
    dice = CampaignDice(campaign.seed, "raid", campaign.jobs)
    offer = _offer(campaign, dice, "raid", "hold out", campaign.city.home, hunter, None, "raid")
    offer.strength, offer.pay = usual_strength(campaign), usual_pay(campaign) // 200 * 100
    return offer


def _last_job(campaign: Campaign) -> Offer:
    dice, town = CampaignDice(campaign.seed, "last"), campaign.city
    site = next(at for at, site in enumerate(town.sites) if site.holder == town.nemesis)
    offer = _offer(campaign, dice, "last", "assault", site, town.nemesis, None, "last")
    offer.strength, offer.pay = last_strength(campaign), usual_pay(campaign) // 100 * 1000
    return offer


def forced(campaign: Campaign) -> Offer | None:
    """The one job that the crew must do next, if it has no choice."""
    return next((offer for offer in campaign.offers if offer.kind != "job" or offer.id == campaign.bound), None)


def endgame(campaign: Campaign) -> bool:
    number = campaign.jobs + 1
    return number >= MOST_JOBS or (number >= FEWEST_JOBS and campaign.pressure >= BREAKING_POINT)


def refresh(campaign: Campaign, *, after_job: bool = False) -> None:
    """Drop the offers that have lapsed, and bring in new ones."""
    if forced(campaign):
        return
    factions = campaign.city.factions
    hunter = min(range(len(factions)), key=lambda at: factions[at].standing)
    for offer in [offer for offer in campaign.offers if offer.expires < campaign.day]:
        campaign.offers.remove(offer)
        if not after_job:
            campaign.note(f"The offer of {offer.title} has lapsed.", "dim")
    if endgame(campaign):
        campaign.offers = [_last_job(campaign)]
        campaign.note(f"{factions[campaign.city.nemesis].name} has your names. There is one job left.", "foe bold")
    elif after_job and factions[hunter].standing <= GRUDGE:
        campaign.offers = [_raid(campaign, hunter)]
        campaign.note(f"{factions[hunter].name} has found the safe house, and is coming.", "foe bold")
    else:
        while len(campaign.offers) < ON_THE_BOARD:
            campaign.offers.append(new_job(campaign))


def advancing(campaign: Campaign, offer: Offer) -> Errand:
    def take() -> None:
        campaign.bound, campaign.purse.advance = offer.id, offer.advance
        campaign.note(f"An advance for {offer.title}: wealth is {wealth.wealth(campaign.purse)} for this job.", "good")

    refusal = "the crew has taken one" if campaign.bound else None if offer.advance else "none is offered"
    return Errand(f"Take the advance: wealth +{offer.advance}, and this job must be next", take, refusal)
