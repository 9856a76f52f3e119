import pytest

from game.campaign import board, contacts, deploy, might, offers, turf
from game.campaign.run import CampaignRun
from game.campaign.state import Site
from game.model.assets import asset
from game.model.components import Body, Identity, Out
from game.model.events import Changed
from game.model.net import Node
from game.model.ruleset import STANDARD
from game.rules.core import wounds
from game.ui.campaign.jobs import danger
from tests.campaign.helpers import finish, happen, start

GRADES = ["light", "fair", "hard", "grim"]


def test_a_good_call_tells_of_no_failure(campaign, force):
    force(d100=1)
    errand = contacts.asking_for_seller(campaign, "criminal")
    assert [note.tone for note in CampaignRun(campaign).do(errand)] == ["good"]


def bench(member):
    member.benched = member.id > 1


def disarm(member):
    member.gear = []


def wound(member):
    for location in ("chest", "abdomen", "left arm", "right arm"):
        member.body, _ = wounds.wound(STANDARD, member.body, location, 2)


def arm(member):
    member.gear = ["Assault rifle", "Army kit"]


@pytest.mark.parametrize(("change", "worse"), [(bench, True), (disarm, True), (wound, True), (arm, False)])
def test_the_danger_follows_the_squad_that_would_go(campaign, change, worse):
    offer = campaign.offers[0]
    offer.strength = offer.strength * 100 // might.against_squad(campaign, offer)
    assert danger(campaign, offer).text == "fair"
    for member in campaign.crew:
        change(member)
    assert danger(campaign, offer).text in (GRADES[2:] if worse else GRADES[:1])


def foes(setup):
    people = (recruit.part(Identity) for recruit in setup.recruits if recruit.has(Body))
    return {one.name for one in people if one.side != "crew"} - {"Turret"}


def test_no_dead_enemy_is_met_again(campaign):
    dead = set()
    while len(dead) <= len(asset("factions.toml")["surnames"]):
        campaign.offers[0].strength, campaign.offers[0].mission = 250, "assault"
        fight = start(campaign)
        scene = fight.world.truth
        assert not foes(fight.header.setup) & dead
        killed = [who for who in scene.body if scene.identity[who].name in foes(fight.header.setup)]
        happen(fight, *(Changed(who, (Out("dead"),)) for who in killed))
        dead |= {scene.identity[who].name for who in killed}
        finish(campaign, fight)
    assert not foes(start(campaign).header.setup) & dead


def test_no_job_is_against_the_safe_house(campaign):
    town = campaign.city
    holder = town.sites[town.home].holder
    town.sites = [
        site if at == town.home or site.holder != holder else Site(site.place, site.kind, town.nemesis)
        for at, site in enumerate(town.sites)
    ]
    assert town.home not in {offers.new_job(campaign).site for _ in range(100)}


def test_raiders_neither_sign_nor_wire_the_safe_house(campaign):
    town = campaign.city
    town.sites[town.home] = Site("Marina", "warehouse", town.nemesis)
    town.factions[town.nemesis].standing = turf.GRUDGE
    board.refresh(campaign, after_job=True)
    setup = deploy.build(campaign, campaign.offers[0], "streets", campaign.crew)
    assert "MARINA FREIGHT" in [sign.text for sign in setup.signs]
    assert not any(recruit.has(Node) for recruit in setup.recruits)
