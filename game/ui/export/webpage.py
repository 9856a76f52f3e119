"""A fight as one HTML page. Every picture and word is worked out here, and the page's script only shows them.

Whatever is repeated is listed once, in a `Pool`, and named by its number. assets/pages/replay.js reads the result.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from game.explain import why
from game.explain.deciding import what_decided
from game.explain.house_rules import announced
from game.explain.knowledge import shows_notes
from game.explain.text import Line, Row, Span, clock, row
from game.model.geometry import Cell
from game.model.ruleset import Ruleset
from game.rules.core import rolls
from game.session.reel import Reel, Viewpoint
from game.ui.export.footage import Clip, Footage, Frame
from game.ui.export.graph import Graph
from game.ui.export.materials import PALETTE, rendered
from game.ui.fight import cards, job_rows
from game.ui.map import netmap
from game.ui.map.stage import Stage
from game.ui.map.tiles import Tile
from game.ui.replay import minds
from game.ui.replay.highlights import LOOKS
from game.ui.toolkit import layout
from game.ui.toolkit.palette import Rgb

PANEL_WIDTH, NET_WIDTH = 36, 62
MOST_ANIMATED = 2000
"""A view with more moments than this has only their pictures at rest, which keeps the page of a long fight small."""
MOST_FOCUS = 6


class Pool(dict[Hashable, int]):
    """Numbers each value as it first comes."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = number = len(self)
        return number


