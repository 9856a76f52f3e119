"""The common orders keep their places on the key bar."""

import itertools

from game.ui.toolkit.key_bar import GAP, arranged
from game.ui.toolkit.keys import Action
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing


@on_screen
async def test_the_common_orders_are_where_they_were_for_every_fighter():
    squad = crew(weapons=["SMG", "Frag grenade"]), crew("Cy", (0, 2), weapons=[]), crew("Di", (0, 4), weapon="Pistol")
    async with playing(*squad, foe(script=["wait"])) as player:
        bars = []
        for key in ".d..":
            bars.append(player.lines[-1])
            await player.press(key)
        assert len(set(bars)) > 2 and any("o grenade" in bar for bar in bars)
        for words in (" f ", "g go", ". end", " d ", "Space more", "? help"):
            assert len({bar.index(words) for bar in bars}) == 1


def test_a_button_that_is_held_under_the_pointer_moves_no_berth():
    def bar(words, berths=()):
        return [Action(word, "", print, None, word, ("k",), berth=5 * (word in berths)) for word in words.split()]

    turn = bar("fire go end grenade watch more help", ("fire", "go", "end"))
    usual = arranged(turn, 60)
    for held in arranged(bar("throw kind cook push back more help"), 60):
        placed = arranged(turn, 60, held, held.x)
        under = [each for each in placed if each.x <= held.x < each.end]
        assert all(each.action.name in (held.action.name, "") for each in under)
        assert all(each in usual for each in placed if each not in under)
        assert all(left.end <= right.x for left, right in itertools.pairwise(placed)) and placed[-1].end - GAP <= 60


@on_screen
async def test_the_button_that_begins_a_fight_goes_and_a_second_click_there_does_nothing():
    async with playing(crew(weapon="SMG"), foe(script=["wait"]), briefing="Shoot it.") as player:
        await player.click_on("Enter begin")
        assert "begin" not in player.text and "f fire" in player.lines[-1] and "d down" in player.lines[-1]
        steps, mode = len(player.fight.steps), player.screen.mode
        await player.click_on("f fire  ")
        assert (len(player.fight.steps), player.screen.mode) == (steps, mode)
