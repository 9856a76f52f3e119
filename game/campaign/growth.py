"""Getting better: levels, experience rolls and drill."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.campaign import people, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Member
from game.model.chance import Terms
from game.model.geometry import ceil_div
from game.model.ruleset import Ruleset
from game.model.words import Skill, Stat
from game.rules.core import fighters

HIGHEST_STAT = 20
TESTED_STATS = 2
FIRST_LEVEL, EACH_LEVEL = 2, 5
"""The experience that level 1 takes, and each after it."""
DRILL_DAYS = 6


class LevelChoices(NamedTuple):
    """What is chosen on gaining a level."""

    speciality: str
    stats: tuple[Stat, ...]
    skills: tuple[Skill, ...]
    """One for each skill point."""


def experience_for(level: int) -> int:
    return FIRST_LEVEL + EACH_LEVEL * (level - 1) if level else 0


def can_level(member: Member) -> bool:
    return member.experience >= experience_for(member.level + 1)


def points_due(member: Member) -> int:
    """Two skill points come with level 1, and one with each level after it."""
    return 1 if member.level else 2


def point_limit(speciality: str, level: int) -> int:
    """The most points in one skill: half the level, rounded up, for all but a criminal."""
    return level + 1 if speciality == people.CRIMINAL else ceil_div(level, 2)


def specialities_for(member: Member) -> list[str]:
    """The specialities that a member may have at its next level. It picks only once, and cannot become a spook."""
    if member.speciality or people.is_spook(member):
        return [people.calling(member)]
    return [name for name in lore().specialities if name != people.SPOOK]


def stat_likelihood(value: int) -> int:
    """The chance in percent that a d20 comes under a stat that can still rise."""
    return 5 * (value - 1) if value < HIGHEST_STAT else 0


def has_room(member: Member, speciality: str, chosen: Sequence[str], skill: Skill) -> bool:
    return member.points.get(skill, 0) + chosen.count(skill) < point_limit(speciality, member.level + 1)


def usual_choices(rules: Ruleset, member: Member, speciality: str = "") -> LevelChoices:
    speciality = speciality or people.calling(member)
    calling = lore().specialities[speciality]
    wanted = dict.fromkeys((*calling.stats, "CON", *member.stats))
    stats = sorted(wanted, key=lambda stat: member.stats[stat] >= HIGHEST_STAT)[:TESTED_STATS]
    skills: list[Skill] = []
    for _ in range(points_due(member)):
        room = [skill for skill in (*calling.skills, *fighters.SKILLS) if has_room(member, speciality, skills, skill)]
        skills.append(min(room, key=lambda skill: people.own_skill(rules, member, skill) >= 90))
    return LevelChoices(speciality, tuple(stats), tuple(skills))


def _fault(member: Member, choices: LevelChoices) -> str | None:
    if not can_level(member):
        return f"needs {experience_for(member.level + 1) - member.experience} more experience"
    if choices.speciality not in specialities_for(member):
        return f"cannot become a {choices.speciality}"
    if len(set(choices.stats)) != TESTED_STATS:
        return "choose two stats to test"
    if len(choices.skills) != points_due(member):
        return f"place {'the skill point' if member.level else 'both skill points'}"
    for index, skill in enumerate(choices.skills):
        if not has_room(member, choices.speciality, choices.skills[:index], skill):
            return f"only a criminal may put so many points into {skill}"
    return None


def levelling(campaign: Campaign, member: Member, choices: LevelChoices | None = None) -> Errand:
    chosen = choices or usual_choices(campaign.rules, member)
    label = f"{member.name} to level {member.level + 1} {chosen.speciality}: {_gains(campaign, chosen.skills)}"
    odds = ", ".join(f"{stat} {stat_likelihood(member.stats[stat])}%" for stat in chosen.stats)
    odds += "; ends the windfall" * (campaign.purse.shift > 0)

    def level_up() -> None:
        gain_level(campaign, member, chosen)
        if campaign.purse.shift:
            campaign.purse.shift = 0
            campaign.note(f"With a new level, wealth is back to {wealth.wealth(campaign.purse)}.", "accent")

    return Errand(label, level_up, _fault(member, chosen), odds)


def _gains(campaign: Campaign, skills: Sequence[str]) -> str:
    return f"+{campaign.rules.tests.step} {' and '.join(skills)}"


def gain_level(campaign: Campaign, member: Member, choices: LevelChoices) -> None:
    member.level += 1
    for skill in choices.skills:
        member.points[skill] = member.points.get(skill, 0) + 1
    member.speciality = choices.speciality
    campaign.note(f"{member.name} is now a {people.rank(member)}: {_gains(campaign, choices.skills)}.", "good")
    for stat in choices.stats:
        value, roll = member.stats[stat], CampaignDice(campaign.seed, "level", member.id, member.level, stat).roll(20)
        member.stats[stat] += roll < value < HIGHEST_STAT
        news = f"rises to {value + 1}" if member.stats[stat] > value else f"stays at {value}"
        campaign.note(f"  {stat} {news}.", "good" * (member.stats[stat] > value), f"d20 under {value}; rolls {roll}")
    if member.level == 1:
        if member.drill == lore().specialities[member.bent].drill:
            member.drill = lore().specialities[member.speciality].drill
        people.add_stat_points(member, people.EXTRA_STATS[1] - people.EXTRA_STATS[0])
    people.refit(member)


def experience_roll(campaign: Campaign, member: Member, skill: Skill) -> bool:
    """d100 + the category bonus, over the skill or over 100, gives d6: up to 100 + that bonus."""
    dice = CampaignDice(campaign.seed, "experience", campaign.jobs, member.id, skill)
    bonus, before, roll = (
        people.bonus(member, fighters.SKILLS[skill]),
        people.own_skill(campaign.rules, member, skill),
        dice.roll(100),
    )
    gain = min(dice.roll(6), 100 + bonus - before) if roll + bonus > min(100, before) else 0
    member.training[skill] = member.training.get(skill, 0) + gain
    news = f"{before} → {before + gain}" if gain else f"stays {before}"
    working = f"d100 + {bonus} over {min(100, before)}; rolls {roll}"
    campaign.note(f"{member.name}: {skill} {news}.", "good" if gain else "dim", working, minor=True)
    return gain > 0


def drill_terms(member: Member, category: str) -> Terms | None:
    """The test that raises a category's bonus by a point; None once it is the sum of its stats."""
    start, most = fighters.bonus_range(category, member.stats)
    room = most - start - member.training.get(category, 0)
    return {"room to grow": 5 * room} if room > 0 else None


