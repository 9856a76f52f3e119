"""A turn may hold several orders, and no die is thrown twice in it."""

import pytest

from game.model.orders import Fire, Lob, Watch
from tests.kit import Bout, ForcedDice, crew, east, foe, rolls_for
from tests.worlds import FRAG, SMOKE


@pytest.fixture
def thrown(monkeypatch):
    """The name of every die that is thrown. Two with one name would show one face."""
    names, roll = [], ForcedDice.roll
    monkeypatch.setattr(ForcedDice, "roll", lambda dice, sides, name: names.append(name) or roll(dice, sides, name))
    return names


def test_a_follow_through_does_not_repeat_the_shot_that_earned_it(thrown):
    bout = Bout(crew(weapon="Shotgun", perks="follow through"), *(foe(name, (4, y)) for y, name in enumerate("BCD")))
    assert len(rolls_for(bout.do("Ada", Fire(1), Fire(2), attack=30, damage=6), "attack")) == 2
    assert len(set(thrown)) == len(thrown)


def test_a_hair_trigger_does_not_repeat_its_shot_at_a_second_step(thrown):
    bout = Bout(crew(weapon="Pistol", perks="hair trigger"), foe())
    bout.do("Ada", Watch())
    assert len(rolls_for(bout.do("Bo", east((10, 0), 1), east((11, 0), 1), attack=90, nerve=1), "attack")) == 2
    assert len(set(thrown)) == len(thrown)


def test_a_grenade_does_not_fly_as_the_smoke_before_it_did(thrown):
    bout = Bout(crew(weapons=[SMOKE, FRAG]), foe(at=(30, 0)))
    assert len(rolls_for(bout.do("Ada", Lob(0, (9, 4)), Lob(1, (12, 4)), throw=95), "throw")) == 2
    assert len(set(thrown)) == len(thrown)
