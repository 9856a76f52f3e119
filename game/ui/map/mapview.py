"""The map widget: a camera over tiles and marks, which repaints only the rows that change."""

from collections.abc import Iterable, Sequence

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from game.model.geometry import Area, Cell
from game.model.scene import Scene
from game.model.setup import Setup
from game.rules.space import fog, sight
from game.ui.map import camera
from game.ui.map.marks import Label, Marks
from game.ui.map.tiles import Tile, Tiles, segments_of
from game.ui.toolkit.lines import Lines, in_full_colour, palette_of

WIDE_FROM = 72
"""The width at which cells become two columns, and so square."""


class MapView(Lines):
    class Pointed(Message, bubble=False):
        """The mouse is over a cell; `button` is 0 unless it was clicked."""

        def __init__(self, cell: Cell, button: int, origin: Cell | None = None) -> None:
            super().__init__()
            self.cell, self.button, self.origin = cell, button, origin
            """`origin` is the other cell in which a drag began."""

    class Pressed(Message, bubble=False):
        """A button has gone down on the map."""

    def __init__(self, setup: Setup) -> None:
        super().__init__("map", "ground")
        self.setup = setup
        self.zoomed = False
        """Whether the player has chosen the other cell width."""
        self.corner: Cell = (0, 0)
        self._tiles: Tiles | None = None
        self._look: object = None
        self._seen: frozenset[Cell] | None = None
        self._marks: Marks = {}
        self._bare: dict[int, list[Tile]] = {}
        """Rows of the map as they are with no marks, in the window's columns."""
        self._labels: Sequence[Label] = ()
        self._pointed: Cell | None = None
        self._pressed: Cell | None = None
        """Where the left button went down, until the click."""

    @property
    def cell_width(self) -> int:
        return 2 if (self.size.width >= WIDE_FROM) != self.zoomed else 1

    @property
    def window(self) -> Area:
        (left, top), (width, height) = self.corner, self.size
        return Area(left, top, left + width // self.cell_width - 1, top + height - 1)

    def show(self, scene: Scene, seen: frozenset[Cell] | None, marks: Marks, labels: Sequence[Label] = ()) -> None:
        """`seen` is where the fog is lifted; None lifts it everywhere."""
        palette, lit = palette_of(self), sight.lit_cells(scene) if scene.dark else frozenset()
        look = (scene.ground, lit, palette, self.cell_width)
        if look != self._look:
            rich, older = in_full_colour(self), self._tiles
            self._tiles = Tiles(self.setup, scene.ground, lit, palette, wide=self.cell_width == 2, rich=rich)
            if older:
                self._tiles.inherit(older)
        if look != self._look or (seen is None) != (self._seen is None):
            self._bare = {}
            self.refresh()
        else:
            columns = range(self.corner[0], self.window.right + 2)  # Half of one more cell may show.
            rows = {y for (x, y), _ in marks.items() ^ self._marks.items() if x in columns} | self._refogged(seen)
            rows |= {self._label_row(label) for label in {*labels} ^ {*self._labels}}
            self.repaint(row - self.corner[1] for row in rows)
        self._look, self._seen, self._marks, self._labels = look, seen, marks, tuple(labels)

    def _refogged(self, seen: frozenset[Cell] | None) -> set[int]:
        """Redraw the bare tiles that the fog has left or covered, and give the rows that look different for it."""
        if seen is None or self._seen is None or seen is self._seen or (tiles := self._tiles) is None:
            return set()
        turned, left, changed = seen ^ self._seen, self.corner[0], set()
        walls = (cell for y, row in self._bare.items() for cell in tiles.walls_in(y, left, len(row)))
        for cell in (*turned, *(wall for wall in walls if fog.borders(turned, wall))):
            if (row := self._bare.get(cell[1])) and 0 <= (x := cell[0] - left) < len(row):
                row[x] = tiles.drawn(cell, seen, {})
                changed.add(cell[1])
        return changed

    @property
    def shows_all(self) -> bool:
        window = self.window
        return (0, 0) in window and (self._extent[0] - 1, self._extent[1] - 1) in window

    def frame(self, cells: Sequence[Cell]) -> None:
        """Show the first of these cells, and as many of the rest as fit."""
        self._move_to(camera.framed(self.window, self._extent, cells))

    def centre_on(self, cell: Cell) -> None:
        self._move_to(camera.centred(self.window, self._extent, cell))

    @property
    def _extent(self) -> Cell:
        return self.setup.ground.width, self.setup.ground.height

    def _move_to(self, corner: Cell) -> None:
        """Rows are kept if the camera goes straight up or down, unless there are labels, which depend on the edges."""
        if corner == self.corner:
            return
        (left, top), self.corner = self.corner, corner
        if corner[0] != left or self._labels:
            self._bare = {}
            self.refresh()
        else:
            self._bare = {y: row for y, row in self._bare.items() if abs(y - corner[1]) < 2 * self.outer_size.height}
            self.shift(top - corner[1])

    def _label_row(self, label: Label) -> int:
        return label.at[1] + (1 if label.at[1] <= self.corner[1] else -1)

    def segments_in(self, rows: list[int], width: int) -> Iterable[list[Segment]]:
        if (tiles := self._tiles) is None:
            yield from ([] for _ in rows)
            return
        (left, top), columns = self.corner, -(-width // self.cell_width)
        for y in rows:
            if len(self._bare.get(top + y, ())) != columns:
                self._bare[top + y] = [tiles.drawn((left + x, top + y), self._seen, {}) for x in range(columns)]
        shown = {y: self._bare[top + y].copy() for y in rows}
        for cell, mark in self._marks.items():
            if (row := shown.get(cell[1] - top)) and 0 <= (x := cell[0] - left) < columns:
                row[x] = tiles.marked(cell, row[x], mark)
        for y, row in shown.items():
            segments = segments_of(row)
            for label in self._labels:
                if self._label_row(label) == top + y and label.at in self.window and len(label.text) < width:
                    segments = self._labelled(segments, label, width)
            yield segments

    def _labelled(self, segments: list[Segment], label: Label, width: int) -> list[Segment]:
        strip, length = Strip(segments), len(label.text)
        start = max(0, min(width - length, (label.at[0] - self.corner[0]) * self.cell_width - length // 2))
        word = Segment(label.text, palette_of(self).tone(f"ground bold on {label.tone}"))
        return [*strip.crop(0, start), word, *strip.crop(start + length, width)]

    def _cell_at(self, event: events.MouseEvent) -> Cell:
        return self.corner[0] + event.x // self.cell_width, self.corner[1] + event.y

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._cell_at(event)
        self.screen.post_message(self.Pressed())

    def _point(self, event: events.MouseEvent, button: int) -> None:
        cell = self._cell_at(event)
        origin = self._pressed if event.button == 1 and self._pressed != cell else None
        if cell in self.setup.ground and (button or cell != self._pointed):
            self.screen.post_message(self.Pointed(cell, button, origin))
        self._pointed = cell

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, 0)

    def on_click(self, event: events.Click) -> None:
        self._point(event, event.button or 1)
        self._pressed = None

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(2, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-2, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_right(self) -> None:
        self._wheel(2, sideways=True)

    def on_mouse_scroll_left(self) -> None:
        self._wheel(-2, sideways=True)

    def _wheel(self, cells: int, *, sideways: bool) -> None:
        x, y = self.window.centre
        self.centre_on((x + 2 * cells, y) if sideways else (x, y + cells))
