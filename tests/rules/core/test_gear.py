import pytest

from game.model.chance import Die
from game.rules.core import gear
from tests.kit import Bout, crew


def test_the_weapon_table():
    rows = [" ".join(str(gear.weapon_die(size, tech)) for size in gear.SIZES) for tech in gear.TECHS]
    assert rows == ["d4 d6 d8 d10", "d6 d8 d10 d12", "d8 d10 d12 2d8", "d10 d12 2d8 2d10"]


@pytest.mark.parametrize(
    ("words", "die"),
    [
        ("medium civilian", "d8"),
        ("large civilian chain", "d8"),
        ("medium military auto versatile", "d10"),
        ("small cutting-edge chain precision dangerous powered", "d10"),
        ("small improvised silent chain precision", "d2"),
        ("heavy cutting-edge powered dangerous rare-ammo", "3d10"),
    ],
)
def test_tags_trade_against_the_die(words, die):
    size, tech, *tags = words.split()
    assert str(gear.weapon_die(size, tech, tags)) == die


def test_the_armour_table():
    rows = [[gear.armour_die(material, part).sides for part in gear.COVERAGES] for material in gear.MATERIALS]
    assert rows == [[2, 3, 4, 5, 6], *[[3, 4, 5, 6, 8]] * 2, *[[4, 5, 6, 8, 10]] * 2, [5, 6, 8, 10, 12]]


@pytest.mark.parametrize(
    ("name", "sides"),
    {
        "kevlar vest": 3,
        "patchwork leather and mail": 4,
        "army kit": 5,
        "stripped-down army kit": 4,
        "spider-silk suit": 5,
        "powered armour": 10,
        "bomb suit": 5,
    }.items(),
)
def test_catalogue_armour(name, sides):
    assert Bout(crew(armour=name)).scene.kit[0].armour.die == Die(1, sides)


def test_an_edge_strikes_to_stun_a_die_lower():
    assert gear.lower_die(Die(1, 8)) == Die(1, 6)


@pytest.mark.parametrize(("tech", "sides"), [("low-tech", 8), ("modern", 10), ("futuristic", 12)])
def test_the_other_words_for_a_make(tech, sides):
    assert Bout(crew(weapon={"skill": "melee", "tech": tech})).scene.weapon(0).damage == Die(1, sides)


@pytest.mark.parametrize(("skill", "metres", "rounds"), [("pistol", 15, 20), ("rifle", 50, 10), ("heavy", 50, 20)])
def test_range_and_burst_follow_the_skill(skill, metres, rounds):
    gun = Bout(crew(weapon={"skill": skill, "calibre": "light", "tags": "auto"})).scene.weapon(0)
    assert (gun.range, gun.burst) == (metres, rounds)
