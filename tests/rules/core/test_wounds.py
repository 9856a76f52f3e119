import pytest

from game.model.components import (
    LOCATIONS,
    Track,
)
from game.model.ruleset import STANDARD
from game.rules.core import wounds


def hurt(*hits):
    body = wounds.fresh_body(14, 15)
    for location, points in hits:
        body, _ = wounds.wound(STANDARD, body, location, abs(points), stun=points < 0)
    return body


def test_boxes_round_up():
    assert (hurt().total.boxes, [part.boxes for part in hurt().parts]) == (15, [5, 5, 5, 6, 4, 4, 5])


def test_the_location_table():
    assert "".join(str(LOCATIONS.index(wounds.location_of(n))) for n in range(1, 21)) == "00011122223333344556"


@pytest.mark.parametrize(
    ("points", "marks"), [((-3, 2), "XX/"), ((-3, 4), "XXXX"), ((-5,), "X////"), ((-3, -2), "X////")]
)
def test_stun_and_real_marks(points, marks):
    chest = hurt(*(("chest", n) for n in points)).part("chest")
    assert "X" * chest.real + "/" * chest.stun == marks


@pytest.mark.parametrize(
    ("hits", "fate"),
    [
        ({"head": 4}, None),
        ({"head": 5}, "out"),
        ({"chest": 6}, "out"),
        ({"abdomen": 9}, None),
        ({"abdomen": 10}, "dead"),
        ({"left arm": 4, "right arm": 4}, "out"),
        ({"left leg": 99, "chest": 2}, None),
        ({"left leg": 99, "chest": 3}, "out"),
        ({"left leg": 10, "chest": 5}, "dead"),
    ],
)
def test_what_wounds_come_to(hits, fate):
    assert wounds.fate(STANDARD, hurt(*hits.items())) == fate


def test_stun_heals_a_point_an_hour():
    assert wounds.rest(hurt(("chest", -5)), 3).total == Track(15, 1, 1)


def test_real_damage_goes_over_the_totals_strokes_wherever_it_lands():
    body = hurt(("chest", -3), ("left leg", 2))
    assert (body.total, body.part("chest"), body.part("left leg")) == (Track(15, 2, 1), Track(6, 0, 3), Track(5, 2))
