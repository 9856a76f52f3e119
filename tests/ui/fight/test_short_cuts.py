"""Enter, the cursor's ways to a flank or a door, and what the panels say of them."""

from game.model.events import Fired
from tests.kit import crew, events_of, every, foe
from tests.ui.driver import on_screen, playing

GUN = {"name": "Gun", "skill": "rifle", "damage": "d6", "tags": ["auto"]}
ADA = crew("Ada", (2, 4), weapon=GUN, stats={"DEX": 16})
DUMMY = foe("Bo", (12, 4), traits=["dummy"])
WALLED = "\n".join("." * 11 + "=."[y != 4] + "." * 12 for y in range(12))


def shots(player):
    return every(events_of(player.fight.steps), Fired)


@on_screen
async def test_enter_puts_the_briefing_away_and_then_makes_the_attack_that_the_aim_panel_opens_on():
    async with playing(ADA, DUMMY, briefing="Shoot it.") as player:
        await player.press("enter")
        assert not shots(player)
        await player.press("f")
        option = player.screen.mode.option
        await player.press("escape")
        assert f"Enter {option.name}, at once" in player.text
        await player.press("enter")
        assert [(shot.who, shot.rounds) for shot in shots(player)] == [(0, option.rounds)]


@on_screen
async def test_enter_opens_the_aim_panel_where_a_death_would_lose():
    objective = [{"kind": "defeat", "bloodless": True}]
    async with playing(ADA, DUMMY, objective=objective) as player:
        assert "at once" not in player.text
        await player.press("enter")
        assert not shots(player)
        assert "a death loses" in player.text


@on_screen
async def test_the_cursor_finds_a_flank_and_going_there_leaves_the_enemy_no_cover():
    async with playing(ADA, DUMMY, map=WALLED) as player:
        await player.press("f")
        assert "Cover takes" in player.text
        await player.press("escape", "g", "f")
        assert "Flanks Bo" in player.text
        post = player.screen.mode.cursor
        await player.press("enter")
        assert player.scene.at(0) == post
        await player.press(".", "f")
        assert "No cover from here" in player.text


@on_screen
async def test_with_no_enemy_known_tab_finds_a_door_and_shift_strides_as_far_as_the_edge():
    ground = "\n".join("." * 8 + "+#"[y != 1] + "." * 6 for y in range(7))
    async with playing(ADA, DUMMY, map=ground) as player:
        await player.press("g", "tab")
        assert player.screen.mode.cursor == (8, 1)
        await player.press("shift+left", "shift+up")
        assert player.screen.mode.cursor == (3, 0)
