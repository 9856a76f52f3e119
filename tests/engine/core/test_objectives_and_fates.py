"""Every kind of objective, against every way of leaving the fight or changing hands."""

import pytest

from game.engine.core.morale import leave_fight
from game.model.base import replace
from game.model.components import Place
from game.model.orders import Board, Fire, Hotwire
from game.rules.core import objectives
from tests.kit import Bout, befall, crew, foe

AREA = (30, 2, 36, 6)
WON, LOST, ON = ("crew", "objective"), ("foes", "objective failed"), None
FATES = ("out", "dead", "surrendered", "fled", "running")


def meet(table, who, fate):
    if fate == "running":
        table.amend(who, replace(table.scene.nerves[who], fleeing=True))
    elif fate == "wrecked":
        table.amend(who, replace(table.scene.hull[who], hp=0))
    elif fate in ("crew", "foes"):
        table.amend(who, replace(table.scene.identity[who], side=fate))
    elif fate:
        leave_fight(table, who, fate)


def after(bout, name, fate, moved=None):
    def happening(table):
        for who in [moved] if moved else []:
            table.set(bout[who], Place((32, 4)))
        meet(table, bout[name], fate)

    befall(bout, happening)
    return bout.ended


def four(**objective):
    return Bout(crew(), crew("Cy", (0, 2)), foe(), foe("Di", (10, 2)), objective=objective, seconds=4)


@pytest.mark.parametrize(("fate", "ended"), [*zip(FATES, (WON, WON, WON, LOST, ON), strict=True)])
def test_a_named_enemy(fate, ended):
    assert after(four(kind="defeat", who="Bo"), "Bo", fate) == ended


@pytest.mark.parametrize(("fate", "ended"), [*zip(FATES, (WON, WON, WON, LOST, ON), strict=True)])
def test_a_named_enemy_who_is_the_last_of_its_side(fate, ended):
    assert after(Bout(crew(), foe(), objective={"kind": "defeat", "who": "Bo"}), "Bo", fate) == ended


def test_an_enemy_named_for_a_later_objective_must_not_get_away_either():
    goals = [{"kind": "reach", "area": AREA}, {"kind": "defeat", "who": "Bo"}]
    assert after(Bout(crew(), foe(), foe("Di", (10, 2)), objective=goals), "Bo", "fled") == LOST


@pytest.mark.parametrize("fate", FATES)
def test_a_rout_defeats_an_enemy_who_is_not_named(fate):
    assert after(Bout(crew(), foe(), objective={"kind": "defeat"}), "Bo", fate) == WON


@pytest.mark.parametrize("kind", ["reach", "extract"])
@pytest.mark.parametrize(("fate", "ended"), [*zip(FATES, (LOST, LOST, LOST, LOST, ON), strict=True), (None, WON)])
def test_a_named_friend_in_the_area(kind, fate, ended):
    ended = WON if (kind, fate) == ("extract", "out") else ended  # The fallen can be carried there.
    assert after(four(kind=kind, who="Ada", area=AREA), "Ada", fate, moved="Ada") == ended


@pytest.mark.parametrize("fate", FATES)
@pytest.mark.parametrize("goal", [{"kind": "reach"}, {"kind": "extract"}, {"kind": "hold", "seconds": 1}])
def test_only_the_standing_count_in_an_area(goal, fate):
    bout = four(**goal, area=AREA)
    after(bout, "Ada", fate, moved="Ada")
    bout.until(9)
    assert bout.ended == (None, "time")


@pytest.mark.parametrize("fate", FATES)
def test_an_extraction_waits_only_for_the_standing(fate):
    assert after(four(kind="extract", area=AREA), "Cy", fate, moved="Ada") == WON


@pytest.mark.parametrize("fate", FATES)
def test_only_the_standing_contest_a_hold(fate):
    bout = Bout(crew(at=(31, 3)), foe(), foe("Di", (12, 2)), objective={"kind": "hold", "area": AREA, "seconds": 1})
    after(bout, "Bo", fate, moved="Bo")
    bout.until(3)
    assert bout.ended == WON


@pytest.mark.parametrize("fate", FATES)
def test_a_side_with_no_one_standing_is_not_holding_out(fate):
    bout = Bout(crew(), crew("Cy", (0, 2), arrives=9), foe(), objective={"kind": "hold", "seconds": 2})
    after(bout, "Ada", fate)
    bout.until(4)
    assert (bout.ended, bout.scene.progress[0].held) == (ON, 0)


