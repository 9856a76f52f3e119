import random

import pytest

from game.model.events import Fired
from game.record import folder
from game.record.reader import read
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.toolkit import keys
from game.ui.toolkit.menu import Menu
from tests.kit import crew, events_of, every, foe
from tests.ui.driver import on_screen, playing

GUN = {"name": "Gun", "skill": "rifle", "damage": "3d10", "tags": ["auto"]}
ADA = crew("Ada", (2, 4), weapon=GUN, stats={"DEX": 16})
DUMMY = foe("Bo", (12, 4), traits=["dummy"])


def shots(player):
    return every(events_of(player.fight.steps), Fired)


@on_screen
async def test_a_first_shot_is_three_keys_from_the_menu(monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 1)
    async with playing() as player:
        await player.press("enter", "f", "f")
        home = player.fight.header.player_side
        assert any(player.scene.side_of(shot.who) == home for shot in shots(player))


@pytest.mark.parametrize(
    ("ours", "theirs", "turn", "winner", "word"),
    [({"weapon": GUN}, {}, "ff", "crew", "Victory"), ({}, {"weapon": GUN}, ".", "foes", "Defeat")],
)
@on_screen
async def test_a_whole_fight_by_keys_ends_in_a_debrief_and_a_whole_save(ours, theirs, turn, winner, word):
    async with playing(crew(**ours), foe(script=["single Ada"] * 20, **theirs), seconds=20) as player:
        while not player.fight.over:
            await player.press(*turn)
        await player.settle()
        assert isinstance(player.screen, Debrief)
        assert word in player.text
        assert read(folder.own_saves()[0]).world.ended.winner == winner
        await player.press("enter", "f")
        assert isinstance(player.screen, Debrief)
        await player.press("q")
        assert isinstance(player.screen, Menu)
        assert "Continue" not in player.text


@on_screen
async def test_the_aim_panel_shows_the_chance_that_is_rolled_and_the_log_shows_the_die():
    async with playing(ADA, DUMMY) as player:
        await player.press("f")
        assert all(mode in player.text for mode in ("single", "double", "burst 3", "skill 60"))
        needs = player.screen.mode.option.chances[0].total
        await player.press("f")
        assert f"needs {needs}, rolls" in player.text


@on_screen
async def test_other_orders_work_from_the_aim_panel():
    async with playing(ADA, DUMMY) as player:
        await player.press("f", ".")
        assert (player.scene.clock.second, shots(player)) == (2, [])


@on_screen
async def test_the_mouse_previews_goes_looks_and_fires():
    async with playing(ADA, DUMMY, size=(120, 40)) as player:
        await player.hover((4, 4))
        assert "Walk 2 m" in player.text
        await player.click((4, 4))
        assert player.scene.at(0) == (4, 4)
        await player.click((12, 4), button=3)
        assert "[12, 4]" in player.text
        await player.click_on("Esc back")
        await player.click((12, 4))
        await player.click_on("single")
        await player.click((12, 4))
        assert [(shot.mode, shot.target) for shot in shots(player)] == [("single", 1)]


@on_screen
async def test_steps_can_be_undone_but_a_shot_cannot():
    async with playing(ADA, DUMMY) as player:
        await player.press("l", "down", "z")
        assert player.scene.at(0) == (3, 4)
        await player.press("f", "f", "z")
        assert (player.scene.at(0), len(shots(player))) == ((3, 4), 1)


@on_screen
async def test_space_says_why_an_order_cannot_be_given():
    async with playing(ADA, DUMMY, size=(100, 40)) as player:
        await player.press("space")
        assert "Take back the last step: no step that revealed nothing" in player.text
        await player.click_on("Get down")
        assert player.scene.stance[0].down


@on_screen
async def test_a_small_window_gets_a_notice_takes_no_orders_and_recovers():
    async with playing(ADA, DUMMY) as player:
        before = player.text
        await player.resize(60, 20)
        assert "needs 80 x 24" in player.text
        await player.press(".")
        await player.resize(80, 24)
        assert player.text == before


@pytest.mark.parametrize("name", ["[/", "[bold]Kay", "李雷"])
@on_screen
async def test_names_show_as_typed(name):
    async with playing({**ADA, "name": name}, DUMMY, title=name, seconds=1) as player:
        assert name in player.lines[0]
        await player.press("f", "f")
        await player.settle()
        assert f"{name}, 0:01" in player.text
        await player.press("escape", "L")
        assert f"0:01 {name} " in player.text


@on_screen
async def test_continue_carries_on_from_the_last_step():
    async with playing(ADA, DUMMY, title="Alley") as player:
        await player.press("f", "f", "l")
        steps = player.fight.steps
        await player.press("q")
        assert "Continue Alley" in player.text
        await player.press("enter")
        assert player.fight.steps == steps


@on_screen
async def test_a_save_folder_that_cannot_be_written_is_told_and_the_fight_goes_on(home):
    home.write_text("a file where the folder should be")
    async with playing(ADA, DUMMY) as player:
        await player.press(".", "T")
        assert "This lasts only until you quit" in player.text
        await player.press("escape", ".")
        assert "NOT SAVED" in player.text
        assert player.scene.clock.second == 3


@on_screen
async def test_the_theme_is_remembered():
    async with playing(ADA, DUMMY) as player:
        await player.press("T")
    async with playing(ADA, DUMMY) as player:
        assert not player.app.palette.dark


@on_screen
async def test_the_viewer_steps_both_ways_and_plays_to_the_end():
    async with playing(ADA, DUMMY, seconds=2) as player:
        await player.press("f", "f", ".")
        await player.settle()
        await player.press("v")
        start = player.text
        assert "REPLAY" in start
        await player.press("right")
        assert "rolls" in player.text
        await player.press("left")
        assert "rolls" not in player.text
        await player.press("space")
        assert player.screen.stage.world.ended.reason == "time"


@pytest.mark.parametrize("seed", [1, 2])
@on_screen
async def test_random_keys_break_nothing(seed):
    dice = random.Random(seed)
    pool = [names[0] for name, names in keys.KEYS.items() if name != "quit"] + [*"hjklyubnff", "escape", "escape"]
    units = (ADA, crew("Cy", (1, 1), weapon=GUN), DUMMY, foe("Di", (9, 0), weapon={"skill": "pistol"}))
    ground = ".......#...... ....=..+...... .......#..%... ...o...X...... .............."
    async with playing(*units, map=ground, seed=seed) as player:
        fight = player.fight
        for _ in range(100):
            if isinstance(player.screen, FightScreen) and dice.random() < 0.1:
                await player.click((dice.randrange(14), dice.randrange(5)), dice.choice((1, 3)))
            elif not isinstance(player.screen, Menu):
                await player.press(dice.choice(pool))
        assert player.app.fault is None
    assert read(fight.writer.path).whole().steps == fight.steps


@on_screen
async def test_the_list_of_orders_cuts_no_reason_short_and_widens_with_the_window():
    async with playing(crew(weapon="Pistol", stats={"DEX": 16}), foe()) as player:
        await player.press("space", "end")
        assert "Withdraw: an enemy can see this fighter" in player.text
        await player.resize(160, 48)
        assert "Withdraw: this fighter leaves the fight for good: an enemy can see this fighter" in player.text
