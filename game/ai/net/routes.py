"""The ways through a net, priced in time and trace, and the trace that a job should take."""

from heapq import heappop, heappush
from typing import NamedTuple

from game.model.net import Ice
from game.model.orders import Use
from game.model.scene import View
from game.rules.core import rolls
from game.rules.net import decking, tracing

CERTAIN = 10_000
SECOND = 100
QUIET, LOUD = 150, 30
"""What a point of trace costs before the shooting starts and after, in hundredths of a second."""
TRACED = 8 * SECOND
BLOW = 4
"""What an attack on ICE is taken to do."""


class Way(NamedTuple):
    cost: int
    """In hundredths of a second."""
    first: int
    """The node to hop to."""
    hops: int
    trace: int


def is_quiet(view: View) -> bool:
    """Whether the owners of the net have yet to start searching."""
    owners = {view.side_of(node) for node in view.node} - {view.side}
    return all(view.alerts[side].level in ("calm", "suspicious") for side in owners if side in view.alerts)


def trace_cost(view: View, who: int, points: int) -> int:
    """In hundredths of a second."""
    if points <= 0:
        return 0
    fills = tracing.trace_of(view, who) + points >= tracing.limit(view.rules)
    return points * (QUIET if is_quiet(view) else LOUD) + TRACED * fills


def trace_to_take(view: View, who: int, device: int) -> int:
    """What the tries at a device should add, rounded up."""
    part, chance = view.device[device], decking.hack_chance(view, who, Use(device))
    if chance is None or not tracing.counts(view, who, part.node):
        return 0
    pushed = rolls.likelihood(view.rules, chance) + 100 * view.rules.pushing.steps * view.rules.tests.step // 2
    return -(-(part.work - part.done) * part.nature.trace * CERTAIN // max(1, min(CERTAIN, pushed)))


def known_ice(view: View, node: int) -> list[Ice]:
    return [ice for who, ice in view.ice.items() if ice.node == node and ice.health and view.side_of(who) != view.side]


def _step(view: View, who: int, node: int) -> tuple[int, int]:
    """The time and the trace that going through a node should take."""
    time, trace = SECOND, view.node[node].trace
    for ice in known_ice(view, node):
        attacks = 0 if ice.kind == "black" else -(-ice.health // BLOW)
        time += SECOND * (attacks or ice.level // 2)
        trace += attacks * view.rules.net.trace_attack
    return time, trace * tracing.counts(view, who, node)


def ways(view: View, who: int, start: int) -> dict[int, Way]:
    """The cheapest way to each node."""
    found: dict[int, Way] = {}
    heap = [(Way(0, start, 0, 0), start)]
    while heap:
        way, node = heappop(heap)
        if node in found:
            continue
        found[node] = way
        for onward in decking.links(view, node):
            time, trace = _step(view, who, onward)
            cost = way.cost + time + trace_cost(view, who, trace)
            heappush(heap, (Way(cost, way.first if way.hops else onward, way.hops + 1, way.trace + trace), onward))
    return found