def category_roll(campaign: Campaign, member: Member, category: str) -> None:
    """Experience raises a category's bonus by the same test as drill."""
    if terms := drill_terms(member, category):
        success, working = CampaignDice(campaign.seed, "category", campaign.jobs, member.id, category).test(
            campaign.rules, terms
        )
        if success:
            member.training[category] = member.training.get(category, 0) + 1
            campaign.note(
                f"{member.name}: {category} bonus +{people.bonus(member, category)}.", "good", working, minor=True
            )


def learn(campaign: Campaign, member: Member, skills: Iterable[Skill]) -> None:
    """An experience roll for each skill used, and then one for each category in which a skill has risen."""
    risen = [skill for skill in skills if experience_roll(campaign, member, skill)]
    for category in dict.fromkeys(fighters.SKILLS[skill] for skill in risen):
        category_roll(campaign, member, category)


def drill(campaign: Campaign, member: Member) -> None:
    """Spend a day on drill. Every sixth day earns a roll.

    A member with no more to gain in its category takes up the next one of its speciality.
    """
    wanted = (member.drill, *(fighters.SKILLS[skill] for skill in lore().specialities[people.calling(member)].skills))
    member.drill = next((category for category in wanted if drill_terms(member, category)), member.drill)
    terms = drill_terms(member, member.drill)
    member.drilled = (member.drilled + 1) % DRILL_DAYS
    if member.drilled or terms is None:
        return
    success, working = CampaignDice(campaign.seed, "drill", member.id, campaign.day).test(campaign.rules, terms)
    member.training[member.drill] = member.training.get(member.drill, 0) + success
    news = f"bonus +{people.bonus(member, member.drill)}" if success else "no gain"
    campaign.note(f"{member.name} drills {member.drill}: {news}.", "good" if success else "dim", working, minor=True)
