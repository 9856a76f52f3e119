"""Nothing that stands in a recruit's place keeps the fight waiting."""

import pytest

from game.model.components import Place
from game.model.orders import Fire
from game.rules.vehicles import riding
from tests.kit import Bout, befall, crew, east, foe

LATE = {"name": "Late", "type": "sedan", "at": (10, 4), "arrives": 3}
RIDER = {"name": "Bo", "side": "foes", "aboard": "Late"}
GUN = {"skill": "heavy", "damage": "10d10"}


@pytest.mark.parametrize("block", ["fighter", "car", "wreck", "aircraft"])
def test_a_vehicle_comes_on_beside_what_is_in_its_place(block):
    kind = {"type": "transport helicopter", "aloft": True} if block == "aircraft" else {}
    first = [] if block == "fighter" else [LATE | kind | {"name": "First", "arrives": 1}]
    bout = Bout(crew(weapon=GUN), crew("Cy", (11, 4) if not first else (0, 1)), RIDER, vehicle=[*first, LATE | kind])
    if block == "wreck":
        bout.do("Ada", Fire(bout["First"]), damage=10)
    bout.until(3)
    scene, late = bout.scene, bout["Late"]
    assert set(scene.cells(late)).isdisjoint(scene.cells(bout["First" if first else "Cy"]))
    assert max(abs(bout.at("Late")[0] - 10), abs(bout.at("Late")[1] - 4)) <= 4
    assert bout.at("Bo") == riding.place_of_seat(scene, late, 0)


def test_riders_come_on_foot_if_their_vehicle_fits_nowhere_and_it_follows():
    garage = "########### ....####### ........... ###########"
    bout = Bout(crew(at=(3, 2)), RIDER, vehicle=LATE | {"at": (0, 1)}, map=garage)
    bout.until(3)
    assert bout.scene.fighting(bout["Bo"])
    assert bout["Bo"] not in bout.scene.seat
    assert bout["Late"] not in bout.scene.place
    bout.do("Ada", east((3, 2), 5))
    befall(bout, lambda table: table.set(bout["Bo"], Place((5, 2))))
    bout.until(6)
    assert bout.at("Late") == (0, 1)


def test_a_fighter_whose_room_is_full_comes_on_outside_it():
    bout = Bout(crew(), foe(at=(0, 0), arrives=2), map=".#... ##...")
    bout.until(2)
    assert bout.at("Bo") == (2, 0)


def test_one_with_no_room_on_the_whole_map_is_not_waited_for():
    bout = Bout(crew(), foe(at=(0, 0), arrives=2), map=".## ###")
    bout.until(4)
    assert bout.ended == ("crew", "last side standing")
