"""The timeline: what happened when, over a track that can be clicked and dragged along."""

from bisect import bisect_left, bisect_right

from textual import events

from game.explain.text import Row, Span, clock, row
from game.ui import layout
from game.ui.panel import Panel
from game.ui.theatre.reel import Highlight, Kind, Reel, Viewpoint

LOOKS: dict[Kind, tuple[str, str]] = {
    "wound": ("•", "bad"),
    "contact": ("!", "accent bold"),
    "fall": ("†", "foe bold"),
    "wreck": ("✸", "amber bold"),
    "note": ("◆", "friend bold"),
}
"""Where several share a column, the one latest here shows."""
_RANK = {kind: rank for rank, kind in enumerate(LOOKS)}
_CLOCK = 6


class Timeline(Panel):
    DEFAULT_CSS = "Timeline { height: 2; padding: 0 1; }"

    def __init__(self, reel: Reel) -> None:
        super().__init__("timeline")
        self.reel = reel
        self._marks: dict[int, Highlight] = {}
        self._drawn: object = None
        self._placed = 0
        """How many of the highlights have been given a column."""

    @property
    def columns(self) -> int:
        return max(2, self.size.width - 2 * _CLOCK)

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
        reel, head = self.reel, self.column_of(position)
        self._place(side)
        marks, track = row(" " * _CLOCK), row(Span(f"{clock(reel.stops[position].second):<{_CLOCK}}", "accent bold"))
        for column in range(self.columns):
            found, action = self._marks.get(column), f"column:{column}"
            marks.append(Span(*LOOKS[found.kind], f"stop:{found.stop}") if found else Span(" ", "", action))
            glyph = "━" if column < head else "●" if column == head else "─"
            track.append(Span(glyph, "line" if column > head else "accent", action))
        self.show([marks, [*track, Span(f"{clock(reel.seconds):>{_CLOCK}}", "dim", "to the end")]])

    def _place(self, side: Viewpoint) -> None:
        """Give a column to each highlight that has none yet."""
        reel = self.reel
        state = (side, self.columns, reel.complete, dict(reel.notes))
        fresh: list[Highlight] = []
        if state != self._drawn:
            self._drawn, self._marks, self._placed = state, {}, 0
            fresh = [Highlight(stop, "note", reel.notes[at]) for stop, at in reel.noted_stops().items()]
        highlights = reel.angles[side].highlights
        ready = bisect_left(highlights, len(reel.stops), key=lambda found: found.stop)
        fresh += highlights[self._placed : ready]
        self._placed = ready
        for found in fresh:
            column = self.column_of(found.stop)
            if column not in self._marks or _RANK[found.kind] > _RANK[self._marks[column].kind]:
                self._marks[column] = found

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (action := self._action_at(event)):
            self.post_message(self.Clicked(action))


def legend(width: int) -> Row:
    items = [span for kind, look in LOOKS.items() for span in row(Span(*look), Span(f" {kind}   ", "dim"))]
    return layout.centred(items, width)
