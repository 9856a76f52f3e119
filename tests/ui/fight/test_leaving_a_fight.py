import errno
from pathlib import Path

import pytest

from game.record import folder, writer
from game.record.reader import read
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_table
from game.ui.referee.screen import RefereeScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.menu import Menu
from game.ui.unsaved import Unsaved
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen, playing

UNITS = (crew(weapon="Pistol"), foe(traits=["dummy"]))


@pytest.fixture
def obstacle(home):
    """A file where the folder of saves should be."""
    home.mkdir(exist_ok=True)
    (home / "saves").touch()
    return home / "saves"


@pytest.fixture
def mandatory_locks(monkeypatch):
    """As on Windows, a locked file cannot be read through another handle."""
    held, take_lock, open_path = [], writer.take_lock, Path.open

    def guarded(path, *args, **kwargs):
        if any(not file.closed and Path(file.name) == path for file in held):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_path(path, *args, **kwargs)

    monkeypatch.setattr(writer, "take_lock", lambda file: held.append(file) or take_lock(file))
    monkeypatch.setattr(Path, "open", guarded)


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
@on_screen
async def test_leaving_asks_and_then_tries_again(obstacle, key):
    async with playing(*UNITS) as player:
        fight = player.fight
        await player.press(".", key)
        assert "Not saved: File exists" in player.text
        await player.press("escape")
        assert isinstance(player.screen, FightScreen)
        await player.press(".", key)
        await player.click_on("Try to save again")
        assert isinstance(player.screen, Unsaved)
        obstacle.unlink()
        await player.press("enter")
    assert read(fight.writer.path).whole().steps == fight.steps and not player.app.lost


@on_screen
async def test_leaving_saves_unasked_once_there_is_room(obstacle):
    async with playing(*UNITS) as player:
        fight = player.fight
        await player.press(".")
        obstacle.unlink()
        await player.press("q")
        assert "Continue" in player.text and read(fight.writer.path).steps == fight.steps


@pytest.mark.parametrize(("way", "then"), [("menu", Menu), ("watch again", ReplayScreen), ("rematch", FightScreen)])
@on_screen
async def test_every_way_on_from_the_debrief_asks_once(obstacle, way, then):
    async with playing(*UNITS, seconds=1, size=(120, 40)) as player:
        await player.press(".")
        assert isinstance(player.screen, Debrief)
        player.screen.perform(next(action for action in player.screen.actions() if action.brief == way))
        await player.settle()
        await player.click_on("Leave, and lose")
        assert type(player.screen) is then and len(player.app.screen_stack) == 2


@on_screen
async def test_a_game_that_is_ended_outright_reports_the_loss(obstacle):
    async with playing(*UNITS) as player:
        await player.press(".", "ctrl+c", "ctrl+c")
    assert "the last turns could not be saved: File exists" in player.app.lost[0]


@on_screen
async def test_the_menu_offers_the_fight_just_left_where_locks_are_mandatory(mandatory_locks):
    async with playing(*UNITS, title="Alley") as player:
        await player.press(".", "q")
        assert "Continue Alley" in player.text


@on_screen
async def test_a_referee_can_watch_again_where_locks_are_mandatory(mandatory_locks):
    async with playing() as player:
        player.app.go_to(RefereeScreen(new_table(setup_of(*UNITS, seconds=1), 1)))
        await player.settle()
        while not player.fight.over:
            await player.press(".")
        player.screen.debrief()
        await player.settle()
        await player.press("v")
        assert player.screen.path == folder.own_saves()[0]
