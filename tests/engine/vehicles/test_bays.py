"""Whose a carrier and its cargo are, and who knows of the cargo."""

import pytest

from game.ai.net.rigging import enemy_drones
from game.engine.core.morale import leave_fight
from game.model.components import Seat
from game.model.orders import Board, Hijack, JackIn, Launch, Stow, Use
from tests.engine.net.test_net import decker
from tests.kit import Bout, befall, crew, foe
from tests.worlds import aboard

ROAD = " ".join(["." * 70] * 24)
VAN = {"name": "Van", "type": "van", "at": (10, 4), "receiver": 4}


@pytest.mark.parametrize("way", ["aboard", "hijack", "net"])
def test_cargo_goes_with_its_carrier_however_that_is_taken(way):
    cargo = {"name": "Drone", "type": "gun drone", "aboard": "Van", "side": "foes"}
    node = {"name": "Gate", "device": {"kind": "vehicle", "name": "Keys", "unit": "Van"}}
    bout = Bout(
        decker(at=(9, 4), level=4), foe(at=(40, 4)), map=ROAD, vehicle=[VAN | {"side": "foes"}, cargo], node=[node]
    )
    van, drone = bout["Van"], bout["Drone"]
    orders = {"aboard": [Board(van, 0)], "hijack": [Hijack(van)], "net": [JackIn(bout["Gate"]), Use(bout["Keys"])]}
    for order in orders[way]:
        bout.do("Ada", order, hack=1)
    assert [bout.view().side_of(who) for who in (van, drone)] == ["crew", "crew"]
    assert not bout.view("foes").perceives(drone) and enemy_drones(bout.view("foes")) == []


def test_a_fallen_enemy_on_a_stowed_vehicle_does_not_take_the_carrier():
    bike = {"name": "Bike", "type": "sport motorcycle", "aboard": "Van", "side": "crew"}
    bout = Bout(aboard(crew(), "Van"), foe(at=(40, 4)), foe("Cy", (30, 4)), map=ROAD, vehicle=[VAN, bike])
    bout.do("Ada", Launch())
    cy = bout["Cy"]
    befall(bout, lambda table: leave_fight(table, cy, "out"))
    befall(bout, lambda table: table.set(cy, Seat(bout["Bike"], 1), table.scene.place[0]))
    bout.do("Ada", Stow(bout["Van"]))
    assert (bout.scene.side_of(bout["Van"]), bout.scene.seat[cy].vehicle) == ("crew", bout["Van"])
    assert bout.scene.stance[cy].down
