"""A click or a step on a thing gives only an order that is about that thing, and that has been shown if it is rash."""

from game.model import orders as o
from game.ui.fight.gunfire.aim import AimMode
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_plain_labels import WAY_OUT
from tests.ui.fight.test_specialists import CAR, DRIVER, DUMMY, orders

QUICK = {"stats": {"DEX": 18}}
SLOW = foe(at=(20, 0), weapon="Pistol", stats={"DEX": 3}, script=["wait"] * 9)


@on_screen
async def test_a_long_run_to_a_vehicle_under_an_enemys_eyes_waits_for_a_second_click():
    async with playing(crew(**QUICK), SLOW, vehicle=[CAR | {"at": (30, 5)}]) as player:
        await player.click((30, 5))
        assert not orders(player) and "Click again to go" in player.text
        await player.click((30, 5))
        assert isinstance(orders(player)[0], o.Go)


@on_screen
async def test_a_click_on_a_full_vehicle_does_not_open_the_door_beside_the_fighter():
    rider = DRIVER | {"name": "Cy", "stats": {"DEX": 3}}
    room = " ".join(["." * 70] * 3 + ["+" + "." * 69] + ["." * 70] * 5)
    async with playing(crew(at=(1, 3), **QUICK), rider, DUMMY, vehicle=[CAR | {"seats": 1}], map=room) as player:
        await player.click((2, 4))
        assert "Open the" in player.text
        await player.press("escape")
        assert not orders(player)


@on_screen
async def test_a_click_on_a_vehicle_with_one_seat_gets_in():
    async with playing(crew(at=(1, 3)), DUMMY, vehicle=[CAR | {"seats": 1}]) as player:
        await player.click((2, 3))
        assert orders(player) == [o.Board(2, 0)]


@on_screen
async def test_a_drivers_line_for_a_shot_opens_the_aim_and_a_second_click_fires():
    async with playing(DRIVER | QUICK, SLOW | {"at": (12, 0)}, vehicle=[CAR]) as player:
        await player.click_on("% hurt")
        assert isinstance(player.screen.mode, AimMode) and not orders(player)
        await player.click_on("f fire Bo")
        assert isinstance(orders(player)[0], o.Fire)


@on_screen
async def test_the_line_that_takes_a_gun_waits_for_a_second_click():
    async with playing(DRIVER, DUMMY, vehicle=[CAR | {"type": "Armed utility truck"}]) as player:
        await player.click_on("Work the")
        assert not orders(player) and "Click that line again" in player.text
        await player.click_on("Work the")
        assert orders(player) == [o.Man(0)]


@on_screen
async def test_the_line_that_sends_everyone_waits_for_a_second_click():
    async with playing(crew(), DUMMY, objective=[WAY_OUT], size=(120, 40)) as player:
        await player.click_on("Everyone to the way out")
        assert not orders(player)
        await player.click_on("Everyone to the way out")
        assert isinstance(orders(player)[0], o.Go)
