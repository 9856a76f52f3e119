"""Making a squad's member by the campaign's rules: stats, a speciality, and skill points."""

from collections.abc import Mapping
from random import Random

from game.campaign import growth, people
from game.campaign.lore import lore
from game.campaign.wares import wares
from game.content.entry import evened, plain
from game.content.fighters import USUAL_STAT
from game.content.squads import Member
from game.model.components import STATS
from game.model.ruleset import STANDARD
from game.model.words import Skill, Stat
from game.rules.core import fighters

AVERAGE_ROLL = 13
LOWEST_STAT = 3
MOST_LEVEL = 10
_DECK = {"type": "Level 3 deck", "programs": ["spike 1", "skeleton key 1"]}


def level(member: Member) -> int:
    return int(member.get("level", 1))


def stats(member: Member) -> dict[str, int]:
    return {stat: member.get("stats", {}).get(stat, USUAL_STAT) for stat in STATS}


def stat_points_left(member: Member) -> int:
    """Bought stats come to what rolled ones do on average. Either way there are a few more points to add."""
    if member.get("typed"):
        return 0
    base: int = sum(member["rolled"].values()) if "rolled" in member else AVERAGE_ROLL * len(STATS)
    return base + people.EXTRA_STATS[level(member) > 0] - sum(stats(member).values())


def skill_points_left(member: Member) -> int:
    spent: int = sum(member.get("points", {}).values())
    return (level(member) + 1 if level(member) else 0) - spent


def most_in_a_skill(member: Member) -> int:
    return growth.point_limit(member.get("speciality", ""), level(member))


def roll(member: Member, dice: Random) -> None:
    member.pop("typed", None)
    member["rolled"] = {stat: dice.randint(1, 6) + dice.randint(1, 6) + 6 for stat in STATS}
    member["stats"] = dict(member["rolled"])


def buy(member: Member) -> None:
    member.pop("rolled", None)
    member.pop("typed", None)
    member["stats"] = dict.fromkeys(STATS, AVERAGE_ROLL)


def type_in(member: Member, figures: Mapping[str, int]) -> None:
    """Take stats and skills as they stand on an existing character's sheet. No count of points is kept from then on."""
    member.pop("rolled", None)
    member["typed"] = True
    member["stats"] = stats(member) | {name: figure for name, figure in figures.items() if name in STATS}
    skills = {name: figure for name, figure in figures.items() if name in fighters.SKILLS}
    member["skills"] = evened(member.get("skills", {})) | skills


def shift_stat(member: Member, stat: Stat, by: int) -> str | None:
    """Like the other changes here, it gives the reason if the rules forbid it."""
    wanted = stats(member)[stat] + by
    if by > 0 and wanted > people.HIGHEST_ROLLED:
        return f"People have at most {people.HIGHEST_ROLLED}."
    if by > 0 and stat_points_left(member) < by:
        return "No stat points are left: lower another stat first."
    if by < 0 and wanted < member.get("rolled", {}).get(stat, LOWEST_STAT):
        return (
            "A rolled stat goes no lower than its roll."
            if "rolled" in member
            else f"People have at least {LOWEST_STAT}."
        )
    member["stats"] = stats(member) | {stat: wanted}
    return None


def shift_points(member: Member, skill: Skill, by: int) -> str | None:
    wanted = member.get("points", {}).get(skill, 0) + by
    if wanted < 0:
        return "It has no points to take back."
    if by > 0 and skill_points_left(member) < by:
        return "No skill points are left: take one back, or go up a level."
    if by > 0 and wanted > most_in_a_skill(member):
        return "Only a criminal may put more than half its level into one skill."
    before = _training(member)
    member["points"] = {name: points for name, points in (member.get("points", {}) | {skill: wanted}).items() if points}
    _retrain(member, before)
    return None


def switch_perk(member: Member, perk: str) -> str | None:
    """A member has one for each level. With no room for another, the oldest gives way."""
    held = member.get("perks", [])
    if perk in held:
        member["perks"] = [other for other in held if other != perk]
    elif not level(member):
        return "A recruit of level 0 has no perk."
    else:
        member["perks"] = [*held[len(held) >= level(member) :], perk]
    return None


