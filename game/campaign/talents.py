"""The perks that a member is offered, one for each level, and which of them suits it."""

from collections import Counter

from game.campaign import people
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Member
from game.campaign.wares import things
from game.model.gear import Weapon
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.model.words import Perk
from game.rules.core.perks import PERKS

OFFERED, OF_ITS_TRADE = 3, 2
ALREADY_HAD = 1
"""How much less a perk suits for each of the crew who has it."""
_PLAIN = 5
"""What a perk is worth to one whose build says nothing about it."""


def is_due(rules: Ruleset, member: Member) -> bool:
    return rules.roles.perks and len(member.perks) < min(member.level, len(PERKS))


def suitability(rules: Ruleset, member: Member, perk: Perk) -> int:
    """A rough figure, from the gun that it carries, its stats and its trade."""
    held = [thing for ware in people.guns(rules, member) if isinstance(thing := things()[ware.name], Weapon)]
    stats, trade, gun = member.stats, people.calling(member), next(iter(held), None)
    auto, reach = bool(gun and gun.burst), gun.range if gun else 0
    shot = people.skill(rules, member, gun.skill) if gun else 0
    fits: dict[Perk, int] = {
        "run and gun": stats["DEX"] - 8,
        "iron grip": (21 - stats["STR"]) * auto,
        "withering fire": (stats["STR"] - 5) * auto,
        "deadeye": 0 if auto or not gun else 6 + 4 * ("scope" in gun.tags),
        "long shot": 8 if reach <= 15 else 4,
        "room clearer": 9 if reach <= 12 else 4,
        "hair trigger": shot // 10,
        "ambusher": 4 + 4 * auto,
        "speed loader": 9 if gun and gun.magazine <= 6 else 3,
        "quick draw": 4 * (len(held) > 1),
        "follow through": 8 if reach <= 12 else 3,
        "charger": stats["STR"] - 10 if people.carried(member, "blade") else 0,
        "short fuse": 2 + 8 * bool(people.carried(member, "grenade")),
        "cool head": 0 if people.is_spook(member) else 17 - stats["POW"],
        "second wind": 18 - stats["CON"],
        "steady voice": stats["CHA"] - 7,
        "spotter": (95 - shot) // 7,
        "field surgeon": 8 if trade == people.MEDIC else 2,
        "overclock": 10,
        "deep well": 10,
    }
    return fits.get(perk, _PLAIN)


def offered(campaign: Campaign, member: Member) -> list[Perk]:
    """Two of its trade and one of anyone's, the best suited first. The draw is fixed until it takes one."""
    dice = CampaignDice(campaign.seed, "perks", member.id, len(member.perks))
    own, common = (
        dice.shuffled([perk for perk in pool if perk not in member.perks])
        for pool in (lore().specialities[people.calling(member)].perks, lore().common_perks)
    )
    rest = (perk for perk in PERKS if perk not in member.perks)
    drawn = list(dict.fromkeys((*own[:OF_ITS_TRADE], *common, *own, *rest)))[:OFFERED]
    had = Counter(perk for other in campaign.crew for perk in other.perks)
    return sorted(drawn, key=lambda perk: ALREADY_HAD * had[perk] - suitability(campaign.rules, member, perk))


def describe(rules: Ruleset, perk: Perk) -> str:
    return filled(PERKS[perk], rules)


def learning(campaign: Campaign, member: Member, perk: Perk | None = None) -> Errand:
    """Take a perk. If none is named, the best suited is taken."""
    choices = offered(campaign, member) if is_due(campaign.rules, member) else []
    chosen = perk or next(iter(choices), None)
    if chosen is None or chosen not in choices:
        return Errand(f"{member.name} takes a perk", lambda: None, "that is not on offer" if choices else "none is due")

    def learn() -> None:
        member.perks.append(chosen)
        campaign.note(f"{member.name} takes {chosen}: {describe(campaign.rules, chosen)}.", "violet")

    return Errand(f"{member.name} takes the perk {chosen}", learn)


def fill_in(campaign: Campaign, member: Member) -> None:
    """The perks that a recruit chose before it met the crew."""
    while is_due(campaign.rules, member):
        member.perks.append(offered(campaign, member)[0])
