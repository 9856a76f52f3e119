"""What a side can ask about an enemy whom it last saw in a vehicle, once it has lost that vehicle too."""

import pytest

from game.analysis.remembered import is_seen_empty
from game.analysis.threat import Exposure
from game.model.components import Place, Seat
from game.model.events import Lost
from game.rules.space import sight
from tests.kit import Bout, befall, crew, foe

YARD = " ".join(["." * 20] * 4 + ["#" * 20, "." * 20])
CAR = 2


@pytest.fixture
def view():
    bout = Bout(crew(), foe(weapon="Pistol"), map=YARD, vehicle={"type": "Used car", "at": (15, 2), "side": "foes"})
    bout.turn("Ada")
    assert CAR in bout.scene.chassis
    befall(bout, lambda table: (table.set(1, Seat(CAR, 0)), table.emit(Lost("crew", 1))))
    del bout.view().place[CAR]
    return bout.view()


def test_the_cover_that_it_lay_behind_can_be_found_empty(view):
    assert [is_seen_empty(view, 1, cell) for cell in ((10, 0), (10, 5))] == [True, False]


def test_it_is_looked_for_at_its_marker(view):
    view.place[1] = Place((10, 0))
    assert sight.sees(view, 0, 1)


def test_it_still_counts_as_a_threat(view):
    exposure = Exposure(view, 0)
    assert [threat.who for threat in exposure.at(exposure.staying)] == [1]
