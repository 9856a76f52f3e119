import pytest

from game.model.events import (
    Moved,
)
from game.rules.gunfire import recoil
from tests.kit import Bout, crew, every, foe, rolls_for


def recoil_of(weapon, *lines):
    shooter = crew(
        weapon=weapon, stats={"STR": 16}, script=[line if line == "wait" else f"{line} Bo" for line in lines]
    )
    events = Bout(shooter, foe(traits="dummy")).until(9)
    return [roll.chance.terms.get("recoil", 0) for roll in rolls_for(events, "attack")]


def test_the_recoil_table():
    assert recoil_of("Machine pistol", *["double"] * 3) == [0, 0, 0, 0, -4, -9]
    assert recoil_of("Machine pistol", *["burst 3"] * 6) == [0, 0, -9, -19, -29, -39]
    assert recoil_of({"type": "Heavy revolver", "hands": 1}, *["double"] * 3) == [-4, -24, -44, -64, -84, -104]


def test_a_pause_clears_recoil_and_a_lone_shot_leaves_it():
    assert recoil_of("Carbine", "burst 3", "single", "burst 3", "wait", "burst 3") == [0, 0, -19, 0]


def test_suppressors_and_tripods_add_control():
    assert recoil_of({"type": "Shotgun", "suppressor": "basic", "tags": "tripod"}, "double") == [0, -4]


@pytest.mark.parametrize(("size", "metres"), [(13, [7, 7, 7, 8]), (12, [7, 7, 7, 7])])
def test_the_fraction_of_move_counts(size, metres):
    events = Bout(crew(stats={"DEX": 16, "SIZ": size}, script="go 60 0")).until(5)
    assert [len(move.path) for move in every(events, Moved)] == metres


@pytest.mark.parametrize(
    ("gun", "down", "control"),
    [
        ({"hands": 1}, False, 11),
        ({}, False, 16),
        ({"hands": 1, "tags": "stock"}, False, 16),
        ({"hands": 1, "skill": "rifle"}, False, 16),
        ({"hands": 1}, True, 16),
        ({"skill": "rifle", "tags": "stock"}, True, 16),
        ({"hands": 1, "tags": "tripod"}, False, 21),
        ({"hands": 1, "tags": "mounted"}, False, 21),
        ({"hands": 1, "suppressor": "basic"}, False, 16),
        ({"hands": 1, "suppressor": "advanced"}, False, 21),
    ],
)
def test_control_at_strength_eleven(gun, down, control):
    scene = Bout(crew(weapon={"skill": "pistol", **gun}, down=down)).scene
    assert recoil.control(scene, 0, scene.weapon(0)) == control


def test_a_lone_shot_has_no_penalty_from_the_heaviest_gun():
    assert recoil_of({"type": "Heavy revolver", "hands": 1}, "single", "double", "single") == [0, -4, -24, 0]
