"""The `reflex` bot is the Enter key."""

import pytest

from game.ai.yardsticks import reflex
from game.content.scenario import load
from game.session.order_book import OrderBook
from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight
from tests.ui.driver import Player, on_screen


@pytest.mark.parametrize(
    ("name", "prompts", "orders"), [("crossfire", 25, {"Fire"}), ("getaway", 12, {"Drive"}), ("blood-price", 10, set())]
)
@on_screen
async def test_reflex_gives_the_order_that_enter_gives(name, prompts, orders, monkeypatch):
    monkeypatch.setattr(OrderBook, "next", lambda *_: None)  # Every turn is asked about.
    fight, given = new_fight(load(name), 3), set()
    async with Hairtrigger(lambda: FightScreen(fight), pace=0).run_test(size=(80, 24)) as pilot:
        player = Player(pilot)
        await player.settle()
        await player.press("enter")
        for _ in range(prompts):
            if fight.over:
                break
            expected, before = reflex(fight.view, fight.actor).order, len(fight.steps)
            for key in ("enter", "enter", "."):
                if len(fight.steps) == before:
                    await player.press(key)
            assert fight.steps[before].decision.order == expected
            given.add(type(expected).__name__)
    assert given >= orders
