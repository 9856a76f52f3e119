"""Where the crew stands in the city: what the factions think of it, who owes it a favour, and who holds each site."""

from game.campaign.dice import itemised
from game.campaign.state import Campaign, Errand, Offer
from game.model.base import replace
from game.model.chance import Terms

MOST_STANDING = 5
GRUDGE, COLD, ALLY = -4, -2, 3
"""The standing at which a faction comes after the crew, offers it no work, and owes it a favour."""
BACKUP = 2
"""How many fighters a favour brings."""
TAKEOVERS = ("assault", "sabotage")
"""The missions that win a site for their patron."""


def owe(campaign: Campaign, faction: int) -> None:
    campaign.favours.append(faction)
    campaign.note(f"{campaign.city.factions[faction].name} owes the crew a favour.", "good")


def swing(campaign: Campaign, who: int, terms: Terms) -> int:
    """As much of a change in standing as its limits allow."""
    standing = campaign.city.factions[who].standing
    return max(-MOST_STANDING, min(MOST_STANDING, standing + sum(terms.values()))) - standing


def regard(campaign: Campaign, who: int, terms: Terms) -> None:
    faction, points = campaign.city.factions[who], swing(campaign, who, terms)
    before, faction.standing = faction.standing, faction.standing + points
    if points:
        change = f"{before:+} → {faction.standing:+}".replace("+0", "0")
        working = itemised(terms | {"its limit": points - sum(terms.values())})
        campaign.note(f"Standing with {faction.name}: {change}.", "good" if points > 0 else "bad", working)
    if before < ALLY <= faction.standing:
        owe(campaign, who)


def can_fall(campaign: Campaign, site: int) -> bool:
    return site not in (campaign.city.home, campaign.nemesis.stronghold)


def outposts(campaign: Campaign) -> list[int]:
    """The nemesis's sites, but for its stronghold."""
    town = campaign.city
    return [at for at, site in enumerate(town.sites) if site.holder == town.nemesis and can_fall(campaign, at)]


def is_at_stake(campaign: Campaign, offer: Offer) -> bool:
    """Whether winning a job gives its site to its patron."""
    held = campaign.city.sites[offer.site].holder == offer.target and can_fall(campaign, offer.site)
    return held and offer.mission in TAKEOVERS and offer.patron is not None and not offer.below


def hand_over(campaign: Campaign, at: int, holder: int) -> None:
    """Give a site to a new holder, and withdraw any ordinary job there against the old one."""
    town, site = campaign.city, campaign.city.sites[at]
    town.sites[at] = replace(site, holder=holder, since=campaign.day)
    tone = "foe" if holder == town.nemesis else "good" if site.holder == town.nemesis else "accent"
    campaign.note(f"{site.place} passes from {town.factions[site.holder].name} to {town.factions[holder].name}.", tone)

    def is_void(offer: Offer) -> bool:
        ordinary = offer.patron is not None and not offer.scheme and offer.id != campaign.bound
        return ordinary and (offer.site, offer.target) == (at, site.holder)

    for offer in list(filter(is_void, campaign.offers)):
        withdraw(campaign, offer)


def withdraw(campaign: Campaign, offer: Offer) -> None:
    """Take an offer off the board undone. A favour that was called in for it is owed again."""
    campaign.offers.remove(offer)
    campaign.favours += [] if offer.backup is None else [offer.backup]


def calling_in(campaign: Campaign, offer: Offer) -> Errand:
    """Spend a favour on a job or, if one has been, take it back."""
    factions, sent = campaign.city.factions, offer.backup
    helper = next((faction for faction in campaign.favours if faction != offer.target), None)

    def call() -> None:
        if sent is not None:
            campaign.favours.insert(0, sent)
        elif helper is not None:
            campaign.favours.remove(helper)
        offer.backup = helper if sent is None else None

    if sent is not None:
        return Errand(f"Keep the favour of {factions[sent].name} for later", call)
    reasons = (
        ("the last job calls them in by itself", offer.kind == "last"),
        ("no one can keep up with a chase", offer.mission == "chase"),
        ("no one else owes the crew a favour", helper is None),
    )
    label = "Call in a favour" + ("" if helper is None else f": {BACKUP} fighters from {factions[helper].name}")
    return Errand(label, call, next((reason for reason, holds in reasons if holds), None))
