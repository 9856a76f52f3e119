"""The tags whose effect no other subject's tests show."""

import pytest

from game.model.events import Damaged
from game.model.orders import Fire
from game.rules import fighters
from tests.kit import Bout, crew, deeds, foe, only


def shot(tags, mine=(), dice=(), **theirs):
    bout = Bout(crew(weapon={"skill": "pistol", "damage": "d10", "tags": tags}, **dict(mine)), foe(**theirs))
    return bout.do("Ada", Fire(1), **{"damage": 4, **dict(dice)})


@pytest.mark.parametrize(
    ("threat", "proof", "stopped"),
    [
        ([], "flame-resistant", 2),
        (["fire"], "flame-resistant", 4),
        (["shock"], "insulated", 4),
        (["shock"], "conductive", 0),
        ([], "conductive", 2),
        ([], "specialised", 2),
        (["explosive"], "specialised", 0),
        (["fire"], "bomb-proof", 4),
    ],
)
def test_armour_tags_against_what_they_are_made_for(threat, proof, stopped):
    events = shot(threat, dice={"armour": [2, 2]}, armour={"die": "d4", "tags": [proof]})
    assert only(events, Damaged).armour == stopped


def test_a_precision_gun_adds_the_dex_modifier():
    assert only(shot(["precision"], {"stats": {"DEX": 16}}), Damaged).bonus == {"DEX": 2}


@pytest.mark.parametrize(("roll", "told"), [(25, []), (26, ["reels"])])
def test_any_dazing_weapon_forces_a_test_of_con(roll, told):
    assert deeds(shot(["dazing"], dice={"resist": roll})) == told


def test_unpowered_armour_gives_disadvantage_on_dex():
    scene = Bout(crew(armour={"die": "d10", "tags": ["unpowered"]}), foe()).scene
    assert [fighters.stat_chance(scene, 0, stat).edge for stat in ("DEX", "STR")] == [-1, 0]
