"""The overview: the whole map at once, with the camera's frame on it for the player to move."""

from collections.abc import Callable, Iterable

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.message import Message

from game.explain.text import Row, Span, row
from game.model.geometry import Area, Cell
from game.ui.map import camera, miniature
from game.ui.map.job_marks import objective_places
from game.ui.map.marks import Mark, Marks
from game.ui.map.miniature import Scale
from game.ui.map.stage import Stage
from game.ui.map.tiles import Tile, segments_of
from game.ui.toolkit import keys, layout
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import OVERVIEW_KEY, Action
from game.ui.toolkit.lines import Lines, in_full_colour, palette_of
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.palette import mix
from game.ui.toolkit.panel import Panel

_LEGEND = (
    ("R", "friend bold", "crew"),
    ("r", "foe bold", "enemy"),
    ("?", "foe bold", "last seen"),
    ("▶", "stone", "vehicle"),
    ("◇", "good", "goal"),
    ("$", "accent bold", "loot"),
    ("▪▫", "stone", "cover"),
    ("·", "dim", "in sight"),
)
_ABOUT = (
    "The whole map, with all that the side knows to be on it. The frame is what the camera shows. Move it with the "
    "arrows, faster with Shift, or point at a place and click."
)


class Picture(Lines):
    """Tiles in the middle of the widget, with marks on them."""

    class Picked(Message):
        def __init__(self, spot: Cell, button: int) -> None:
            super().__init__()
            self.spot, self.button = spot, button

    def __init__(self) -> None:
        super().__init__("body", "panel")
        self._tiles: list[list[Tile]] = []
        self._marks: Marks = {}

    @property
    def corner(self) -> Cell:
        wide = len(self._tiles[0]) if self._tiles else 0
        return (self.size.width - wide) // 2, (self.size.height - len(self._tiles)) // 2

    def show(self, tiles: list[list[Tile]], marks: Marks) -> None:
        if tiles is not self._tiles or marks != self._marks:
            self._tiles, self._marks = tiles, marks
            self.refresh()

    def _marked(self, tile: Tile, mark: Mark | None) -> Tile:
        if mark is None:
            return tile
        palette, paper = palette_of(self), tile.paper
        if tile.text == "█" and in_full_colour(self):
            paper = palette["masonry"]
        if mark.strength == 100 or (mark.tint and in_full_colour(self)):
            paper = mix(paper, palette[mark.tint], mark.strength)
        return Tile(mark.glyph, palette[mark.ink], paper, mark.attributes)

    def segments_in(self, rows: list[int], width: int) -> Iterable[list[Segment]]:
        (left, top), blank = self.corner, palette_of(self).tone("", "panel")
        for y in rows:
            tiles = self._tiles[y - top] if 0 <= y - top < len(self._tiles) else []
            shown = (self._marked(tile, self._marks.get((x, y - top))) for x, tile in enumerate(tiles))
            yield [Segment(" " * left, blank), *segments_of(shown)]

    def _point(self, event: events.MouseEvent, button: int) -> None:
        self.post_message(self.Picked((event.x - self.corner[0], event.y - self.corner[1]), button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, 0)

    def on_click(self, event: events.Click) -> None:
        self._point(event, event.button or 1)


def _outline(area: Area) -> Marks:
    glyphs = {(x, y): "─" for x in range(area.left, area.right + 1) for y in (area.top, area.bottom)}
    glyphs |= {(x, y): "│" for x in (area.left, area.right) for y in range(area.top, area.bottom + 1)}
    corners = [(x, y) for y in (area.top, area.bottom) for x in (area.left, area.right)]
    glyphs |= zip(corners, "╭╮╰╯" if area.top < area.bottom else "[][]", strict=True)
    return {spot: Mark(glyph, "accent", attributes="bold") for spot, glyph in glyphs.items()}


class Overview(Page):
    def __init__(self, stage: Stage, window: Area, look_at: Callable[[Cell], None]) -> None:
        """It shows the stage as it stands at present. `look_at` is given the place that the player chooses."""
        super().__init__()
        scene, self._window, self._look_at = stage.scene, window, look_at
        self._title, self._ground, self._seen = stage.header.setup.title, scene.ground, stage.seen()
        self._extent = (scene.ground.width, scene.ground.height)
        self._signs, self._goals = miniature.signs(scene, stage.home), objective_places(scene, stage.home)
        self._stops = [(sign.at, sign.name) for sign in self._signs if sign.mark.tint]
        self._stops = list(dict.fromkeys([*self._stops, *((area.centre, text) for area, text in self._goals)]))
        self._stop: int | None = None
        self.cursor = window.centre
        self.scale = Scale(self._extent, (1, 1))
        self._drawn: object = None
        self._tiles: list[list[Tile]] = []
        self._top, self.picture, self._legend, self._bar = Panel("top", "raised"), Picture(), Panel("legend"), KeyBar()

    def contents(self) -> ComposeResult:
        yield from (self._top, self.picture, self._legend, self._bar)

    @property
    def frame(self) -> Area:
        """What the camera would show."""
        (x, y), window = camera.centred(self._window, self._extent, self.cursor), self._window
        return Area(x, y, x + window.right - window.left, y + window.bottom - window.top)

    def about(self) -> About:
        return About("The overview", _ABOUT)

    def actions(self) -> list[Action]:
        none = None if self._stops else "nothing to go round"
        return [
            Action("confirm", "Move the camera to the frame", self._confirm, brief="look there"),
            Action("next", "The next fighter, vehicle or objective", lambda: self._cycle(1), none, "next"),
            Action("previous", "The one before", lambda: self._cycle(-1), none),
            Action("back", "Back, leaving the camera where it was", self.close, brief="back"),
            Action("overview", "", self.close, own_keys=(OVERVIEW_KEY,)),
            Action("quit", "", self.close),
            *self.game.common_actions(),
        ]

    def _confirm(self) -> None:
        self.close()
        self._look_at(self.cursor)

    def _cycle(self, by: int) -> None:
        self._stop = (min(0, by) if self._stop is None else self._stop + by) % len(self._stops)
        self.cursor = self._stops[self._stop][0]

    def press(self, key: str) -> None:
        """A step starts from the middle of the frame, so that it always moves it if there is room."""
        if step := keys.STEPS.get(key) or keys.STRIDES.get(key):
            (x, y), (wide, high) = self.frame.centre, self.scale.size
            x += step[0] * max(2, -(-2 * self._extent[0] // wide))
            y += step[1] * -(-self._extent[1] // high)
            self.cursor, self._stop = (x, y), None
            self.cursor = self.frame.centre
            self.redraw()
        else:
            super().press(key)

    def on_picture_picked(self, message: Picture.Picked) -> None:
        if not self.is_active:
            return
        here = (index for index, (at, _) in enumerate(self._stops) if self.scale.spot(at) == message.spot)
        self._stop = next(here, None)
        self.cursor = self.scale.cell(message.spot) if self._stop is None else self._stops[self._stop][0]
        if message.button == 1:
            self._confirm()
        elif message.button:
            self.close()
        else:
            self.redraw()

    def redraw(self) -> None:
        (width, height), palette = self.picture.size, self.game.palette
        if not (width and height) or self.cramped:
            return
        if (width, height, palette) != self._drawn:
            self._drawn, self.scale = (width, height, palette), Scale.fitting(self._extent, (width, height))
            rich = self.game.full_colour and palette.name != "plain"
            self._tiles = miniature.ground_tiles(self._ground, self.scale, self._seen, palette, rich=rich)
        goals = {
            spot: Mark("◇", "good", "good", 16) for area, _ in self._goals for spot in self.scale.area(area).cells()
        }
        hearts = {(spot := self.scale.spot(area.centre)): goals[spot] for area, _ in self._goals}
        marks = goals | _outline(self.scale.area(self.frame)) | hearts | miniature.placed(self._signs, self.scale)
        self.picture.show(self._tiles, marks)
        self._top.show([self._top_row(self._top.size.width)])
        self._legend.show(
            [[span for sign, tone, word in _LEGEND for span in row(Span(sign, tone), Span(f" {word}  ", "dim"))]]
        )
        self._bar.offer(self.actions(), row(Span("←↑↓→", "accent bold"), Span(" move the frame", "dim")))

    def _top_row(self, width: int) -> Row:
        size = Span(f"  {self._extent[0]} x {self._extent[1]} m", "dim")
        left = row(Span(" OVERVIEW ", "ground bold on accent"), " ", Span(self._title, "pink bold"), size)
        named = row(Span("" if self._stop is None else self._stops[self._stop][1], "accent bold"))
        return layout.spread(left, layout.clip(named, width // 2), width)