def _hex(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


class _Packer:
    def __init__(self, reel: Reel, *, noted: bool, several: bool) -> None:
        """With `several` views, each moment has its stop, by which the page keeps its place between them."""
        self.reel, self.several = reel, several
        self.notes = {stop: reel.notes[at] for stop, at in reel.noted_stops().items()} if noted else {}
        self.tiles, self.spans, self.rows, self.blocks, self.words, self.lines = (Pool() for _ in range(6))

    def pools(self) -> dict[str, object]:
        return {name: list(getattr(self, name)) for name in ("tiles", "spans", "rows", "blocks", "words", "lines")}

    def _tile(self, tile: Tile) -> int:
        return self.tiles[tile.text, _hex(tile.ink), _hex(tile.paper), tile.attributes]

    def _row(self, spans: Row) -> int:
        return self.rows[tuple(self.spans[span.text, span.tone] for span in spans if span.text)]

    def _block(self, rows: Iterable[Row]) -> int:
        return self.blocks[tuple(map(self._row, rows))]

    def _index(self, cell: Cell) -> int:
        return cell[1] * self.reel.header.setup.ground.width + cell[0]

    def _frame(self, frame: Frame) -> list[object]:
        """Pack a frame as its milliseconds, its changes and its labels.

        Each change is the number of cells since the last change, and then a tile.
        """
        changes, last = [], 0
        for index, tile in sorted((self._index(cell), tile) for cell, tile in frame.changes.items()):
            changes += [index - last, self._tile(tile)]
            last = index
        labels = [(self._index(label.at), self.spans[label.text, label.tone]) for label in frame.labels]
        return [round(1000 * frame.seconds), changes, *labels]

    def _line(self, rules: Ruleset, line: Line) -> int:
        """Pack a line of the log as its time, its words and its working.

        Each part of the working is a title, a text, a sum, and a die with its chance.
        """

        def part(part: why.Part) -> Hashable:
            entries = tuple(
                (figure, self.words[label], self.words[note], +total) for figure, label, note, total in part.entries
            )
            die = part.roll and (
                part.roll.roll,
                sum(rolls.succeeds(rules, face, part.roll.chance.total) for face in range(1, 101)),
            )
            return self.words[part.title], self.words[part.text], entries, die

        return self.lines[clock(line.second), self._row(line.spans), tuple(map(part, why.worked(rules, line)))]

    def _panel(self, stage: Stage, moment: Clip) -> list[int]:
        scene, home, width = stage.scene, stage.home, PANEL_WIDTH
        blocks = [] if moment.subject is None else [cards.card(scene, moment.subject, home, width)]
        blocks += [minds.mind_rows(moment.mind, width)] if moment.mind else []
        for side in sorted(scene.squads, key=lambda side: side != home):
            squad = cards.squad(scene, side, home, width, tells=stage.tells())
            blocks += [squad] * (len(squad) > 1)
        if current := scene.objective(home):
            blocks.append(layout.wrap(row(Span(f"◇ {current[1].text}", "good")), width, 2))
        blocks += [job_rows.loot_rows(scene, home, width), job_rows.coming_rows(stage.header.setup, scene, home, width)]
        return [self._block(rows) for rows in blocks if rows]

    def _net(self, stage: Stage, moment: Clip) -> int | None:
        scene, chosen = stage.scene, minds.node_of(stage.scene, moment.subject)
        online = any(avatar.node is not None and stage.knows(who) for who, avatar in scene.avatar.items())
        up = scene.node and (online or chosen is not None)
        return self._block(netmap.diagram(scene, stage.home, NET_WIDTH, chosen)) if up else None

    def _times(self, stops: Sequence[int]) -> list[float]:
        """Each second has an equal share of the timeline, and each moment an equal share of its second."""
        seconds = [self.reel.stops[stop].second for stop in stops[1:]]
        whole, passed, times = Counter(seconds), Counter[int](), [0.0]
        for second in seconds:
            passed[second] += 1
            times.append(round(max(0, second - 1 + passed[second] / whole[second]), 3))
        return times

    def view(self, side: Viewpoint) -> dict[str, object]:
        footage = Footage(self.reel, side)
        stage, stops, moments = footage.stage, footage.stops(list(self.notes)), []
        lines, settled, log = stage.narrator.lines, 0, list[int]()
        growing = False  # Whether the last line of the log is one that more may yet join.
        highlights = list(reversed(self.reel.angles[side].highlights))
        shown = footage.moments(stops, animated=len(stops) <= MOST_ANIMATED)
        for moment, time in zip(shown, self._times(stops), strict=True):
            fresh = [self._line(stage.scene.rules, line) for line in lines[settled:] if not line.minor]
            kept = len(log) - growing
            if growing and fresh[0] == log[-1]:
                kept, fresh = len(log), fresh[1:]
            log[kept:], settled = fresh, max(0, len(lines) - 1)
            growing = bool(lines) and not lines[-1].minor
            marks = []
            while highlights and highlights[-1].stop <= moment.stop:
                marks.append(highlights.pop())
            mark = max(marks, key=lambda found: list(LOOKS).index(found.kind), default=None)
            packed: dict[str, Any] = {
                "time": time,
                "clock": clock(stage.scene.clock.second),
                "frames": list(map(self._frame, moment.frames)),
                "focus": list(map(self._index, moment.focus[:MOST_FOCUS])),
                "log": [kept, *fresh],
                "panel": self._panel(stage, moment),
                "alert": self._row(job_rows.clock_row(stage.header.setup, stage.scene, stage.home)),
                "net": self._net(stage, moment),
                "mark": mark and (mark.kind, mark.text),
                "note": self.notes.get(moment.stop),
                "stop": moment.stop if self.several else None,
            }
            moments.append({key: value for key, value in packed.items() if value is not None})
        return {"name": side or "all", "moments": moments}


def as_html(reel: Reel, side: Viewpoint = None, graph: Graph | None = None) -> str:
    """With a side, the page is made from that side's view alone. Otherwise it has every view, and any graph."""
    reel.finish()
    header, setup = reel.header, reel.header.setup
    packer = _Packer(reel, noted=shows_notes(header, side, finished=reel.finished), several=side is None)
    views = [packer.view(each) for each in ([side] if side else reel.angles)]
    size = {"width": setup.ground.width, "height": setup.ground.height, "seconds": max(1, reel.seconds)}
    graph = None if side else graph
    chances = {"chances": [curve.figures for curve in graph.curves]} if graph else {}
    return rendered(
        "replay.html",
        title=setup.title,
        briefing=setup.briefing_for(side),
        rules=announced(setup.rules),
        side=side,
        length=clock(reel.seconds),
        decided="" if side else what_decided(header, reel.steps),
        colours=PALETTE.hex,
        graph=graph,
        fight={**size, **chances, "looks": LOOKS, "views": views, **packer.pools()},
    )
