"""A key or a click does what the player meant by it."""

import itertools

from game.ui.fight.gunfire.aim import AimMode
from game.ui.toolkit.dialogs import Chooser, Confirmation
from game.ui.toolkit.key_bar import GAP, arranged
from game.ui.toolkit.keys import Action
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

ADA, DUMMY = crew(weapon="Pistol", stats={"DEX": 16}), foe(traits=["dummy"])
SLOW = 1000
"""A pace at which no animation ends by itself."""


@on_screen
async def test_withdrawing_is_asked_about_and_enter_stays():
    async with playing(ADA, crew("Cy", at=[1, 1]), foe(at=[9, 0], traits=["dummy"]), map="....#.....\n" * 8) as player:
        for answer, out in (("enter", False), ("escape", False), ("Y", True)):
            await player.press("space")
            labels = [action.label.split()[0] for action in player.screen.choices]
            assert abs(labels.index("Withdraw:") - labels.index("Follow")) > 2
            await player.press(*["down"] * (labels.index("Withdraw:") - player.screen.list.index), "enter")
            assert isinstance(player.screen, Confirmation)
            await player.press(answer)
            assert (0 in player.scene.out) == out


@on_screen
async def test_a_refusal_moves_no_row_of_a_list():
    async with playing() as player:
        choices = [Action("", "First", print, "not today"), Action("", "Second", print)]
        player.app.push_screen(Chooser("Orders", choices))
        await player.pilot.pause()
        assert player.text.index("First") < player.text.index("▸ Second")


def fire(screen):
    screen.skip()
    screen.press("f")
    screen.press("f")
    assert screen.busy


@on_screen
async def test_a_key_skips_an_animation_and_is_obeyed_but_enter_only_skips():
    async with playing(ADA, foe(traits=["dummy"], stats={"CON": 30, "SIZ": 30}), pace=SLOW) as player:
        screen = player.screen
        fire(screen)
        screen.press("enter")
        assert (screen.busy, player.scene.clock.second) == (False, 2)
        fire(screen)
        screen.press("d")
        assert player.scene.stance[0].down


@on_screen
async def test_a_key_waits_for_a_fight_that_cannot_be_skipped_at_once(monkeypatch):
    async with playing(ADA, DUMMY, pace=SLOW) as player:
        fire(player.screen)
        monkeypatch.setattr("game.ui.fight.board.BREATH", -1)
        await player.press("f")
        await player.settle()
        assert isinstance(player.screen.mode, AimMode)


@on_screen
async def test_a_step_typed_ahead_does_not_move_the_next_fighter():
    cy = crew("Cy", at=[1, 4], stats={"DEX": 14})
    async with playing(ADA, cy, foe(traits=["dummy"], stats={"CON": 30, "SIZ": 30}), pace=SLOW) as player:
        fire(player.screen)
        player.screen.press("right")
        assert (player.actor, player.scene.at(1)) == ("Cy", (1, 4))
        player.screen.press("right")
        player.screen.skip()
        assert player.scene.at(1) == (2, 4)


@on_screen
async def test_running_out_of_move_says_that_the_turn_is_over():
    cy = crew("Cy", at=[1, 4], stats={"DEX": 14})
    async with playing(ADA, cy, foe(at=[30, 6], traits=["dummy"])) as player:
        while player.actor == "Ada":
            await player.press("right")
        assert "Ada ran, and that ended its turn" in player.text


@on_screen
async def test_the_button_under_the_pointer_stays_there_until_the_pointer_leaves():
    async with playing(ADA, DUMMY) as player:
        for word in (". end", "d down"):
            x = player.lines[-1].index(word)
            await player.pilot.hover(offset=(x, 23))
            await player.press("f", "f")
            assert player.lines[-1].index(word) == x
            await player.press("g")
            assert player.lines[-1].index(word) == x
            await player.pilot.hover(offset=(x, 20))
            await player.settle()
            assert word not in player.lines[-1]
            await player.press("escape")


def test_buttons_flow_round_the_one_that_is_held_and_fit():
    old, new = (
        [Action(word, "", print, None, word, ("k",)) for word in words.split()]
        for words in ("fire go end down watch look more help", "reload undo fire end grenade spray more help")
    )
    for held in arranged(old, 60):
        placed = arranged(new, 60, held)
        assert [each.x for each in placed if each.action.name == held.action.name] == [held.x]
        assert all(left.end <= right.x for left, right in itertools.pairwise(placed))
        assert placed[-1].end - GAP <= 60
