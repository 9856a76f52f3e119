from random import Random

import pytest

from game.content.squads import load_squad
from game.content.typed_figures import read_figures
from game.model.components import STATS, Sheet
from game.model.errors import BadInput
from game.ui.app import Hairtrigger
from game.ui.workshop.builder import SquadBuilder, new_squad
from game.ui.workshop.sheets import worked_out
from tests.ui.driver import Player, on_screen


def test_figures_are_read_as_people_type_them():
    assert read_figures(" dex:16,  Strength = 9; First  Aid 45% ") == {"DEX": 16, "STR": 9, "first aid": 45}
    assert read_figures("1/2/3/4/5/6/7 rifle 0") == dict(zip(STATS, range(1, 8), strict=True)) | {"rifle": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "all 7 stats"),
        ("12 13 14", "all 7 stats"),
        ("DEX 31", "DEX is 1 to 30, not 31"),
        ("DEX -3", "no stat or skill"),
        ("DEX 9 dex 8", "given twice"),
        ("luck 50", "'luck' is no stat or skill"),
        ("DEX 9, STR", "No figure follows 'STR'"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_figures(text)


@on_screen
async def test_the_builder_takes_a_character_as_typed_whatever_it_adds_up_to():
    path = new_squad("Night Shift", Random(1))
    async with Hairtrigger(lambda: SquadBuilder(path), pace=0).run_test(size=(80, 24)) as pilot:
        player = Player(pilot)
        await pilot.pause()
        await player.press("t", *"18 18 17 21 5 18 4 rifle 83", "enter")
        assert "as typed" in player.text
        await player.press(*["down"] * 4, "1", "9")
    sheet = worked_out(load_squad(path).members[0]).part(Sheet)
    assert ([sheet.stats[stat] for stat in STATS], sheet.skills["rifle"]) == ([19, 18, 17, 21, 5, 18, 4], 83)
