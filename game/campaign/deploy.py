"""Going on a job: who goes, by which way, and the fight that it comes to."""

import dataclasses
from functools import partial
from typing import Any

from game.campaign import basement, booty, city, doctrines, forces, lieutenants, offers, outfit, people, programs
from game.campaign.dice import CampaignDice
from game.campaign.lore import Ware
from game.campaign.state import Campaign, Errand, Member, Offer, Underway
from game.campaign.wares import LEGAL, is_one_shot, rotary_class, things
from game.content import scenario
from game.content.generator import Brief, generate
from game.content.wares import charm_of
from game.content.writing import to_toml
from game.model.base import replace
from game.model.components import AnyComponent, Body, Identity, Machine, Sheet
from game.model.ruleset import Ruleset
from game.model.setup import Recruit, Setup
from game.model.words import Skill, Stat
from game.rules.core import fighters, wounds
from game.rules.gunfire import rotary

SQUAD = 4
CRATE_BEARERS = 2
PRESSURE_A_JOB = 6
DAYS_IN_TOWN, DAYS_AWAY, DAYS_BY_CAR = 3, 6, 4
"""The days that a job takes, including the time spent lying low afterwards."""
RIVAL_PERCENT = 3
"""A rival crew brings this much more for each that it has over five, and less for each under."""

Toml = dict[str, Any]


def squad_of(campaign: Campaign) -> list[Member]:
    """Those who can fight and are not told to stay home; when there are too many, the fittest and most seasoned."""
    able = [member for member in campaign.crew if people.can_fight(campaign.rules, member) and not member.benched]
    chosen = sorted(able, key=lambda member: people.hurt(member) - 2 * member.level)[:SQUAD]
    return [member for member in able if member in chosen]


def picking(campaign: Campaign, member: Member) -> Errand:
    """Leave a member at home, or take one along, if need be in place of the last of the squad."""
    squad = squad_of(campaign)

    def pick() -> None:
        member.benched = member in squad
        for other in campaign.crew if not member.benched and len(squad) == SQUAD else ():
            other.benched = other is not member and other not in squad[:-1]

    label = f"Leave {member.name} at home" if member in squad else f"Take {member.name} along"
    return Errand(label, pick, None if people.can_fight(campaign.rules, member) else f"{member.name} is laid up")


def ways(campaign: Campaign, offer: Offer) -> list[str]:
    if offer.kind == "raid":
        return [city.STREETS]
    return [offer.below] if offer.below else city.ways_to(campaign.city, offer.site)


def drives(campaign: Campaign, offer: Offer, way: str) -> bool:
    """The crew's vehicle comes along the streets, and to any chase above ground."""
    return bool(campaign.vehicle) and not offer.below and (way == city.STREETS or offer.mission == "chase")


def days_taken(campaign: Campaign, offer: Offer) -> int:
    return (DAYS_BY_CAR if campaign.vehicle else DAYS_AWAY) if campaign.city.sites[offer.site].outside else DAYS_IN_TOWN


def pressure_from(campaign: Campaign, offer: Offer, way: str, squad: list[Member]) -> int:
    """Illegal gear is noticed on a way that is watched."""
    carriers = sum(any(ware.law != LEGAL for ware in taken_along(campaign, member, squad)) for member in squad)
    noticed = carriers if way in city.WATCHED and offer.kind == "job" else 0
    return PRESSURE_A_JOB + (noticed + 1) // 2


def usual_way(campaign: Campaign, offer: Offer) -> str:
    return min(ways(campaign, offer), key=lambda way: pressure_from(campaign, offer, way, squad_of(campaign)))


def setting_out(campaign: Campaign, offer: Offer, way: str) -> Errand:
    """The fight itself is started by the run, from what this leaves in `underway`."""
    squad, bound = squad_of(campaign), offers.forced(campaign)
    if not squad and bound and bound.expires <= campaign.day:
        squad = sorted(campaign.crew, key=people.hurt)[:SQUAD]

    def set_out() -> None:
        campaign.underway = Underway(offer, way, [member.id for member in squad])

    refusal = f"{bound.title} comes first" if bound and bound is not offer else None if squad else "no one can go"
    return Errand(f"Set out on {offer.title}", set_out, refusal)


