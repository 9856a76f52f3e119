import pytest

from game.model.events import (
    Damaged,
    Shielded,
)
from game.model.orders import (
    Aid,
    Fire,
    Rise,
)
from game.model.refusal import Refusal
from tests.kit import PLAIN_HITS, Bout, crew, deeds, foe, only


@pytest.mark.parametrize(
    ("tags", "armour", "face", "amount"),
    [
        ([], "Kevlar vest", 1, 4),
        ([], "Kevlar vest", 3, 1),
        ([], "Bomb suit", 1, 3),
        (["explosive"], "Bomb suit", 1, 2),
        (["slashing"], "Kevlar vest", 2, 3),
        (["slashing"], "Army kit", 2, 1),
        (["crushing"], "Kevlar vest", 2, 1),
        (["crushing"], "Army kit", 2, 3),
        (["crushing"], "Army kit", 1, 4),
        (["slashing"], [], 1, 5),
        (["crushing"], [], 1, 3),
    ],
)
def test_armour_against_four_points(tags, armour, face, amount):
    bout = Bout(crew(weapon={"skill": "pistol", "tags": tags}), foe(armour=armour), rules=PLAIN_HITS)
    assert only(bout.do("Ada", Fire(1), damage=4, armour=face), Damaged).amount == amount


def test_a_critical_ignores_armour_but_not_cover():
    bout = Bout(crew(weapon="Pistol"), foe(at=(6, 0), armour="Army kit"), map=".....=.")
    assert only(bout.do("Ada", Fire(1), attack=1, location="abdomen"), Shielded).cover == (5, 0)
    assert only(bout.do("Ada", Fire(1), attack=1, armour=5), Damaged).amount == 8


def test_flimsy_cover_slows_a_hit_and_breaks():
    bout = Bout(crew(weapon="Pistol"), foe(at=(6, 0)), map=".....&.")
    assert only(bout.do("Ada", Fire(1), damage=5, cover=3), Damaged).amount == 2
    assert bout.scene.ground.rows == (".....,.",)


def test_a_lost_leg_keeps_a_fighter_down():
    bout = Bout(crew(weapon="Pistol"), foe())
    bout.do("Ada", Fire(1), location="left leg", damage=4)
    assert bout.refusal("Bo", Rise()) is Refusal.CRIPPLED


def test_first_aid_revives_and_treats_a_part_once():
    bout = Bout(crew(weapon="Pistol"), foe(), foe("Cy", (11, 0)), rules=PLAIN_HITS)
    bout.do("Ada", Fire(1), damage=5)
    aid = [deeds(bout.do("Cy", Aid(1), first_aid=5, healing=2)) for _ in range(5)]
    assert aid == [["aiding"], [], [], [], ["revives"]]
    assert bout.scene.body[1].part("chest").real == 3
    assert bout.refusal("Cy", Aid(1)) is Refusal.NO_WOUND
