from copy import deepcopy

import pytest

from game.campaign import (
    basement,
    board,
    city,
    contacts,
    days,
    deploy,
    doctrines,
    hiring,
    lieutenants,
    offers,
    operations,
    prisoners,
    settle,
    store,
    turf,
)
from game.campaign.lore import lore
from game.campaign.wares import STOLEN, wares
from game.content.generator import FACTIONS, MISSIONS
from game.model.chance import Die
from game.model.components import Body, Identity, Kit, Out, Sheet
from game.model.events import Changed, Damaged, Ended, Fell
from tests.campaign.helpers import do, entity, finish, happen, hire, start

SCHEMES = {scheme.title: scheme for scheme in lore().operation}


def launched(campaign, title):
    campaign.nemesis.next_move = 99
    return operations.launch(campaign, SCHEMES[title])


def built(campaign, offer):
    return deploy.build(campaign, offer, "streets", deploy.squad_of(campaign))


def people_of(setup, side=None):
    side = side or setup.sides[1]
    return {one.part(Identity).name: one for one in setup.recruits if one.has(Body) and one.part(Identity).side == side}


def put_out(fight, name, by, fate="out"):
    who = entity(fight, name)
    hit = Damaged(who, entity(fight, by.name), "head", 20, Die(1, 6), 5, 0, 5)
    happen(fight, hit, Changed(who, (Out(fate),)), Fell(who, fate))


def test_operations_come_by_themselves_and_sometimes_two_at_once(campaign):
    boards = []
    for _ in range(30):
        do(days.waiting(campaign))
        boards.append([offer.expires for offer in campaign.offers if offer.scheme])
    assert not boards[1] and boards[2]
    assert any(len(due) == 2 and due[0] == due[1] for due in boards)
    assert len(turf.outposts(campaign)) > len(turf.outposts(settle.begin(campaign.seed)))


@pytest.mark.parametrize("title", SCHEMES)
def test_an_operation_that_is_missed_does_what_it_threatened(campaign, title):
    offer, threat, town = launched(campaign, title), SCHEMES[title].suffered, campaign.city
    assert offer.lieutenant in people_of(built(campaign, offer))
    campaign.day = offer.expires
    board.refresh(campaign)
    assert offer in campaign.offers
    campaign.day += 1
    board.refresh(campaign)
    assert offer not in campaign.offers
    assert (town.sites[offer.site].holder, town.sites[offer.site].since > 0) == (town.nemesis, threat.seize)
    assert (campaign.pressure, "".join(campaign.nemesis.assets)) == (threat.pressure, threat.asset)
    assert len(campaign.nemesis.lieutenants) == lieutenants.AT_FIRST + threat.recruit
    assert (campaign.enemy.standing == turf.GRUDGE) == threat.raid


@pytest.mark.parametrize("won", [True, False])
def test_foiling_a_seizure_earns_a_favour_and_failing_loses_the_site(campaign, won):
    offer = launched(campaign, "Forced Sale")
    finish(campaign, start(campaign, offer), won=won)
    assert campaign.favours == [offer.patron] * won
    assert campaign.city.sites[offer.site].holder == (offer.patron if won else campaign.city.nemesis)


def test_an_assault_wins_its_patron_the_site_but_never_the_stronghold(campaign):
    offer, town = campaign.offers[0], campaign.city
    offer.mission, offer.below, offer.target, offer.site = "assault", "", town.nemesis, campaign.nemesis.stronghold
    assert not turf.is_at_stake(campaign, offer)
    offer.site, before = turf.outposts(campaign)[0], basement.strength(campaign)
    finish(campaign)
    assert town.sites[offer.site].holder == offer.patron
    assert basement.strength(campaign) == before - basement.PER_SITE - basement.PER_BLOW


def test_a_lieutenant_who_is_put_out_comes_back_changed_and_the_second_time_is_taken(campaign):
    offer, hero = launched(campaign, "Dragnet"), campaign.crew[0]
    one, fight = lieutenants.named(campaign, offer.lieutenant), start(campaign, offer)
    before = people_of(fight.header.setup)[one.name]
    put_out(fight, one.name, hero)
    finish(campaign, fight)
    assert (one.fate, one.grudge, one.scars) == ("", hero.name, ["bad eye"])
    assert f"Dragnet: {hero.name} brought down {one.name}." in hero.deeds
    offer, campaign.pressure = launched(campaign, "Boot Camp"), 0
    offer.lieutenant = one.name
    fight = start(campaign, offer)
    after = people_of(fight.header.setup)[one.name]
    assert len(after.part(Sheet).perks) == len(before.part(Sheet).perks) + 1
    assert after.part(Sheet).skills["dodge"] == before.part(Sheet).skills["dodge"] + lieutenants.PER_ESCAPE
    assert after.part(Kit).armour.name == lieutenants.ARMOUR != before.part(Kit).armour.name
    put_out(fight, one.name, hero)
    finish(campaign, fight)
    assert one.fate == "taken"


