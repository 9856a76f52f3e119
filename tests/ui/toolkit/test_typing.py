"""Typing is Textual's own, wherever it is done."""

import pytest
from textual import events

from game.ui.teaching.book import Contents
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen, playing

BOXES = {
    "prompt": lambda: Prompt("Name", "", print, most=30),
    "picker": lambda: Picker("Gear", [Option("Pistol"), Option("Rifle")], print),
    "rulebook": lambda: Contents(setup_of(crew(), foe()).rules),
}


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.settle()


async def opened(player, box):
    player.app.push_screen(box)
    await player.pilot.pause()


@pytest.mark.parametrize("box", BOXES)
@on_screen
async def test_every_box_edits_selects_and_pastes(box):
    async with playing() as player:
        await player.press("T", "T", "T")
        await opened(player, BOXES[box]())
        await paste(player, "one\r\n[/b]\x1b two")
        assert "> one [/b] two" in player.text
        await player.press("ctrl+shift+left", "ctrl+c", "q", "home", "delete", "ctrl+v")
        assert "> twone [/b] q" in player.text
        assert player.text.isascii() and player.app.is_running
        await paste(player, "x" * 99)
        assert len(player.screen.field.value) == player.screen.field.max_length


@on_screen
async def test_keys_that_come_all_at_once_keep_their_order():
    answers = []
    async with playing() as player:
        player.app.push_screen(Prompt("Name", "", answers.append))
        for key in ("a", "b", "backspace", "c", "left", "d", "enter"):
            player.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await player.pilot.pause()
    assert answers == ["adc"]


@on_screen
async def test_a_long_text_opens_at_its_end_and_a_click_moves_the_cursor():
    async with playing() as player:
        await opened(player, Prompt("Name", "a" * 200 + "finis", print))
        await player.pilot.pause()
        await player.click_on("finis")
        await player.press("!")
        assert "a!finis" in player.text


@on_screen
async def test_a_pasted_search_narrows_the_list():
    picked = []
    async with playing() as player:
        await opened(player, Picker("Gear", [Option("Pistol"), Option("Rifle")], picked.append))
        await paste(player, "rif")
        await player.press("enter")
    assert picked == [Option("Rifle")]
