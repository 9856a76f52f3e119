"""The nets of generated jobs."""

from itertools import pairwise

import pytest

from game.content.generator.wiring import SHAPES


def hops(runs, start, goal, shunned=""):
    wires = {frozenset(pair) for run in map(str.split, runs) for pair in pairwise(run)}
    reached, count = {start}, 0
    while goal not in reached and count < 10:
        reached |= {end for wire in wires if wire & reached for end in wire if end != shunned}
        count += 1
    return count


@pytest.mark.parametrize("shape", SHAPES)
def test_the_way_round_the_trunk_is_longer_but_there_is_one(shape):
    start = "Security" if shape == "wings" else "Gateway"
    assert hops(SHAPES[shape], start, "Core") < hops(SHAPES[shape], start, "Core", "Trunk") < 10
