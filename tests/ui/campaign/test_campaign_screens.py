import errno
import os
import shutil
from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest

from game.campaign import auto, basement, days, deploy, store
from game.campaign.run import CampaignRun, save_path
from game.record import folder
from game.session.fight import Fight
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance
from game.ui.campaign.hub import Hub
from game.ui.launch import page_for
from game.ui.replay.browser import Browser
from game.ui.replay.screen import ReplayScreen
from tests.campaign.helpers import finish
from tests.ui.driver import Player, on_screen


@asynccontextmanager
async def campaigning(seed=None, size=(80, 24)):
    async with Hairtrigger(lambda: entrance.first_page(seed), pace=0).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


def saved():
    return store.read(store.saved()[0])


def begun(strength=15):
    """A campaign past its opening, whose first offer is a short fight."""
    run = CampaignRun.start(5)
    run.campaign.debriefed = True
    run.campaign.offers[0].strength, run.campaign.offers[0].mission = strength, "hold out"
    run.save()
    return run


def fought_elsewhere(run):
    offer = run.campaign.offers[0]
    run.do(deploy.setting_out(run.campaign, offer, deploy.usual_way(run.campaign, offer)))
    fight = run.fight()
    auto.play_out(fight, stubborn=True)
    fight.close()


@on_screen
async def test_a_job_from_the_opening_to_its_pay_by_the_quick_keys():
    run = begun()
    run.campaign.debriefed = False
    for member in run.campaign.crew:  # The bot must win it, whatever the dice.
        member.stats = dict.fromkeys(member.stats, 18)
    run.save()
    async with campaigning() as player:
        assert "The dead stay dead" in player.text
        await player.press("enter", "p")
        assert "calls for" in player.text
        assert saved().callers == []
        await player.press("enter", "enter", "enter")
        assert "Way in" in player.text
        await player.press("enter")
        assert isinstance(player.screen, entrance.JobScreen)
        await player.press("B")
        await player.pilot.pause()
        assert (saved().jobs, saved().underway) == (1, None)
        assert "rematch" not in player.text
        await player.press("enter")
        await player.pilot.pause()
        for _ in run.campaign.crew:
            if "Killed on day" in player.text:  # Each of the dead has a page before the report.
                await player.press("enter")
                await player.pilot.pause()
        assert f"Paid: ${run.campaign.offers[0].pay:,}" in player.text
        await player.press("enter")
        assert isinstance(player.screen, Hub)
        assert saved().debriefed


@on_screen
async def test_quitting_in_a_fight_comes_back_to_the_same_moment():
    begun()
    async with campaigning() as player:
        await player.press("enter", "enter", ".", ".")
        steps = list(player.fight.steps)
    async with campaigning() as player:
        await player.settle()
        assert player.fight.steps == steps
    page = page_for(Fight.resume(save_path(saved().underway.save)))
    assert isinstance(page, entrance.JobScreen)
    page.fight.close()
    assert page.fight.steps == steps


@on_screen
async def test_a_fight_finished_elsewhere_is_paid_once_and_can_be_watched_from_the_chronicle():
    run = begun()
    fought_elsewhere(run)
    for _ in range(2):
        async with campaigning() as player:
            assert "Paid" in player.text
            assert saved().purse.takings == run.campaign.purse.takings + run.campaign.offers[0].pay
    async with campaigning() as player:
        await player.press("enter", "5", "enter")
        assert isinstance(player.screen, ReplayScreen)
        await player.press("q")
        assert isinstance(player.screen, Hub)
    fight = Fight.resume(save_path(saved().chronicle[0].save))
    fight.close()
    assert fight.over


@on_screen
async def test_the_market_shows_the_odds_and_then_the_roll_by_mouse():
    begun()
    async with campaigning() as player:
        await player.click_on("Market")
        await player.click_on("Armour")
        await player.press("pagedown", "pagedown")
        await player.click_on("Leather jacket")
        assert "92% 2d6 + wealth 6 against 10: needs 4" in player.text
        await player.click_on("Leather jacket")
        assert "needs 4; rolls" in player.text
        assert saved().tried == ["Leather jacket"]


@on_screen
async def test_a_level_is_gained_with_the_choices_made():
    run = begun()
    run.campaign.crew[3].experience = 2
    run.save()
    async with campaigning() as player:
        await player.press("2", "down", "down", "down", "enter", "right")
        assert "if a d20 comes under" in player.text and "adds 4 stat points" in player.text
        assert "no limit on points" in player.text and "at most" not in player.text
        await player.press("enter")
        assert "d20 under" in player.text and "pistol and pistol" not in player.text and "Esc later" not in player.text
        await player.press("enter")
        assert "A perk for" in player.text
    member = saved().crew[3]
    assert (member.bent, member.speciality, member.level) == ("medic", "criminal", 1)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@on_screen
