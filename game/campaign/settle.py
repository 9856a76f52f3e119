"""A campaign's beginning, and all that follows from the end of each job."""

import secrets
from typing import Literal

from game.campaign import (
    booty,
    casualties,
    city,
    days,
    deploy,
    episodes,
    hiring,
    marks,
    offers,
    people,
    story,
    supply,
    wealth,
)
from game.campaign.state import Campaign, Chapter, Member, Offer, Purse
from game.model.ruleset import STANDARD, Ruleset
from game.model.ruleset.values import stored
from game.session.fight import Fight

FIRST_TAKINGS = 4000
MOST_STANDING = 5
BLOODBATH = 3
"""The dead for which a faction thinks still worse of the crew."""
FAILURE_PRESSURE = 2
AFTER_A_RAID = -1
SPOOKS_SHARE = 4
"""A spook's cash is one part in this many of the pay."""


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def begin(seed: int, rules: Ruleset = STANDARD) -> Campaign:
    campaign = Campaign(seed, city.roll_city(seed), Purse(FIRST_TAKINGS), stored_rules=stored(rules))
    hiring.gather_crew(campaign)
    hiring.gather_candidates(campaign)
    supply.restock(campaign)
    offers.refresh(campaign)
    return campaign


def _regard(campaign: Campaign, who: int, points: int) -> None:
    faction = campaign.city.factions[who]
    standing = max(-MOST_STANDING, min(MOST_STANDING, faction.standing + points))
    if standing != faction.standing:
        change = f"{faction.standing:+} → {standing:+}".replace("+0", "0")
        campaign.note(f"Standing with {faction.name}: {change}.", "good" if points > 0 else "bad")
    faction.standing = standing


def _move_factions(campaign: Campaign, offer: Offer, killed: int, *, won: bool) -> None:
    town = campaign.city
    if offer.kind == "raid":
        _regard(campaign, offer.target, AFTER_A_RAID - town.factions[offer.target].standing)
    else:
        _regard(campaign, offer.target, -won - (killed >= BLOODBATH))
    if offer.patron is not None:
        _regard(campaign, offer.patron, 1 if won else -1 - (campaign.bound == offer.id))
        before = town.relations[offer.patron][offer.target]
        if before != (now := city.shift_relation(town, offer.patron, offer.target, -1 if won else 1)):
            campaign.note(f"{town.factions[offer.patron].name} and {town.factions[offer.target].name}: now {now}.")
    if won and offer.target == town.nemesis and offer.kind != "last":
        campaign.blows += 1
        campaign.note(f"A blow against {town.factions[town.nemesis].name}: the last job will be easier.", "good")


def _reward(campaign: Campaign, fight: Fight, offer: Offer, survivors: list[Member]) -> None:
    purse, before = campaign.purse, wealth.level(campaign.purse)
    campaign.note(f"{'Spoils' if offer.patron is None else 'Paid'}: {wealth.dollars(offer.pay)}.", "good bold")
    purse.takings += offer.pay
    booty.bring_home(campaign, fight, offer)
    if wealth.level(purse) > before:
        campaign.note(f"The crew's wealth level rises to {wealth.level(purse)}.", "good")
    if offer.windfall:
        wealth.windfall(purse)
        campaign.note(f"A windfall: wealth is {wealth.wealth(purse)} until someone gains a level.", "good")
    for spook in filter(people.is_spook, survivors):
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


def settle(campaign: Campaign, fight: Fight) -> None:
    """Take in the finished fight of the job under way. Nothing here depends on anything but the two of them."""
    job, scene, outcome = campaign.underway, fight.world.truth, _outcome(fight)
    assert job is not None
    offer, squad, won, day = job.offer, [campaign.member(who) for who in job.squad], outcome == "won", campaign.day
    heat = deploy.pressure_from(campaign, offer, job.way, squad) + FAILURE_PRESSURE * (not won)
    away, before = deploy.days_taken(campaign, offer), campaign.pressure
    foes = [who for who in scene.body if who not in scene.hull and scene.side_of(who) != fight.header.setup.sides[0]]
    campaign.notes, campaign.purse.advance = [], 0
    told = story.read(fight)
    survivors = casualties.take_stock(campaign, fight, squad, told, won=won)
    marks.leave_marks(campaign, told, survivors, offer.title, won=won)
    if won:
        _reward(campaign, fight, offer, survivors)
    slain = [scene.identity[who].name for who in foes if casualties.fate_of(scene, who) == "dead"]
    campaign.slain += slain
    _move_factions(campaign, offer, len(slain), won=won)
    casualties.learn_from(campaign, fight, survivors, won=won)
    names = [member.name for member in squad]
    reason = fight.world.ended.reason if fight.world.ended else ""
    campaign.chronicle.append(
        Chapter(
            day, offer.title, offer.pitch, outcome, names, campaign.notes, job.save, offer.mission, reason, told.moments
        )
    )
    campaign.offers = [other for other in campaign.offers if other.id != offer.id]
    campaign.underway, campaign.bound, campaign.debriefed = None, None, False
    campaign.tried, campaign.callers, campaign.sellers, campaign.credit_used = [], [], [], 0
    if offer.kind == "last" or not campaign.crew:
        campaign.ending = "victory" if won and offer.kind == "last" else "defeat" if campaign.crew else "wiped out"
    else:
        days.press(campaign, heat)
        for member in campaign.crew:
            member.benched = False
        supply.restock(campaign)
        for _ in range(away):
            days.pass_day(campaign)
        campaign.note(f"Pressure: {before} → {campaign.pressure}.", "accent")
        episodes.stir(campaign)
        hiring.gather_candidates(campaign)
        offers.refresh(campaign, after_job=True)
    campaign.notes = []
