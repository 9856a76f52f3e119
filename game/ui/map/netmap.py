"""The net as a diagram: nodes in ranks from the entry, their links, and what is in each."""

from collections import defaultdict

from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.net import decking, tracing
from game.ui.map.marks import Mark, Marks, initial, side_tone
from game.ui.toolkit import layout

ICE_GLYPHS = {"barrier": "▓", "watchdog": "Ж", "black": "†"}
_JOINS = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
"""By which ways a cell is joined: north 1, east 2, south 4, west 8."""
_LANES = 3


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


class _Wiring:
    """Lines between nodes, each running down a lane of the gutter to the right of the nearer one.

    One that changes rows arrives at the lower line of its box, so that it does not run along a line that is leaving.
    """

    def __init__(self) -> None:
        self.joins: dict[Cell, int] = defaultdict(int)
        self.bright: set[Cell] = set()

    def run(self, corners: list[Cell], *, bright: bool) -> None:
        for (x, y), (to_x, to_y) in zip(corners, corners[1:], strict=False):  # noqa: RUF007
            while (x, y) != (to_x, to_y):
                dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
                out, back = {(0, -1): (1, 4), (1, 0): (2, 8), (0, 1): (4, 1), (-1, 0): (8, 2)}[dx, dy]
                self.joins[x, y] |= out
                self.joins[x + dx, y + dy] |= back
                self.bright |= {(x, y), (x + dx, y + dy)} if bright else set()
                x, y = x + dx, y + dy

    def spans(self, left: int, right: int, y: int) -> Row:
        cells = ((x, y) for x in range(left, right))
        return [Span(_JOINS[self.joins.get(cell, 0)], "accent" if cell in self.bright else "wall") for cell in cells]


def height(scene: Scene) -> int:
    return 1 + 2 * max(map(len, ranks(scene)), default=1)


def diagram(scene: Scene, home: str, width: int, chosen: int | None = None) -> list[Row]:
    columns = ranks(scene)
    box = max(9, min(12, (width + _LANES) // len(columns) - _LANES))
    pitch = box + (_LANES + 2 if len(columns) * (box + _LANES + 2) <= width + _LANES + 2 else _LANES)
    fit, tall = (width + pitch - box) // pitch, height(scene) - 1
    spots = {
        node: (rank * pitch, (tall - 2 * len(nodes)) // 4 * 2 + 2 * index)
        for rank, nodes in enumerate(columns)
        for index, node in enumerate(nodes)
    }
    wiring = _Wiring()
    for wire in scene.wire.values():
        if all(end in spots for end in wire.ends):
            (x, y), (to_x, to_y) = sorted(spots[end] for end in wire.ends)
            lane = x + box + (pitch - box - _LANES) // 2 + y // 2 % _LANES
            end = to_x if to_x > x else x + box - 1
            to_y += to_y != y and to_x > x
            wiring.run([(x + box - 1, y), (lane, y), (lane, to_y), (end, to_y)], bright=chosen in wire.ends)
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
