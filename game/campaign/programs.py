"""Writing a program: a test against its tier, after that many weeks."""

from game.campaign import outfit, people
from game.campaign.dice import CampaignDice, likelihood
from game.campaign.state import Campaign, Errand, Member, Project
from game.campaign.wares import PROGRAM_PRICES, program_of, wares
from game.model.chance import Terms
from game.model.ruleset import Ruleset
from game.rules.core.rolls import against

WEEK = 7


def writing_terms(rules: Ruleset, member: Member, program: str) -> Terms:
    tier = program_of(program)[1]
    return people.skill_terms(rules, member, "software") | {f"tier {tier}": against(rules, tier)}


def as_run(member: Member, program: str) -> str:
    """A program's name and tier as a deck lists them. It runs a tier higher for its author, up to the highest."""
    name, tier = program_of(program)
    return f"{name} {min(len(PROGRAM_PRICES), tier + (program in member.written))}"


def writing(campaign: Campaign, member: Member, program: str) -> Errand:
    """Start writing a program, which takes the place of drill."""
    days = WEEK * program_of(program)[1]

    def begin() -> None:
        member.project = Project(program, campaign.day + days)
        campaign.note(f"{member.name} starts writing {program}, due on day {campaign.day + days}.")

    busy = member.project and f"{member.name} is writing {member.project.program}"
    refusal = busy or (None if outfit.room(member, "program") else f"{member.name} has no deck")
    odds = f"{likelihood(campaign.rules, writing_terms(campaign.rules, member, program))}%"
    return Errand(f"{member.name} writes {program} in {days} days", begin, refusal, odds)


def finish(campaign: Campaign, member: Member, project: Project) -> None:
    program, member.project = project.program, None
    success, working = CampaignDice(campaign.seed, "write", member.id, project.due).test(
        campaign.rules, writing_terms(campaign.rules, member, program)
    )
    if not success:
        campaign.note(f"{member.name}'s {program} never runs.", "bad", working)
        return
    member.written.append(program)
    campaign.note(
        f"{member.name} finishes writing {program}, and runs it as {as_run(member, program)}.", "good", working
    )
    if program in member.gear:
        return
    if outfit.cannot_take(campaign, member, wares()[program]):
        campaign.stash.append(program)
    else:
        outfit.give(campaign, member, wares()[program])