def has_ammunition(campaign: Campaign, ware: Ware, squad: list[Member]) -> bool:
    """A rotary gun goes only with a crate, and two to carry that."""
    kind = rotary_class(ware)
    return not kind or (kind in campaign.crates and len(squad) >= CRATE_BEARERS)


def taken_along(campaign: Campaign, member: Member, squad: list[Member]) -> list[Ware]:
    return [ware for ware in people.carried(member) if has_ammunition(campaign, ware, squad)]


def _with_gadgets(rules: Ruleset, member: Member) -> tuple[dict[Stat, int], dict[Skill, int]]:
    """Its stats and skills for one fight. A category's bonus rises with its stats."""
    gadgets, stats, skills = people.carried(member, "gadget"), people.stats_now(member), {}
    for stat in stats:
        stats[stat] += sum(ware.stats.get(stat, 0) for ware in gadgets)
    for skill, category in fighters.SKILLS.items():
        rise = fighters.category_bonus(category, stats, member.training.get(category, 0)) - people.bonus(
            member, category
        )
        skills[skill] = people.skill(rules, member, skill) + rise + sum(ware.skills.get(skill, 0) for ware in gadgets)
    return stats, skills


def unit_table(campaign: Campaign, member: Member, squad: list[Member]) -> Toml:
    """A member as a scenario's unit, less its wounds and charms."""
    held, (stats, skills) = taken_along(campaign, member, squad), _with_gadgets(campaign.rules, member)
    arms = [ware for ware in people.guns(campaign.rules, member) if ware in held]
    arms += [ware for slot in ("blade", "grenade", "gadget") for ware in people.carried(member, slot)]
    items = [item for ware in held for item in ware.items]
    gunners = [other for other in squad if any(map(rotary_class, taken_along(campaign, other, squad)))]
    loader = next((other for other in squad if other not in gunners), None) if gunners else None
    table: Toml = {
        "name": member.name,
        "level": min(20, member.level),
        "stats": stats,
        "skills": skills,
        "training": {category: member.training.get(category, 0) for category in fighters.CATEGORIES},
        "traits": people.traits(member) + ["die-hard"] * campaign.rules.fallen.bleeding,
        "perks": list(member.perks),
        "quirks": people.quirks(member),
        "bonds": list(member.bonds),
        "spells": list(people.spells(member)),
        "weapons": [ware.weapon for ware in arms if ware.weapon],
        "armour": [ware.name for ware in held if ware.slot == "armour"],
        "items": list(dict.fromkeys(items + [rotary.RELOAD] * (member is loader))),
    }
    if deck := outfit.deck_of(member):
        loaded = [programs.as_run(member, ware.name) for ware in held if ware.slot == "program"]
        one_shots = [ware.name.lower() for ware in held if is_one_shot(ware)]
        table["deck"] = {"name": deck.name, "programs": loaded, "one-shots": one_shots}
    return table


def vehicle_name(campaign: Campaign) -> str:
    return f"The crew's {campaign.vehicle.lower()}"


def drone_name(member: Member) -> str:
    return f"{member.name}'s drone"


def _vehicles(campaign: Campaign, offer: Offer, way: str, squad: list[Member]) -> list[Toml]:
    tables: list[Toml] = [{"name": vehicle_name(campaign), "type": campaign.vehicle}]
    tables *= drives(campaign, offer, way)
    for member in squad:
        for drone in people.carried(member, "drone"):
            machine = things()[drone.name]
            assert isinstance(machine, Machine)
            tables.append({"name": drone_name(member), "type": drone.name, "receiver": machine.chassis.level})
    return tables


def fight_seed(campaign: Campaign, offer_id: int) -> int:
    return CampaignDice(campaign.seed, "fight", offer_id).roll(10**9)


def opposition(campaign: Campaign, offer: Offer) -> int:
    """The strength of a job's opposition, in percent of the generator's usual strength."""
    size = campaign.city.factions[offer.target].size
    return offers.strength(offer) * (100 + RIVAL_PERCENT * (size - 5) * bool(size)) // 100


