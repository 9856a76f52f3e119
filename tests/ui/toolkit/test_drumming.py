"""Drumming on Enter loses no screen. The guard's clock is the test's own."""

from types import SimpleNamespace

import pytest

from game.session import syllabus
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance
from game.ui.campaign.briefing import Briefing
from game.ui.campaign.hub import Hub
from game.ui.campaign.report import JobReport
from game.ui.fight.gunfire.aim import AimMode
from game.ui.teaching.lesson_screen import LessonScreen
from game.ui.toolkit import drumming
from tests.kit import crew, foe
from tests.ui.driver import Player, on_screen, playing

ADA, DUMMY = crew(weapon="Pistol", stats={"DEX": 16}), foe(traits=["dummy"])


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(drumming, "monotonic", lambda: clock.now)
    return clock


async def drum(player, clock, presses=12):
    for _ in range(presses):
        clock.now += 0.25
        await player.press("enter")


async def mean_it(player, clock):
    clock.now += 2
    await player.press("enter")


@on_screen
async def test_each_screen_of_a_job_waits_for_a_pause(clock):
    async with Hairtrigger(lambda: entrance.first_page(1), pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.press("escape")
        await drum(player, clock)
        assert isinstance(player.screen, Briefing)
        await mean_it(player, clock)
        await player.press("B")
        await pilot.pause()
        for waiting in (entrance.JobDebrief, JobReport):
            await drum(player, clock)
            assert isinstance(player.screen, waiting)
            assert drumming.ADVICE in player.text
            await mean_it(player, clock)
            await pilot.pause()
        assert isinstance(player.screen, Hub)


@on_screen
async def test_the_briefing_outlasts_drumming_but_not_another_key(clock):
    async with playing(ADA, DUMMY, briefing="Shoot it.") as player:
        await drum(player, clock)
        assert "Shoot it." in player.text
        await player.press("f", "enter")
        assert player.scene.clock.second == 2


@on_screen
async def test_an_attack_that_needs_thought_is_not_drummed_through(clock):
    async with playing(ADA, DUMMY, objective=[{"kind": "defeat", "bloodless": True}]) as player:
        await drum(player, clock)
        assert isinstance(player.screen.mode, AimMode)
        assert player.scene.clock.second == 1


@on_screen
async def test_a_lessons_verdict_outlasts_drumming(clock):
    async with Hairtrigger(lambda: LessonScreen(syllabus.gather()[0][0], 1), pace=0).run_test() as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.press("D")
        await drum(player, clock)
        assert (player.fight.halted, player.fight.headway.task) == (True, 0)
        await mean_it(player, clock)
        assert player.fight.headway.task == 1


@on_screen
async def test_a_list_that_another_key_opened_takes_enter_at_once(clock):
    async with playing(ADA, DUMMY) as player:
        await player.press("space", "enter")
        assert isinstance(player.screen.mode, AimMode)


def at_a_wall():
    driver = {"name": "Ada", "side": "crew", "aboard": "Car"}
    return playing(driver, DUMMY, vehicle=[{"name": "Car", "type": "Sedan", "at": (62, 5), "speed": 16}])


@on_screen
async def test_a_crash_is_not_drummed_into_but_can_be_meant(clock):
    async with at_a_wall() as player:
        await drum(player, clock)
        assert "Hits the edge of the map" in player.text
        assert player.scene.clock.second == 1
        await mean_it(player, clock)
        assert player.scene.motion[2].speed == 0


@on_screen
async def test_a_driver_who_has_touched_the_controls_is_not_kept_waiting(clock):
    async with at_a_wall() as player:
        await player.press("<", "enter")
        assert player.scene.clock.second == 2
