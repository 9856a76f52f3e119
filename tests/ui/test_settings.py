"""Settings: changed from the menu, kept in a file, and put to work."""

import json
from string import ascii_letters, punctuation

import pytest

from game.record import folder
from game.ui import settings
from game.ui.fight.help import purpose_of
from game.ui.replay.browser import Browser
from game.ui.settings import Settings
from game.ui.toolkit import bindings
from game.ui.toolkit.palette import palettes
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing


@pytest.fixture(autouse=True)
def usual_keys():
    yield
    bindings.move({})


def write(text):
    folder.home().mkdir(parents=True, exist_ok=True)
    settings.path().write_text(text, encoding="utf-8")


def test_any_key_that_the_first_release_left_free_can_still_be_bound():
    taken = "fFm+=-aswWdretgxz.HcoCJpIS><ABLiZTRNq?Y%D" + "hjklyubn"
    for key in (key for key in ascii_letters + punctuation if key not in taken):
        write(f"[keys]\nfire = {json.dumps(key)}")
        loaded = Settings.load()
        assert (loaded.trouble, loaded.keys["fire"]) == (None, key)


def test_every_theme_that_can_be_chosen_exists():
    assert tuple(palettes()) == settings.THEMES


@on_screen
async def test_the_difficulty_is_kept_and_chooses_the_enemy():
    async with playing() as player:
        await player.click_on("Settings")
        await player.press("right", "escape")
        await player.click_on("Crossfire")
        assert set(player.fight.header.commanders.values()) == {"player", "elite"}
    assert Settings.load().difficulty == "hard"


@on_screen
async def test_a_key_can_be_moved_but_not_onto_another():
    async with playing() as player:
        await player.click_on("Settings")
        await player.click_on("Keys")
        await player.click_on("Fire")
        await player.press("g", "enter")
        assert "'g' is the key for go" in player.text
        await player.press("backspace", ";", "enter")
    async with playing(crew(weapon="Pistol"), foe(traits=["dummy"])) as player:
        assert "; fire" in player.text
        await player.press(";", ";")
        assert "needs 60" in player.text


@on_screen
async def test_the_plain_theme_sends_only_ascii_and_names_as_typed():
    write('\ufeffTheme = "Plain"\r\n')
    async with playing(crew("Zoë", weapon="SMG"), foe(at=(4, 1), traits=["dummy"]), map="..%..~ .=+..o") as player:
        await player.press("f")
        assert {char for char in player.text if not char.isascii()} == {"ë"}


@on_screen
async def test_a_mistake_is_named_and_the_file_left_alone():
    write(text := 'theme = "nihgt"\nanimation = "fast"\n')
    async with playing() as player:
        assert "did you mean 'night'" in " ".join(player.text.split())
        assert player.app.settings.animation == "fast"
        await player.press("escape", "T")
    assert settings.path().read_text() == text


@on_screen
async def test_the_box_for_a_key_names_those_that_are_free():
    async with playing() as player:
        await player.click_on("Settings")
        await player.click_on("Keys")
        await player.click_on("Fire")
        await player.press("g", "enter")
        offered = player.text.partition("Free: ")[2][0]
        await player.press("backspace", offered, "enter")
    assert Settings.load().keys == {"fire": offered}


@pytest.mark.parametrize("action", bindings.MOVABLE)
def test_every_key_that_can_be_moved_says_what_it_does_and_has_somewhere_to_go(action):
    assert purpose_of(action) != "."
    assert bindings.free_keys(action, {})


@pytest.mark.parametrize(("key", "word"), [("o", "Open a file"), ("/", "Find by name")])
@on_screen
async def test_a_moved_key_gives_way_on_a_screen_that_has_its_own_use_for_it(key, word):
    write(f'[keys]\ngrenade = ";"\nrules = "{key}"\n')
    async with playing() as player:
        player.app.go_to(Browser())
        await player.pilot.pause()
        await player.press(key)
        assert word in player.text
        await player.press("escape", "R")
        assert "The rulebook" in player.text
        await player.press("escape", "q", key)
        assert "The rulebook" in player.text and "type to search" in player.text


def test_a_key_that_gives_way_takes_no_key_of_another():
    bindings.move({"quit": "a", "aim": "q"}, claimed={"a"})
    assert bindings.KEYS["aim"] == ("q",)
    assert bindings.KEYS["quit"][0] not in "aq"
