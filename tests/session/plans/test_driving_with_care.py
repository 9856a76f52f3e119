"""A plan's driver and Enter both keep room to stop."""

import pytest

from game.analysis.default_action import default_action
from game.model.orders import Drive
from game.session.plans import runner
from game.session.plans.steps import DriveTo
from tests.kit import Bout, crew, deeds, foe

ROAD = "\n".join(["." * 120] * 7 + ["#" * 120, "." * 120])
LANE = "\n".join(["#" * 120, "." * 120, "." * 120, "#" * 120, *["." * 120] * 5])
DRIVER = {"name": "Ada", "side": "crew", "aboard": "Ride"}


def car(name, at, speed, heading="E"):
    return {"name": name, "type": "Used car", "at": at, "speed": speed, "heading": heading}


def on_the_road(speed, at=(3, 1), others=(), units=(), map=ROAD):
    bout = Bout(DRIVER, foe(at=(0, 8)), *units, map=map, vehicle=[car("Ride", at, speed), *others])
    bout.turn("Ada")
    return bout


def oncoming(gap, map):
    rival = {"name": "Cy", "side": "foes", "aboard": "Block"}
    return on_the_road(16, others=[car("Block", (3 + gap, 2), 10, "W")], units=[rival], map=map)


def plan(bout, goal=(110, 1)):
    bout.turn("Ada")
    return runner.next_order(bout.view(), bout["Ada"], (DriveTo(goal),))


@pytest.mark.parametrize("map", [ROAD, LANE], ids=["road", "lane"])
@pytest.mark.parametrize("gap", range(30, 75, 4))
def test_a_plan_never_rams_an_oncoming_car(gap, map):
    bout = oncoming(gap, map)
    for _ in range(6):
        if (order := plan(bout).order) is None:
            break
        assert not {"rams", "crashes"} & set(deeds(bout.do("Ada", order)))
        if bout.refusal("Cy", Drive(10)) or "rams" in deeds(bout.do("Cy", Drive(10))):
            break


def test_a_plan_that_cannot_keep_clear_asks_and_is_kept():
    order, steps, trouble = plan(oncoming(13, LANE))
    assert order is None
    assert steps == (DriveTo((110, 1)),)
    assert trouble.startswith("it may hit Block at ")


def test_a_plan_slows_for_a_friend_in_the_road():
    bout = on_the_road(12, units=[crew("Di", (40, 1))], map=LANE)
    for _ in range(8):
        bout.turn("Ada")
        assert "runs down" not in deeds(bout.do("Ada", plan(bout).order, dodge=100))
    assert bout.at("Ride")[0] > 40


@pytest.mark.parametrize("speed", [8, 15, 27])
def test_enter_brakes_in_time_for_the_edge_of_the_map_and_never_steers(speed):
    bout, verbs = on_the_road(speed), []
    for _ in range(18):
        bout.turn("Ada")
        default = default_action(bout.view(), bout["Ada"])
        verbs.append(default.verb)
        assert not default.order.turn
        assert "crashes" not in deeds(bout.do("Ada", default.order))
    assert verbs[0] == "drives on"
    assert "brakes" in verbs


def test_enter_brakes_hard_when_it_is_too_late():
    bout = on_the_road(20, at=(108, 1))
    assert default_action(bout.view(), bout["Ada"]).order == Drive(12)
