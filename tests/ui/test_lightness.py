"""What a launch does not load, and what the screens keep and let go."""

import gc
import subprocess
import sys
from itertools import product
from random import Random

from textual.strip import Strip

from game.ai.bots import BOTS
from game.ai.roster import DEFAULT_BOT, OPPONENTS
from game.content.scenario import load
from game.record.reader import read
from game.session.fight import Fight
from game.ui.fight.screen import FightScreen
from game.ui.map.tiles import Tiles
from game.ui.settings import Settings
from game.ui.toolkit.palette import palettes
from tests.ui.driver import on_screen, playing

HEAVY = {
    "PIL", "jinja2", "tomlkit", "multiprocessing", "rich.markdown",
    "game.ai.bots", "game.ai.situation", "game.campaign", "game.content.generator",
    "game.ui.campaign", "game.ui.export", "game.ui.fight.help", "game.ui.menus", "game.ui.referee", "game.ui.replay",
    "game.ui.workshop", "game.ui.map.overview", "game.ui.teaching.book", "game.engine.refereeing", "portalocker",
    "game.engine.resolve", "game.engine.unbidden", "game.ai.vehicles.steering",
}  # fmt: skip
LAUNCH = """
import functools, sys
from textual.app import App, active_app
from game.__main__ import start
from game.cli import screens

def look():
    app = active_app.get()
    with open(sys.argv[0], "w", encoding="utf-8") as report:
        print(*sys.modules, *(strip.text for strip in app.screen._compositor.render_strips()), file=report)
    app.exit()

screens._get_ready = look
screens.need_terminal = lambda _: None
App.run = functools.partialmethod(App.run, headless=True)
sys.argv = [sys.argv[1], "play", "crossfire", "--seed", "1"]
start()
"""


def test_the_first_fight_opens_without_the_heavy_modules(tmp_path):
    report = tmp_path / "report"
    subprocess.run([sys.executable, "-c", LAUNCH, report], check=True)
    text = report.read_text(encoding="utf-8")
    assert "━" in text and "@" in text and "game.session.fight" in text.split()
    assert HEAVY.intersection(text.split()) == set()


def test_the_bots_that_are_named_without_being_loaded_exist():
    assert {DEFAULT_BOT, *OPPONENTS.values()} <= BOTS.keys()


@on_screen
async def test_the_rows_of_closed_screens_are_freed():
    async def rows_after_a_fight():
        player.app.play(load("crossfire"), 1)
        await player.pilot.pause()
        await player.press("?", "escape")
        player.app.to_menu()
        await player.pilot.pause()
        gc.collect()
        return sum(type(each) is Strip for each in gc.get_objects())

    async with playing() as player:
        _, second, _, fourth = [await rows_after_a_fight() for _ in range(4)]
    assert fourth - second < 10


def test_the_tiles_that_outlive_a_change_are_those_that_would_be_made_again():
    setup, dice, palette = load("crossfire"), Random(1), palettes()[Settings().theme]
    cells = [(x, y) for x in range(setup.ground.width) for y in range(setup.ground.height)]
    keys = list(product(cells, (False, True)))
    older = Tiles(setup, setup.ground, frozenset(dice.sample(cells, 50)), palette, wide=True, rich=True)
    before = [older[key] for key in keys]
    bare = [cell for cell in cells if all(sign.at[1] != cell[1] for sign in setup.signs)]
    ground = setup.ground.changed((cell, dice.choice("#.;+=")) for cell in dice.sample(bare, 40))
    lit = frozenset(dice.sample(cells, 50))
    heir, fresh = (Tiles(setup, ground, lit, palette, wide=True, rich=True) for _ in range(2))
    heir.inherit(older)
    assert len(heir) > len(keys) // 2
    assert [heir[key] for key in keys] == [fresh[key] for key in keys] != before


@on_screen
async def test_the_steps_between_two_prompts_are_synced_together_and_before_they_are_painted(monkeypatch):
    async with playing() as player:
        monkeypatch.setattr("game.ui.fight.board.BREATH", 1000)
        player.app.play(load("crossfire"), 1)
        await player.pilot.pause()
        screen, syncs = player.app.screen, []
        fight, redraw = screen.fight, screen.redraw

        def saved_first():
            assert read(fight.writer.path).whole().steps == fight.steps
            redraw()

        saved_first()
        monkeypatch.setattr("os.fsync", syncs.append)
        monkeypatch.setattr(screen, "redraw", saved_first)
        screen.delegate(fight.view.body)
        assert len(fight.steps) > 20 and len(syncs) == 1


def test_a_fight_that_is_saved_or_closed_while_its_writer_is_held_loses_nothing(tmp_path):
    fight = Fight.start(load("crossfire"), 1, {}, tmp_path / "held.jsonl")
    for finish in (fight.save, fight.close):
        fight.writer.hold()
        fight.step()
        finish()
        assert read(fight.writer.path).whole().steps == fight.steps


@on_screen
async def test_the_first_rows_of_a_fight_are_drawn_at_their_final_size(monkeypatch):
    sizes, side_rows = set(), FightScreen.side_rows
    monkeypatch.setattr(FightScreen, "side_rows", lambda screen, *size: sizes.add(size) or side_rows(screen, *size))
    async with playing(size=(120, 40)) as player:
        player.app.play(load("crossfire"), 1)
        await player.pilot.pause()
        assert sizes == {tuple(player.app.screen.side.size)}
