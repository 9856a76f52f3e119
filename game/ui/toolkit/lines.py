"""The base of the widgets that draw their own rows."""

from collections.abc import Iterable
from typing import Self, cast

from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.filter import ANSIToTruecolor
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from game.ui.toolkit.host import Host
from game.ui.toolkit.palette import Palette

MOST_SPARES = 200


def palette_of(widget: Widget) -> Palette:
    return cast(Host, widget.app).palette.trading(getattr(widget.screen, "friend_tone", "friend"))


def in_full_colour(widget: Widget) -> bool:
    return cast(Host, widget.app).full_colour


class Lines(Widget):
    """It keeps each row until it is told that the row has changed. Some old rows are kept too, as they often come back.

    Of the style sheet's decorations it draws only padding at the sides. Textual's own way of drawing allows for
    borders, tints and opacity on every row, and takes most of the time of a repaint.
    """

    ALLOW_SELECT = False

    class Resized(Message, bubble=False):
        pass

    def __init__(self, name: str, paper: str) -> None:
        self._paper = paper
        self._strips: dict[int, Strip] = {}
        self._sources: dict[int, list[Segment]] = {}
        """What each strip was made from."""
        self._spares: dict[tuple[Segment, ...], Strip] = {}
        self._shape = Size()
        super().__init__(id=name, classes=f"on-{paper}")

    def segments_in(self, rows: list[int], width: int) -> Iterable[list[Segment]]:
        """What is in each of these rows. It is cut or filled to the width."""
        raise NotImplementedError

    def repaint(self, rows: Iterable[int]) -> None:
        """Each run of rows is painted with its padding, which costs less than cutting that off."""
        width, height = self.outer_size
        if changed := {y for y in rows if 0 <= y < height}:
            left = -self.styles.padding.left
            tops, ends = (sorted(y for y in changed if y + way not in changed) for way in (-1, 1))
            self.refresh(*(Region(left, top, width, end + 1 - top) for top, end in zip(tops, ends, strict=True)))

    def shift(self, by: int) -> None:
        """All that it shows has moved down by so many rows, or up if that is negative."""
        kept = [y for y in self._strips if 0 <= y + by < self._shape.height]
        self._strips, self._sources = {y + by: self._strips[y] for y in kept}, {y + by: self._sources[y] for y in kept}
        super().refresh()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if len(self._spares) > MOST_SPARES:
            self._spares.clear()
        for region in regions:
            for y in self._strips.keys() & region.line_range:
                self._spares[tuple(self._sources[y])] = self._strips.pop(y)
        if repaint and not regions:
            self._strips, self._spares = {}, {}
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._shape != self.outer_size:
            self._shape, self._strips, self._spares = self.outer_size, {}, {}
        if missing := [y for y in crop.line_range if y not in self._strips]:
            self._strips.update(zip(missing, self._finished(missing), strict=True))
        strips = [self._strips[y] for y in crop.line_range]
        whole = crop.column_span == (0, self._shape.width)
        return strips if whole else [strip.crop(*crop.column_span) for strip in strips]

    def _finished(self, rows: list[int]) -> Iterable[Strip]:
        palette, margin = palette_of(self), self.styles.padding
        filters = [each for each in self.get_line_filters() if not isinstance(each, ANSIToTruecolor)]  # All are RGB.
        paper, background = palette.tone("", self._paper), Color(*palette[self._paper])
        width = max(0, self._shape.width - margin.width)
        left, right = ([Segment(" " * side, paper)] * (side > 0) for side in (margin.left, margin.right))
        blank: Strip | None = None
        for y, drawn in zip(rows, self.segments_in(rows, width), strict=True):
            self._sources[y] = drawn
            if made := (self._spares and self._spares.get(tuple(drawn))) if drawn else blank:
                yield made
                continue
            segments = [*left, *Segment.adjust_line_length(drawn, width, paper), *right]
            for line_filter in filters:
                segments = line_filter.apply(segments, background)
            strip = Strip(segments, width + margin.width)
            blank = blank if drawn else strip
            yield strip

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()

    def on_resize(self) -> None:
        self.screen.post_message(self.Resized())
