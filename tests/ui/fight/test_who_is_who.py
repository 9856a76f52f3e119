"""The map, the panel and the debrief name fighters so that the player can tell which is which."""

import re

import pytest

from game.analysis.alternatives import Alternative
from game.analysis.risks import Risk
from game.explain.text import plain
from game.model import orders as o
from game.ui.fight.alternative_rows import wording
from game.ui.fight.debrief import Debrief
from game.ui.fight.gunfire.aim import AimMode
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.referee.test_table import table

YARD = "\n".join(["." * 30] * 12)
KIT = foe("Kit", (12, 2), traits=["marksman"], script=["wait"] * 3)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@on_screen
async def test_an_enemy_with_a_role_is_drawn_with_its_initial_and_one_symbol(size):
    async with playing(crew(at=(2, 2)), KIT, map=YARD, size=size) as player:
        assert "k¤" in player.text and player.text.count("¤") == 1


@on_screen
async def test_a_roles_symbol_hides_no_cover_and_no_fighter():
    rows = YARD.split("\n")
    rows[2] = "." * 13 + "=" + "." * 16
    async with playing(crew(at=(2, 8)), KIT, foe(at=(11, 2), traits=["dummy"]), map="\n".join(rows)) as player:
        assert "bk▄" in player.text and player.text.count("¤") == 1


@pytest.mark.parametrize(("those", "words"), [([1], "sees Bo"), ([1, 2], "sees 2 foes")])
def test_several_enemies_are_counted_in_words(those, words):
    bout = Bout(crew(), foe(), KIT, map=YARD)
    assert wording(bout.view(), 0, Alternative("look up", Risk(0), others=those)).gain == words


@pytest.mark.parametrize("count", [6, 10])
@on_screen
async def test_each_of_the_players_fighters_has_a_row_in_the_smallest_debrief(count):
    names = [f"Ada{letter}" for letter in "bcdefghijk"[:count]]
    ours = [crew(name=name, at=(1, y), weapon="Pistol") for y, name in enumerate(names)]
    theirs = [foe(f"Bo{letter}", (6, y), weapon="SMG") for y, letter in enumerate("bcdefghi")]
    async with playing(*ours, *theirs, map=YARD) as player:
        player.screen.delegate(range(count))
        await player.settle()
        await player.pilot.pause()
        assert isinstance(player.screen, Debrief)
        listed = re.findall(r"(Ada\w|Bo\w|others) .*\d v \d|(Ada\w)  ", player.text)
        assert ["".join(each) for each in listed[:count]] == names


@on_screen
async def test_with_the_fog_lifted_a_fighters_panels_know_only_whom_its_side_has_met():
    walled = "\n".join(["." * 14 + "#" + "." * 14] * 8)
    ada, bo = crew(at=(2, 2), weapon="Pistol", stats={"DEX": 5}), foe(at=(12, 2), weapon="Pistol", stats={"DEX": 12})
    stranger = foe("Kit", (20, 2), weapon="Pistol", stats={"DEX": 18})
    async with table(ada, bo, stranger, map=walled) as player:
        screen = player.screen
        screen.toggle_fog()
        screen.give(o.Watch(1))
        await player.settle()
        screen.give(o.Aim(0))
        await player.settle()
        assert player.actor == "Ada" and {tell.who for tell in screen.stage.tells()} == {1, 2}
        assert [tell.who for tell in screen.mode.known_tells()] == [1]
        assert list(AimMode(screen).tells) == [1]


@on_screen
async def test_with_the_fog_lifted_a_tell_has_no_victim_whom_the_side_has_never_met():
    walled = "\n".join(["." * 14 + "#" + "." * 14] * 4 + ["." * 29] * 4)
    ada, bo = crew(at=(12, 0), weapon="Pistol", stats={"DEX": 5}), foe(at=(12, 7), weapon="Pistol", stats={"DEX": 18})
    stranger = crew(name="Kit", side="cops", at=(20, 2), stats={"DEX": 3})
    async with table(ada, bo, stranger, map=walled) as player:
        screen = player.screen
        screen.toggle_fog()
        screen.give(o.Aim(2))
        await player.settle()
        assert player.actor == "Ada" and 2 in screen.stage.tells()[0].victims and 2 not in screen.mode.view.identity
        assert not any(2 in tell.victims for tell in screen.mode.known_tells())
        await player.press("f")
        assert isinstance(screen.mode, AimMode) and "Kit" not in "".join(map(plain, screen.mode.panel(29)))
