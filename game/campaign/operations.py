"""The nemesis's moves. Each is a job on the board with a deadline, to foil or to suffer."""

from game.campaign import city, lieutenants, offers, supply, turf
from game.campaign.dice import CampaignDice
from game.campaign.lore import Fallout, Scheme, lore
from game.campaign.state import Campaign, Happening, Nemesis, Offer

FIRST_MOVE, INTERVAL = 3, 7
"""The days until the first operation, and the fewest days between two."""
PINCER_EVERY, PINCER_NOTICE = 4, 2
"""Of so many operations, the last two come together, with too few days for both."""
RISK, PAY = 100, 60
"""In percent of the usual."""
INDOORS = (*city.SITES[:6], "museum", city.HOUSING)


def rouse(campaign: Campaign) -> None:
    """Give the nemesis its head, its stronghold and its lieutenants."""
    town = campaign.city
    held = city.holdings(town, town.nemesis)
    stronghold = max(held, key=lambda at: town.sites[at].kind in INDOORS)
    head = CampaignDice(campaign.seed, "head").pick(lore().heads)
    campaign.nemesis = Nemesis(head, stronghold, next_move=campaign.day + FIRST_MOVE)
    for _ in range(lieutenants.AT_FIRST):
        lieutenants.enlist(campaign)


def scheme_of(offer: Offer) -> Scheme:
    return next(scheme for scheme in lore().operation if scheme.title == offer.scheme)


def _prey(campaign: Campaign) -> list[int]:
    """The sites that it could seize: those linked to its own, if there are any."""
    town, aimed_at = campaign.city, [offer.site for offer in campaign.offers if offer.scheme]
    others = [at for at, site in enumerate(town.sites) if site.holder != town.nemesis and at not in aimed_at]
    others = [at for at in others if at != town.home]
    own = city.holdings(town, town.nemesis)
    near = {end for link in town.links if not set(own).isdisjoint(link.ends) for end in link.ends}
    return [at for at in others if at in near] or [at for at in others if at < city.IN_TOWN] or others


def _next_scheme(campaign: Campaign) -> Scheme:
    """Choose the next operation. The seed sets their order, and every third one is an attempt to seize a site."""
    schemes, number = CampaignDice(campaign.seed, "schemes").shuffled(lore().operation), campaign.nemesis.launched
    grabs = [scheme for scheme in schemes if scheme.suffered.seize]
    rest = [scheme for scheme in schemes if scheme not in grabs]
    if number % 3 == 0 and _prey(campaign):
        return grabs[number // 3 % len(grabs)]
    return rest[(number - number // 3 - 1) % len(rest)]


def launch(campaign: Campaign, scheme: Scheme, notice: int = 0) -> Offer:
    town, dice = campaign.city, CampaignDice(campaign.seed, "operation", campaign.nemesis.launched)
    site = dice.pick(
        _prey(campaign) if scheme.suffered.seize else turf.outposts(campaign) or [campaign.nemesis.stronghold]
    )
    patron = town.sites[site].holder if scheme.suffered.seize else None
    pitch = scheme.pitch.format(
        target=campaign.enemy.name, patron=town.factions[town.sites[site].holder].name, place=town.sites[site].place
    )
    expires, strength = campaign.day + (notice or 2 + dice.roll(5)), offers.usual_strength(campaign) * RISK // 100
    pay = offers.usual_pay(campaign) * PAY // 10_000 * 100
    offer = Offer(campaign.next_id(), scheme.title, pitch, scheme.mission, site, town.nemesis, patron, expires, 0, pay)
    offer.strength, offer.scheme = strength, scheme.title
    offer.loot = supply.prize(campaign, dice) if scheme.foiled.prize else ""
    if free := lieutenants.idle(campaign):
        offer.lieutenant = max(dice.shuffled(free), key=lambda one: one.downed).name
    campaign.offers.insert(0, offer)
    campaign.nemesis.launched += 1
    who = offer.lieutenant or campaign.enemy.name
    campaign.note(f"{who} begins an operation: {offer.title}, to be foiled by day {expires}.", "foe bold")
    return offer


def move(campaign: Campaign) -> None:
    """Begin an operation if one is due."""
    nemesis = campaign.nemesis
    if campaign.day < nemesis.next_move:
        return
    pincer = nemesis.launched % PINCER_EVERY == PINCER_EVERY - 2
    for _ in range(1 + pincer):
        launch(campaign, _next_scheme(campaign), PINCER_NOTICE * pincer)
    nemesis.next_move = campaign.day + INTERVAL + CampaignDice(campaign.seed, "move", nemesis.launched).roll(4) - 1


def stakes(campaign: Campaign, offer: Offer, fallout: Fallout) -> str:
    town = campaign.city
    listed = (
        f"{campaign.enemy.name} takes {town.sites[offer.site].place}" * fallout.seize,
        f"pressure {campaign.felt(fallout.pressure):+}" * bool(fallout.pressure),
        f"in the last job, {lore().assets[fallout.asset]}" if fallout.asset else "",
        "it gains a lieutenant" * fallout.recruit,
        "it raids the safe house" * fallout.raid,
        f"a favour from {town.factions[offer.patron].name}" if fallout.favour and offer.patron is not None else "",
        f"a chance to steal: {offer.loot}" * fallout.prize,
    )
    return ", ".join(filter(None, listed))


def conclude(campaign: Campaign, offer: Offer, *, foiled: bool) -> None:
    """Apply what follows from an operation, foiled or not. Its offer must already be off the board."""
    nemesis, scheme = campaign.nemesis, scheme_of(offer)
    fallout, tone = (scheme.foiled, "good") if foiled else (scheme.suffered, "foe")
    upshot = "" if fallout.prize or fallout.favour else f": {stakes(campaign, offer, fallout)}"
    news = f"{offer.title} {'is foiled' if foiled else 'succeeds'}{upshot}."
    campaign.note(news, f"{tone} bold")
    nemesis.record.append(Happening(f"Day {campaign.day}: {news}", tone))
    campaign.press(fallout.pressure)
    if fallout.seize and campaign.city.sites[offer.site].holder != campaign.city.nemesis:
        turf.hand_over(campaign, offer.site, campaign.city.nemesis)
    if fallout.asset and fallout.asset not in nemesis.assets:
        nemesis.assets.append(fallout.asset)
    if fallout.recruit and len(nemesis.lieutenants) < len(lore().lieutenant):
        recruit = lieutenants.enlist(campaign)
        campaign.note(f"{recruit.name} goes to work for {campaign.enemy.name}.", "foe")
    if fallout.raid:
        campaign.enemy.standing = turf.GRUDGE
    if fallout.favour and offer.patron is not None:
        turf.owe(campaign, offer.patron)
