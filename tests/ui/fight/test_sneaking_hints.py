"""What a player is told, and is spared, on a quiet job."""

from game.explain.deciding import what_decided
from game.explain.describe import conditions
from game.model import orders as o
from game.model.events import Did
from game.rules.jobs.response import timetable
from game.rules.stealth import cones
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.ui.fight.guard_rows import shown_stirs
from game.ui.fight.preview import Preview
from game.ui.map.cone_marks import cone_marks, round_marks
from game.ui.map.scenery import scene_marks
from tests.engine.stealth.test_tricks import walled
from tests.kit import Bout, crew, east, every
from tests.stealth import SNEAK, guard, seconds
from tests.ui.driver import on_screen, playing

ASLEEP = guard("Far", (69, 0), "east")
LEAVE = [{"kind": "extract", "area": [60, 6, 62, 8]}]
CAR = [{"name": "Car", "type": "Sedan", "at": (8, 4), "side": "crew"}]
DRIVER = {"name": "Cy", "side": "crew", "aboard": "Car", "weapon": "Pistol"}


def test_a_search_takes_a_remembered_round_off_the_map():
    """Cy is lured until it calls a search. Bo, seen once through the door, joins it unseen."""
    ada, bo, cy = crew(at=(15, 4), **SNEAK), guard(at=(25, 4), patrol=[(40, 4)]), guard("Cy", (17, 8), "east")
    bout = Bout(ada, bo, cy, map=walled("+"), rules={"stealth": {"doubts": 1}})
    bout.do("Ada", o.Peek((16, 4)))
    view, walk = bout.view(), east((15, 4), 16).path
    assert (27, 4) in round_marks(view) and (34, 4) in cone_marks(view) and shown_stirs(view, 0, walk)
    bout.do("Ada", o.Lure((14, 7)))
    assert bout.scene.vigil[1].mood == "searching" != view.vigil[1].mood
    assert (27, 4) not in round_marks(view) and (34, 4) not in cone_marks(view)
    assert 1 not in [stir.guard for stir in shown_stirs(view, 0, walk)]
    assert scene_marks(view, "crew", {})[25, 4].glyph.startswith("?")
    bout.do("Ada", o.Peek((16, 4)))
    assert 1 in cones.trusted(view)


def test_a_peek_at_an_empty_room_says_so():
    bout = Bout(crew(at=(15, 4), **SNEAK), guard(at=(17, 0)), map=walled("+"))
    assert [event.detail for event in every(bout.do("Ada", o.Peek((16, 4))), Did)] == [", and sees no one"]


def test_a_route_keeps_the_cone_that_it_crosses():
    bout = Bout(crew(at=(0, 0)), guard(at=(25, 0), facing="south"))
    bout.turn("Ada")
    marks = Preview(bout.view(), 0, (26, 5)).marks()
    watched = cones.cells(bout.scene, 1, cones.beat_of(bout.scene, 1))
    assert {cell for cell, mark in marks.items() if mark.glyph == ":"} == watched & marks.keys() != set()


def test_one_in_a_parked_car_is_not_asked_until_the_rest_are_aboard():
    bout, planner = Bout(crew(at=(6, 2), **SNEAK), DRIVER, ASLEEP, vehicle=CAR, map=walled("#")), Planner()

    def after(order):
        bout.turn("Ada")
        planner.note(bout.view(), 0, order)
        bout.do("Ada", order)
        bout.turn("Cy")
        return planner.next(bout.view(), 1)

    assert after(o.Go(((7, 2), (7, 3)))) == o.Wait()
    assert after(o.Wait()) == o.Wait()
    assert after(o.Board(bout["Car"], 1)) is None


def test_a_driver_who_rides_quietly_is_asked_once_all_are_aboard():
    bout, planner = Bout(crew(at=(7, 3), **SNEAK), DRIVER, ASLEEP, vehicle=CAR, objective=LEAVE), Planner()
    planner.draw(1, (s.Stay(),))
    bout.turn("Cy")
    assert planner.next(bout.view(), 1) == o.Wait()
    bout.do("Ada", o.Board(bout["Car"], 1))
    bout.turn("Cy")
    assert (planner.next(bout.view(), 1), planner.reasons) == (None, ["Cy's plan is done"])


def test_a_hostage_is_led_and_a_second_lockdown_has_a_name_of_its_own():
    hal = {"name": "Hal", "side": "staff", "at": (1, 0)}
    top = {"side": [{"name": "staff", "neutral": True}], "objective": [{**LEAVE[0], "kind": "rescue", "who": ["Hal"]}]}
    bout = Bout(crew(), ASLEEP, hal, lockdown=[{"after": 4}, {"after": 9}], map=walled("+"), **top)
    bout.do("Ada", o.Drag(bout["Hal"]))
    assert conditions(bout.scene, 0) == ["leading"]
    assert [each.name for each in timetable(bout.fight.header.setup, bout.scene, "crew")] == ["Lockdown", "More locks"]


def test_the_debrief_says_that_no_alarm_was_raised():
    def told(*, alarm):
        bout = Bout(crew(at=(59, 7), weapon="Pistol", **SNEAK), guard(at=(40, 0)), objective=LEAVE)
        if alarm:
            bout.do("Ada", o.Fire(1), attack=95)
            seconds(bout, 5)
        bout.do("Ada", o.Go(((60, 7),)))
        seconds(bout, 1)
        return what_decided(bout.fight.header, bout.fight.steps)

    assert "the alarm was never raised" in told(alarm=False)
    assert "still standing" in told(alarm=True)


@on_screen
async def test_the_panel_warns_of_a_shut_door_and_of_work_that_must_wait():
    job = [{"kind": "fetch", "name": "ledger", "at": [18, 4], "seconds": 2, "area": [0, 0, 0, 2]}]
    async with playing(crew(at=(15, 4), **SNEAK), ASLEEP, map=walled("+"), objective=job) as player:
        await player.press(".")
        assert "Opens 1 door: e peeks first" in player.text and "e Peek past the east door" in player.text
        await player.press("right", "right")
        assert "Next turn, e can get the" in player.text and "Opens 1 door" not in player.text


@on_screen
async def test_a_driver_at_rest_is_shown_how_to_set_off():
    async with playing(DRIVER, ASLEEP, vehicle=CAR, objective=LEAVE) as player:
        await player.press(".")
        assert "g Tab finds the objective" in player.text