def shift_level(member: Member, by: int) -> str | None:
    wanted = member | {"level": level(member) + by}
    if wanted["level"] < 0 or (by > 0 and wanted["level"] > MOST_LEVEL):
        return f"Levels run from 0 to {MOST_LEVEL}."
    if by < 0 and (reason := _overspent(wanted)):
        return reason
    if by < 0 and not wanted["level"] and stat_points_left(wanted) < 0:
        return f"Level 0 has only {people.EXTRA_STATS[0]} extra stat points: lower some stats first."
    if by < 0 and len(member.get("perks", ())) > wanted["level"]:
        return "That allows fewer perks: take one back first."
    before = _training(member)
    member.update(wanted)
    _retrain(member, before)
    _awaken(member)
    return None


def _overspent(member: Member) -> str | None:
    if skill_points_left(member) < 0 or max(member.get("points", {}).values(), default=0) > most_in_a_skill(member):
        return "That allows fewer skill points: take some back first."
    return None


def specialise(member: Member, speciality: str) -> str | None:
    """A member who still has the old speciality's usual kit gets the new one's."""
    if reason := _overspent(member | {"speciality": speciality}):
        return reason
    old = member.get("speciality", "")
    before, usual = _training(member), _usual_kit(old)
    member["speciality"] = speciality
    _retrain(member, before)
    _awaken(member, old)
    if all(member.get(key) == held for key, held in usual.items()):
        member.update(_usual_kit(speciality))
    return None


def _usual_kit(speciality: str) -> Member:
    kit = [wares()[name] for name in lore().specialities[speciality].kit] if speciality else []
    return {
        "weapons": [ware.name for ware in kit if ware.weapon] or None,
        "armour": next((ware.name for ware in kit if ware.slot == "armour"), None),
        "items": [item for ware in kit for item in ware.items] or None,
        "deck": dict(_DECK) if speciality == people.DECKER else None,
    }


def _training(member: Member) -> dict[str, int]:
    """What its speciality and its skill points add to each skill."""
    speciality, points = member.get("speciality"), member.get("points", {})
    return {
        skill: (people.schooling(speciality, level(member), skill) if speciality else 0)
        + STANDARD.tests.step * points.get(skill, 0)
        for skill in fighters.SKILLS
    }


def _retrain(member: Member, before: dict[str, int]) -> None:
    """Move the training by what has changed, and any final figure too, so that what was typed by hand stays."""
    training = evened(member.get("training", {}))
    final = evened(member.get("skills", {}))
    for skill, points in _training(member).items():
        training[skill] = max(0, training.get(skill, 0) + points - before[skill])
        if skill in final:
            final[skill] = max(0, final[skill] + points - before[skill])
    member["training"], member["skills"] = {skill: points for skill, points in training.items() if points}, final


def _awaken(member: Member, old: str = "") -> None:
    """The traits and spells of its speciality. At level 0 it only leans to that, and has no Edge."""
    speciality = member.get("speciality", "")
    inborn = people.inborn_traits(speciality, level(member))
    lost = (*people.inborn_traits(old, 1), *people.inborn_traits(speciality, 1))
    member["traits"] = [*(trait for trait in member.get("traits", ()) if plain(trait) not in lost), *inborn]
    if people.CASTER in (old, speciality):
        member["spells"] = list(people.spells_at(speciality, level(member)))


def tidied(member: Member) -> Member:
    return {key: held for key, held in member.items() if held not in (None, [], {})}


def recruit(speciality: str, others: list[Member], dice: Random) -> Member:
    """Ready to fight: bought stats with the extra points in its two best, and a skill point in each of two skills."""
    taken = {plain(other["name"]) for other in others}
    calling = lore().specialities[speciality]
    member: Member = {"name": dice.choice([name for name in lore().handles if plain(name) not in taken]), "level": 1}
    specialise(member, speciality)
    buy(member)
    for point in range(people.EXTRA_STATS[1]):
        shift_stat(member, calling.stats[point % 2], 1)
    for skill in calling.skills[:2]:
        shift_points(member, skill, 1)
    return tidied(member)
