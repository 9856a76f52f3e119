import pytest

from game.model.orders import (
    Fire,
)
from tests.kit import Bout, crew, deeds, east, foe

AREA = (2, 0, 3, 1)


@pytest.mark.parametrize(("kind", "ended"), [("reach", ("crew", "objective")), ("extract", None)])
def test_one_reaches_but_all_extract(kind, ended):
    bout = Bout(crew(), crew("Cy", (0, 1)), foe(), objective={"kind": kind, "area": AREA})
    bout.do("Ada", east((0, 0), 2))
    assert bout.ended == ended
    if not ended:
        bout.do("Cy", east((0, 1), 2))
        assert bout.ended == ("crew", "objective")


@pytest.mark.parametrize(
    ("rival", "ended", "second"), [((9, 0), ("crew", "objective"), 3), ((3, 1), (None, "time"), 5)]
)
def test_ground_is_held_only_uncontested(rival, ended, second):
    bout = Bout(crew(at=(2, 0)), foe(at=rival), seconds=5, objective={"kind": "hold", "area": AREA, "seconds": 3})
    bout.until(99)
    assert (bout.ended, bout.scene.clock.second) == (ended, second)


def test_losing_the_one_to_extract_loses_the_fight():
    bout = Bout(
        crew(), crew("Cy", (0, 1)), foe(weapon="Pistol"), objective={"kind": "extract", "area": AREA, "who": "Ada"}
    )
    bout.do("Bo", Fire(0), damage=8)
    assert bout.ended == ("foes", "objective failed")


@pytest.mark.parametrize("objective", [[], {"kind": "defeat"}])
def test_a_side_with_reinforcements_coming_is_not_beaten(objective):
    bout = Bout(crew(weapon="Pistol"), foe(at=(0, 0), arrives=3), objective=objective)
    assert deeds(bout.until(3)) == ["arrives"]
    assert bout.at("Bo") == (1, 0)
    bout.do("Ada", Fire(1), damage=8)
    assert bout.ended[0] == "crew"
