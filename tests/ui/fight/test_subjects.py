"""Every subject's keys and actions reach the player, and no two of them collide."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import game.ui.fight
from game.ui.fight.subjects import SUBJECTS
from game.ui.toolkit import bindings
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

PACKAGES = [f"game.ui.fight.{path.parent.name}" for path in Path(game.ui.fight.__file__).parent.glob("*/actions.py")]


def test_every_subject_is_gathered():
    assert len(PACKAGES) == len(SUBJECTS)
    for package in PACKAGES:
        assert any(import_module(f"{package}.actions").ACTIONS is gathered for gathered in SUBJECTS), package
        assert import_module(package).KEYS.items() <= bindings.HOTKEYS.items(), package


def test_no_two_subjects_name_one_action():
    names = Counter(name for package in PACKAGES for name in import_module(package).KEYS)
    assert set(names.values()) == {1}


@pytest.mark.parametrize("action", bindings.MOVABLE)
def test_a_usual_key_is_no_step_and_belongs_to_no_other_action(action):
    characters = [key for key in bindings.HOTKEYS[action].keys.split() if len(key) == 1]
    assert {bindings.clash(action, key, {}) for key in characters} == {None}


@on_screen
async def test_a_key_whose_action_is_not_offered_says_why():
    lacks = {name: hotkey.lack for name, hotkey in bindings.HOTKEYS.items() if hotkey.lack}
    async with playing(crew(weapon="Pistol"), foe(script=["wait"]), size=(120, 40)) as player:
        for name, lack in lacks.items():
            await player.press(bindings.KEYS[name][0])
            assert lack in player.text.lower()
    assert "cast" in lacks


@on_screen
async def test_the_help_gives_the_whole_purpose_of_each_key_in_the_smallest_window():
    async with playing(crew(), foe()) as player:
        await player.press("?")
        read = player.text
        await player.press("pagedown")
        read += player.text
    uses = [use for each in bindings.HOTKEYS.values() if not each.minor for use in each.purpose.splitlines()]
    assert uses and [use for use in uses if use.format(fire="f") not in read] == []
