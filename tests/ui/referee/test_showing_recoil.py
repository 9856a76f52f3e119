"""A referee with a few minutes to show a rule."""

from collections import Counter

import pytest

from game.content import scenario
from game.content.blurb import blurb
from game.model.components import Body, Identity
from game.session.fight import Fight
from game.ui.launch import new_table, page_for
from game.ui.menus import referee_menu
from game.ui.teaching.school import School
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened, table


@on_screen
async def test_the_list_opens_on_a_small_table_under_the_rules_and_counts_heads():
    async with opened(referee_menu) as player:
        rules, small, first = player.screen.items[:3]
        assert (rules.label, small.value, first.label, first.value) == ("Rules", "2 v 2", "Crossfire", "4 v 5")
        await player.press("enter")
        await player.pilot.pause()
        assert len(player.scene.body) == 4 and player.scene.rules.base == "tabletop"
    assert not scenario.tables().keys() & scenario.shipped().keys()


@pytest.mark.parametrize(("name", "difficulty"), [("horde", "normal"), ("crossfire", "hard")])
def test_a_head_count_is_that_of_the_fight(name, difficulty):
    recruits = [one for one in scenario.load(name).recruits if one.has(Body) and difficulty in one.difficulties]
    heads = Counter(one.part(Identity).side for one in recruits)
    assert blurb(scenario.shipped()[name], difficulty).heads == tuple(heads.values())


@on_screen
async def test_the_attack_and_its_recoil_outlast_the_tests_that_follow():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("D", "f", "tab")
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter")
        assert player.actor == "Ben" and "(recoil 0→10 of 18): needs" in player.text
        await player.press("Y")
        assert "makes 10: within control" in player.text


@on_screen
async def test_editing_begins_on_the_one_being_looked_at():
    async with table() as player:
        await player.click(player.scene.at(1), button=3)
        await player.press("E")
        assert player.screen.tool.who == 1


@on_screen
async def test_a_click_on_the_recoil_bar_explains_it():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.click_on("0 of 18")
        assert "Each shot adds to your recoil" in player.text
        await player.press("escape", "D", "f", "tab")
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter", ".", ".")
        await player.click_on("recoil ▰")
        assert "makes 10: within control" in player.text


def _words(player):
    return " ".join(player.text.split())


@on_screen
async def test_the_firing_table_foretells_the_recoil_of_each_way_and_its_cost():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("D", "f", "tab")
        assert "recoil single double bursts" in _words(player) and "will be 0 5,10 10" in _words(player)
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter", ".", ".")
        assert player.scene.trigger[0].recoil == 10
        await player.press("f")
        assert "will be 10 15,20 20" in _words(player) and "over 18 - 0,-2 -2" in _words(player)
        assert "double 66,64" in _words(player)


@on_screen
async def test_undo_says_that_it_keeps_the_dice():
    async with table() as player:
        await player.press(".", "z")
        assert "dice will fall the same" in player.text


@on_screen
@pytest.mark.parametrize("keys", [(), ("3", "enter")])
async def test_the_lessons_lead_to_the_range(keys):
    async with opened(School) as player:
        await player.press(*keys)
        await player.pilot.pause()
        assert ("tabletop" in player.text) == bool(keys)
        await player.click_on("Firing range")
        await player.pilot.pause()
        assert player.fight.header.refereed and player.fight.header.setup.title == "Firing range"


@pytest.mark.parametrize("seed", range(5))
def test_no_fire_ends_the_range_or_fells_a_shooter(seed):
    setup = scenario.load("firing-range")
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, "stand"), None, refereed=True)
    while not fight.over and fight.world.truth.clock.second < 8:
        fight.step()
    assert not fight.over and not {0, 1} & fight.world.truth.out.keys()
