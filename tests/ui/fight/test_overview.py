"""The whole map at once."""

import random

import pytest

from game.model.terrain import Ground
from game.ui.app import Hairtrigger
from game.ui.launch import new_table, page_for
from game.ui.map import miniature
from game.ui.map.miniature import Scale
from game.ui.map.overview import Overview
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.palette import palettes
from tests.kit import crew, foe, setup_of
from tests.ui.driver import Player, on_screen, playing

HALVES = "\n".join(["." * 150 + "#" + "." * 49] * 60)
UNITS = (
    crew(at=(5, 5)),
    crew(name="Bo", at=(5, 6)),
    foe(name="Xan", at=(40, 30), traits=["dummy"]),
    foe(name="Quill", at=(180, 30), traits=["dummy"]),
)


def picture(player):
    return "\n".join(player.lines[1:-2])


@on_screen
async def test_it_shows_each_who_is_known_and_no_one_who_is_hidden():
    async with playing(*UNITS, map=HALVES) as player:
        other = "B" if player.actor == "Ada" else "A"
        await player.click_on("M overview")
        assert [picture(player).count(sign) for sign in "@xq╯"] == [1, 1, 0, 1]
        assert other in picture(player)
        assert "█" in picture(player)
        await player.press("tab", "tab", "tab")
        assert "Xan" in player.lines[0]
        await player.press("tab")
        assert "Quill" not in player.text


@on_screen
async def test_keys_and_a_click_move_the_camera_and_esc_does_not():
    async with playing(*UNITS, map=HALVES) as player:
        view, before = player.screen.map, player.screen.map.window
        await player.press("M", "shift+right", "escape")
        assert view.window == before
        await player.press("M", "shift+right", "down")
        frame = player.screen.frame
        await player.press("enter")
        assert view.window == frame != before
        await player.press("x", "M")
        overview = player.screen
        (x, y), (left, top) = overview.scale.spot((120, 40)), overview.picture.corner
        await player.pilot.click(overview.picture, (left + x, top + y))
        await player.settle()
        assert view.window.centre == player.screen.mode.cursor == overview.scale.cell((x, y))


@on_screen
async def test_it_opens_at_the_referees_table_and_in_a_replay():
    fight = new_table(setup_of(*UNITS, map=HALVES), 1)
    for page in (lambda: page_for(fight), lambda: ReplayScreen(fight.header, fight.steps)):
        async with Hairtrigger(page, pace=0).run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await (player := Player(pilot)).press("M")
            assert isinstance(player.screen, Overview)
            assert "x" in picture(player)


def test_any_map_fits_any_room_and_every_cell_has_a_spot():
    dice = random.Random(1)
    for extent in [(1, 1), (512, 1), (1, 512), *((dice.randint(1, 512), dice.randint(1, 512)) for _ in range(200))]:
        room = dice.randint(80, 200), dice.randint(21, 60)
        scale = Scale.fitting(extent, room)
        x, y = scale.spot((extent[0] - 1, extent[1] - 1))
        assert 0 <= x < scale.size[0] <= room[0]
        assert 0 <= y < scale.size[1] <= room[1]


@pytest.mark.parametrize("rich", [True, False])
def test_a_wall_one_cell_thick_is_unbroken_on_the_biggest_map(rich):
    ground = Ground(("." * 300 + "#" + "." * 211,) * 512)
    tiles = miniature.ground_tiles(ground, Scale.fitting((512, 512), (80, 21)), None, palettes()["night"], rich=rich)
    assert ["".join(tile.text for tile in line).strip() for line in tiles] == ["█"] * 21
