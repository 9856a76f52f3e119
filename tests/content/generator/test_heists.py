import pytest

from game.content.generator import HEISTS, MISSIONS, Brief, generate
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.components import Body, Chassis, Identity
from game.rules.jobs.response import timetable
from game.session.fight import Fight


def made(seed, mission, **more):
    return from_text(to_toml(generate(Brief(seed, "museum", mission, **{"faction": "police"} | more))))


@pytest.mark.parametrize("mission", [mission for mission in MISSIONS if mission != "hunt"])
def test_a_rout_wins_no_job_and_a_heist_ends_at_the_way_out(mission):
    objectives = made(1, mission).objectives
    assert all(objective.required for objective in objectives)
    assert (objectives[-1].kind == "extract") == (mission in (*HEISTS, "chase"))
    assert bool(objectives[0].lull) == (mission == "hold out")


@pytest.mark.parametrize("getaway", [False, True])
def test_an_alarm_brings_a_lockdown_and_then_heavier_teams(getaway):
    setup = made(2, "rescue", twist="none", getaway=getaway)
    scene = Fight.start(setup, 0, dict.fromkeys(setup.sides, "stand"), None).world.truth
    coming = timetable(setup, scene, "crew")
    teams = [each for each in coming if each.fighters]
    assert coming[0].name == "Lockdown" and all(each.waiting for each in coming)
    assert [team.name for team in teams] == ["Patrol car", "Response team", "Strike team"]
    assert teams[0].fighters < teams[-1].fighters


def test_a_getaway_has_a_seat_for_everyone():
    setup = made(3, "sabotage", getaway=True, squad=[{"name": f"N{n}", "type": "runner"} for n in range(7)])
    cars = [each for each in setup.recruits if each.has(Chassis) and each.part(Identity).side == "crew"]
    assert sum(car.part(Chassis).seats for car in cars) >= 7


def test_no_car_waits_for_a_crew_that_comes_underground():
    assert not Brief(1, "museum", "rescue", entry="subway", getaway=True).has_getaway
    assert not Brief(1, "caves", "rescue", getaway=True).has_getaway


def test_a_rival_crew_s_response_is_some_of_its_own_people():
    setup = made(4, "extraction", faction="rival crew", owner="Dogs", heads=6, twist="none")
    dogs = [each for each in setup.recruits if each.has(Body) and each.part(Identity).side == "Dogs"]
    assert (len(dogs), sum(each.alarm for each in dogs)) == (6, 2)