@pytest.mark.parametrize(("fate", "ended"), [*zip(FATES, (ON, LOST, ON, ON, ON), strict=True)])
def test_only_a_death_is_bloodshed(fate, ended):
    assert after(four(kind="reach", area=AREA, bloodless=True), "Bo", fate) == ended


@pytest.mark.parametrize(("killer", "victim", "winner"), [("Ada", "Bo", "foes"), ("Bo", "Ada", "crew")])
def test_the_killer_loses_when_both_sides_must_spare_lives(killer, victim, winner):
    gun = {"skill": "pistol", "damage": "10d10"}
    goals = [{"kind": "defeat", "side": side, "bloodless": True} for side in ("crew", "foes")]
    bout = Bout(crew(weapon=gun), crew("Cy", (0, 4)), foe(weapon=gun), foe("Di", (10, 4)), objective=goals)
    bout.do(killer, Fire(bout[victim]), damage=10)
    assert bout.ended == (winner, "objective failed")


def car(side, **keys):
    return {"name": "Car", "type": "sedan", "side": side, "at": (1, 4), **keys}


@pytest.mark.parametrize(("fate", "ended"), [("wrecked", WON), ("crew", WON), (None, ON)])
def test_a_named_turret(fate, ended):
    bout = Bout(crew(), foe(), foe("Gun", (10, 4), type="turret"), objective={"kind": "defeat", "who": "Gun"})
    assert after(bout, "Gun", fate) == ended


@pytest.mark.parametrize("fate", FATES[:4])
def test_a_named_vehicle_outlasts_its_driver(fate):
    driver = {"name": "Di", "side": "foes", "aboard": "Car"}
    bout = Bout(crew(), foe(), driver, vehicle=car("foes"), objective={"kind": "defeat", "who": "Car"})
    assert after(bout, "Di", fate) is ON
    assert after(bout, "Car", "wrecked") == WON


def test_a_vehicle_is_captured_with_its_keys_and_not_by_sitting_in_it():
    bout = Bout(crew(at=(1, 3)), foe(), vehicle=car("foes"), objective={"kind": "defeat", "who": "Car"})
    bout.do("Ada", Board(bout["Car"], 0))
    assert bout.ended is ON
    for _ in range(3):
        bout.do("Ada", Hotwire(), **{"hot-wire": 1})
    assert bout.ended == WON


@pytest.mark.parametrize("kind", ["reach", "extract"])
@pytest.mark.parametrize(("fate", "ended"), [(None, WON), ("foes", ON), ("wrecked", LOST)])
def test_a_vehicle_to_bring_must_be_whole_and_ones_own(kind, fate, ended):
    bout = Bout(crew(at=(30, 2)), foe(), vehicle=car("crew"), objective={"kind": kind, "who": "Car", "area": AREA})
    assert after(bout, "Car", fate, moved="Car") == ended


@pytest.mark.parametrize("fate", FATES[:4])
def test_a_vehicle_that_rolls_in_with_no_one_at_the_wheel_is_not_brought(fate):
    driver = {"name": "Cy", "side": "crew", "aboard": "Car"}
    goal = {"kind": "extract", "who": "Car", "area": AREA}
    bout = Bout(crew(), driver, foe(), vehicle=car("crew"), objective=goal)
    assert after(bout, "Cy", fate, moved="Car") is ON


def test_cargo_arrives_with_its_carrier_and_goes_up_with_it():
    def hauling():
        drone = {"name": "Gnat", "type": "scout drone", "aboard": "Car"}
        goal = {"kind": "extract", "who": "Gnat", "area": AREA}
        return Bout(crew(at=(30, 2)), foe(), vehicle=[car("crew", bay=1), drone], objective=goal)

    assert after(hauling(), "Car", None, moved="Car") == WON
    assert after(hauling(), "Car", "wrecked") == LOST


def test_bloodless_binds_only_until_it_is_met():
    goals = [{"kind": "reach", "area": AREA, "bloodless": True}, {"kind": "defeat"}]
    bout = Bout(crew(), foe(), foe("Di", (10, 2)), objective=goals)
    assert objectives.must_spare_lives(bout.view(), "crew")
    after(bout, "Ada", None, moved="Ada")
    assert not objectives.must_spare_lives(bout.view(), "crew")
    assert after(bout, "Bo", "dead") is ON
