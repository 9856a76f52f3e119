"""Driving to a place, in every kind of vehicle."""

from copy import copy
from random import Random

import pytest

from game.ai.vehicles import steering, vehicle_paths
from game.ai.vehicles.steering import drive_to, way_to
from game.content.scenario import load
from game.model.components import Link
from game.model.events import Changed
from game.model.geometry import square, touching
from game.model.orders import Lift
from game.session.fight import Fight
from game.world.apply import apply
from tests.kit import Bout, crew, deeds, foe

BEND = ["." * 60] * 9 + ["#" * 50 + "." * 10] * 12 + ["." * 60] * 9 + ["#" * 60, "." * 60]
GOAL = (5, 25)


def at_the_wheel(model, rows=BEND, at=(3, 4), others=(), units=(), **keys):
    driver = {"name": "Ada", "side": "crew", "aboard": "Ride"}
    ride = {"name": "Ride", "type": model, "at": at, **keys}
    return Bout(driver, foe(at=(0, 31)), *units, map="\n".join(rows), vehicle=[ride, *others])


def journey(bout, goal=GOAL):
    events = []
    for _ in range(250):
        bout.turn("Ada")
        order = drive_to(bout.view(), bout["Ada"], goal)
        if order is None:
            return events
        events += bout.do("Ada", order)
    raise AssertionError("it never stopped")


def arrived(bout, goal=GOAL):
    ride, scene = bout["Ride"], bout.scene
    unhurt = scene.hull[ride].hp == scene.hull[ride].most
    return unhurt and not scene.motion[ride].speed and any(touching(cell, goal) for cell in scene.cells(ride))


@pytest.mark.parametrize("model", ["Sedan", "Supercar", "Sport motorcycle", "Battle tank", "Walker"])
def test_it_goes_round_two_corners_and_stops_without_a_scratch(model):
    bout = at_the_wheel(model)
    journey(bout)
    assert arrived(bout)
    assert bout.scene.clock.second < (30 if model == "Walker" else 20)


@pytest.mark.parametrize("model", ["Speedboat", "Research submarine"])
def test_a_boat_follows_the_water(model):
    bout = at_the_wheel(model, [row.replace(".", "~") for row in BEND])
    journey(bout)
    assert arrived(bout)


def test_a_helicopter_flies_over_the_wall_once_it_is_up():
    bout = at_the_wheel("Attack helicopter")
    assert journey(bout) == []
    bout.do("Ada", Lift())
    journey(bout)
    assert arrived(bout)
    assert bout.scene.clock.second < 9


def test_it_backs_out_of_a_blind_alley():
    rows = ["." * 10 + "#" * 50] * 3 + ["." * 20 + "#" * 40] * 2 + ["." * 10 + "#" * 50] * 25 + BEND[30:]
    bout = at_the_wheel("Sedan", rows, at=(16, 3))
    journey(bout)
    assert arrived(bout)


def test_it_goes_round_a_parked_van_and_a_friend():
    bout = at_the_wheel("Sedan", others=[{"type": "Van", "at": (20, 4)}], units=[crew("Cy", (40, 4))])
    events = journey(bout)
    assert arrived(bout)
    assert not {"sidesteps", "runs down"} & set(deeds(events))


def test_with_no_way_there_it_stops():
    bout = at_the_wheel("Sedan", speed=12)
    journey(bout, (30, 31))
    assert (bout.at("Ride"), bout.scene.motion[bout["Ride"]].speed) == ((7, 4), 0)


def test_a_rigger_steers_a_hovering_drone_from_where_it_stands():
    drone = {"name": "Ride", "side": "crew", "at": (3, 4), "medium": "hover", "size": -2, "seats": 0}
    bout = Bout(crew(), foe(at=(0, 31)), map="\n".join(BEND), vehicle=[drone | {"width": 1, "length": 1}])
    apply(bout.fight.world, Changed(bout["Ada"], (Link(bout["Ride"]),)))
    journey(bout)
    assert arrived(bout)
    assert bout.at("Ada") == (0, 0)


def plain(*gaps):
    """A big map, with a wall from north to south for each gap, which is its first row and its width."""
    rows = [["."] * 300 for _ in range(80)]
    for index, (top, width) in enumerate(gaps):
        for y, row in enumerate(rows):
            row[120 + 80 * index] = "." if top <= y < top + width else "#"
    return ["".join(row) for row in rows]


@pytest.mark.parametrize("model", ["Supercar", "Battle tank"])
def test_a_big_map_is_crossed_in_stages_and_never_charted_whole(model, monkeypatch):
    charted, chart = [], vehicle_paths.chart
    monkeypatch.setattr(vehicle_paths, "chart", lambda *args: charted.append(args[1]) or chart(*args))
    bout = at_the_wheel(model, plain((55, 20), (5, 20)), at=(10, 10))
    journey(bout, (285, 70))
    assert arrived(bout, (285, 70))
    assert bout.scene.clock.second < 45
    assert max(way.width for way in charted) < 300


def test_on_a_big_map_a_gap_that_is_too_narrow_is_no_way_however_far_off():
    for gap, passable in ((0, False), (1, False), (3, True)):
        bout = at_the_wheel("Sedan", plain((5, 70), (40, gap)), at=(10, 10))
        assert bout.scene.ground.width * bout.scene.ground.height > steering.BIG_MAP
        assert (way_to(bout.view(), bout["Ride"], square((285, 70), 1)) is not None) == passable


def test_a_search_that_goes_only_as_far_as_it_is_asked_agrees_with_a_whole_one():
    bout, dice = at_the_wheel("sedan"), Random(1)
    chart = vehicle_paths.Chart(vehicle_paths.roadway(bout.view(), bout["Ride"]), 2, 4)
    goals = [square((5 + 7 * number, 25), 2) for number in range(vehicle_paths.UNDER_WAY + 2)]
    asked = []
    for goal in goals:
        whole = chart.spread_from(goal)
        whole.rebuild_frontier()  # From the middle of the goal as well as its rim.
        whole.resolve()
        distances = whole.distance.ravel().tolist()
        poses = sorted(dice.sample(range(len(distances)), 40), key=distances.__getitem__)
        asked.append([(goal, pose, distances[pose]) for pose in (*poses, *dice.sample(range(len(distances)), 40))])
    for turn in zip(*asked, strict=True):
        for goal, pose, distance in turn:
            to_go = vehicle_paths.distances(bout.scene.ground, chart, goal)
            assert to_go.at_least(pose) <= distance <= to_go.at_most(pose)
            assert to_go[pose] == distance


def test_a_driver_ranks_its_choices_as_it_would_with_a_whole_search_and_every_score(monkeypatch):
    ranked, checked = steering.Pilot._ranked, []

    def compared(pilot, risks):
        lazily, whole = list(ranked(pilot, risks)), copy(pilot)
        finder = pilot.chart.spread_from(pilot.to_go._goal)
        finder.resolve()
        found = finder.distance.ravel().tolist()
        whole.to_go = type("Whole", (list,), {"at_most": list.__getitem__})(found)
        scored = [
            (found[end] + whole._braking(end, order.speed) + abs(order.turn) * risks[order.speed], order)
            for order, end in whole._choices()
        ]
        assert lazily == sorted(scored, key=lambda pair: (pair[0], abs(pair[1].turn), abs(pair[1].speed)))
        checked.append(len(scored))
        return lazily

    monkeypatch.setattr(steering.Pilot, "_ranked", compared)
    Fight.start(load("getaway"), 1, {}).run()
    assert len(checked) > 20 and max(checked) > 50