async def test_the_map_has_every_site_and_every_tab_draws(size):
    town = begun().campaign.city
    async with campaigning(size=size) as player:
        assert all(site.place in player.text for site in town.sites)
        await player.click_on(town.sites[town.home].place)
        assert "towards the crew" in player.text
        for key, words in (("2", "FOR HIRE"), ("3", "rolls left"), ("5", "Seed 5"), ("6", "THE LAST JOB")):
            await player.press(key)
            assert words in player.text


@on_screen
async def test_a_damaged_campaign_is_named_and_its_last_good_state_offered():
    path = begun().keeper.path
    path.write_text("{")
    async with campaigning(size=(200, 24)) as player:
        assert f"{path}: this campaign is damaged" in player.text
        await player.press("enter")
        assert "Pressure" in player.text
    assert path.read_text() == "{"


@on_screen
async def test_the_ending_is_told_and_a_new_campaign_can_begin():
    run = begun()
    run.campaign.offers = [basement.offer(run.campaign)]
    finish(run.campaign)
    run.save()
    async with campaigning() as player:
        await player.press("enter")
        assert "first ferry north" in player.text
        await player.press("enter", "N", "enter")
        await player.pilot.pause()
    assert [store.read(path).ending for path in store.saved()] == [None, "victory"]


@on_screen
async def test_the_market_tells_of_a_crate_that_is_nearly_empty():
    run = begun()
    run.campaign.crates["light"] = "last"
    run.save()
    async with campaigning(size=(120, 80)) as player:
        await player.press("3")
        assert "yours lasts one more job" in next(line for line in player.lines if "Light crate" in line)


@on_screen
async def test_a_stale_copy_starts_no_job_and_keeps_its_warning():
    run = begun()
    async with campaigning() as player:
        run.do(days.waiting(run.campaign))
        await player.press("enter", "enter")
        assert "Something else has changed this campaign" in player.text
        await player.press("escape", "escape", "2")
        assert "NOT SAVED" in player.text
    assert (saved(), folder.own_saves()) == (run.campaign, [])


@on_screen
async def test_a_fight_stops_once_another_copy_has_taken_up_its_job():
    run = begun()
    async with campaigning() as player:
        await player.press("enter", "enter", ".")
        fight, other = player.fight, CampaignRun.open(run.keeper.path)
        steps, other.campaign.debriefed = len(fight.steps), False
        other.save()
        await player.press(".")
        await player.pilot.pause()
        assert "Something else has changed this campaign" in player.text
        assert len(fight.steps) == steps


@pytest.mark.parametrize("way_out", [("q",), ("N", "down", "enter"), ("ctrl+c",)])
@on_screen
async def test_leaving_tries_a_failed_save_again_and_asks_if_it_still_fails(monkeypatch, way_out):
    begun()
    async with campaigning() as player:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
            await player.press("w", "q")
            assert "lose what is not saved" in player.text
            await player.press("escape")
        assert saved().day == 1
        await player.pilot.press(*way_out)
    assert saved().day == 2


@on_screen
async def test_the_spare_of_a_deleted_campaign_is_offered():
    begun().keeper.path.unlink()
    async with campaigning(6) as player:
        await player.press("enter", "N")
        await player.click_on("From a spare copy. Seed 5")
    assert [store.read(path).seed for path in store.saved()] == [5, 6]


@on_screen
async def test_a_job_under_way_is_not_deleted_taken_over_or_played_as_a_copy(tmp_path):
    begun()
    async with campaigning() as player:
        await player.press("enter", "enter", ".", "q")
        await player.pilot.pause()
        (path,) = folder.own_saves()
        copy = shutil.copy(path, tmp_path)
        player.screen.game.go_to(Browser(path))
        await player.pilot.pause()
        await player.press("d")
        assert "cannot be deleted" in player.text
        await player.press("escape")
        player.screen.game.watch_file(tmp_path / copy)
        await player.pilot.pause()
        await player.press("t")
        assert "cannot be taken over" in player.text
        player.screen.game.resume(tmp_path / copy)
        await player.pilot.pause()
        assert (type(player.screen), player.fight.writer.path) == (entrance.JobScreen, path)


@pytest.mark.parametrize("keys", [("enter", "a"), ("p", "enter")])
@on_screen
async def test_the_header_follows_an_advance_taken_in_a_box(keys):
    run = begun()
    run.campaign.offers[0].advance = 2
    run.save()
    async with campaigning(size=(120, 40)) as player:
        await player.press(*keys)
        assert "+2)" in player.lines[0]


@on_screen
async def test_the_stash_shows_how_many_it_has():
    run = begun()
    run.campaign.stash = ["SMG"] * 3
    run.save()
    async with campaigning() as player:
        await player.press("3", "left")
        assert "x 3" in next(line for line in player.lines if "SMG" in line)
        await player.press("2", "g")
        assert "SMG (3 in the stash)" in player.text
