"""A campaign's beginning, and all that follows from the end of each job."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from game.campaign import (
    board,
    booty,
    casualties,
    city,
    days,
    deploy,
    episodes,
    hiring,
    marks,
    operations,
    people,
    prisoners,
    prospects,
    reckoning,
    story,
    supply,
    turf,
    wealth,
)
from game.campaign.dice import itemised
from game.campaign.state import Campaign, Chapter, Member, Offer, Purse
from game.explain.text import count
from game.model.chance import Terms
from game.model.ruleset import STANDARD, Ruleset
from game.model.ruleset.values import stored
from game.session.fight import Fight

FIRST_TAKINGS = 4000
SPOOKS_SHARE = 4
"""A spook's cash is one part in this many of the pay."""


def fresh_seed() -> int:
    return random.randrange(1_000_000)


def begin(seed: int, rules: Ruleset = STANDARD) -> Campaign:
    campaign = Campaign(seed, city.roll_city(seed), Purse(FIRST_TAKINGS), stored_rules=stored(rules))
    operations.rouse(campaign)
    hiring.gather_crew(campaign)
    hiring.gather_candidates(campaign)
    supply.restock(campaign)
    board.refresh(campaign)
    return campaign


def _count_the_dead(campaign: Campaign, fight: Fight) -> int:
    """Record the dead, add pressure for each bystander, and return how many were the target's people."""
    scene, sides = fight.world.truth, fight.header.setup.sides
    dead = [who for who in scene.body if who not in scene.hull and casualties.fate_of(scene, who) == "dead"]
    campaign.slain += [scene.identity[who].name for who in dead if scene.side_of(who) != sides[0]]
    hostages = {who for objective in scene.objectives if objective.kind == "rescue" for who in objective.who}
    if bystanders := sum(scene.side_of(who) in scene.neutrals and who not in hostages for who in dead):
        points = campaign.felt(prospects.BYSTANDER_PRESSURE * bystanders)
        campaign.press(points)
        campaign.note(f"{count(bystanders, 'bystander')} died: pressure +{points}.", "bad")
    return sum(scene.side_of(who) == sides[1] for who in dead)


def _move_factions(campaign: Campaign, offer: Offer, killed: int, *, won: bool) -> None:
    town, at_stake = campaign.city, turf.is_at_stake(campaign, offer)
    if offer.kind == "last":
        return
    if offer.scheme:
        operations.conclude(campaign, offer, foiled=won)
    turf.regard(campaign, offer.target, prospects.with_target(campaign, offer, killed, won=won))
    if offer.patron is not None:
        turf.regard(campaign, offer.patron, prospects.with_patron(campaign, offer, won=won))
        before = town.relations[offer.patron][offer.target]
        if before != (now := city.shift_relation(town, offer.patron, offer.target, -1 if won else 1)):
            names = f"{town.factions[offer.patron].name} and {town.factions[offer.target].name}"
            campaign.note(f"{names}: now {now}.", minor=True)
        if won and at_stake:
            turf.hand_over(campaign, offer.site, offer.patron)
    if won and offer.target == town.nemesis:
        campaign.blows += 1
        campaign.note(f"A blow against {campaign.enemy.name}: the last job will be easier.", "good")


def _reward(campaign: Campaign, fight: Fight, offer: Offer, survivors: list[Member]) -> None:
    purse, before = campaign.purse, wealth.level(campaign.purse)
    if offer.pay:
        campaign.note(f"{'Spoils' if offer.patron is None else 'Paid'}: {wealth.dollars(offer.pay)}.", "good bold")
    purse.takings += offer.pay
    booty.bring_home(campaign, fight, offer)
    if wealth.level(purse) > before:
        campaign.note(f"The crew's wealth level rises to {wealth.level(purse)}.", "good")
    if offer.windfall:
        wealth.windfall(purse)
        campaign.note(f"A windfall: wealth is {wealth.wealth(purse)} until someone gains a level.", "good")
    for spook in filter(people.is_spook, survivors) if offer.pay else ():
        spook.cash += offer.pay // SPOOKS_SHARE
        campaign.note(f"{spook.name} takes {wealth.dollars(offer.pay // SPOOKS_SHARE)} in cash.")


def _outcome(fight: Fight) -> Literal["won", "lost", "withdrew"]:
    scene, ended = fight.world.truth, fight.world.ended
    assert ended is not None
    if ended.winner == fight.header.setup.sides[0]:
        return "won"
    return (
        "withdrew"
        if any(casualties.fate_of(scene, who) == "fled" for who in casualties.entities(fight).values())
        else "lost"
    )


@contextmanager
def _charged(campaign: Campaign, causes: Terms, cause: str) -> Iterator[None]:
    """Put down to a cause whatever happens to the pressure meanwhile."""
    before = campaign.pressure
    yield
    causes[cause] = campaign.pressure - before


def settle(campaign: Campaign, fight: Fight) -> None:
    """Take in the finished fight of the job under way. Nothing here depends on anything but the two of them."""
    job, outcome = campaign.underway, _outcome(fight)
    assert job is not None
    offer, squad, won, day = job.offer, [campaign.member(who) for who in job.squad], outcome == "won", campaign.day
    heat = prospects.heat(campaign, offer, job.way, squad, won=won)
    causes = heat | prospects.time_away(campaign, offer)
    away, before = deploy.days_taken(campaign, offer), campaign.pressure
    campaign.offers = [other for other in campaign.offers if other.id != offer.id]
    campaign.notes, campaign.purse.advance = [], 0
    told = story.read(fight)
    survivors = casualties.take_stock(campaign, fight, offer, squad, told, won=won)
    marks.leave_marks(campaign, told, survivors, offer.title, won=won)
    if won:
        _reward(campaign, fight, offer, survivors)
    reckoning.of_lieutenants(campaign, fight, offer, told, won=won)
    with _charged(campaign, causes, "bystanders"):
        killed = _count_the_dead(campaign, fight)
    with _charged(campaign, causes, "the operation"):
        _move_factions(campaign, offer, killed, won=won)
    casualties.learn_from(campaign, fight, survivors, won=won)
    names = [member.name for member in squad]
    reason = fight.world.ended.reason if fight.world.ended else ""
    campaign.chronicle.append(
        Chapter(
            day, offer.title, offer.pitch, outcome, names, campaign.notes, job.save, offer.mission, reason, told.moments
        )
    )
    reckoning.of_prisoners(campaign, fight, offer, won=won)
    campaign.underway, campaign.bound, campaign.debriefed = None, None, False
    campaign.tried, campaign.callers, campaign.sellers, campaign.credit_used = [], [], [], 0
    if offer.kind == "last" or not campaign.crew:
        campaign.ending = "victory" if won and offer.kind == "last" else "defeat" if campaign.crew else "wiped out"
        for prisoner in list(campaign.prisoners):
            if campaign.ending == "victory":
                prisoners.free(campaign, prisoner, "walked free on the morning after")
            else:
                prisoners.lose(campaign, prisoner)
    else:
        campaign.press(sum(heat.values()))
        for member in campaign.crew:
            member.benched = False
        supply.restock(campaign)
        for _ in range(away):
            days.pass_day(campaign)
        episodes.stir(campaign)
        hiring.gather_candidates(campaign)
        with _charged(campaign, causes, prospects.LAPSED):
            board.refresh(campaign, after_job=True)
        causes[prospects.CEILING] = campaign.pressure - before - sum(causes.values())
        campaign.note(f"Pressure: {before} → {campaign.pressure}.", "accent", itemised(causes))
    campaign.notes = []
