"""What every shipped scenario owes its player."""

import pytest

from game.content.scenario import load, shipped
from game.model.components import Body, Chassis, Identity, Kit, Seat, Sheet, Swarm
from game.model.net import Deck
from game.session.fight import Fight
from tests.kit import crew, foe, setup_of

ROLES = {"marksman", "grenadier", "shield", "gunner", "rusher", "leader"}
USABLE_ITEMS = {"medkit", "stim", "lockpicks"}
CREATURES = {"mindless", "fixed", "dummy"}
"""A horde and a turret have one thing to do, and so has a swarm."""


def tools(recruit):
    """What it carries that gives an order other than a shot. Two of a kind count once, and so do all its blades.

    Fists, cover, a spare gun and things that work by being worn do not count.
    """
    kit, sheet = recruit.part(Kit), recruit.part(Sheet)
    found = {*sheet.spells, *USABLE_ITEMS.intersection(kit.items)}
    for weapon in kit.weapons:
        if "grenade" in weapon.tags:
            found.add(weapon.name)
        elif weapon.skill == "melee" or "bayonet" in weapon.tags:
            found.add("strike")
        found |= {"throw"} if "thrown" in weapon.tags else set()
        found |= {"entangle"} if {"chain", "whip"}.intersection(weapon.tags) else set()
    return found | ({"deck"} if recruit.has(Deck) else set()) | ({"vehicle"} if recruit.has(Seat) else set())


def fighters(setup):
    people = [recruit for recruit in setup.recruits if recruit.has(Body) and not recruit.has(Chassis)]
    return [recruit for recruit in people if recruit.part(Identity).side not in setup.neutrals]


def test_spare_guns_and_second_helpings_are_not_tools():
    ada = crew(weapons=["SMG", "Pistol", "Frag grenade", "Frag grenade"], items=["night goggles"])
    assert tools(setup_of(ada, foe()).recruits[0]) == {"Frag grenade"}


@pytest.mark.parametrize("name", shipped())
def test_every_fighter_has_two_things_to_do_besides_shooting(name):
    people = [each for each in fighters(load(name)) if CREATURES.isdisjoint(each.part(Sheet).traits)]
    people = [each for each in people if not each.has(Swarm)]
    assert people
    assert [each.part(Identity).name for each in people if len(tools(each)) < 2] == []


def test_every_role_is_met_at_the_usual_difficulty():
    met = set()
    for setup in map(load, shipped()):
        enemies = (each for each in fighters(setup) if each.part(Identity).side != setup.sides[0])
        met.update(trait for each in enemies if "normal" in each.difficulties for trait in each.part(Sheet).traits)
    assert met >= ROLES


def test_standing_fast_does_not_stop_the_horde():
    fight = Fight.start(load("horde"), 1, {"cordon": "stand"}, as_player=("cordon",))
    fight.run()
    assert (fight.world.ended.winner, fight.world.ended.reason) == ("horde", "last side standing")
