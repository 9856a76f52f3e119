"""Crew members and finished jobs, made to order."""

from game.campaign import deploy, growth, people, settle
from game.campaign.run import CampaignRun
from game.campaign.state import Underway
from game.model.components import Out
from game.model.events import Changed, Ended
from game.model.log import Step
from game.model.ruleset import STANDARD
from game.world.apply import apply


def hire(campaign, bent="gunner", level=0, gear=None, **stats):
    member = people.recruit(campaign, bent)
    for _ in range(level):
        growth.gain_level(campaign, member, growth.usual_choices(STANDARD, member))
    member.experience = growth.experience_for(level)
    member.stats |= stats
    member.gear = member.gear if gear is None else list(gear)
    people.refit(member)
    campaign.crew.append(member)
    return member


def alone(campaign, *args, **keys):
    campaign.crew.clear()
    return hire(campaign, *args, **keys)


def do(errand):
    assert errand.refusal is None, errand.refusal
    errand.run()


def start(campaign, offer=None):
    """The fight of a job, in its first second."""
    offer = offer or campaign.offers[0]
    squad = [member.id for member in deploy.squad_of(campaign)]
    campaign.underway = Underway(offer, deploy.ways(campaign, offer)[0], squad)
    fight = CampaignRun(campaign).fight()
    fight.step()
    return fight


def entity(fight, name):
    return next(who for who, identity in fight.world.truth.identity.items() if identity.name == name)


def happen(fight, *events):
    for event in events:
        apply(fight.world, event)
    fight.steps.append(Step(events))


def finish(campaign, fight=None, *, won=True, fates=()):
    """Settle a job as if it had ended so. `fates` are pairs of a member and what became of it."""
    fight = fight or start(campaign)
    happen(fight, *(Changed(entity(fight, member.name), (Out(fate),)) for member, fate in fates))
    happen(fight, Ended(fight.header.setup.sides[0 if won else 1], "objective"))
    settle.settle(campaign, fight)
