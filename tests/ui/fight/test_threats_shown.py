"""Threats on the map and the panel, the answers to them, and the orders that set them up."""

import re

import pytest

from game.model.geometry import within
from game.model.orders import Watch
from game.ui.fight.screen import FightScreen
from game.ui.map.stage import Stage
from game.ui.map.tell_marks import zone_marks
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing

YARD = " ".join(["." * 30, "...=" + "." * 26, "." * 30, "###.####" + "." * 22, ".......#" + "." * 22])
ADA = crew(at=(2, 1), weapons=["Carbine", "Frag grenade"], stats={"DEX": 5})
AIMER = foe(at=(16, 1), weapon="Pistol", stats={"DEX": 18}, script=["aim Ada"])
IDLER = foe(at=(12, 1), weapon="Pistol", stats={"DEX": 18}, script=["wait"])


@on_screen
async def test_an_aim_is_drawn_named_and_hinted_at(monkeypatch):
    monkeypatch.setattr(FightScreen, "HINTS", True)
    async with playing(ADA, AIMER, map=YARD) as player:
        line = next(line for line in player.lines if "@" in line)
        assert "───" in line[line.index("@") : line.index("b")]
        assert "%" in line[line.index("@") : line.index("b")]
        for words in ("Bo's called shot", "get down", "% spoil", "That line is an aim. Get down before any throw"):
            assert words in player.text


@pytest.mark.parametrize(("side", "drawn"), [("crew", False), ("foes", True), (None, True)])
def test_a_replay_or_a_table_draws_an_arc_only_for_those_who_perceive_the_watcher(side, drawn):
    bout = Bout(crew(at=(2, 1)), foe(at=(6, 4), weapon="Pistol"), map=YARD)
    bout.do("Bo", Watch(1, (0, 4)))
    stage = Stage(bout.fight.header, side)
    stage.jump(bout.fight.steps)
    assert bool(zone_marks(stage.scene, stage.tells(), stage.home)) is drawn


@on_screen
async def test_each_answer_can_be_clicked():
    async with playing(ADA, AIMER, map=YARD) as player:
        await player.click_on("% spoil")
        assert "Its called shot on Ada" in player.text
        await player.press("escape")
        await player.click_twice_on("get down")
        assert player.scene.stance[0].down
        assert "called shot" not in player.text


@on_screen
async def test_the_way_out_of_a_blast_can_be_clicked():
    cook = {**AIMER, "at": (12, 1), "weapon": "Frag grenade", "script": ["prime 2 1"]}
    async with playing(ADA, cook, map=YARD) as player:
        await player.click_on("clear")
        assert not within(player.screen.mode.cursor, (2, 1), 3)


@on_screen
async def test_a_threat_beyond_the_edge_has_a_warning_there():
    async with playing(ADA, {**AIMER, "at": (68, 1)}) as player:
        assert "".join(pointer.mark.glyph for pointer in player.screen.pointers().values()) == " ! Bo 66 m ▸"


@on_screen
async def test_the_overlay_and_the_move_preview_give_the_same_figure():
    async with playing(ADA, IDLER, map=YARD, size=(120, 40)) as player:
        assert player.screen.danger() == {}
        await player.press("!", "g", "down")
        marks = player.screen.danger()
        assert re.search(rf" {marks[2, 2].glyph}\d% hurt", player.text)
        assert (6, 4) not in marks


@on_screen
async def test_a_watch_opens_on_the_enemy_and_can_be_turned():
    async with playing(ADA, IDLER, map=YARD) as player:
        await player.press("w")
        assert "Faces Bo" in player.text and "first 3" in player.text
        await player.hover((0, 1))
        assert "Blind to Bo" in player.text
        await player.press("w")
        assert player.scene.trigger[0].toward == (0, 1)


@on_screen
async def test_one_who_lies_in_an_arc_is_told_what_rising_would_cost():
    async with playing({**ADA, "at": (8, 1)}, {**IDLER, "script": ["watch"]}, map=YARD) as player:
        assert "Rising draws" not in player.text
        await player.press("d")
        assert "Rising draws fire from Bo" in player.text


@on_screen
async def test_cooking_is_shown_before_it_is_done_and_can_be_thought_better_of():
    async with playing(ADA, IDLER, map=YARD) as player:
        steps = len(player.fight.steps)
        await player.press("o", "a")
        assert all(words in player.text for words in ("That ends this turn", "hurt meanwhile", "If it lands true"))
        await player.press("o")
        assert "time to run" in player.text and len(player.fight.steps) == steps
        await player.press("a", "enter")
        assert player.scene.trigger[0].primed


@on_screen
async def test_a_cooked_grenade_opens_on_its_mark():
    async with playing(ADA, IDLER, map=YARD) as player:
        await player.press("o", "right", "down", "a", "a", "o")
        assert player.screen.mode.cursor == player.scene.trigger[0].toward == (13, 2)
        assert "goes off as it lands" in player.text


@on_screen
async def test_a_grenades_cursor_is_off_the_thrower_with_no_enemy_known():
    async with playing({**ADA, "at": (6, 4)}, IDLER, map=YARD) as player:
        await player.press("o")
        assert player.screen.mode.cursor != (6, 4)


@on_screen
async def test_aiming_is_a_row_and_the_shot_after_it_is_called():
    async with playing(ADA, IDLER, map=YARD) as player:
        await player.press("f")
        await player.click_on("aim first")
        assert "Called shot: chest" in player.text
        await player.press("space")
        await player.pilot.pause()
        await player.click_on("Aim for one second only")
        await player.press("f")
        assert player.scene.trigger[0].aim_at == 1
        assert "▸called shot" in player.text


@pytest.mark.parametrize("door", "+X")
@on_screen
async def test_a_shut_door_can_be_sprayed(door):
    async with playing(
        {**ADA, "at": (0, 1)}, {**IDLER, "at": (7, 1)}, map=f"....#.... ....{door}.... ....#...."
    ) as player:
        await player.press("s", *["right"] * 4)
        assert "Goes through the door" in player.text
        await player.press("s")
        assert player.scene.load(0).rounds < player.scene.weapon(0).magazine
