"""Only someone who plays one side is told of "your side", "the enemy" and defeat."""

import re

import pytest

from game.explain.export import as_text
from game.model.events import Ended
from game.model.log import PLAYER
from game.model.rulings import Conclude
from game.session.fight import Fight
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.replay.report import Report
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened, table
from tests.ui.replay.test_theatre import watching

SIDES = crew(side="blue", at=(2, 2), stats={"DEX": 15}), foe(side="red", at=(12, 2))
PARTISAN = re.compile(r"your side|the enemy|your losses|defeat", re.IGNORECASE)


def lost_by_blue(path=None):
    fight = Fight.start(setup_of(*SIDES), 1, {"blue": PLAYER, "red": "stand"}, path)
    fight.step()
    fight.take_step(None, Conclude("red"))
    assert isinstance(fight.world.ended, Ended)
    fight.close()
    return fight


@on_screen
async def test_the_table_keeps_the_sides_names_in_every_view_and_at_the_end():
    async with table(*SIDES) as player:
        await player.pilot.resize_terminal(120, 40)
        for key in ("escape", ".", "V"):
            await player.press(key)
            assert "blue ──" in player.text and "red ──" in player.text and not PARTISAN.search(player.text)
        player.screen.rule(Conclude("red"))
        player.screen.debrief()
        await player.pilot.pause()
        assert "Victory to red" in player.text and not PARTISAN.search(player.text)


@on_screen
async def test_a_replay_and_an_export_take_no_side(tmp_path):
    fight = lost_by_blue(tmp_path / "lost.jsonl")
    text = "\n".join(as_text(fight.header, fight.steps))
    assert "Victory to red" in text and not PARTISAN.search(text)
    async with watching(tmp_path / "lost.jsonl") as player:
        await player.press("end")
        assert not PARTISAN.search(player.text)
        await player.press("d")
        assert "Victory to red" in player.text and not PARTISAN.search(player.text)


@on_screen
async def test_a_player_is_still_told_of_its_own_side():
    async with opened(
        lambda: FightScreen(Fight.start(setup_of(*SIDES), 1, {"blue": PLAYER, "red": "stand"}, None))
    ) as player:
        await player.pilot.resize_terminal(120, 40)
        await player.press("escape")
        assert "your side ──" in player.text
        await player.app.push_screen(Debrief(lost_by_blue()))
        await player.pilot.pause()
        assert "Defeat. Victory to the enemy" in player.text


@on_screen
@pytest.mark.parametrize("kind", [Report, Debrief])
async def test_the_debrief_does_not_show_round_a_box_that_it_opens(kind):
    async with table(*SIDES) as player:
        await player.app.push_screen(kind(lost_by_blue()))
        await player.pilot.pause()
        await player.press("L")
        assert player.text.count("╭") == 1 and "Luck is rolls" not in player.text
        await player.press("escape")
        assert "Luck is rolls" in player.text
