"""Someone who was sent a fight finds it, watches it and learns how it ended."""

import shutil
from pathlib import Path

import pytest

from game.record import folder, library
from game.ui.replay.browser import Browser
from game.ui.replay.projector import SHORTEST_FRAME
from game.ui.replay.report import Report
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.typed_path import completed
from tests.ui.driver import on_screen
from tests.ui.replay.test_theatre import saved, showing, watching


@pytest.fixture
def sent(tmp_path, monkeypatch):
    (tmp_path / "post").mkdir()
    monkeypatch.chdir(tmp_path / "post")
    Path("figures.jsonl").write_text('{"a": 1}\n', encoding="utf-8")
    return Path(shutil.move(saved().writer.path, Path("from-sam.jsonl").resolve()))


@on_screen
async def test_a_save_in_the_current_folder_is_listed_but_not_the_lists_to_delete(sent):
    async with showing(Browser) as player:
        assert "from-sam" in player.text and "figures" not in player.text and "d delete" not in player.text
        await player.press("enter")
        await player.pilot.pause()
        assert player.screen.path == sent == folder.find_save("from-sam")


@pytest.mark.parametrize("keys", [(*"fr", "tab"), tuple("from-sam")])
@on_screen
async def test_a_file_is_opened_by_part_of_its_name(sent, keys):
    async with showing(Browser) as player:
        await player.press("o", *keys, "enter")
        await player.pilot.pause()
        assert isinstance(player.screen, ReplayScreen)


def test_a_path_is_completed_as_far_as_it_is_sure(sent):
    texts = ("f", "fi", "../po", "nowhere/x", "\0/")
    assert [completed(text, ".jsonl") for text in texts] == ["f", "figures.jsonl", "../post/", "nowhere/x", "\0/"]


@on_screen
async def test_the_end_offers_the_debrief_in_the_smallest_window():
    async with watching(saved().writer.path) as player:
        await player.press("end")
        assert player.lines[-1].split()[:2] == ["d", "debrief"]
        await player.click_on("what decided it")
        assert isinstance(player.screen, Report)


@on_screen
async def test_a_note_says_that_it_holds_playback_and_a_high_speed_is_not_held_back():
    path = saved().writer.path
    library.pin(path, 3, "x" * 54)
    async with watching(path) as player:
        viewer = player.screen
        viewer.speed, viewer.playing = 4, True
        frames = viewer._thinned(viewer._play_on())
        waits = [(seconds / viewer.speed, viewer.held) for seconds in frames if seconds]
        assert min(wait for wait, _ in waits) >= SHORTEST_FRAME
        assert [round(wait) for wait, held in waits if held] == [1]
        viewer.seek(0)
        next(seconds for seconds in viewer._play_on() if viewer.held)
        viewer.redraw()
        await player.settle()
        assert "waiting" in player.text and "go on" in player.text
        await player.press("enter")
        assert viewer.stage.world.ended


@on_screen
async def test_a_take_over_is_compared_with_a_fight_from_elsewhere_even_once_that_has_gone(sent, monkeypatch):
    monkeypatch.chdir(sent.parent.parent)
    async with watching(sent) as player:
        await player.press("t", "enter")
        sent.unlink()
        player.screen.delegate(player.scene.body)
        await player.settle()
        await player.pilot.pause()
        await player.click_on("compare")
        assert "As it was: from-sam" in player.text
    assert len(folder.own_saves()) == 1
