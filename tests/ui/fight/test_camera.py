"""What the camera keeps in the picture, and when it stays still."""

import random

import pytest

from game.model import orders as o
from game.model.geometry import Area
from game.ui.map import camera
from game.ui.map.camera import Ahead
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

EXTENT = (200, 100)
FIELD = "\n".join(["." * 200] * 60)
DRIVER = {"name": "Ada", "side": "crew", "aboard": "Car", "weapon": "Pistol"}
CHASER = {"name": "Zed", "side": "foes", "aboard": "Cruiser", "traits": ["dummy"]}


def window_at(corner):
    return Area(*corner, corner[0] + 48, corner[1] + 17)


def test_it_shows_the_first_cell_and_a_second_that_fits_and_then_stays_still():
    dice = random.Random(1)
    for _ in range(500):
        first, second = ((dice.randrange(200), dice.randrange(100)) for _ in range(2))
        near = (min(199, max(0, first[0] + dice.randint(-46, 46))), min(99, max(0, first[1] + dice.randint(-15, 15))))
        cells = [first, near, second]
        corner = camera.framed(window_at((dice.randrange(152), dice.randrange(83))), EXTENT, cells)
        assert first in window_at(corner)
        assert near in window_at(corner)
        assert camera.framed(window_at(corner), EXTENT, cells) == corner


def test_a_cell_that_cannot_fit_does_not_move_it_nor_keep_out_a_later_one():
    window = window_at((50, 40))
    assert camera.framed(window, EXTENT, [(70, 48), (190, 48), (52, 42)]) == (50, 40)
    assert (40, 48) in window_at(camera.framed(window, EXTENT, [(70, 48), (190, 48), (40, 48)]))


def test_it_goes_as_far_as_it_can_towards_the_road_ahead():
    assert camera.framed(window_at((50, 40)), EXTENT, [(70, 48), Ahead(190, 48)]) == (69, 40)


@on_screen
async def test_a_far_threat_is_framed_before_nearer_enemies_who_are_none():
    dummies = [foe(name=f"Post {y}", at=(70, y), traits=["dummy"]) for y in (29, 30, 31)]
    async with playing(
        crew(at=(100, 30)), foe(at=(140, 30), weapon="Pistol", script=["wait"] * 3), *dummies, map=FIELD
    ) as player:
        player.screen.map.centre_on((0, 0))
        player.screen.map.frame(camera.of_turn(player.screen.mode.exposure))
        assert all(cell in player.screen.map.window for cell in ((100, 30), (140, 30)))


@on_screen
async def test_a_turn_opens_with_the_fighter_and_its_target_in_view():
    async with playing(crew(at=(100, 30)), foe(at=(60, 42), traits=["dummy"]), map=FIELD) as player:
        assert all(cell in player.screen.map.window for cell in ((100, 30), (60, 42)))


@on_screen
async def test_a_pursuer_is_in_view_if_it_fits_and_has_an_arrow_if_not():
    for behind, fits in ((22, True), (60, False)):
        cars = [
            {"name": "Car", "type": "Sedan", "at": (100, 30), "speed": 10},
            {"name": "Cruiser", "type": "Sedan", "at": (100 - behind, 30), "speed": 1},
        ]
        async with playing(DRIVER, CHASER, vehicle=cars, map=FIELD) as player:
            screen, (x, y) = player.screen, player.scene.at(2)
            assert (x + camera.NEAR_AHEAD, y) in screen.map.window
            assert (player.scene.at(3) in screen.map.window) == fits
            assert fits or "◂" in {pointer.mark.glyph for pointer in screen.pointers().values()}


@on_screen
async def test_while_the_clock_runs_it_keeps_to_one_of_two_who_move_far_apart():
    units = crew(at=(10, 10)), crew(name="Bo", at=(150, 50)), foe("Zed", at=(199, 0), traits=["dummy"])
    async with playing(*units, map=FIELD) as player:
        fight, stage, looked = player.fight, player.screen.stage, []
        _, first = player.scene.at(fight.actor)
        while fight.world.truth.clock.second < 4:
            if fight.awaits_player:
                x, y = player.scene.at(fight.actor)
                moved = x % 10 == 2 * player.scene.clock.second
                step = fight.give(o.Wait() if moved else o.Go(((x + 1, y), (x + 2, y))))
            else:
                step = fight.step()
            looked += [stage.focus[0] for _ in stage.play(step) if stage.focus]
        assert len(looked) >= 6
        assert {y for _, y in looked} == {first}


