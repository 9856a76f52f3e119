from itertools import permutations

import pytest

from game.campaign import advice, contacts, deploy, growth, market, outfit, people, programs, supply, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.wares import bulk, things, wares
from game.model.base import replace
from game.model.events import Carried
from game.model.gear import Armour, Weapon
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start


def test_the_stock_is_small_has_one_of_each_and_changes_after_a_job(campaign):
    before, campaign.purse.takings = list(campaign.stock), 10**9
    gun = wares()[before[0]]
    do(market.buying(campaign, hire(campaign, gear=[], STR=18), gun))
    assert market.buying(campaign, hire(campaign, gear=[]), gun).refusal == "no seller has one just now"
    finish(campaign)
    assert len(before) <= 30 and len(set(before) & set(campaign.stock)) < len(before) // 2


def test_no_seller_shows_what_costs_more_than_the_crew_has_earned(campaign, monkeypatch, force):
    campaign.purse.takings, campaign.day = 43_000, 60
    force(d100=6)
    for jobs in range(15):
        monkeypatch.setattr(type(campaign), "jobs", jobs)
        supply.restock(campaign)
        shelved, campaign.callers = len(campaign.stock), []
        do(contacts.asking_for_seller(campaign, "criminal"))
        assert len(campaign.stock) == shelved + 3
        assert max(wares()[name].price for name in campaign.stock) <= 43_000


def test_no_seller_has_a_third_of_any_gun_or_armour(campaign):
    coat = wares()["Armoured coat"]
    campaign.stash = [coat.name]
    assert supply.can_be_stocked(campaign, coat)
    campaign.crew[0].gear.append(coat.name)
    assert not supply.can_be_stocked(campaign, coat)


def test_everything_can_be_had_somehow(campaign, monkeypatch):
    campaign.purse.takings, campaign.day, had = supply.DEAR, 60, set()
    campaign.offers, campaign.crew = [], []
    for jobs in range(12):
        monkeypatch.setattr(type(campaign), "jobs", jobs)
        had |= {supply.prize(campaign, CampaignDice(seed)) for seed in range(60)}
    had |= {name for name, ware in wares().items() if supply.can_be_stocked(campaign, ware) or supply.is_staple(ware)}
    assert "Monofilament whip" in had
    assert {name for name, ware in wares().items() if not ware.cures} - had == set(lore().unwanted)


def test_no_weapon_or_armour_is_sold_that_a_cheaper_one_outdoes():
    def outdoes(one, other):
        mine, theirs = things()[one.name], things()[other.name]
        if one.price > other.price or bulk(one) > bulk(other) or (one.slot, one.law) != (other.slot, other.law):
            return False
        if isinstance(mine, Armour):
            return mine.die.highest >= theirs.die.highest and (mine.tags, mine.heavy) == (theirs.tags, theirs.heavy)
        rest = replace(mine, name=theirs.name, damage=theirs.damage, size=theirs.size, tech=theirs.tech) == theirs
        return rest and mine.damage.highest >= theirs.damage.highest

    sold = [ware for ware in wares().values() if ware.name not in lore().unwanted and ware.law != "stolen"]
    arms = [ware for ware in sold if isinstance(things().get(ware.name), Weapon | Armour)]
    assert [(one.name, other.name) for one, other in permutations(arms, 2) if outdoes(one, other)] == []


def test_a_fighter_carries_only_so_much_and_spare_weapons_make_way(campaign):
    member = alone(campaign, level=1, gear=["Assault rifle", "Pistol", "Kevlar vest", "Frag grenade", "Medkit"], STR=10)
    campaign.stash = ["Riot gear", "Army kit", "Shield"]
    assert (people.load(member), people.load_limit(member)) == (8, 9)
    assert outfit.taking(campaign, member, "Riot gear").refusal == "it takes STR 13 to fight in"
    do(outfit.taking(campaign, member, "Army kit"))
    assert (member.gear, people.load(member)) == (["Assault rifle", "Frag grenade", "Medkit", "Army kit"], 9)
    assert "3 over" in outfit.taking(campaign, member, "Shield").refusal
    member.drain["STR"] = 2
    assert people.quirks(member) == ["overloaded"]


def test_a_windfall_ends_at_a_level_up_so_the_advice_shops_first(campaign):
    member = campaign.crew[0]
    member.experience = 99
    wealth.windfall(campaign.purse)
    assert not any("to level" in errand().label for errand in advice.mustering(campaign, campaign.offers[0]))
    assert "ends the windfall" in advice.shopping(campaign)[-1]().odds
    do(growth.levelling(campaign, member))
    assert campaign.purse.shift == 0


def test_a_program_runs_a_tier_higher_for_its_author(campaign, force):
    author, other = (hire(campaign, "decker", 1, gear=["Level 3 deck"]) for _ in range(2))
    do(programs.writing(campaign, author, "Freeze 2"))
    force(d100=6)
    programs.finish(campaign, author, author.project)
    other.gear.append("Freeze 2")
    decks = [deploy.unit_table(campaign, member, [member])["deck"]["programs"] for member in (author, other)]
    assert decks == [["freeze 3"], ["freeze 2"]]


@pytest.mark.parametrize("carried", [True, False])
def test_a_prize_lies_on_the_site_and_must_be_carried_out_past_the_enemy(campaign, carried):
    offer = campaign.offers[0]
    offer.mission, offer.loot = "assault", "Monofilament whip"
    fight = start(campaign, offer)
    prize, bearer = fight.header.setup.prizes[-1], entity(fight, campaign.crew[0].name)
    assert prize.name == offer.loot
    if carried:
        happen(fight, Carried(len(fight.header.setup.prizes) - 1, prize.at, bearer))
    finish(campaign, fight)
    assert (offer.loot in campaign.stash) == carried
    assert any("got hold of the monofilament whip" in told.text for told in campaign.chronicle[0].moments) == carried
