"""What the crew knows of a job before it goes."""

from game.campaign import (
    basement,
    booty,
    city,
    deploy,
    doctrines,
    lieutenants,
    might,
    offers,
    operations,
    prospects,
    turf,
    wealth,
)
from game.campaign.state import Campaign, Offer
from game.explain.text import Row, Span, count, row
from game.ui.campaign import parts
from game.ui.toolkit import layout

GUARD = 10
"""What a plain guard costs of a mission's points."""
INDENT = 8


def danger(campaign: Campaign, offer: Offer) -> Span:
    ratio = might.against_squad(campaign, offer)
    grades = ((88, "light", "good"), (112, "fair", "accent"), (150, "hard", "bad"))
    return next((Span(word, tone) for most, word, tone in grades if ratio <= most), Span("grim", "foe bold"))


def factor_rows(campaign: Campaign, width: int) -> list[Row]:
    """The events of the campaign that have made the last job easier or harder."""
    lines = (
        row(Span("+ ", "good bold") if good else Span("- ", "foe bold"), text)
        for text, good in basement.factors(campaign)
    )
    return [part for line in lines for part in layout.wrap(line, width, 2)]


def _stakes(campaign: Campaign, offer: Offer, *, terse: bool) -> dict[str, Row]:
    town = campaign.city
    target = town.factions[offer.target]
    if offer.kind == "last":
        return {"Stakes": row(Span("Lose, and the campaign is over.", "foe bold"))}
    if offer.scheme:
        scheme = operations.scheme_of(offer)
        facts = {
            "Foil it": row(Span(operations.stakes(campaign, offer, scheme.foiled), "good")),
            "Or else": row(Span(operations.stakes(campaign, offer, scheme.suffered), "foe")),
        }
        patron = _standings(campaign, offer, terse=terse)[:1]
        return facts | ({"Stakes": patron} if patron and not terse else {})
    if offer.captives:
        return {"Or else": row(Span(f"the end of {' and '.join(offer.captives)}", "foe bold"))}
    if offer.kind == "raid":
        return {"Stakes": row(f"{target.name} backs off afterwards")}
    listed = [
        *_standings(campaign, offer, terse=terse),
        Span("an easier last job" * (offer.target == town.nemesis), "good"),
    ]
    return {"Stakes": [piece for span in listed if span.text for piece in (Span(", "), span)][1:]}


def _standings(campaign: Campaign, offer: Offer, *, terse: bool) -> list[Span]:
    """What a job does for its patron, and to the crew's standing with both sides."""
    if offer.patron is None:
        return []
    patron, target = (campaign.city.factions[at].name for at in (offer.patron, offer.target))
    done, failed = (
        turf.swing(campaign, offer.patron, prospects.with_patron(campaign, offer, won=won)) for won in (True, False)
    )
    many = prospects.BLOODBATH
    clean, bloody = (
        turf.swing(campaign, offer.target, prospects.with_target(campaign, offer, killed, won=True))
        for killed in (0, many)
    )
    raid = "they will come for you" + f" if you kill {many}" * (not prospects.brings_a_raid(campaign, offer, 0))
    return [
        Span(f"{patron} {done:+}" + f" ({failed:+} if you fail)" * (not terse), "good"),
        Span(f"{target} {clean:+}" + f" ({bloody:+} if you kill {many})" * (bloody != clean), "bad"),
        Span(f"{patron} gets the site" * turf.is_at_stake(campaign, offer), "accent"),
        Span(raid * prospects.brings_a_raid(campaign, offer, many), "foe"),
    ]


def _opponents(campaign: Campaign, offer: Offer, *, terse: bool) -> dict[str, Row]:
    squad, doctrine, facts = deploy.squad_of(campaign), doctrines.met_on(campaign, offer), dict[str, Row]()
    if leader := lieutenants.in_charge(campaign, offer):
        about = f", {lieutenants.profile(leader).type}" + f": {', '.join(lieutenants.perks(leader))}" * (not terse)
        facts["Led by"] = row(Span(leader.name, "foe bold"), about * (not terse))
    if stalker := lieutenants.stalker(campaign, offer, squad):
        facts["Beware"] = row(Span(stalker.name, "foe bold"), f" will answer the alarm if {stalker.grudge} goes")
    if doctrine.name:
        ready = [member.name for member in squad if doctrines.can_answer(doctrine, member)]
        who = f"{', '.join(ready) or 'no one'} {'have' if len(ready) > 1 else 'has'}"
        have = Span(f"; {who} the gear", "good" if ready else "bad")
        facts["Style"] = row(Span(doctrine.name, "violet"), f": {doctrine.tell}" * (not terse))
        facts |= {} if terse else {"Counter": row(doctrine.answer, have)}
    return facts


def offer_rows(campaign: Campaign, offer: Offer, width: int, height: int = 99) -> list[Row]:
    """As much of an offer as fits: each fact in brief, then each one's details, and then the pitch."""
    brief, full = (
        {name: parts.fact(name, width, *spans, indent=INDENT) for name, spans in facts.items()}
        for facts in (_facts(campaign, offer, terse=True), _facts(campaign, offer, terse=False))
    )
    factors = factor_rows(campaign, width) if offer.kind == "last" else []
    shown, spare = dict(brief), height - len(factors) - sum(map(len, brief.values()))
    for name, rows in full.items():
        if (more := len(rows) - len(brief.get(name, []))) <= max(0, spare):
            shown[name], spare = rows, spare - more
    pitch = layout.prose(offer.pitch, width, "italic")
    listed = (line for name in full for line in shown.get(name, []))
    return [*pitch * (shown == full and len(pitch) <= spare), *listed, *factors]


def _facts(campaign: Campaign, offer: Offer, *, terse: bool) -> dict[str, Row]:
    town, brief = campaign.city, deploy.brief_for(campaign, offer)
    site, target = town.sites[offer.site], town.factions[offer.target]
    where = f"{offer.below} under {site.place}" if offer.below else f"{site.place}, {city.describe_site(site)}"
    where = f"the safe house, {site.place}" if offer.site == town.home else site.place if terse else where
    extras = [f"an advance of +{offer.advance}"] * bool(offer.advance) + ["a windfall"] * offer.windfall
    extras += [offer.loot + ", to steal from the site" * (booty.lies_on_site(offer) and not terse)] * bool(offer.loot)
    guards = (might.of_guards(campaign, offer) // GUARD + 50) // 100
    seasoning = offers.seasoning(campaign)
    weight = f", like {count(guards, 'guard')}" + f" at +{seasoning} skill" * bool(seasoning and not terse)
    twist = "" if brief.chosen_twist == "none" else f"; twist: {brief.chosen_twist}"
    mission = "a heist in three stages" if offer.kind == "last" else offer.mission
    pay = Span(wealth.dollars(offer.pay) if offer.pay else "nothing", "good" if offer.pay else "dim")
    facts = {
        "Job": row(f"{mission}, {count(deploy.days_taken(campaign, offer), 'day')}", Span(twist, "accent")),
        "Where": row(where),
        "Against": row(Span(target.name, "foe"), f", {city.describe_faction(target)}" * (not terse)),
        **_opponents(campaign, offer, terse=terse),
        "Danger": row(danger(campaign, offer), weight, ", cased" * offer.cased),
        "Pay": row(pay, *(Span(f" and {extra}", "accent") for extra in extras)),
        **_stakes(campaign, offer, terse=terse),
    }
    if offer.backup is not None:
        facts["Backup"] = row(Span(f"{turf.BACKUP} fighters from {town.factions[offer.backup].name}", "friend"))
    return facts
