"""The net as a diagram: nodes in ranks from the entry, their links, and what is in each."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.net import decking, tracing
from game.ui.map.marks import Mark, Marks, initial, side_tone
from game.ui.toolkit import layout

ICE_GLYPHS = {"barrier": "▓", "watchdog": "Ж", "black": "†"}
_JOINS = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""By which ways a cell is joined: north 1, east 2, south 4, west 8."""
_UPRIGHT, _EAST = 1 | 4, 2
_GUTTER = 3
"""The least room between two ranks."""


def ranks(scene: Scene) -> list[list[int]]:
    """The known nodes, by their distance from an entry."""
    trails = [decking.hops_from(scene, node) for node in scene.node if scene.node[node].entry]
    depths = {
        node: min((trail[node] for trail in trails if node in trail), default=len(scene.node)) for node in scene.node
    }
    return [sorted(node for node in depths if depths[node] == depth) for depth in sorted(set(depths.values()))]


def _fresh(scene: Scene, who: int) -> bool:
    return not isinstance(scene, View) or scene.perceives(who)


def _devices(scene: Scene, node: int) -> list[int]:
    return [who for who in sorted(scene.device) if scene.device[who].node == node and not decking.is_wiped(scene, who)]


def _priced(scene: Scene, who: int) -> str:
    worth = scene.device[who].worth
    return scene.identity[who].name + f" ${worth:,}" * bool(worth)


def _contents(scene: Scene, node: int, home: str) -> Row:
    """Deckers, then ICE with its health, then a letter for each device."""
    spans: Row = []
    for who, avatar in sorted(scene.avatar.items()):
        if avatar.node == node:
            tone, own = side_tone(scene, who, home), scene.side_of(who) == home
            letter = (
                "@" if avatar.decker == scene.clock.actor and own else initial(scene.identity[who].name, friend=own)
            )
            spans.append(Span(letter, f"ground bold on {tone}") if _fresh(scene, who) else Span("?", "foe bold"))
    for who, ice in sorted(scene.ice.items()):
        if ice.node == node and ice.health:
            tone = "glass" if ice.frozen >= scene.clock.second else "bad" if scene.side_of(who) != home else "friend"
            spans.append(Span(f"{ICE_GLYPHS[ice.kind]}{ice.health}", f"{tone} bold"))
    devices = _devices(scene, node)
    spans += row(" ") if spans and devices else []
    for who in devices:
        letter, own = scene.device[who].nature.letter, scene.side_of(who) == home
        spans.append(Span(letter, "friend bold") if own else Span(letter.lower(), "foe"))
    return spans


def contents(scene: Scene, node: int) -> str:
    """What the signs in a node's box stand for."""
    ice = [
        f"{ICE_GLYPHS[ice.kind]} {scene.identity[who].name}"
        for who, ice in sorted(scene.ice.items())
        if ice.node == node and ice.health
    ]
    return ", ".join([*ice, *(_priced(scene, who) for who in _devices(scene, node))])


class _Bundle(NamedTuple):
    """Wires that are drawn as one line: all that lead on from a node, or one between two nodes of a rank."""

    start: int
    ends: list[int]
    level: bool
    """Whether it stays within its rank."""

    def rows(self, seats: Mapping[int, Cell], end: int) -> tuple[int, int]:
        """The rows at which the wire to this end leaves and arrives.

        Those that lead on leave by a box's upper line. Unless they run straight, they arrive at the lower.
        """
        y, to_y = seats[self.start][1], seats[end][1]
        return (y + 1, to_y + 1) if self.level else (y, to_y + (to_y != y))

    def span(self, seats: Mapping[int, Cell]) -> range:
        rows = [y for end in self.ends for y in self.rows(seats, end)]
        return range(min(rows), max(rows) + 1)


def _bundles(scene: Scene, seats: Mapping[int, Cell]) -> list[_Bundle]:
    """`seats` has each node's rank and row. Those within a rank come first."""
    level: list[_Bundle] = []
    onward: dict[int, _Bundle] = {}
    for wire in scene.wire.values():
        if all(end in seats for end in wire.ends):
            start, end = sorted(wire.ends, key=seats.__getitem__)
            if seats[start][0] == seats[end][0]:
                level.append(_Bundle(start, [end], True))
            else:
                onward.setdefault(start, _Bundle(start, [], False)).ends.append(end)
    return [*level, *onward.values()]


def _lanes(bundles: list[_Bundle], seats: Mapping[int, Cell]) -> list[int]:
    """For each bundle, a lane of its rank's gutter. It lies beyond those of earlier bundles that it runs beside."""
    lanes: list[int] = []
    for bundle in bundles:
        rank, rows = seats[bundle.start][0], set(bundle.span(seats))
        beside = (
            lane
            for other, lane in zip(bundles, lanes, strict=False)
            if seats[other.start][0] == rank and len(rows) > 1 < len(other.span(seats))
            if not rows.isdisjoint(other.span(seats))
        )
        lanes.append(max(beside, default=-1) + 1)
    return lanes