@pytest.mark.parametrize(
    ("fate", "won", "after"), [("out", True, "taken"), ("dead", False, "dead"), ("out", False, "")]
)
def test_a_lead_is_a_hunt_for_the_lieutenant(campaign, force, fate, won, after):
    force(d100=1)
    one = lieutenants.idle(campaign)[0]
    do(contacts.asking_for_lead(campaign, one))
    fight = start(campaign, campaign.offers[-1])
    (goal,) = fight.header.setup.objectives
    assert goal.who == (entity(fight, one.name),) and one.name in goal.text
    put_out(fight, one.name, campaign.crew[0], fate)
    finish(campaign, fight, won=won)
    assert one.fate == after


def test_a_grudge_follows_only_its_object(campaign, force):
    force(d3=1)
    one, offer = lieutenants.idle(campaign)[0], campaign.offers[0]
    one.grudge, offer.mission = campaign.crew[0].name, "assault"
    assert people_of(built(campaign, offer))[one.name].alarm
    campaign.crew[0].benched = True
    assert one.name not in people_of(built(campaign, offer))


def test_a_grudge_ends_when_its_object_is_let_go(campaign):
    one, member = lieutenants.idle(campaign)[0], campaign.crew[0]
    one.grudge = member.name
    do(hiring.dismissing(campaign, member))
    assert not one.grudge


def test_no_grudge_is_borne_against_one_who_died_on_the_same_job(campaign):
    offer = launched(campaign, "Dragnet")
    one, hero, fight = lieutenants.in_charge(campaign, offer), campaign.crew[0], start(campaign, offer)
    put_out(fight, one.name, hero)
    finish(campaign, fight, fates=[(hero, "dead")])
    assert (one.downed, one.grudge) == (1, "")


def test_a_favour_puts_allies_on_the_map_and_comes_back_if_the_job_lapses(campaign):
    offer = campaign.offers[0]
    offer.mission, campaign.favours = "assault", [offer.target, offer.patron]
    do(turf.calling_in(campaign, offer))
    setup = built(campaign, offer)
    assert (len(people_of(setup, "allies")), campaign.favours) == (turf.BACKUP, [offer.target])
    assert "allies" not in setup.foes["crew"]
    campaign.day = offer.expires + 1
    board.refresh(campaign)
    assert sorted(campaign.favours) == sorted([offer.target, offer.patron])


def test_every_faction_has_a_doctrine_that_something_on_sale_answers():
    assert {kind for doctrine in doctrines.doctrines() for kind in doctrine.factions} == set(FACTIONS)
    for doctrine in doctrines.doctrines():
        assert any(doctrines.is_answer(doctrine, ware) for ware in wares().values() if ware.law != STOLEN)


SIGNS = {
    "plate": lambda setup, guards: all(one.part(Kit).armour.heavy for one in guards),
    "numbers": lambda setup, guards: all("green" in one.part(Sheet).quirks for one in guards),
    "night work": lambda setup, guards: setup.dark and all("night sight" in one.part(Sheet).traits for one in guards),
    "machines": lambda setup, guards: "Turret 2" in people_of(setup),
    "flying squad": lambda setup, guards: min(one.arrives for one in guards if one.alarm) <= 10,
    "zeal": lambda setup, guards: all("fearless" in one.part(Sheet).traits for one in guards),
    "overwatch": lambda setup, guards: all("hair trigger" in one.part(Sheet).perks for one in guards),
}


@pytest.mark.parametrize("doctrine", doctrines.doctrines(), ids=lambda doctrine: doctrine.name)
def test_a_doctrine_shows_on_the_map_and_no_other_does(campaign, doctrine):
    offer = campaign.offers[0]
    offer.mission, offer.strength, offer.lieutenant = "assault", 150, ""
    faction = campaign.city.factions[offer.target]
    faction.kind, faction.size = doctrine.factions[0], 0
    setup = built(campaign, offer)
    guards = [one for name, one in people_of(setup).items() if not name.startswith("Turret")]
    assert [name for name, shows in SIGNS.items() if shows(setup, guards)] == [doctrine.name]


