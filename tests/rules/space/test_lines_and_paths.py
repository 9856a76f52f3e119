from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.model.core.orders import CoreRefusal
from game.model.orders import (
    Aid,
    Door,
    Pick,
)
from game.model.refusal import Refusal
from game.model.ruleset import STANDARD
from game.rules.gunfire import shooting
from game.rules.space import fog, movement, paths, sight
from tests.kit import Bout, crew, foe

SIZE = 9
CELLS = list(product(range(SIZE), repeat=2))
cells = st.sampled_from(CELLS)
grounds = st.lists(st.sampled_from(".......##=%~+"), min_size=SIZE**2, max_size=SIZE**2)


def drawn(chars, *floors, walls=()):
    chart = dict(zip(CELLS, chars, strict=True)) | dict.fromkeys(walls, "#") | dict.fromkeys(floors, ".")
    return " ".join("".join(chart[x, y] for x in range(SIZE)) for y in range(SIZE))


@given(grounds, st.lists(cells, min_size=2, max_size=2, unique=True), st.booleans(), st.booleans())
def test_sight_and_fire_are_mutual(chars, places, a_down, b_down):
    a, b = places
    bout = Bout(crew(at=a, down=a_down), foe(at=b, down=b_down), map=drawn(chars, a, b))
    answers = [1 in bout.view().sighted, 0 in bout.view("foes").sighted]
    answers += [shooting.check_target(bout.scene, who, 1 - who) is None for who in (0, 1)]
    assert len(set(answers)) == 1
    assert all(sight.clear(bout.scene, a, cell) == sight.clear(bout.scene, cell, a) for cell in CELLS)


@given(grounds, cells, st.sampled_from((1, -1)), st.integers(1, 3), st.booleans())
def test_nothing_slips_through_a_diagonal_wall(chars, start, slope, gap, bare):
    def side(cell):
        return cell[0] - start[0] + slope * (cell[1] - start[1]) - gap

    ground = drawn("." * SIZE**2 if bare else chars, start, walls=[cell for cell in CELLS if side(cell) == 0])
    view = Bout(crew(at=start), map=ground).view()
    beyond = {cell for cell in CELLS if side(cell) > 0}
    assert beyond.isdisjoint(fog.field_of(view, *sight.eyes(view, view.side)))
    assert beyond.isdisjoint(paths.Reach(view, 0, 10**6).costs)
    for x, y in beyond:
        assert not sight.clear(view, start, (x, y))
        assert paths.route(view, 0, (x, y)) is None
        assert paths.distances(STANDARD, view.ground, (start,))[y, x] == paths.UNREACHABLE


@given(grounds, cells, st.lists(cells, min_size=5, max_size=5))
def test_routes_cost_what_reach_says(chars, start, goals):
    scene = Bout(crew(at=start), map=drawn(chars, start)).scene
    costs = paths.Reach(scene, 0, 10**6).costs
    for goal in goals:
        path = paths.route(scene, 0, goal)
        cost = None if path is None else sum(movement.steps(scene)[a][b] for a, b in pairwise((start, *path)))
        assert cost == costs.get(goal)


def test_a_route_may_use_every_cell_of_the_map():
    scene = Bout(crew(), map="...").scene
    assert [paths.route(scene, 0, (x, 0)) for x in range(3)] == [(), ((1, 0),), ((1, 0), (2, 0))]


@pytest.mark.parametrize(
    ("char", "order", "reason"),
    [
        ("+", Door((1, 1)), Refusal.NO_DOOR),
        ("X", Pick((1, 1)), CoreRefusal.NOT_LOCKED),
        (".", Aid(1), Refusal.NO_PATIENT),
    ],
)
def test_hands_do_not_reach_through_a_diagonal_wall(char, order, reason):
    friend = crew("Cy", (1, 1) if char == "." else (2, 1))
    assert Bout(crew(), friend, map=f".#. #{char}.").refusal("Ada", order) is reason