def brief_for(campaign: Campaign, offer: Offer) -> Brief:
    """The part of a job's brief for the generator that does not depend on who goes, or by which way."""
    town, last = campaign.city, offer.kind == "last"
    site, owner = town.sites[offer.site], town.factions[offer.target]
    host = None if site.holder == offer.target else town.factions[site.holder].name
    return Brief(
        seed=fight_seed(campaign, offer.id),
        site=offer.below or site.kind,
        mission=basement.MISSION if last else offer.mission,
        faction=owner.kind,
        strength=opposition(campaign, offer) * doctrines.met_on(campaign, offer).strength // 100,
        title=offer.title,
        owner=owner.name,
        host=site.place if offer.site == town.home else host,
        dead=campaign.slain,
        size="large" if last and not site.storeys else None,
        twist="none" if last else None,
        storeys=site.storeys or None,
        heads=owner.size or None,
    )


def _as_it_is(rules: Ruleset, recruit: Recruit, member: Member) -> Recruit:
    """Give a recruit the member's wounds, and the charms of its gadgets."""
    stats, gadgets = recruit.part(Sheet).stats, people.carried(member, "gadget")
    body = (
        wounds.resized(member.body, stats["CON"], stats["SIZ"])
        if people.can_fight(rules, member)
        else patched_up(rules, member)
    )
    parts: list[AnyComponent] = [body if isinstance(part, Body) else part for part in recruit.parts]
    if charm := charm_of(gadgets):
        parts.append(charm)
    return replace(recruit, parts=tuple(parts))


def _hardened(recruit: Recruit, points: int) -> Recruit:
    sheet = recruit.part(Sheet)
    sheet = replace(sheet, skills={skill: max(0, figure + points) for skill, figure in sheet.skills.items()})
    return replace(recruit, parts=tuple(sheet if isinstance(part, Sheet) else part for part in recruit.parts))


def patched_up(rules: Ruleset, member: Member) -> Body:
    """A member's body, healed just enough to stand. It is used when a job cannot wait and no one is fit."""
    body = member.body
    while (wounds.fate(rules, body) or wounds.crawling(body)) and (location := wounds.worst(body)):
        body, _ = wounds.heal(body, location, 1)
    return body


def skill_of_guards(campaign: Campaign, offer: Offer) -> int:
    """The points that a job's guards add to every skill."""
    drilled = offer.kind == "last" and "drill" in campaign.nemesis.assets
    return offers.seasoning(campaign) + doctrines.met_on(campaign, offer).skill + basement.DRILL * drilled


def build(campaign: Campaign, offer: Offer, way: str, squad: list[Member]) -> Setup:
    brief = dataclasses.replace(
        brief_for(campaign, offer),
        entry=None if offer.below else way,
        squad=[unit_table(campaign, member, squad) for member in squad],
        vehicles=_vehicles(campaign, offer, way, squad),
    )
    table = generate(brief, partial(forces.marshal, campaign, offer, squad))
    if offer.kind == "last":
        table |= {"seconds": basement.SECONDS} | ({"lockdown": []} if lieutenants.taken(campaign) else {})
    setup = scenario.from_text(to_toml(table), offer.title, rules=campaign.rules)
    named, crew = {member.name: member for member in squad}, setup.sides[0]

    def amended(recruit: Recruit) -> Recruit:
        name, side = recruit.part(Identity).name, recruit.part(Identity).side
        if not recruit.has(Sheet) or side in setup.neutrals:
            return recruit
        if side == crew:
            return _as_it_is(campaign.rules, recruit, named[name]) if name in named else recruit
        if lieutenant := lieutenants.named(campaign, name):
            return _hardened(recruit, offers.seasoning(campaign) + lieutenants.skill(lieutenant))
        return _hardened(
            recruit, skill_of_guards(campaign, offer) if side == setup.sides[1] else offers.seasoning(campaign)
        )

    return booty.planted(replace(setup, recruits=tuple(map(amended, setup.recruits))), offer)
