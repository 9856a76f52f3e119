"""What a job leaves on those who come home from it: scars, quirks and bonds."""

from collections.abc import Callable
from typing import NamedTuple

from game.campaign import people
from game.campaign.dice import CampaignDice
from game.campaign.state import Campaign, Member
from game.campaign.story import Showing, Story
from game.model.components import Location
from game.model.words import Quirk
from game.rules.core.perks import QUIRKS
from game.rules.core.rolls import telling

MOST_QUIRKS, MOST_BONDS = 3, 2
"""The most quirks and bonds that jobs can give one member."""
SCARS: dict[Location, Quirk] = {
    "head": "bad eye",
    "chest": "bad lung",
    "abdomen": "old gut wound",
    "right arm": "shaky hand",
    "left arm": "shaky hand",
    "right leg": "limp",
    "left leg": "limp",
}


class Earning(NamedTuple):
    why: str
    holds: Callable[[Showing], object]


EARNED: dict[Quirk, Earning] = {
    "hard as nails": Earning("fought on when badly wounded", lambda did: did.defiant),
    "lifesaver": Earning("saved a friend", lambda did: did.saved),
    "killer": Earning("put out four in one job", lambda did: did.downed >= 4),
    "brawler": Earning("won a fight hand to hand", lambda did: did.by_hand),
    "bomber": Earning("put out two with grenades", lambda did: did.by_throw >= 2),
    "sharp eyed": Earning("put out two from far off", lambda did: did.from_afar >= 2),
    "net legend": Earning("made four good hacks", lambda did: did.hacks >= 4),
    "lucky": Earning("came through four hits unhurt", lambda did: did.shrugged >= 4),
    "gun-shy": Earning("was pinned three times", lambda did: did.dives >= 3),
}
"""Of those that a member earns on one job, it gets the first."""
SHAKEN_OFF: dict[Quirk, Earning] = {
    "gun-shy": Earning("put out an enemy, and never dived", lambda did: did.downed and not did.dives),
    "haunted": Earning("saved a friend or avenged one", lambda did: did.saved or did.avenged),
}


def gain_quirk(campaign: Campaign, member: Member, quirk: Quirk, why: str) -> None:
    if campaign.rules.roles.perks and quirk not in member.quirks:
        member.quirks.append(quirk)
        bearing = QUIRKS[quirk]
        campaign.note(
            f"{member.name} {why}. New quirk: {quirk} ({bearing.text}).", "violet" if bearing.points > 0 else "bad"
        )


def can_bond(one: Member, other: Member) -> bool:
    return one is not other and other.name not in one.bonds and max(len(one.bonds), len(other.bonds)) < MOST_BONDS


def bond(campaign: Campaign, one: Member, other: Member, why: str) -> None:
    if campaign.rules.roles.perks and can_bond(one, other):
        one.bonds.append(other.name)
        other.bonds.append(one.name)
        campaign.note(f"{one.name} and {other.name} have a bond: {why}.", "violet")


def part(campaign: Campaign, gone: Member, *, dead: bool) -> None:
    """End the episode, the bonds and the grudges of a member who has died or been let go."""
    for lieutenant in campaign.nemesis.lieutenants:
        if lieutenant.grudge == gone.name:
            lieutenant.grudge = ""
    if campaign.episode == gone.id:
        campaign.episode = None
    for member in (*campaign.crew, *(prisoner.member for prisoner in campaign.prisoners)):
        if gone.name in member.bonds:
            member.bonds.remove(gone.name)
            if dead:
                gain_quirk(campaign, member, "haunted", f"has lost {gone.name}")


def _scar(campaign: Campaign, member: Member, did: Showing) -> None:
    """One test of CON for a job, however many parts were maimed."""
    location = next((location for location in did.maimed if SCARS[location] not in member.scars), None)
    if location is None:
        return
    tests, scar = campaign.rules.tests, SCARS[location]
    nursed = any(other.speciality == people.MEDIC and other is not member for other in campaign.crew)
    terms = {f"CON x {tests.stat_multiple}": tests.stat_multiple * people.stats_now(member)["CON"]}
    terms |= people.quirk_terms(campaign.rules, member, "CON")
    terms |= telling({"a medic": tests.step * nursed, "put out": -tests.step * (did.fall is not None)})
    success, working = CampaignDice(campaign.seed, "scar", campaign.jobs, member.id).test(campaign.rules, terms)
    if success:
        campaign.note(f"{member.name}'s {location} will heal clean.", "dim", working, minor=True)
    else:
        member.scars.append(scar)
        campaign.note(f"{member.name}'s {location} is scarred: {scar} ({QUIRKS[scar].text}).", "bad", working)


def _change(campaign: Campaign, member: Member, did: Showing) -> None:
    for quirk, (why, holds) in SHAKEN_OFF.items():
        if quirk in member.quirks and holds(did):
            member.quirks.remove(quirk)
            campaign.note(f"{member.name} {why}, and is {quirk} no more.", "violet")
    earned = (quirk for quirk, earning in EARNED.items() if quirk not in member.quirks and earning.holds(did))
    if len(member.quirks) < MOST_QUIRKS and (first := next(earned, None)):
        gain_quirk(campaign, member, first, EARNED[first].why)


def leave_marks(campaign: Campaign, story: Story, survivors: list[Member], title: str, *, won: bool) -> None:
    if not campaign.rules.roles.perks:
        return
    named = {member.name: member for member in survivors}
    for member in survivors:
        did = story.showings[member.name]
        _scar(campaign, member, did)
        _change(campaign, member, did)
        for names, verb in ((did.saved, "saved"), (did.avenged, "avenged")):
            for friend in (named[name] for name in names if name in named):
                bond(campaign, member, friend, f"{member.name} {verb} {friend.name}")
    up = [member for member in survivors if story.showings[member.name].fall is None]
    if won and len(up) == 2 <= sum(did.fall is not None for did in story.showings.values()):
        bond(campaign, up[0], up[1], f"they were the last two standing in {title}")
