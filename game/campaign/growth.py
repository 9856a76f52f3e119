"""Getting better: levels, experience rolls and drill."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import combinations
from typing import NamedTuple

from game.campaign import people, wealth
from game.campaign.dice import CampaignDice, itemised
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Member
from game.explain.text import count
from game.model.chance import Terms
from game.model.geometry import ceil_div
from game.model.ruleset import Ruleset
from game.model.words import Skill, Stat
from game.rules.core import fighters

HIGHEST_STAT = 20
TESTED_STATS = 2
FIRST_STAT_POINTS = people.EXTRA_STATS[1] - people.EXTRA_STATS[0]
"""What level 1 adds to the stats, after their tests."""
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
    skills = " and ".join(dict.fromkeys(chosen.skills))
    label = f"{member.name} to level {member.level + 1} {chosen.speciality}: more {skills}"
    odds = ", ".join(f"{stat} {stat_likelihood(member.stats[stat])}%" for stat in chosen.stats)
    odds += "; ends the windfall" * (campaign.purse.shift > 0)

    def level_up() -> None:
        gain_level(campaign, member, chosen)
        if campaign.purse.shift:
            campaign.purse.shift = 0
            campaign.note(f"With a new level, wealth is back to {wealth.wealth(campaign.purse)}.", "accent")

    return Errand(label, level_up, _fault(member, chosen), odds)


def _promote(member: Member, choices: LevelChoices, risen: Collection[Stat]) -> None:
    member.level += 1
    for skill in choices.skills:
        member.points[skill] = member.points.get(skill, 0) + 1
    member.speciality = choices.speciality
    for stat in risen:
        member.stats[stat] += 1
    if member.level == 1:
        if member.drill == lore().specialities[member.bent].drill:
            member.drill = lore().specialities[member.speciality].drill
        people.add_stat_points(member, FIRST_STAT_POINTS)
    people.refit(member)


def outcomes(member: Member, choices: LevelChoices) -> Iterator[Member]:
    """The member at its next level, for each way in which the tests of its stats can go."""
    able = [stat for stat in choices.stats if stat_likelihood(member.stats[stat])]
    for risen in (some for number in range(len(able) + 1) for some in combinations(able, number)):
        _promote(after := deepcopy(member), choices, risen)
        yield after


def training_due(member: Member, speciality: str) -> dict[Skill, int]:
    """What the next level changes in a member's training. One who changes its calling gives up the old one's."""
    had = partial(people.schooling, people.calling(member), member.level)
    changes = {skill: people.schooling(speciality, member.level + 1, skill) - had(skill) for skill in fighters.SKILLS}
    return {skill: points for skill, points in changes.items() if points}


def _tell(campaign: Campaign, name: str, old: int, new: int, terms: Terms, working: str = "") -> None:
    news = f"{old} → {new}: {itemised(terms)}" if any(terms.values()) else f"stays at {old}"
    campaign.note(f"  {name} {news}.", "good" if new > old else "bad" * (new < old), working)


def _tell_skills(campaign: Campaign, before: Member, member: Member, choices: LevelChoices) -> None:
    """Account for every skill that a level has changed."""
    rules, training = campaign.rules, training_due(before, choices.speciality)
    bonuses = {name: (people.bonus(before, name), people.bonus(member, name)) for name in fighters.CATEGORIES}
    for skill in dict.fromkeys((*choices.skills, *training)):
        old, new = (people.skill(rules, one, skill) for one in (before, member))
        points, category = choices.skills.count(skill), fighters.SKILLS[skill]
        terms = {
            count(points, "skill point"): rules.tests.step * points,
            "training": training.get(skill, 0),
            f"{category} bonus": bonuses[category][1] - bonuses[category][0],
        }
        _tell(campaign, skill, old, new, terms | {"its limit": new - old - sum(terms.values())})
    if risen := [f"{name} +{old} → +{new}" for name, (old, new) in bonuses.items() if new != old]:
        campaign.note(f"  Bonuses rise with the stats: {', '.join(risen)}.", "good")


def gain_level(campaign: Campaign, member: Member, choices: LevelChoices) -> None:
    before = deepcopy(member)
    rolls = {
        stat: CampaignDice(campaign.seed, "level", member.id, member.level + 1, stat).roll(20) for stat in choices.stats
    }
    risen = [stat for stat, roll in rolls.items() if roll < member.stats[stat] < HIGHEST_STAT]
    _promote(member, choices, risen)
    campaign.note(f"{member.name} is now a {people.rank(member)}.", "good")
    for stat in dict.fromkeys((*rolls, *(stat for stat, value in member.stats.items() if value != before.stats[stat]))):
        value, passed = before.stats[stat], int(stat in risen)
        terms = {"the test": passed, "level 1": member.stats[stat] - value - passed}
        own = f"its own {value}" if people.stats_now(before)[stat] != value else value
        working = f"d20 under {own}; rolls {rolls[stat]}" if stat in rolls else ""
        _tell(campaign, stat, people.stats_now(before)[stat], people.stats_now(member)[stat], terms, working)
    _tell_skills(campaign, before, member, choices)


def experience_roll(campaign: Campaign, member: Member, skill: Skill) -> bool:
    """d100 + the category bonus, over the skill or over 100, gives d6: up to 100 + that bonus."""
    dice = CampaignDice(campaign.seed, "experience", campaign.jobs, member.id, skill)
    bonus, before, roll = (
        people.bonus(member, fighters.SKILLS[skill]),
        people.own_skill(campaign.rules, member, skill),
        dice.roll(100),
    )
    gain = min(dice.roll(6), 100 + bonus - before) if roll + bonus > min(100, before) else 0
    shown = people.skill(campaign.rules, member, skill)
    member.training[skill] = member.training.get(skill, 0) + gain
    news = f"{shown} → {shown + gain}" if gain else f"stays {shown}"
    working = f"d100 + {bonus} over {min(100, before)}{', without gear' * (shown != before)}; rolls {roll}"
    campaign.note(f"{member.name}: {skill} {news}.", "good" if gain else "dim", working, minor=True)
    return gain > 0


def drill_terms(member: Member, category: str) -> Terms | None:
    """The test that raises a category's bonus by a point; None once it is the sum of its stats."""
    start, most = fighters.bonus_range(category, member.stats)
    room = most - start - member.training.get(category, 0)
    return {"room to grow": 5 * room} if room > 0 else None


def _raised(member: Member, category: str) -> str:
    """The words for a bonus that has just risen by a point."""
    bonus = people.bonus(member, category)
    return f"bonus +{bonus - 1} → +{bonus}, so +1 to its skills"


def category_roll(campaign: Campaign, member: Member, category: str) -> None:
    """Experience raises a category's bonus by the same test as drill."""
    if terms := drill_terms(member, category):
        success, working = CampaignDice(campaign.seed, "category", campaign.jobs, member.id, category).test(
            campaign.rules, terms
        )
        if success:
            member.training[category] = member.training.get(category, 0) + 1
            campaign.note(f"{member.name}: {category} {_raised(member, category)}.", "good", working, minor=True)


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
    news = _raised(member, member.drill) if success else "no gain"
    campaign.note(f"{member.name} drills {member.drill}: {news}.", "good" if success else "dim", working, minor=True)
