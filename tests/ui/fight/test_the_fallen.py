import re

import pytest

from game.analysis.threat import Exposure
from game.explain.describe import conditions
from game.explain.text import plain
from game.model.orders import Fire
from game.ui.fight.preview import Preview
from game.ui.referee.fields import UnitDraft
from tests.engine.core.test_fallen import GUN, STATS, felled
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing


@on_screen
async def test_a_click_on_a_fallen_neighbour_offers_help():
    sniper = foe(at=(30, 0), weapon=GUN | {"damage": "3d2", "range": 99}, stats={"DEX": 18}, skills={"pistol": 150})
    victim = crew("Cy", (3, 0), stats={"CON": 4, "SIZ": 4, "DEX": 3})
    async with playing(crew(stats=STATS), victim, sniper | {"script": ["single Cy"]}, seed=1) as player:
        assert re.search(r"Cy +dies in \d s", player.text)
        await player.click((2, 0))
        await player.click((3, 0))
        await player.click_on("Drag Cy")
        assert player.scene.dragging[0].who == 1


def test_a_move_that_rushes_an_empty_gun_gives_the_odds():
    bout = Bout(crew(stats=STATS), foe(at=(4, 0), stats=STATS, weapon=GUN | {"magazine": 1}))
    bout.do("Bo", Fire(bout["Ada"]), attack=90)
    bout.turn("Ada")
    assert "Rushes Bo: 40% to panic" in map(
        plain, Preview(bout.view(), bout["Ada"], (3, 0)).rows(Exposure(bout.view(), bout["Ada"]), 30)
    )


@pytest.mark.parametrize(("seconds", "state"), [(20, "dies in 20 s"), (0, "out")])
def test_a_referee_sets_the_clock_or_stops_it(seconds, state):
    bout, cy = felled()
    draft = UnitDraft(bout.scene, cy, None)
    next(field for field in draft.sections()["State"] if field.label == "bleeds to death in").put(seconds)
    bout.fight.take_step(None, draft.ruling())
    assert conditions(bout.scene, cy) == [state]