def test_the_board_offers_every_mission(campaign):
    campaign.offers = []
    campaign.city.relations = [[city.RELATIONS[(one + other) % 5] for one in range(7)] for other in range(7)]
    assert {offers.new_job(campaign).mission for _ in range(200)} == set(MISSIONS)


def test_loot_and_paydata_are_paid(campaign):
    fight, pay, before = start(campaign), campaign.offers[0].pay, campaign.purse.takings
    happen(fight, Ended("crew", "objective", 1700))
    settle.settle(campaign, fight)
    assert campaign.purse.takings == before + pay + 1700


def test_everyone_who_goes_has_something_told_of_them(campaign):
    finish(campaign)
    assert [len(member.deeds) for member in campaign.crew] == [1] * 4


def captured(campaign, force, number=1):
    force(d100=100)
    lost, campaign.nemesis.next_move = campaign.crew[:number], 99
    finish(campaign, won=False, fates=[(member, "out") for member in lost])
    return lost, next(offer for offer in campaign.offers if offer.captives)


def test_those_left_behind_are_held_and_a_rescue_brings_them_home(campaign, force):
    lost, rescue = captured(campaign, force, 2)
    assert not campaign.dead and [one.member for one in campaign.prisoners] == lost
    assert store._decode(None, store.encode(campaign)) == campaign
    fight = start(campaign, rescue)
    assert fight.header.setup.objectives[0].who == tuple(entity(fight, member.name) for member in lost)
    finish(campaign, fight)
    assert campaign.crew[-2:] == lost and not any(offer.captives for offer in campaign.offers)


def test_a_prisoner_who_is_killed_in_the_rescue_is_no_bystander(campaign, force):
    (lost,), rescue = captured(campaign, force)
    spared = deepcopy(campaign)
    finish(spared, start(spared, rescue), won=False)
    finish(campaign, start(campaign, rescue), won=False, fates=[(lost, "dead")])
    assert [grave.name for grave in campaign.dead] == [lost.name]
    assert campaign.pressure == spared.pressure


def test_a_failed_rescue_can_be_tried_again_until_the_day_on_which_the_prisoner_dies(campaign, force):
    (lost,), rescue = captured(campaign, force)
    finish(campaign, start(campaign, rescue), won=False)
    again = next(offer for offer in campaign.offers if offer.captives)
    assert again.id != rescue.id and again.expires == 1 + prisoners.DAYS
    do(days.waiting(campaign, again.expires - campaign.day))
    assert not campaign.dead
    do(days.waiting(campaign))
    assert [grave.name for grave in campaign.dead] == [lost.name]
    assert not campaign.prisoners and not any(offer.captives for offer in campaign.offers)


@pytest.mark.parametrize(("won", "ending"), [(True, "victory"), (False, "defeat")])
def test_the_last_job_ends_the_campaign_and_decides_what_becomes_of_prisoners(campaign, force, won, ending):
    (lost,), _ = captured(campaign, force)
    hire(campaign)
    campaign.chronicle *= 14
    board.refresh(campaign)
    finish(campaign, won=won)
    assert (campaign.ending, lost in campaign.crew, len(campaign.dead)) == (ending, won, not won)


def test_the_last_job_has_three_stages_and_is_shaped_by_what_the_crew_did(campaign):
    names = [one.name for one in campaign.nemesis.lieutenants]
    plain = built(campaign, basement.offer(campaign))
    assert [goal.kind for goal in plain.objectives] == ["sabotage", "fetch", "extract"]
    assert {campaign.nemesis.head, *names} <= set(people_of(plain))
    assert plain.lockdowns and "allies" not in plain.sides
    campaign.nemesis.lieutenants[0].fate, campaign.nemesis.lieutenants[1].fate = "dead", "taken"
    campaign.favours, campaign.nemesis.assets = (
        [campaign.city.nemesis - 1 if campaign.city.nemesis else 1] * 3,
        ["turrets"],
    )
    shaped = built(campaign, basement.offer(campaign))
    assert [name in people_of(shaped) for name in names] == [False, False, True, True]
    assert len(people_of(shaped, "allies")) == turf.BACKUP * basement.MOST_FAVOURS
    assert not shaped.lockdowns and shaped.prizes[0].seconds < plain.prizes[0].seconds
    turrets = [sum(name.startswith("Turret") for name in people_of(setup)) for setup in (plain, shaped)]
    assert turrets[1] == turrets[0] + 2