class _Wiring:
    """Lines between nodes. One that runs down a lane passes over any other, unless both lead only to the same node."""

    def __init__(self, bundles: list[_Bundle]) -> None:
        self.forked = [len(bundle.ends) > 1 for bundle in bundles]
        self.joins: dict[Cell, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        """In each cell, the ways by which each line leaves it."""
        self.bright: set[tuple[Cell, int]] = set()

    def run(self, line: int, corners: list[Cell], *, bright: bool) -> None:
        for (x, y), (to_x, to_y) in pairwise(corners):
            while (x, y) != (to_x, to_y):
                dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
                out, back = {(0, -1): (1, 4), (1, 0): (2, 8), (0, 1): (4, 1), (-1, 0): (8, 2)}[dx, dy]
                self.joins[x, y][line] |= out
                self.joins[x + dx, y + dy][line] |= back
                self.bright |= {((x, y), line), ((x + dx, y + dy), line)} if bright else set()
                x, y = x + dx, y + dy

    def _span(self, cell: Cell) -> Span:
        lines = self.joins.get(cell, {})
        over = [line for line in lines if lines[line] & _UPRIGHT and (self.forked[line] or not lines[line] & _EAST)]
        shown = over or list(lines)
        bright = any((cell, line) in self.bright for line in shown)
        return Span(_JOINS[reduce(or_, (lines[line] for line in shown), 0)], "accent" if bright else "wall")

    def spans(self, left: int, right: int, y: int) -> Row:
        return [self._span((x, y)) for x in range(left, right)]


def height(scene: Scene) -> int:
    return 1 + 2 * max(map(len, ranks(scene)), default=1)


def diagram(scene: Scene, home: str, width: int, chosen: int | None = None) -> list[Row]:
    columns, tall = ranks(scene), height(scene) - 1
    seats = {
        node: (rank, (tall - 2 * len(nodes)) // 4 * 2 + 2 * index)
        for rank, nodes in enumerate(columns)
        for index, node in enumerate(nodes)
    }
    bundles = _bundles(scene, seats)
    lanes = _lanes(bundles, seats)
    used = max(lanes, default=0) + 1
    gutter = max(_GUTTER, used)
    box = max(9, min(12, (width + gutter) // len(columns) - gutter))
    gutter += 2 * (len(columns) * (box + gutter + 2) <= width + gutter + 2)
    pitch = box + gutter
    fit = (width + gutter) // pitch
    spots = {node: (rank * pitch, y) for node, (rank, y) in seats.items()}
    wiring = _Wiring(bundles)
    for index, (bundle, lane) in enumerate(zip(bundles, lanes, strict=True)):
        edge = spots[bundle.start][0] + box - 1
        x = edge + 1 + (gutter - used) // 2 + lane
        for end in bundle.ends:
            (y, to_y), to_x = bundle.rows(seats, end), edge if bundle.level else spots[end][0]
            wiring.run(index, [(edge, y), (x, y), (x, to_y), (to_x, to_y)], bright=chosen in (bundle.start, end))
    middle = spots[chosen][0] // pitch if chosen in spots and chosen is not None else 0
    first = max(0, min(middle - fit // 2, len(columns) - fit))
    more = "◂" * bool(first) + "▸" * (first + fit < len(columns))
    caption = layout.clip(row(Span(contents(scene, chosen) if chosen is not None else "", "dim")), width - 14)
    note = row(*caption, Span(more, "accent"))
    rows = [layout.heading(Span("THE NET", "violet bold"), width, note if layout.width_of(note) else None)]
    nodes = {spot: node for node, spot in spots.items()}
    for y in range(tall):
        line: Row = []
        for x in range(first * pitch, min(len(columns), first + fit) * pitch, pitch):
            node = nodes.get((x, y - y % 2))
            line += (
                wiring.spans(x, x + box, y) if node is None else _box(scene, node, home, box, chosen, top=y % 2 == 0)
            )
            line += wiring.spans(x + box, x + pitch, y)
        rows.append(line)
    return rows


def _box(scene: Scene, node: int, home: str, width: int, chosen: int | None, *, top: bool) -> Row:
    if top:
        tone = "ground bold on accent" if node == chosen else "text on masonry"
        spans = row(Span(layout.fit(scene.identity[node].name, width - 2) + f"{scene.node[node].level:>2}", tone))
    else:
        toll = scene.node[node].trace
        watched = row(Span(f"+{toll}" if toll and tracing.limit(scene.rules) else "", "accent"))
        inside = layout.clip(_contents(scene, node, home), width - layout.width_of(watched))
        spans = layout.highlighted(layout.spread(inside, watched, width), width)
    return layout.clickable(spans, f"node:{node}")


def device_cells(scene: Scene, who: int) -> list[Cell]:
    """Where a device is on the map: where its machine is now, if that is known."""
    unit = scene.device[who].unit
    return [scene.at(unit)] if unit is not None and unit in scene.place else list(scene.device[who].cells)


def device_marks(scene: Scene, node: int, chosen: int | None = None) -> Marks:
    """A node's devices, lit up on the map."""
    return {
        cell: Mark(device.nature.letter + "◂", "ground", "accent" if who == chosen else "violet", 100, "bold")
        for who, device in sorted(scene.device.items(), key=lambda pair: pair[0] == chosen)
        if device.node == node
        for cell in device_cells(scene, who)
    }
