"""A map keeps its own caches, and a changed ground answers as one that was always so."""

import gc
import pickle
import weakref
from random import Random

import numpy as np
import pytest

from game.ai.space import travel
from game.analysis import angles
from game.content.scenario import load
from game.model.ruleset import STANDARD
from game.model.ruleset.values import changed
from game.model.scene import View
from game.model.shelf import Shelf
from game.model.terrain import MOST_CHANGES, TERRAINS, Ground
from game.rules.gunfire import blasts
from game.rules.space import cover, movement, paths, sight
from game.rules.space.lines import outdoors, sightlines
from game.session.fight import Fight


def fought(setup):
    fight = Fight.start(setup, 1, {})
    fight.run()
    return fight


def test_a_shelf_drops_what_is_not_used_and_keeps_what_is():
    shelf = Shelf(100_000)
    shelf.keep("used", 1, 10_000)
    for key in range(50):
        shelf.keep(key, "idle", 10_000)
        assert shelf.get("used") == 1
    assert shelf.get(49) == "idle"
    assert [shelf.get(key) for key in range(40)] == [None] * 40


@pytest.mark.parametrize("name", ["crossfire", "night-raid", "tin-god"])
def test_the_caches_go_with_the_fight_and_wait_for_no_collection(name):
    gc.disable()
    try:
        fight = fought(load(name))
        ground = fight.header.setup.ground
        kept = [sightlines(ground), movement.steps(View(fight.header.setup, "")), outdoors(ground)]
        kept = [weakref.ref(thing) for thing in (*kept, angles.terrain_cache_of(fight.world.truth))]
        assert all(thing() is not None for thing in kept)
        del fight, ground
        assert [thing() for thing in kept] == [None] * 4
    finally:
        gc.enable()


def test_fights_of_one_setup_share_caches_that_are_not_pickled():
    setup = load("crossfire")
    before = len(pickle.dumps(setup))
    assert fought(setup).world.truth.ground.shelf is setup.ground.shelf
    assert len(pickle.dumps(setup)) == before


def test_a_change_of_cover_keeps_what_does_not_depend_on_it():
    high = Ground(("....", ".%..", "...."))
    low = high.changed([((1, 1), "=")])
    rubble = low.changed([((1, 1), ",")])
    assert sightlines(high) is sightlines(low) is sightlines(rubble)
    far = [paths.distances(STANDARD, ground, ((0, 0),)) for ground in (high, low, rubble)]
    assert far[0] is far[1] and far[1][1, 1] > far[2][1, 1]


def test_rulesets_on_one_map_do_not_share_distances():
    ground, slow = Ground((".,.",)), changed("standard", {"movement.rough": 1})
    assert [travel.distances(rules, ground, ((0, 0),))[0, 2] for rules in (STANDARD, slow)] == [300, 200]


def test_a_ground_changed_all_over_is_a_new_map():
    ground = Ground(("." * (MOST_CHANGES + 1),))
    paved = ground.changed(((x, 0), "_") for x in range(ground.width))
    assert paved.shelf is not ground.shelf and paved.first() == paved


def answers(setup, ground, cells):
    view = View(setup, setup.sides[0])
    view.ground = ground
    everywhere, terrain_cache = np.arange(ground.width * ground.height), angles.terrain_cache_of(view)
    yield outdoors(ground).tobytes(), sight.lit_map(view).tobytes()
    for cell in cells:
        yield cover.shelters(view, cell), movement.steps(view)[cell], blasts.zone(view, cell, 3)
        yield [field(cell).take(everywhere).tobytes() for field in (terrain_cache.field, terrain_cache.from_above)]
        yield [far(STANDARD, ground, (cell,)).tobytes() for far in (paths.distances, travel.distances)]


def test_a_changed_ground_answers_as_a_fresh_one():
    setup, dice = load("night-raid"), Random(1)
    ground, cells = setup.ground, [(x, y) for x in range(10, 14) for y in range(8, 11)]
    for _ in range(30):
        assert list(answers(setup, ground, cells)) == list(answers(setup, Ground(ground.rows), cells))
        ground = ground.changed([((dice.randrange(9, 15), dice.randrange(7, 12)), dice.choice(list(TERRAINS)))])
