"""The tags whose effect no other subject's tests show."""

import pytest

from game.model.events import Damaged
from game.model.orders import Fire
from game.rules.core import fighters, odds
from tests.kit import PLAIN_HITS, Bout, crew, deeds, every, foe, only, rolls_for


def shot(tags, mine=(), dice=(), **theirs):
    bout = Bout(
        crew(weapon={"skill": "pistol", "damage": "d10", "tags": tags}, **dict(mine)), foe(**theirs), rules=PLAIN_HITS
    )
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


def test_a_fumble_with_a_powered_gun_stops_the_second_shot_in_the_odds_as_on_the_table():
    gun = {"skill": "pistol", "calibre": "light", "tags": ["powered"]}
    bout, order = Bout(crew(weapon=gun), foe()), Fire(1, "double")
    # At 60 a fumble is 98 to 00, so 37 of the 40 misses leave a second shot.
    assert odds.forecast(bout.scene, 0, 1, order).hit == pytest.approx(0.6 + 0.37 * 0.6)
    assert len(rolls_for(bout.do("Ada", order, attack=98), "attack")) == 1


@pytest.mark.parametrize(("roll", "hit"), [(97, []), (98, [0])])
def test_a_fumble_with_a_dangerous_gun_hits_the_shooter(roll, hit):
    assert [each.who for each in every(shot(["dangerous"], dice={"attack": roll}), Damaged)] == hit
