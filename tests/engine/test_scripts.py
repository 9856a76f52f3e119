import pytest

from game.model.events import (
    Balked,
)
from game.model.refusal import Refusal
from tests.kit import Bout, crew, deeds, every, foe, only


def test_an_impossible_line_wastes_one_turn():
    events = Bout(crew(script=["single Bo", "down", "up"]), foe()).until(9)
    assert (only(events, Balked).reason, deeds(events)) == (Refusal.NO_GUN, ["drops", "rises"])


@pytest.mark.parametrize("lines", [1, 3])
def test_longer_work_takes_one_line_or_one_a_second(lines):
    bout = Bout(crew(script=["pick 1 0"] * lines + ["go 2 0"]), map=".X.")
    assert not every(bout.until(5, larceny=1), Balked)
    assert bout.at("Ada") == (2, 0)


def test_going_nowhere_is_given_up():
    events = Bout(crew(script=["go 2 0", "down"]), map=".#.").until(4)
    assert (only(events, Balked).reason, deeds(events)) == (Refusal.NO_WAY, ["drops"])
