"""Clicks on what stands for a fighter: its name in a list, and its arrow at the edge of the map."""

from game.model.events import Fired
from game.ui.fight.gunfire.aim import AimMode
from game.ui.fight.modes.plan import PlanMode
from tests.kit import crew, events_of, every, foe
from tests.ui.driver import on_screen, playing

ADA = crew("Ada", (1, 1), stats={"DEX": 16}, weapon="Assault rifle")
LONG_STREET = " ".join(["." * 70] * 4)
BO, CY = (foe(name, at, traits=["dummy"]) for name, at in (("Bo", (8, 0)), ("Cy", (12, 2))))


async def click_in_list(player, name):
    await player.click_on(f"{name:<10} ▰")


@on_screen
async def test_a_click_on_an_enemys_name_aims_and_another_fires():
    async with playing(ADA, BO, CY, size=(160, 48)) as player:
        await click_in_list(player, "Bo")
        assert player.screen.mode.target == 1
        await click_in_list(player, "Cy")
        assert player.screen.mode.target == 2 and not every(events_of(player.fight.steps), Fired)
        await click_in_list(player, "Cy")
        assert {shot.target for shot in every(events_of(player.fight.steps), Fired)} == {2}


@on_screen
async def test_a_click_on_a_friends_name_opens_its_plan():
    async with playing(ADA, crew("Di", (3, 3)), BO, size=(160, 48)) as player:
        await click_in_list(player, "Di")
        assert isinstance(player.screen.mode, PlanMode) and player.screen.mode.who == 1


@on_screen
async def test_a_click_on_an_enemys_arrow_aims_at_it_and_does_not_run_there():
    async with playing(ADA, {**BO, "at": (55, 1)}, map=LONG_STREET) as player:
        edge = max(player.screen.pointers())
        await player.click(edge)
        assert player.scene.at(0) == (1, 1)
        assert isinstance(player.screen.mode, AimMode) and player.screen.mode.target == 1


@on_screen
async def test_a_finished_fight_does_not_offer_to_give_back_command():
    async with playing(ADA, foe("Bo", (4, 1)), seconds=3) as player:
        screen = player.screen
        await player.press("B")
        assert screen.fight.over and not screen.message


@on_screen
async def test_a_click_on_a_name_turns_a_spell_on_that_fighter():
    async with playing({**ADA, "spells": ["bolt"]}, BO, CY, size=(160, 48)) as player:
        await player.click_on("C cast")
        await click_in_list(player, "Cy")
        assert "to cast on Cy" in player.text
