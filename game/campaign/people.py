"""The crew: rolling recruits, and what a member's figures come to."""

from game.campaign.dice import CampaignDice
from game.campaign.lore import Ware, histories, lore
from game.campaign.state import Campaign, Grave, Member
from game.campaign.wares import bulk, is_one_shot, wares
from game.model.chance import Terms
from game.model.components import STATS
from game.model.ruleset import Ruleset
from game.model.words import Quirk, Skill, Stat, Trait
from game.rules.core import fighters, wounds
from game.rules.core.perks import QUIRKS

SPOOK, CRIMINAL, CASTER, DECKER, MEDIC, DRIVER = "spook", "criminal", "caster", "decker", "medic", "driver"
EXTRA_STATS = (2, 6)
"""Extra stat points at level 0, and from level 1."""
TRAINING = ((10, 5), (15, 10, 10))
"""The training in a speciality's best skills: at level 0, and from level 1."""
STREETWISE = 5
"""Everyone's training with pistols and long arms."""
LOW_BASE = 25
"""Extra training in a speciality's tech and magic skills, since those start from nothing."""
HIGHEST_ROLLED, MOST_LEARNED = 18, 100
LEAST_LOAD, CON_AN_IMPLANT = 4, 5
SPELLS = ("bolt", "heal", "ward", "blast", "fear", "veil")
"""In the order that a caster learns them."""


def recruit(campaign: Campaign, bent: str) -> Member:
    """Someone new, at level 0."""
    who = campaign.next_id()
    dice, calling = CampaignDice(campaign.seed, "recruit", who), lore().specialities[bent]
    known: list[Member | Grave] = [*campaign.crew, *campaign.candidates, *campaign.dead]
    known += [prisoner.member for prisoner in campaign.prisoners]
    name = dice.pick([name for name in lore().handles if all(name != other.name for other in known)] or [f"No. {who}"])
    lines = [history.line for history in histories() if history.speciality == bent]
    fresh = [line for line in lines if all(line != other.history for other in known)]
    stats = {stat: dice.roll(6, 2) + 5 for stat in STATS}
    body = wounds.fresh_body(stats["CON"], stats["SIZ"])
    member = Member(who, name, dice.pick(fresh or lines), bent, stats, body, drill=calling.drill)
    gadgets = [ware for ware in wares().values() if ware.slot == "gadget"]
    suited = [ware.name for ware in gadgets if (is_one_shot(ware) if bent == DECKER else ware.weapon)]
    member.gear = [*calling.kit, dice.pick(suited)]
    add_stat_points(member, EXTRA_STATS[0])
    return member


def calling(member: Member) -> str:
    """Its speciality or, at level 0, the one that it leans to."""
    return member.speciality or member.bent


def add_stat_points(member: Member, points: int) -> None:
    """Put points by turns into the two stats of a member's calling, or into other stats once those are full."""
    favoured = lore().specialities[calling(member)].stats
    for point in range(points):
        order = (favoured[point % 2], *favoured, "CON", *STATS)
        if stat := next((stat for stat in order if member.stats[stat] < HIGHEST_ROLLED), None):
            member.stats[stat] += 1
    refit(member)


def carried(member: Member, slot: str = "") -> list[Ware]:
    return [ware for name in member.gear if slot in ("", (ware := wares()[name]).slot)]


def stats_now(member: Member) -> dict[Stat, int]:
    """A member's stats with its implants added, and any drain taken off."""
    implants = carried(member, "implant")
    return {
        stat: max(1, value + sum(ware.stats.get(stat, 0) for ware in implants) - member.drain.get(stat, 0))
        for stat, value in member.stats.items()
    }


def refit(member: Member) -> None:
    """Give the body the boxes that its stats now call for."""
    stats = stats_now(member)
    member.body = wounds.resized(member.body, stats["CON"], stats["SIZ"])


def bonus(member: Member, category: str) -> int:
    return fighters.category_bonus(category, stats_now(member), member.training.get(category, 0))


def schooling(speciality: str, level: int, skill: Skill) -> int:
    """What a speciality's training, and the street, add to a skill."""
    trained = dict(zip(lore().specialities[speciality].skills, TRAINING[level > 0], strict=False))
    from_nothing = skill in trained and not fighters.CATEGORIES[fighters.SKILLS[skill]].base
    return trained.get(skill, 0) + LOW_BASE * from_nothing + STREETWISE * (skill in ("pistol", "rifle"))


