"""A member's past catches up with it, once, and the crew has a choice to make."""

from game.campaign import days, marks, outfit, people, wealth
from game.campaign.dice import CampaignDice, likelihood
from game.campaign.lore import Answer, History, Upshot, histories
from game.campaign.state import Campaign, Errand, Member
from game.campaign.wares import wares
from game.explain.text import count
from game.model.chance import Terms
from game.rules.core.perks import QUIRKS

JOBS_FIRST = 2
"""How many jobs a member must have been on before its history can come up."""
QUIET = 3
"""After one job in this many, nothing comes up."""


def history_of(member: Member) -> History | None:
    return next((history for history in histories() if history.line == member.history), None)


def stir(campaign: Campaign) -> None:
    """After a job, perhaps bring up a member's history, unless an earlier one is still unanswered."""
    dice = CampaignDice(campaign.seed, "episode", campaign.jobs)
    ripe = [one for one in campaign.crew if one.jobs >= JOBS_FIRST and not one.faced and history_of(one)]
    if campaign.episode is None and ripe and dice.roll(QUIET) > 1:
        campaign.episode = dice.pick(ripe).id


def pending(campaign: Campaign) -> tuple[Member, History] | None:
    member = None if campaign.episode is None or campaign.ending else campaign.member(campaign.episode)
    return (member, history) if member and (history := history_of(member)) else None


def _companion(campaign: Campaign, member: Member) -> Member | None:
    """Whoever has been on most jobs, of those who could still form a bond with it."""
    free = (other for other in campaign.crew if marks.can_bond(member, other))
    return max(free, key=lambda other: other.jobs, default=None) if campaign.rules.roles.perks else None


def worded(campaign: Campaign, member: Member, text: str) -> str:
    friend = _companion(campaign, member)
    return text.format(name=member.name, friend=friend.name if friend else "a friend")


def stakes(campaign: Campaign, member: Member, upshot: Upshot) -> str:
    """List all that an upshot does, so that the player never chooses blind."""
    friend, quirk = _companion(campaign, member), upshot.quirk if campaign.rules.roles.perks else None
    trained = upshot.training.items()
    listed = [
        upshot.gear,
        *(f"{skill} {min(points, people.room_in(campaign.rules, member, skill)):+}" for skill, points in trained),
        f"{quirk} ({QUIRKS[quirk].text})" if quirk else "",
        f"a bond with {friend.name}" if upshot.bond and friend else "",
        f"{upshot.experience} experience" * bool(upshot.experience),
        {"windfall": "a windfall", "expense": "wealth -1 until the next level", "": ""}[upshot.money],
        f"pressure {campaign.felt(upshot.pressure):+}" * bool(upshot.pressure),
        f"CON -{upshot.hurt}, which heals" * bool(upshot.hurt),
        f"takes {count(upshot.days, 'day')}" * bool(upshot.days),
    ]
    return ", ".join(filter(None, listed)) or "nothing"


def _befall(campaign: Campaign, member: Member, upshot: Upshot, working: str) -> None:
    member.deeds.append(told := worded(campaign, member, upshot.result))
    campaign.note(told, "accent", working)
    campaign.note(f"For {member.name}: {stakes(campaign, member, upshot)}.", "dim")
    told_so_far = len(campaign.notes)
    if upshot.quirk:
        marks.gain_quirk(campaign, member, upshot.quirk, "is changed")
    if upshot.bond and (friend := _companion(campaign, member)):
        marks.bond(campaign, member, friend, told)
    del campaign.notes[told_so_far:]
    if upshot.gear:
        outfit.hand_over(campaign, member, wares()[upshot.gear])
    for skill, points in upshot.training.items():
        member.training[skill] = member.training.get(skill, 0) + points
    if upshot.money:
        (wealth.windfall if upshot.money == "windfall" else wealth.splurge)(campaign.purse)
    member.experience += upshot.experience
    campaign.press(upshot.pressure)
    if upshot.days:
        days.waiting(campaign, upshot.days).run()
    if upshot.hurt:
        member.drain["CON"] = member.drain.get("CON", 0) + upshot.hurt
        people.refit(member)


def answering(campaign: Campaign, member: Member, answer: Answer) -> Errand:
    terms: Terms = {}
    if answer.test:
        terms = people.skill_terms(campaign.rules, member, answer.test) | {"old ground": campaign.rules.tests.step}

    def give() -> None:
        campaign.episode, member.faced = None, True
        dice = CampaignDice(campaign.seed, "answer", member.id)
        success, working = dice.test(campaign.rules, terms) if terms else (True, "")
        _befall(campaign, member, answer if success or not answer.failure else answer.failure, working)

    refusal = days.waiting(campaign, answer.days).refusal if answer.days else None
    odds = f"{answer.test} {likelihood(campaign.rules, terms)}%" if terms else ""
    settled = None if campaign.episode == member.id else "that is settled"
    return Errand(worded(campaign, member, answer.label), give, settled or refusal, odds)
