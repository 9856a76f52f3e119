"""What must hold from one screen to another."""

from pathlib import Path
from random import Random

import pytest

import game.ui
from game.content import scenario
from game.content.document import Document
from game.record import folder
from game.session import syllabus
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance as campaign
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight, new_table
from game.ui.referee.screen import RefereeScreen
from game.ui.replay.browser import Browser
from game.ui.replay.screen import ReplayScreen
from game.ui.teaching.lesson_screen import LessonScreen
from game.ui.teaching.school import School
from game.ui.toolkit import bindings, keys
from game.ui.toolkit.plain import _STAND_INS
from game.ui.workshop.builder import SquadBuilder, new_squad
from game.ui.workshop.editor import Editor
from tests.kit import crew, foe
from tests.ui.driver import Player, on_screen, playing


def crossfire():
    return scenario.load(scenario.shipped()["crossfire"])


SCREENS = {
    "fight": (lambda: FightScreen(new_fight(crossfire(), 1)), ["f"]),
    "table": (lambda: RefereeScreen(new_table(crossfire(), 1)), ["E"]),
    "lesson": (lambda: LessonScreen(syllabus.gather()[0][0], 1), []),
    "lessons": (School, []),
    "replay": (lambda: ReplayScreen.of_file(folder.find_save("gunfight")), []),
    "saves": (Browser, []),
    "campaign": (lambda: campaign.first_page(1), ["escape", "2", "3"]),
    "editor": (lambda: Editor(Document.blank()), []),
    "squad": (lambda: SquadBuilder(new_squad("Night Shift", Random(1))), []),
}


WITH_MENU = {**SCREENS, "menu": (None, [])}


def collisions(screen):
    """Each movable action on a screen that, moved onto a key of the screen's own, would be left sharing it."""
    actions, moved, found = screen.actions(), screen.game.settings.keys, set()
    fixed = {key for action in actions if action.own_keys or action.name not in bindings.MOVABLE for key in action.keys}
    movable = {action.name for action in actions if not action.own_keys and action.name in bindings.MOVABLE}
    for name in movable:
        for key in fixed.intersection(bindings.free_keys(name, {})):
            bindings.move({name: key}, screen.own_keys())
            found |= {(name, key)} if key in keys.KEYS[name] else set()
    bindings.move(moved)
    return found


@pytest.mark.parametrize("name", SCREENS)
@on_screen
async def test_a_screen_has_help_and_a_way_out_and_no_moved_key_hides_its_own(name):
    first, visits = SCREENS[name]
    async with Hairtrigger(first, pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.settle()
        assert not collisions(player.screen)
        for key in visits:
            await player.press(key)
            assert not collisions(player.screen)
        screen = player.screen
        await player.click_on("? help")
        assert player.screen is not screen
        await player.press("escape")
        assert player.screen is screen
        await player.press("q")
        assert player.screen is not screen


@pytest.mark.parametrize("name", [name for name in WITH_MENU if name != "fight"])
@on_screen
async def test_help_is_for_the_screen_on_which_it_is_asked(name):
    async with Hairtrigger(WITH_MENU[name][0], pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.press(*["escape"] * (name == "campaign"))
        screen = player.screen
        await player.press("?")
        assert player.screen is not screen
        assert "How to play ─" not in player.text


@on_screen
async def test_a_dialog_has_help_whose_keys_work_and_which_leads_to_how_to_play():
    async with Hairtrigger(lambda: campaign.first_page(1), pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.press("escape", "enter")
        briefing = player.screen
        await player.press("?", "h")
        assert "How to play ─" in player.text
        await player.press("escape", "escape")
        await player.click_on("? help")
        assert "Before a job" in player.text
        await player.click_on("Take or leave")
        assert player.screen is briefing
        assert "□ " in player.text


@pytest.mark.parametrize("name", ["menu", "lessons", "saves"])
@on_screen
async def test_home_and_end_go_to_the_ends_of_a_list(name):
    async with Hairtrigger(WITH_MENU[name][0], pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.press("end")
        last = player.screen.list.index
        await player.press("home", "down")
        assert (player.screen.list.index, last > 2) == (1, True)


def test_the_plain_theme_has_a_stand_in_for_every_symbol_on_the_screens():
    written = "".join(path.read_text(encoding="utf-8") for path in Path(game.ui.__file__).parent.rglob("*.py"))
    symbols = {char for char in written if not (char.isascii() or char.isalpha())}
    assert symbols - set("".join(_STAND_INS.values())) == set()


@on_screen
async def test_a_dialog_is_laid_out_again_when_the_window_changes():
    async with playing(crew(), foe(), size=(160, 48)) as player:
        await player.press("?")
        await player.resize(80, 24)
        assert "Esc close" in player.lines[-2]


@pytest.mark.parametrize("entry", ["Learn the rules", "Watch a fight", "Settings", "Workshop"])
@on_screen
async def test_going_back_finds_the_menu_on_the_entry_that_was_chosen(entry):
    async with playing() as player:
        await player.click_on(entry)
        await player.press("escape")
        assert f"▸ {entry}" in player.text


@on_screen
async def test_a_lesson_is_picked_by_its_number_and_is_still_picked_on_leaving_it():
    async with playing() as player:
        await player.click_on("Learn the rules")
        await player.press("1", "2")
        assert "▸12 " in player.text
        await player.press("3", "enter", "q")
        assert "▸ 3 " in player.text


@on_screen
async def test_the_aim_panel_and_the_odds_give_one_range():
    async with playing(crew(at=(1, 1), weapon="Pistol"), foe(at=(11, 3), traits=["dummy"])) as player:
        await player.press("f")
        assert "─ 11 m" in player.text
        await player.click_on("% chart")
        assert "11 m off" in player.text
