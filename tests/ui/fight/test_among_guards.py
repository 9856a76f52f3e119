"""Cones on the map, and the price of a route."""

from random import Random

from game.analysis import hush
from game.model.orders import Go
from game.rules.space import paths
from game.rules.stealth import cones
from game.ui.map.cone_marks import cone_marks
from tests.kit import Bout, crew
from tests.stealth import SNEAK, guard, seconds


def test_the_map_draws_the_cone_that_the_rule_uses():
    bout = Bout(crew(at=(0, 0)), guard(), map=" ".join(["." * 14 + "#" + "." * 20, *["." * 35] * 8]))
    beat = cones.beat_of(bout.scene, 1)
    ground = ((x, y) for x in range(35) for y in range(9) if not bout.scene.ground[x, y].solid)
    drawn = {cell for cell, mark in cone_marks(bout.view()).items() if mark.glyph == ":"}
    assert drawn == {cell for cell in ground if cones.covers(bout.scene, 1, beat, cell)} != set()


def test_a_route_costs_what_its_preview_says():
    """Up to the second in which the guard comes to look, and for as many seconds as are foreseen."""
    dice, priced = Random(0), 0
    for _ in range(40):
        start, goal = ((dice.randint(4, 24), y) for y in (0, 8))
        walker = guard(at=(dice.randint(16, 28), 4), facing=[], patrol=[(dice.choice((2, 40)), 4)])
        bout, gait = Bout(crew(at=start, **SNEAK), walker), dice.choice(("run", "walk"))
        path = paths.route(bout.view(), 0, goal)
        legs, stirs = list(hush.legs(bout.view(), 0, path, gait)), hush.stirs(bout.view(), 0, path, gait)
        if len(legs) > bout.scene.rules.stealth.foresight:
            continue
        peak = 0
        for leg in legs:
            bout.do("Ada", Go(tuple(cell for cell, _ in leg.cells)))
            if bout.scene.vigil[1].mood != "calm" or not bout.scene.nerves[1].unaware:
                peak = None
                break
            seconds(bout, 1)
            if (peak := max(peak, bout.scene.vigil[1].suspicion)) >= 50:
                break
        said = stirs[0].after if stirs else 0
        assert said >= 50 if peak is None else said == peak
        priced += bool(peak)
    assert priced > 5
