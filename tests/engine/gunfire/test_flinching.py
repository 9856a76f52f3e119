"""The Nerve of one whom a watcher fires on."""

import pytest

from game.model.orders import Drop, Rise, Watch
from game.rules.core.fighters import is_dazed
from tests.kit import Bout, crew, deeds, east, foe, rolls_for

LANE = " ".join(["." * 20] * 2 + ["." * 9 + "=" + "." * 10])


def watched(at=(10, 0), rules=None, **bo):
    bout = Bout(crew(weapon="Pistol", stats={"DEX": 18}), foe(at=at, **bo), map=LANE, rules=rules or {})
    bout.do("Ada", Watch(1, at))
    return bout


def test_one_who_flinches_drops_where_it_was_fired_on_and_is_dazed_for_one_more_turn():
    bout = watched()
    events = bout.do("Bo", east((10, 0), 3), attack=95, nerve=90)
    (roll,) = rolls_for(events, "nerve")
    assert (roll.chance.terms["caught moving"], roll.chance.terms["in the open"]) == (-15, -30)
    assert "flinches" in deeds(events)
    assert bout.scene.at(1) == (11, 0) and bout.scene.stance[1].down and bout.fight.actor != 1
    bout.until(2)
    assert is_dazed(bout.scene, 1) and not bout.scene.nerves[1].pinned
    bout.until(3)
    assert not is_dazed(bout.scene, 1)


def test_one_who_holds_goes_on():
    bout = watched()
    bout.do("Bo", east((10, 0), 3), attack=95, nerve=1)
    assert bout.scene.at(1) == (13, 0) and not bout.scene.stance[1].down


def test_getting_up_behind_cover_is_the_easier_test():
    (roll,) = rolls_for(watched((10, 2)).do("Bo", Drop(), Rise(), attack=95, nerve=1), "nerve")
    assert list(roll.chance.terms) == ["nerve", "caught moving"]


@pytest.mark.parametrize("keys", [{"rules": {"base": "tabletop"}}, {"traits": ["fearless"]}], ids=str)
def test_some_never_test(keys):
    events = watched(**keys).do("Bo", east((10, 0), 3), attack=95)
    assert rolls_for(events, "attack") and not rolls_for(events, "nerve")
