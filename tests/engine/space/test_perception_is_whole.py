"""Perception looks again only at what a change could concern. This holds it to asking about everyone."""

import pytest
from msgspec.structs import replace

from game.content import scenario
from game.model.core.orders import CoreRefusal
from game.model.orders import Board, Launch, Withdraw
from game.rules.space import sight
from game.session.fight import Fight
from tests.kit import Bout, crew, foe, shows


@pytest.mark.parametrize("name", ["crossfire", "night-raid", "harbour", "dogfight", "blood-price", "mirror"])
def test_a_side_has_in_sight_exactly_the_fighters_that_its_eyes_see_or_that_hold_them_down(name):
    fight = Fight.start(replace(scenario.load(name), seconds=8), 1, {})
    while not fight.over:
        fight.step()
        scene = fight.world.truth
        for side, view in fight.world.views.items() if not fight.over else ():
            eyes = sight.eyes(scene, side)
            assert view.enemies(side) == [who for who in scene.enemies(side) if shows(scene, who, eyes)]


def test_an_onlooker_never_knows_of_a_seat_in_a_vehicle_it_has_not_seen():
    vehicles = [
        {"name": "Van", "type": "Van", "at": (8, 3), "heading": "east"},
        {"type": "Sport motorcycle", "aboard": "Van"},
    ]
    bout = Bout(crew(at=(10, 2)), foe(at=(40, 4)), vehicle=vehicles)
    bout.do("Ada", Board(bout["Van"], 0))
    bout.do("Ada", Launch())
    view = bout.view("foes")
    assert view.seat[bout["Ada"]].vehicle in view.chassis


def test_only_a_fighter_that_no_known_enemy_sees_can_withdraw():
    bout = Bout(crew(at=(0, 0)), crew("Cy", (0, 2)), foe(at=(5, 0)), map="...... ###... .#....")
    assert bout.refusal("Ada", Withdraw()) is CoreRefusal.IN_SIGHT
    bout.do("Cy", Withdraw())
    assert bout.scene.out[bout["Cy"]].fate == "fled"
    assert bout["Cy"] not in bout.scene.place
