"""The timeline: what happened when, over a track that can be clicked and dragged along."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from textual import events

from game.explain.text import Row, Span, clock, row
from game.session.reel import Highlight, Reel, Viewpoint
from game.ui.replay.highlights import LOOKS, MEANINGS
from game.ui.toolkit.panel import Panel

_RANK = {kind: rank for rank, kind in enumerate(LOOKS)}
MARGIN = 6
"""The room for a clock at each end of the track."""
_KEY = row(Span("?", "accent bold", "legend"), Span(" key".ljust(MARGIN - 1), "dim", "legend"))


@dataclass
class _Chart:
    """The marks of one viewpoint by column, kept for as long as `state` stands."""

    state: object
    marks: dict[int, Highlight] = field(default_factory=dict)
    placed: int = 0
    """How many of its highlights have been given a column."""
    drawn: Row = field(default_factory=list)


class Timeline(Panel):
    def __init__(self, reel: Reel) -> None:
        super().__init__("timeline")
        self.reel = reel
        self.columns = 2
        """The width of the track."""
        self._charts: dict[Viewpoint, _Chart] = {}
        self._marks: dict[int, Highlight] = {}

    def column_of(self, stop: int) -> int:
        """Each second has an equal share of the track, and each turn an equal share of its second."""
        stops, second = self.reel.stops, self.reel.stops[stop].second
        first = bisect_left(stops, second, key=lambda other: other.second)
        turns = bisect_right(stops, second, key=lambda other: other.second) - first
        time = second - 1 + (stop - first + 1) / turns if stop else 0
        return max(0, min(self.columns - 1, round(time * (self.columns - 1) / max(1, self.reel.seconds))))

    def stop_at(self, column: int) -> int:
        reel = self.reel
        reel.reach(1 + column * reel.seconds // (self.columns - 1))
        last = len(reel.stops) - 1
        return last if column >= self.columns - 1 else bisect_left(range(last), column, key=self.column_of)

    def told_of(self, stop: int) -> Row:
        """What the mark for this stop stands for."""
        for found in self._marks.values():
            if found.stop == stop:
                glyph, tone = LOOKS[found.kind]
                return row(Span(f"{glyph} {clock(self.reel.stops[stop].second)} ", tone), found.text)
        return []

    def draw(self, position: int, side: Viewpoint) -> None:
        self.columns = max(2, self.size.width - 2 * MARGIN)
        reel, head, chart = self.reel, self.column_of(position), self._chart(side)
        self._marks = chart.marks
        track = row(
            Span(f"{clock(reel.stops[position].second):<{MARGIN}}{'━' * head}●", "accent bold"),
            Span("─" * (self.columns - head - 1), "line"),
            Span(f"{clock(reel.seconds):>{MARGIN}}", "dim"),
        )
        self.show([[*_KEY, *chart.drawn], track])

    def _chart(self, side: Viewpoint) -> _Chart:
        """A viewpoint's chart, after placing any highlights that have been read since it was last drawn."""
        reel, fresh = self.reel, []
        state, chart = (self.columns, reel.complete, dict(reel.notes)), self._charts.get(side)
        if chart is None or chart.state != state:
            chart = self._charts[side] = _Chart(state)
            fresh = [Highlight(stop, "note", reel.notes[at]) for stop, at in reel.noted_stops().items()]
        highlights = reel.angles[side].highlights
        whole = len(reel.stops) if reel.complete else reel.start_of(reel.stops[-1].second)
        ready = bisect_left(highlights, whole, key=lambda found: found.stop)
        fresh += highlights[chart.placed : ready]
        chart.placed = ready
        for found in fresh:
            column = self.column_of(found.stop)
            if column not in chart.marks or _RANK[found.kind] > _RANK[chart.marks[column].kind]:
                chart.marks[column] = found
        if fresh:
            marks = map(chart.marks.get, range(self.columns))
            chart.drawn = [Span(*LOOKS[found.kind], f"stop:{found.stop}") if found else Span(" ") for found in marks]
        return chart

    def _action_at(self, event: events.MouseEvent) -> str:
        offset = event.get_content_offset(self)
        return super()._action_at(event) or ("" if offset is None else f"column:{max(0, offset.x - MARGIN)}")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (action := self._action_at(event)):
            self.post_message(self.Clicked("column:0" if action == "legend" else action))


def legend() -> list[Row]:
    return [row(Span(*look), f" {MEANINGS[kind]}") for kind, look in LOOKS.items()]
