"""Whoever follows the lines of the net's diagram finds its wires, and no others."""

import pytest

from game.content.generator.wiring import SHAPES
from game.content.scenario import load
from game.session.fight import Fight
from game.ui.map import netmap
from tests.kit import Bout, crew, foe

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
WAYS = {NORTH: "╰│├╯┴┤┼", EAST: "╰╭├─┴┬┼", SOUTH: "│╭├╮┤┬┼", WEST: "╯─┴╮┤┬┼"}
TANGLES = {
    "two forks": ("A B X", "A C Y", "B Y", "C Z"),
    "a full rank": ("A B C", "A C D", "A D", "B X", "D X"),
}


def followed(scene, width):
    """The pairs of nodes that a line joins. A line from a box's upper row is never followed back to the left."""
    cells = {}
    for y, spans in enumerate(netmap.diagram(scene, "crew", width)[1:]):
        marks = [(char, span.action.partition(":")[2]) for span in spans for char in span.text]
        cells |= {(x, y): int(node) if node else char for x, (char, node) in enumerate(marks)}
    pairs = set()
    for (x, y), start in cells.items():
        heads = [((x + 1, y), EAST)] if isinstance(start, int) and cells.get((x + 1, y), " ") != " " else []
        while heads:
            at, way = heads.pop()
            mark, back = cells.get(at, " "), (-way[0], -way[1])
            if isinstance(mark, int):
                pairs |= {frozenset((start, mark))} if mark != start else set()
            elif mark != " ":
                onward = [each for each in WAYS if mark in WAYS[each] and each != back and (y % 2 or each != WEST)]
                heads += [((at[0] + dx, at[1] + dy), (dx, dy)) for dx, dy in (onward if mark in WAYS[back] else [way])]
    return pairs


def wires(scene):
    return {frozenset(wire.ends) for wire in scene.wire.values()}


@pytest.mark.parametrize("width", [50, 88])
@pytest.mark.parametrize("name", ["black-ice", "dogfight", "heist", "hold-the-line"])
def test_a_shipped_net(name, width):
    fight = Fight.start(load(name), 1, {})
    fight.step()
    assert followed(fight.world.truth, width) == wires(fight.world.truth)


@pytest.mark.parametrize("shape", SHAPES | TANGLES)
def test_a_generated_or_tangled_net(shape):
    runs = [run.split() for run in (SHAPES | TANGLES)[shape]]
    names = dict.fromkeys(name for run in runs for name in run)
    nodes = [{"name": name, "links": [run[run.index(name) + 1] for run in runs if name in run[:-1]]} for name in names]
    scene = Bout(crew(), foe(), node=nodes).scene
    assert followed(scene, 100) == wires(scene)
