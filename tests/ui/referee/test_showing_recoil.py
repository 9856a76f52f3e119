"""A referee with a few minutes to show a rule."""

import re
from collections import Counter
from random import Random

import pytest

from game.content import generator, house_rules, scenario
from game.content.blurb import blurb
from game.model.components import Body, Identity
from game.model.orders import Fire
from game.session.fight import Fight
from game.ui import skirmish
from game.ui.launch import new_table, page_for
from game.ui.menus import referee_menu
from game.ui.referee.screen import RefereeScreen
from game.ui.teaching.school import School
from game.ui.toolkit.lines import palette_of
from game.ui.workshop.builder import new_squad
from tests.ui.driver import on_screen, playing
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
        assert player.actor == "Ben" and "(recoil 0→10, control 18): needs" in player.text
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
        await player.click_on("control 18")
        assert "Each shot adds to your recoil" in player.text
        await player.press("escape", "D", "f", "tab")
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter", ".")
        await player.click_on("recoil 10 ▰")
        assert "makes 10: within control" in player.text


def _words(player):
    return " ".join(player.text.split())


@on_screen
async def test_the_firing_table_foretells_the_recoil_of_each_way_and_its_cost():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("D", "f", "tab")
        assert "Recoil over control 18 costs:" in player.text and "double 0→5→10 nothing" in _words(player)
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter", ".")
        assert player.scene.trigger[0].recoil == 10
        await player.press("f")
        assert "double 10→15→20 0,-2 to hit" in _words(player) and "burst 10→20 -2 to hit" in _words(player)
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


def the_range():
    return opened(lambda: page_for(new_table(scenario.load("firing-range"), 1)))


@on_screen
async def test_the_range_says_how_to_leave_and_one_click_does():
    async with the_range() as player:
        assert "q leaves it" in player.text and "% charts" in player.text and "the rest" not in player.text
        await player.press("f", "f")
        await player.click_on("q leave")
        assert not isinstance(player.screen, RefereeScreen)
    async with table() as player:
        assert "q leave" not in player.text


@on_screen
async def test_the_chart_of_recoil_is_offered_in_the_smallest_window():
    async with the_range() as player:
        await player.press("f")
        await player.click_on("% chart")
        assert "SECOND BY SECOND" in player.text and "over control 18" in player.text
        assert re.search(r"second 2 .* 10→15→20 +0,-2 +66,64 ", player.text) and "second 6" in player.text


@on_screen
async def test_the_shooters_take_turns_at_the_dummy_and_a_pinned_cal_stays_in_sight():
    async with the_range() as player:
        for name in ("Ada", "Ben") * 2:
            await player.press("f")
            assert (player.actor, player.screen.mode.target) == (name, 3)
            await player.press("f")
        await player.press("f", "f", "f")
        assert "double 40→50→60 -29,-39" in _words(player)
    async with the_range() as player:
        await player.press("D", "f", "tab")
        await player.click_on("burst 3")
        await player.press("f", *"95", "enter", *"90", "enter", "enter")
        assert player.scene.nerves[2].pinned and player.screen.stage.shows(2)


def _paper_of(player, words):
    bar = player.screen.top_bar
    (segment,) = (each for each in bar.render_lines(bar.outer_size.region)[0] if each.text == words)
    return segment.style.bgcolor.triplet


@on_screen
async def test_a_side_keeps_its_colour_whoever_is_to_act():
    async with table() as player:
        theme = player.screen.game.palette
        assert _paper_of(player, " crew ") == theme["friend"]
        await player.press(".")
        assert _paper_of(player, " foes ") == theme["foe"] and palette_of(player.screen.map)["foe"] == theme["friend"]
        await player.press("V")
        assert _paper_of(player, " foes ") == theme["foe"] and palette_of(player.screen.map) is theme


@on_screen
async def test_a_clicked_line_goes_once_its_order_is_given():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("enter")
        await player.click_twice_on("Tab burst Cal")
        assert player.actor != "Ada" and "36% pin" not in player.text


@on_screen
async def test_the_log_says_when_a_turn_without_firing_clears_recoil():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("f", "f")
        while player.scene.clock.second < 3:
            assert "recoil clears" not in player.text
            await player.press(".")
        assert (
            "Ada did not fire last turn, so recoil clears (10→0)" in player.text and not player.scene.trigger[0].recoil
        )


@on_screen
async def test_the_first_menu_says_where_recoil_is_shown_under_tabletop():
    async with playing() as player:
        (entry,) = (item for item in player.screen.items if "recoil" in item.note and "tabletop" in item.note)
        await player.click_on(entry.label)
        assert "▸ Firing range" in player.text and "tabletop" in player.text and "recoil" in player.text
        await player.press("enter")
        assert player.scene.rules.base == "tabletop"


@pytest.mark.parametrize("menu", ["More scenarios", "Quick skirmish", "Referee's table"])
@on_screen
async def test_a_menu_keeps_its_choice_of_rules(menu):
    def rules():
        return next(item for item in player.screen.items if item.label == "Rules")

    async with playing() as player:
        await player.click_on(menu)
        assert rules().value == "the fight's own"
        rules().turn(-1)
        player.app.to_menu()
        await player.pilot.pause()
        await player.click_on(menu)
        assert rules().value == "tabletop"


@pytest.mark.parametrize("label", ["Squad", "Rules"])
@on_screen
async def test_a_menu_drops_a_choice_whose_file_has_been_deleted(label):
    def dial():
        return next(item for item in player.screen.items if item.label == label)

    path = new_squad("Mine", Random(1)) if label == "Squad" else house_rules.new_file("Mine")
    async with playing() as player:
        await player.click_on("More scenarios")
        dial().turn(-1)
        player.app.to_menu()
        path.unlink()
        await player.pilot.pause()
        await player.click_on("More scenarios")
        assert dial().value == "the fight's own"
        await player.press("enter")
        assert player.actor


@on_screen
async def test_a_skirmish_says_how_its_mission_begins():
    assert tuple(skirmish.MISSIONS) == generator.MISSIONS
    async with playing() as player:
        await player.click_on("Quick skirmish")
        for mission in generator.MISSIONS:
            await player.click_on("Mission")
            units = generator.generate(generator.Brief(1, mission=mission, size="small"))["unit"]
            unaware = any("unaware" in unit.get("traits", ()) for unit in units)
            assert ("sneak" in player.text) == ("sneak" in player.screen.items[0].note) == unaware


@on_screen
async def test_the_range_says_once_that_its_live_target_is_out_and_what_can_be_done():
    async with the_range() as player:
        while 2 not in player.scene.out:
            assert "last live target" not in player.text
            player.screen.give(Fire(2))
            await player.settle()
        assert "last live target is out" in player.text and "q leaves" in player.text
        await player.press(".")
        assert "last live target" not in player.text
        await player.press("Q", "e", "enter", "enter")
        assert player.fight.over


@on_screen
async def test_the_fire_key_returns_to_the_last_target_after_an_undo_and_in_the_next_second():
    async with opened(lambda: page_for(new_table(scenario.load("firing-range"), 1))) as player:
        await player.press("D", "f", "tab")
        cal = player.screen.mode.target
        await player.press("f", *"95", "enter", *"90", "enter", "z", "f")
        assert (player.screen.mode.target, player.screen.mode.option.name) == (cal, "burst 3")
        await player.press("f", *"95", "enter", *"05", "enter", "enter", ".", "f")
        assert (player.screen.mode.target, player.screen.mode.option.name) == (cal, "burst 3")
