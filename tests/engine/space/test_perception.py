import pytest

from game.model.events import (
    Rolled,
)
from game.model.orders import (
    Drop,
    Fire,
)
from tests.kit import Bout, crew, deeds, foe, only

NO_CONES = {"stealth": {"cones": False}}


@pytest.mark.parametrize(
    ("metres", "keys", "top", "seen"),
    [
        (8, {}, {}, True),
        (9, {}, {}, False),
        (30, {"items": "night goggles"}, {}, True),
        (30, {}, {"light": {"at": (31, 0)}}, True),
    ],
)
def test_darkness(metres, keys, top, seen):
    assert (1 in Bout(crew(**keys), foe(at=(metres, 0)), dark=True, **top).view().sighted) == seen


def test_a_shot_in_the_dark_keeps_the_worse_roll():
    bout = Bout(crew(weapon="Pistol"), foe(at=(5, 0)), dark=True)
    assert only(bout.do("Ada", Fire(1), attack=[10, 80]), Rolled).roll == 80


def test_a_flash_shows_the_shooter_until_its_next_turn():
    bout = Bout(crew(weapon="Pistol", traits="night sight"), foe(), dark=True)
    bout.do("Ada", Fire(1), attack=90)
    assert bout.view("foes").sighted == {0}
    bout.turn("Ada")
    assert (bout.view("foes").sighted, bout.view("foes").contacts[0].at) == (set(), (0, 0))


@pytest.mark.parametrize(
    ("gun", "metres", "heard"),
    [("Pistol", 40, True), ("Pistol", 41, False), ("Silenced pistol", 5, True), ("Silenced pistol", 6, False)],
)
def test_shots_carry_through_walls(gun, metres, heard):
    guard = foe("Cy", (metres, 0), side="guards", traits="unaware")
    bout = Bout(crew(weapon=gun), foe(at=(1, 0)), guard, map="..#" + "." * 40, rules=NO_CONES)
    bout.do("Ada", Fire(1))
    assert (0 in bout.view("guards").contacts, bout.scene.nerves[2].unaware) == (heard, not heard)


def test_a_guard_who_spots_shouts_a_turn_later():
    bout = Bout(crew(), foe(traits="unaware"), foe("Cy", (25, 0), traits="unaware"), rules=NO_CONES)
    assert deeds(bout.until(2, spot=[1])) == ["wakes"]
    assert deeds(bout.until(3))[:2] == ["shouts", "wakes"]


def test_down_behind_cover_is_hidden_both_ways():
    bout = Bout(crew(), foe(at=(6, 0)), map=".=.....")
    bout.do("Ada", Drop())
    assert bout.view().sighted == bout.view("foes").sighted == set()
