"""Work: the jobs that the factions' quarrels produce, and the raids of those with a grudge."""

from collections.abc import Sequence

from game.campaign import city, lieutenants, supply, turf, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Lieutenant, Offer, OfferKind
from game.campaign.wares import wares

BREAKING_POINT = 100
"""The pressure that brings on the last job."""
FEWEST_JOBS, MOST_JOBS = 10, 15
FIRST_STRENGTH, STRENGTH_PER_10_PRESSURE = 62, 13
PRESSURE_PER_SKILL = 4
RISKS = (75, 100, 100, 125)
"""An offer's opposition and pay, in percent of the usual."""
CASED = 85
"""The opposition in percent, for a crew that has had a look and picks its moment."""
FIRST_PAY, PAY_GROWTH = 2000, 122
ADVANCE = 2
NOTICE = {"raid": 3, "last": 12}
"""The days for which a raid or the last job can be put off."""

WORK = {
    "open war": ("assault", "assault", "hunt", "hold out", "sabotage"),
    "covert war": ("data theft", "hunt", "sabotage", "capture", "rescue"),
    "rivalry": ("extraction", "data theft", "chase", "capture"),
    "arm's length": ("extraction", "rescue"),
    "trade": ("chase",),
}
"""What one faction wants done to another. The worse they stand, the more work there is."""
SPITE = ("assault", "extraction")
"""What someone always wants done to the nemesis."""
LEAD_RISK, LEAD_PAY = 85, 40


def usual_strength(campaign: Campaign) -> int:
    return FIRST_STRENGTH + STRENGTH_PER_10_PRESSURE * campaign.pressure // 10


def seasoning(campaign: Campaign) -> int:
    """What the opposition adds to every skill."""
    return campaign.pressure // PRESSURE_PER_SKILL


def usual_pay(campaign: Campaign) -> int:
    return int(FIRST_PAY * PAY_GROWTH**campaign.jobs // 100**campaign.jobs)


def strength(offer: Offer) -> int:
    return offer.strength * CASED // 100 if offer.cased else offer.strength


def draft(
    campaign: Campaign,
    dice: CampaignDice,
    story: str,
    mission: str,
    site: int,
    target: int,
    patron: int | None,
    kind: OfferKind = "job",
    captives: Sequence[str] = (),
) -> Offer:
    """Make an offer with a title and a pitch from the lore. The caller sets its opposition and its pay."""
    factions, words = campaign.city.factions, lore().missions[story]
    used = [other.title for other in campaign.offers] + [chapter.title for chapter in campaign.chronicle]
    title = dice.pick([title for title in words.titles if title not in used] or words.titles)
    client = "" if patron is None else factions[patron].name
    pitch = words.pitch.format(target=factions[target].name, patron=client, captives=" and ".join(captives))
    expires = campaign.day + NOTICE.get(kind, 2 + dice.roll(10))
    return Offer(
        campaign.next_id(), title, pitch, mission, site, target, patron, expires, 0, 0, kind, captives=list(captives)
    )


def _quarrels(campaign: Campaign) -> list[tuple[int, int, str]]:
    """Every patron, target and mission that the relations allow, less any mission on the board or lately done."""
    town = campaign.city
    patrons = [at for at, faction in enumerate(town.factions) if faction.standing > turf.COLD and at != town.nemesis]
    found = [
        (patron, target, mission)
        for patron in patrons
        for target, relation in enumerate(town.relations[patron])
        if city.holdings(town, target)
        for mission in WORK.get(relation, ())
    ]
    others = (at for at in range(len(town.factions)) if at != town.nemesis)
    found += [
        (*pair, mission) for pair in zip(patrons or others, (town.nemesis,) * 2, strict=False) for mission in SPITE
    ]
    stale = [offer.mission for offer in campaign.offers] + [chapter.mission for chapter in campaign.chronicle[-2:]]
    return [quarrel for quarrel in found if quarrel[2] not in stale] or found


def new_job(campaign: Campaign, risk: int = 0, pay: int = 100) -> Offer:
    """`pay` is in percent of what the risk deserves."""
    dice, town = CampaignDice(campaign.seed, "offer", campaign.serial), campaign.city
    patron, target, mission = dice.pick(_quarrels(campaign))
    held = city.holdings(town, target)
    free = [at for at in held if all(offer.site != at for offer in campaign.offers)]
    site = dice.pick(free or held)
    offer = draft(campaign, dice, mission, mission, site, target, patron)
    if target == town.nemesis and mission != "hunt" and (idle := lieutenants.idle(campaign)) and dice.roll(3) == 1:
        offer.lieutenant = dice.pick(idle).name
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


def raid(campaign: Campaign, hunter: int) -> Offer:
    dice = CampaignDice(campaign.seed, "raid", campaign.jobs)
    offer = draft(campaign, dice, "raid", "hold out", campaign.city.home, hunter, None, "raid")
    offer.strength, offer.pay = usual_strength(campaign), usual_pay(campaign) // 200 * 100
    if hunter == campaign.city.nemesis and (idle := lieutenants.idle(campaign)):
        offer.lieutenant = dice.pick(idle).name
    return offer


def lead_on(campaign: Campaign, lieutenant: Lieutenant) -> Offer:
    dice, town = CampaignDice(campaign.seed, "lead", campaign.serial), campaign.city
    offer = draft(campaign, dice, "lead", "hunt", dice.pick(city.holdings(town, town.nemesis)), town.nemesis, None)
    offer.strength = usual_strength(campaign) * LEAD_RISK // 100
    offer.pay, offer.lieutenant = usual_pay(campaign) * LEAD_PAY // 10_000 * 100, lieutenant.name
    return offer


def forced(campaign: Campaign) -> Offer | None:
    """The one job that the crew must do next, if it has no choice."""
    return next((offer for offer in campaign.offers if offer.kind != "job" or offer.id == campaign.bound), None)


def endgame(campaign: Campaign) -> bool:
    number = campaign.jobs + 1
    return number >= MOST_JOBS or (number >= FEWEST_JOBS and campaign.pressure >= BREAKING_POINT)


def advancing(campaign: Campaign, offer: Offer) -> Errand:
    def take() -> None:
        campaign.bound, campaign.purse.advance = offer.id, offer.advance
        campaign.note(f"An advance for {offer.title}: wealth is {wealth.wealth(campaign.purse)} for this job.", "good")

    refusal = "the crew has taken one" if campaign.bound else None if offer.advance else "none is offered"
    return Errand(f"Take the advance: wealth +{offer.advance}, and this job must be next", take, refusal)