def test_a_cell_that_fits_only_at_the_very_edge_is_shown():
    assert (117, 48) in window_at(camera.framed(window_at((50, 40)), EXTENT, [(70, 48), (117, 48)]))


AIMER = foe("Kit", (100, 44), weapon="Pistol", script=["aim Ada"] * 2, stats={"DEX": 18})


@on_screen
async def test_an_aimer_is_framed_before_the_best_target_which_is_then_named_at_the_edge():
    async with playing(crew(at=(100, 30), weapon="Pistol"), AIMER, foe(at=(100, 22)), map=FIELD) as player:
        assert player.screen.mode.turn.default.enemy == 2
        assert (100, 44) in player.screen.map.window and "Bo 8 m ▴" in player.lines[1]
        await player.click_on("8 m ▴")
        assert player.screen.mode.target == 2


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(("name", "shown"), [("Kit", "Kit"), ("狙撃手", "ω")])
@on_screen
async def test_an_aimer_too_far_off_to_frame_is_named_with_its_range(size, name, shown):
    aimer = AIMER | {"name": name, "at": (45, 30), "weapon": "Assault rifle"}
    async with playing(crew(at=(100, 30)), aimer, map=FIELD, size=size) as player:
        assert sum(line.startswith(f"◂ ! {shown} 55 m ") for line in player.lines) == 1


@on_screen
async def test_the_nearest_enemy_is_framed_with_a_threat_though_it_is_none_itself():
    post = foe(at=(140, 30), traits=["dummy"])
    async with playing(crew(at=(100, 30)), AIMER | {"at": (100, 36)}, post, map=FIELD) as player:
        screen = player.screen
        screen.map.centre_on((100, 30))
        screen.map.frame(camera.of_turn(screen.mode.exposure))
        assert all(cell in screen.map.window for cell in ((100, 36), (140, 30)))


@pytest.mark.parametrize("notches", [0, 12])
@on_screen
async def test_two_clicks_at_the_edge_land_on_one_cell_even_after_scrolling(notches):
    async with playing(crew(at=(100, 30)), foe(at=(110, 30), traits=["dummy"]), map=FIELD) as player:
        view = player.screen.map
        for _ in range(notches):
            view.on_mouse_scroll_right()
        corner, cell = view.corner, (view.window.right, view.window.top)
        await player.click(cell)
        assert (player.screen.mode.cursor, view.corner) == (cell, corner)
        await player.click(cell, button=3)
        assert view.corner == corner


@on_screen
async def test_after_a_click_a_key_or_a_new_turn_moves_it_again():
    units = crew(at=(100, 30), stats={"DEX": 18}), crew(name="Cy", at=(10, 5)), foe(at=(110, 30), traits=["dummy"])
    async with playing(*units, map=FIELD) as player:
        view = player.screen.map
        corner = view.corner
        await player.click((view.window.right, 30))
        await player.press("right")
        assert view.corner[0] > corner[0]
        await player.press("escape")
        await player.click((99, 30))
        await player.click_on(". end")
        assert player.actor == "Cy" and (10, 5) in view.window


@on_screen
async def test_a_tag_stays_under_the_pointer_for_the_click_that_attacks():
    async with playing(crew(at=(100, 30), weapon="Pistol"), AIMER, foe(at=(100, 22)), map=FIELD) as player:
        corner = player.screen.map.corner
        await player.click_on("8 m ▴")
        assert player.screen.map.corner == corner
        await player.click_on("8 m ▴")
        orders = [step.decision.order for step in player.fight.steps if step.decision]
        assert any(isinstance(order, o.Fire) and order.target == 2 for order in orders)


@on_screen
async def test_a_click_on_the_name_of_one_beyond_the_edge_shows_it():
    async with playing(crew(at=(100, 30), weapon="Pistol"), AIMER, foe(at=(100, 22)), map=FIELD) as player:
        assert (100, 22) not in player.screen.map.window
        await player.click_on("Bo")
        assert (100, 22) in player.screen.map.window
