"""What is kept from one frame to the next never changes what is drawn."""

import random

import pytest

from game.analysis.supposing import supposing
from game.content.scenario import load
from game.model.base import replace
from game.model.components import Stance
from game.record import folder
from game.rules.space import fog, sight
from game.session.fight import Fight
from game.session.reel import Reel
from game.ui.map.fogging import Fog
from game.ui.toolkit.lines import Lines
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen
from tests.ui.replay.test_theatre import watching


@pytest.mark.parametrize("scenario", ["night-raid", "getaway", "dogfight"])
def test_the_kept_fog_is_that_of_each_moment_in_any_order(scenario):
    setup = load(scenario)
    fight = Fight.start(setup, 2, dict.fromkeys(setup.sides, "elite"))
    while not fight.over and len(fight.steps) < 250:
        fight.step()
    reel, kept, found = Reel(fight.header, fight.steps), Fog(), set()
    reel.finish()
    for stop in random.Random(1).choices(reel.stops[1:], k=25):
        for view in reel.world_at(stop.steps).views.values():
            found.add(cells := kept.lifted(view))
            assert cells == fog.field_of(view, *sight.eyes(view, view.side))
    assert len(found) > 5


def test_the_fog_follows_one_who_lies_down_or_gains_night_sight_without_moving():
    view = Bout(crew(at=(3, 2)), foe(at=(20, 0)), map=" ".join(["....=" + "." * 25] * 5), dark=True).view()
    down = supposing(view, 0, Stance(down=True))
    goggled = supposing(view, 0, replace(view.kit[0], items=("night goggles",)))
    kept = Fog()
    assert kept.lifted(down) < kept.lifted(view) < kept.lifted(goggled)


@on_screen
@pytest.mark.parametrize("name", ["gunfight", "net-run", "chase"])
async def test_the_screen_after_a_seek_is_the_one_that_is_drawn_afresh(name):
    async with watching(folder.find_save(name)) as player:
        viewer, dice, corners = player.screen, random.Random(1), set()

        def painted():
            return [list(strip.simplify()) for strip in viewer._compositor.render_strips()]

        viewer.reel.finish()
        viewer.press("v")
        for _ in range(12):
            viewer.click(f"stop:{dice.randrange(len(viewer.reel.stops))}")
            painted()
            viewer.press("left")
            painted()
            x, y = viewer.map.window.centre
            viewer.look_at((x, y + dice.choice((-3, 3))))
            kept = painted()
            corners.add(viewer.map.corner)
            viewer.map._bare = {}
            for widget in viewer.query(Lines):
                widget.refresh()
            assert kept == painted()
        assert viewer.stage.side and len(corners) > 1
