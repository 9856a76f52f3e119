import pytest

from game.model.components import (
    Out,
)
from game.model.orders import (
    Fire,
)
from tests.kit import Bout, crew, foe, rolls_for


@pytest.mark.parametrize(
    ("metres", "keys", "breakable", "nerve", "outcome"),
    [
        (20, {}, "foes", 56, "flees"),
        (8, {}, "foes", 56, "gives up"),
        (20, {}, "foes", 55, "stands"),
        (20, {"traits": "fearless"}, "foes", 99, "stands"),
        (20, {}, None, 99, "stands"),
    ],
)
def test_the_other_half_of_a_side(metres, keys, breakable, nerve, outcome):
    bout = Bout(crew(weapon="Pistol"), foe(), foe("Cy", (metres, 0), **keys), breakable=[breakable])
    bout.do("Ada", Fire(1), damage=8, nerve=nerve)
    assert bout.scene.nerves[2].fleeing == (outcome == "flees")
    assert (bout.scene.out.get(2) == Out("surrendered")) == (outcome == "gives up")
    assert bout.ended == (None if outcome == "stands" else ("crew", "broken"))


def test_no_test_before_half_are_gone():
    bout = Bout(crew(weapon="Pistol"), foe(), foe("Cy", (20, 0), count=2), breakable=["foes"])
    assert not rolls_for(bout.do("Ada", Fire(1), damage=8), "nerve")


def test_one_who_flees_leaves_once_out_of_sight():
    runner, others = foe("Cy", (12, 0)), foe("Di", (13, 0), traits="fearless")
    bout = Bout(
        crew(weapon="Pistol"), foe(at=(1, 0), count=2), runner, others, map="....#.........", breakable=["foes"]
    )
    bout.do("Ada", Fire(1), damage=8)
    bout.do("Ada", Fire(2), damage=8, nerve=99)
    bout.until(3)
    assert (bout.scene.out[3], 3 in bout.scene.place, bout.ended) == (Out("fled"), False, None)


def test_one_whom_the_same_blast_has_put_out_does_not_surrender_instead():
    launcher = {"skill": "heavy", "damage": "d8", "tags": ["explosive"]}
    bout = Bout(crew(weapon=launcher), foe(at=(6, 0)), foe("Cy", (7, 0)), breakable=["foes"])
    events = bout.do("Ada", Fire(1), attack=20, damage=7, nerve=99)
    assert (rolls_for(events, "nerve"), bout.scene.out[2]) == ([], Out("out"))
    assert 2 in bout.scene.bleeding
