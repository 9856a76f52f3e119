import pytest

from game.content.shipped import shelf
from game.model.components import Hull
from game.model.orders import Strike
from game.model.ruleset import STANDARD
from game.rules.core import damage, fighters
from game.rules.space import movement
from tests.kit import Bout, crew, foe


def kit_of(**keys):
    return Bout(crew(**keys), foe()).scene.kit[0]


@pytest.mark.parametrize("name", ["Knife", "Punch dagger", "Bladed hand", "Knuckles", "Tonfa", "Razor ring", "Whip"])
def test_the_light_weapons_share_a_die_and_a_price(name):
    assert (str(kit_of(weapon=name).weapons[0].damage), shelf("weapon")[name]["price"]) == ("d6", 40)


def test_patchwork_is_light():
    armour = kit_of(armour="Patchwork leather and mail").armour
    assert (str(armour.die), armour.heavy) == ("d4", False)


@pytest.mark.parametrize(("skill", "die"), [("melee", "d8"), ("throw", "d8"), ("pistol", "d10")])
def test_rare_ammo_is_a_drawback_only_to_a_gun(skill, die):
    assert str(kit_of(weapon={"skill": skill, "tags": ["rare-ammo"]}).weapons[0].damage) == die


@pytest.mark.parametrize(("armour", "slashing", "crushing"), [(0, 1, -1), (1, 1, -1), (2, -1, 1)])
def test_armour_1_is_light(armour, slashing, crushing):
    def points(*tags):
        terms = damage.against_hull(STANDARD, damage.flat("hit", 20, *tags), 0, Hull(9, 9, 2, armour))
        return sum(sum(each.values()) for each in terms)

    assert (points("slashing") - points(), points("crushing") - points()) == (slashing, crushing)


def test_the_airliners_seats():
    assert [shelf("vehicle")[f"{body}-body airliner"]["seats"] for body in ("Narrow", "Wide")] == [150, 650]


@pytest.mark.parametrize(("striker", "roll"), [("Ada", 100), ("Bo", 10)], ids=["its own fumble", "a shock"])
def test_powered_armour_is_cumbersome_when_it_loses_power(striker, roll):
    bout = Bout(crew(armour="Powered armour"), foe(at=(1, 0), weapon="Shock baton"))
    armour = bout.scene.kit[0].armour
    assert (str(armour.die), armour.material, armour.coverage) == ("d10", "heavy futuristic", "cumbersome")
    bout.do(striker, Strike(1 - bout[striker]), attack=roll, dodge=99)
    for second, move, edge in ((6, 275, -1), (7, 550, 0)):
        bout.until(second)
        assert (movement.full_move(bout.scene, 0), fighters.stat_chance(bout.scene, 0, "DEX").edge) == (move, edge)
