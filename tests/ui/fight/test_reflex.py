"""The `reflex` bot is the Enter key."""

import pytest

from game.ai.yardsticks import reflex
from game.content.scenario import load
from game.model import orders as o
from game.session.plans.planner import Planner
from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight
from tests.kit import crew, foe
from tests.ui.driver import Player, on_screen, playing
from tests.ui.fight.test_specialists import DECKER, DUMMY, NET
from tests.worlds import aboard


@pytest.fixture(autouse=True)
def _every_turn_is_asked_about(monkeypatch):
    monkeypatch.setattr(Planner, "next", lambda *_: None)


async def drum(player, prompts):
    """Press Enter at each prompt, as often as it takes. Gives the kinds of order, each of which `reflex` gives too."""
    fight, given = player.fight, set()
    while prompts and not fight.over:
        expected, before = reflex(fight.view, fight.actor).order, len(fight.steps)
        for key in ("enter", "enter", "."):
            if len(fight.steps) == before:
                await player.press(key)
        assert fight.steps[before].decision.order == expected
        given.add(type(expected))
        prompts -= 1
    return given


@pytest.mark.parametrize("name", ["crossfire", "getaway", "bridgehead"])
@on_screen
async def test_reflex_gives_the_order_that_enter_gives(name):
    async with Hairtrigger(lambda: FightScreen(new_fight(load(name), 3)), pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        await player.settle()
        await player.press("enter")
        assert await drum(player, 9)


@on_screen
async def test_reflex_is_enter_at_the_wheel():
    car = {"name": "Car", "type": "Sedan", "at": (8, 5), "speed": 6}
    async with playing(aboard(crew(), "Car"), DUMMY, vehicle=[car]) as player:
        assert await drum(player, 2) == {o.Drive}


@on_screen
async def test_reflex_is_enter_while_the_enemy_keeps_down():
    ducker = foe(at=(9, 0), stats={"DEX": 18}, script=["down"])
    async with playing(crew(weapon="Pistol"), ducker, map="........%.") as player:
        assert await drum(player, 3) >= {o.Watch}


@on_screen
async def test_reflex_is_enter_for_a_decker():
    async with playing(DECKER, DUMMY, node=NET) as player:
        await player.press("J")
        assert await drum(player, 6) >= {o.Use, o.Hop}


@pytest.mark.parametrize(
    ("fighter", "order"),
    [(crew(spells=["bolt"], weapon="Pistol"), o.Fire), (crew(weapon="Machete"), o.Go)],
    ids=["caster", "blade"],
)
@on_screen
async def test_reflex_is_enter_on_foot(fighter, order):
    async with playing(fighter, foe(at=(5, 1), traits=["dummy"])) as player:
        assert order in await drum(player, 3)
