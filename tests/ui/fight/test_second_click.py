"""The first click shows an order and the second gives it, and a key does what its line says."""

import re

import pytest

from game.explain.text import plain
from game.model import orders as o
from game.ui.fight.gunfire.aim import AimMode
from tests.engine.core.test_fallen import GUN, STATS
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_threats_shown import ADA, AIMER, IDLER, YARD


def orders(player):
    """All since the enemy's first turn, with which each of these fights begins."""
    return [step.decision.order for step in player.fight.steps if step.decision][1:]


@pytest.mark.parametrize("hovers", [False, True])
@on_screen
async def test_with_a_move_waiting_a_click_on_an_enemy_aims_at_it(hovers):
    async with playing(ADA, IDLER, map=YARD) as player:
        await player.click((15, 0))
        assert "Click again to go" in player.text
        if hovers:
            await player.hover((12, 1))
        await player.click((12, 1))
        assert isinstance(player.screen.mode, AimMode) and player.screen.mode.target == 1 and not orders(player)


@on_screen
async def test_with_a_move_waiting_another_rash_move_waits_too():
    async with playing(ADA, IDLER, map=YARD) as player:
        for cell in ((15, 0), (17, 2)):
            await player.hover(cell)
            await player.click(cell)
        assert not orders(player)
        await player.click((17, 2))
        assert isinstance(orders(player)[0], o.Go)


@on_screen
async def test_a_slip_to_the_next_line_gives_no_order():
    async with playing(ADA, AIMER, map=YARD) as player:
        await player.click_on("get down")
        await player.click_on("at once")
        assert not orders(player) and "Click that line again" in player.text
        await player.click_on("at once")
        assert isinstance(orders(player)[0], o.Fire)


@pytest.mark.parametrize(("key", "kind"), [("o", o.Lob), ("s", o.Spray)])
@on_screen
async def test_an_order_for_a_cell_takes_two_clicks(key, kind):
    async with playing(ADA | {"weapons": ["SMG", "Frag grenade"]}, IDLER, map=YARD) as player:
        await player.press(key)
        await player.hover((10, 0))
        await player.click((10, 0))
        assert not orders(player) and "Click again" in player.text
        await player.click((10, 0))
        assert isinstance(orders(player)[0], kind)


@pytest.mark.parametrize("on_map", [False, True])
@on_screen
async def test_the_first_click_puts_the_briefing_away_and_gives_no_order(on_map):
    async with playing(ADA, IDLER, map=YARD, briefing="Shoot it.") as player:
        assert "f fire" not in player.text
        await (player.click((1, 1)) if on_map else player.click_on("Enter begin"))
        assert "THIS TURN" in player.text and not orders(player)


def with_a_dying_friend():
    sniper = foe(at=(30, 0), weapon=GUN | {"damage": "3d2", "range": 99}, stats={"DEX": 18}, skills={"pistol": 150})
    victim = crew("Cy", (1, 0), stats={"CON": 4, "SIZ": 4, "DEX": 3})
    return playing(crew(stats=STATS), victim, sniper | {"script": ["single Cy"]})


@on_screen
async def test_the_key_of_the_aid_line_gives_aid():
    async with with_a_dying_friend() as player:
        assert re.search(r"e aid Cy", player.text)
        await player.press("e")
        assert orders(player)[0] == o.Staunch(1)


@on_screen
async def test_the_dying_can_still_be_dragged_from_the_list_of_orders():
    async with with_a_dying_friend() as player:
        screen = player.screen
        screen.perform(next(action for action in screen.actions() if "within reach" in action.label))
        await player.settle()
        await player.click_on("Drag Cy")
        assert player.scene.dragging[0].who == 1


RIFLE = ADA | {"weapons": ["Assault rifle", "Frag grenade"], "stats": {"DEX": 5, "STR": 16}}
ARMOURED = IDLER | {"at": (20, 1), "weapon": "Assault rifle", "armour": "Army kit"}
MARKSMAN = ADA | {"weapons": ["Hunting rifle"]}, IDLER
FIGHTS = {
    "idle": ((RIFLE, ARMOURED), {"fire", "pin", "grenade", "duck"}),
    "worth an aim": (MARKSMAN, {"aim"}),
    "aimed at": ((RIFLE | {"weapons": ["Assault rifle", "Smoke grenade"]}, AIMER), {"smoke", "spoil"}),
    "in the open": ((RIFLE | {"at": (4, 0), "weapons": ["Pistol"]}, ARMOURED), {"cover"}),
}


async def click_at(player, spot):
    await player.pilot.click(offset=spot)
    await player.settle()


@pytest.mark.parametrize("name", FIGHTS)
@on_screen
async def test_two_clicks_on_one_spot_give_the_order_of_any_line(name):
    units, kinds = FIGHTS[name]
    async with playing(*units, map=YARD) as player:
        offered = player.screen.mode.turn.offered
    assert kinds <= {one.kind for one in offered}
    for index, one in enumerate(offered):
        async with playing(*units, map=YARD) as player:
            side = player.screen.side
            y = next(y for y, line in enumerate(side.rows) if line and line[0].action.endswith(f"alternative:{index}"))
            words, spot = plain(side.rows[y]), (side.content_region.x + 3, side.content_region.y + y)
            await click_at(player, spot)
            assert not orders(player) and words in player.lines[spot[1]] and "Click that line again" in player.text
            await click_at(player, spot)
            given = orders(player)
            if one.kind == "aim":
                assert given[0] == o.Aim(1)
            elif one.attack or one.throw:
                assert (one.throw or one.attack.order) in given[:2]
            else:
                assert given[0].path[-1] == one.at if one.at else given[0] == o.Drop()


@pytest.mark.parametrize("by_key", [False, True])
@on_screen
async def test_the_clicked_line_goes_when_the_pointer_leaves_it_or_a_key_is_pressed(by_key):
    async with playing(*MARKSMAN, map=YARD) as player:
        await player.click_on("a aim Bo")
        assert "a aim Bo" in player.text
        await (player.press("m") if by_key else player.pilot.hover("#side", (3, 0)))
        await player.settle()
        assert isinstance(player.screen.mode, AimMode) and "a aim Bo" not in player.text and "again" not in player.text
