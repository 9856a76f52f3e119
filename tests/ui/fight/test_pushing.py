import pytest

from game.model import orders as o
from game.rules.core.pushing import can_push
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

QUICK = {"DEX": 18}
DUMMY = foe(at=(6, 0), traits="dummy")


def given(player):
    orders = (step.decision.order for step in player.fight.steps if step.decision)
    return next(order for order in orders if can_push(order))


@pytest.mark.parametrize(
    ("keys", "opens", "kind"),
    [
        ({"weapon": "Pistol"}, "f", o.Fire),
        ({"weapon": "Frag grenade"}, "o", o.Lob),
        ({"spells": ["bolt"]}, "C", o.Cast),
    ],
)
@pytest.mark.parametrize("mouse", [False, True])
@on_screen
async def test_a_panel_shows_the_price_and_then_the_odds(keys, opens, kind, mouse):
    async with playing(crew(stats=QUICK, **keys), DUMMY) as player:
        await player.press(opens)
        assert "push: +15 for 3 stun" in player.text and "pushed +15" not in player.text
        await (player.click_on("push: +15") if mouse else player.press("p"))
        assert "PUSHED: +15 for 3 stun" in player.text and "pushed +15" in player.text
        await player.press("f")
        assert type(given(player)) is kind and given(player).push


@on_screen
async def test_a_blow_can_be_pushed_for_damage():
    async with playing(crew(stats=QUICK, weapon="Axe"), DUMMY | {"at": (1, 0)}) as player:
        await player.press("p")
        for _ in range(4):
            if "▸hard  " not in player.text:
                await player.press("m")
        assert "PUSHED: +3 damage, 3 stun" in player.text
        await player.press("f")
        assert given(player) == o.Strike(1, push=True, hard=True)


@on_screen
async def test_a_door_is_forced_with_a_push_from_the_list():
    async with playing(crew(stats=QUICK), DUMMY, map=".X......") as player:
        await player.press("e", "p")
        assert "Push: +15 for 3 stun" in player.text
        await player.click_on("25%; pushed, 40%")
        assert given(player) == o.Force((1, 0), push=True)


@on_screen
async def test_a_fast_turn_is_pushed():
    car = {"name": "Car", "type": "Sedan", "at": (10, 1), "speed": 14}
    async with playing(crew(stats=QUICK, aboard="Car"), DUMMY | {"at": (60, 0)}, vehicle=car) as player:
        assert "push: +15" not in player.text
        await player.press("right", "p")
        assert "PUSHED: +15 for 3 stun" in player.text and "pushed +15" in player.text
        await player.press(".")
        assert given(player) == o.Drive(14, 1, push=True)