def _learned(rules: Ruleset, member: Member, skill: Skill) -> int:
    base = fighters.CATEGORIES[fighters.SKILLS[skill]].base + schooling(calling(member), member.level, skill)
    return base + member.training.get(skill, 0) + rules.tests.step * member.points.get(skill, 0)


def room_in(rules: Ruleset, member: Member, skill: Skill) -> int:
    """How much more training of any kind can add to a skill."""
    return max(0, MOST_LEARNED - _learned(rules, member, skill))


def own_skill(rules: Ruleset, member: Member, skill: Skill) -> int:
    """A skill without help from gear. It goes no higher than 100 + its category's bonus."""
    return bonus(member, fighters.SKILLS[skill]) + min(MOST_LEARNED, _learned(rules, member, skill))


def skill(rules: Ruleset, member: Member, name: Skill) -> int:
    lasting = (ware for ware in carried(member) if ware.slot != "gadget")
    return own_skill(rules, member, name) + sum(ware.skills.get(name, 0) for ware in lasting)


def guns(rules: Ruleset, member: Member) -> list[Ware]:
    """A member's guns. The one that it is better with comes first, and is in its hand when a fight starts."""
    held = [*carried(member, "gun"), *carried(member, "sidearm")]
    return (
        held[::-1]
        if skill(rules, member, "pistol") > max(skill(rules, member, "rifle"), skill(rules, member, "heavy"))
        else held
    )


def is_spook(member: Member) -> bool:
    return member.bent == SPOOK


def has_phone(member: Member) -> bool:
    return not is_spook(member)


def spells_at(speciality: str, level: int) -> tuple[str, ...]:
    return SPELLS[: 1 + 2 * level] if speciality == CASTER else ()


def spells(member: Member) -> tuple[str, ...]:
    return spells_at(calling(member), member.level)


def inborn_traits(speciality: str, level: int) -> list[Trait]:
    """At level 0 a decker has no Edge."""
    if speciality == SPOOK:
        return ["night sight", "fearless"]
    return ["decker"] if speciality == DECKER and level > 0 else []


def traits(member: Member) -> list[Trait]:
    inborn = inborn_traits(calling(member), member.level)
    return list(dict.fromkeys(inborn + [trait for ware in carried(member) for trait in ware.traits]))


def scars(member: Member) -> list[Quirk]:
    """The scars that no implant has cured."""
    return [scar for scar in member.scars if all(ware.cures != scar for ware in carried(member, "implant"))]


def quirks(member: Member) -> list[Quirk]:
    """All the quirks that a member takes into a fight, including scars and the drawbacks of implants."""
    passing: dict[Quirk, bool] = {"green": not member.level, "overloaded": load(member) > load_limit(member)}
    drawbacks = [ware.drawback for ware in carried(member) if ware.drawback]
    return list(dict.fromkeys((*member.quirks, *scars(member), *drawbacks, *filter(passing.get, passing))))


def quirk_terms(rules: Ruleset, member: Member, test: str) -> Terms:
    """What each of a member's quirks adds to a test, in a fight or between fights."""
    counted = quirks(member) if rules.roles.perks else ()
    return {quirk: QUIRKS[quirk].points for quirk in counted if test in QUIRKS[quirk].tests}


def skill_terms(rules: Ruleset, member: Member, name: Skill) -> Terms:
    return {name: skill(rules, member, name)} | quirk_terms(rules, member, name)


def load(member: Member) -> int:
    return sum(map(bulk, carried(member)))


def load_limit(member: Member) -> int:
    return LEAST_LOAD + stats_now(member)["STR"] // 2


def implant_limit(member: Member) -> int:
    """How many implants a member can have. Only its own CON counts, not any that an implant adds."""
    return max(1, member.stats["CON"] // CON_AN_IMPLANT)


def gadget_limit(member: Member) -> int:
    return 1 + (member.level > 0) + (calling(member) in (CASTER, DECKER))


def rank(member: Member) -> str:
    return f"level {member.level} {member.speciality}" if member.level else f"would-be {member.bent}"


def hurt(member: Member) -> int:
    """Marked boxes and drained points together."""
    return member.body.total.marked + sum(member.drain.values())


def can_fight(rules: Ruleset, member: Member) -> bool:
    return wounds.fate(rules, member.body) is None and not wounds.crawling(member.body)
