"""Some seconds of a fight as an animated GIF: a title bar, the map as the viewer plays it, and the end of the log."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from game.explain.text import Line, Row, Span, clock, row
from game.model.geometry import Area, Cell
from game.session.reel import Reel, Viewpoint
from game.ui.export.footage import Footage, Frame
from game.ui.export.materials import PALETTE, font_file
from game.ui.fight import job_rows
from game.ui.map import camera
from game.ui.map.tiles import Tile
from game.ui.toolkit import layout
from game.ui.toolkit.palette import Rgb

COLUMN, ROW = 8, 16
"""The width and height of a character, in pixels. A cell of the map is two characters wide."""
FONT_SIZE, BASELINE = 13.4, 12
ACROSS, DOWN, LEAST_ACROSS = 54, 28, 36
"""The most cells that are shown, and the fewest that leave room for the log."""
LOG_ROWS = 4
COLOURS = 255
"""A GIF has 256 colours, and the last is kept to mean "as in the frame before"."""
SHORTEST, PER_LINE, LONGEST_READ, AT_THE_END = 50, 350, 1200, 2000
"""In milliseconds: the shortest frame, the pause for each new line of the log, the longest such pause, and the pause
before the picture repeats.
"""


@cache
def _font(*, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(font_file("bold" if bold else "regular")), FONT_SIZE)


@lru_cache(maxsize=4096)
def _glyph(char: str, ink: Rgb, paper: Rgb, attributes: str) -> Image.Image:
    image = Image.new("RGB", (COLUMN * max(1, cell_len(char)), ROW), paper)
    pen = ImageDraw.Draw(image)
    pen.text((0, BASELINE), char, ink, _font(bold="bold" in attributes), anchor="ls")
    if "underline" in attributes:
        pen.line((0, ROW - 2, image.width, ROW - 2), ink)
    return image


@lru_cache(maxsize=4096)
def _sprite(tile: Tile) -> Image.Image:
    image = Image.new("RGB", (2 * COLUMN, ROW), tile.paper)
    for column, char in enumerate(tile.text):
        image.paste(_glyph(char, tile.ink, tile.paper, tile.attributes), (column * COLUMN, 0))
    return image


def _write(image: Image.Image, spans: Row, x: int, y: int, paper: str) -> None:
    for span in spans:
        look = PALETTE.tone(span.tone, paper)
        assert look.color and look.bgcolor
        for char in filter(cell_len, span.text):
            glyph = _glyph(char, look.color.get_truecolor(), look.bgcolor.get_truecolor(), "bold" * bool(look.bold))
            image.paste(glyph, (x, y))
            x += glyph.width


class _Screen:
    def __init__(self, reel: Reel, side: Viewpoint) -> None:
        ground = reel.header.setup.ground
        self._title, self._side, self._extent = reel.header.setup.title, side, (ground.width, ground.height)
        self._across, self._down = max(LEAST_ACROSS, min(ACROSS, ground.width)), min(DOWN, ground.height)
        self._window = Area(0, 0, self._across - 1, self._down - 1)
        self._tiles: dict[Cell, Tile] = {}
        self._log: list[Row] = []

    def look_at(self, cells: list[Cell]) -> None:
        left, top = camera.framed(self._window, self._extent, cells)
        self._window = Area(left, top, left + self._across - 1, top + self._down - 1)

    def tell(self, lines: list[Line]) -> None:
        rows = (row(Span(f"{clock(line.second)} ", "dim"), *line.spans) for line in lines[-LOG_ROWS:])
        self._log = [part for spans in rows for part in layout.wrap(spans, 2 * self._across - 2, 5)][-LOG_ROWS:]

    def take(self, frame: Frame) -> None:
        self._tiles |= frame.changes

    def draw(self, frame: Frame, second: int, alert: Row) -> Image.Image:
        left, top, width = self._window.left, self._window.top, 2 * COLUMN * self._across
        image = Image.new("RGB", (width, ROW * (self._down + LOG_ROWS + 2)), PALETTE["ground"])
        for x, y in self._window.cells():
            if tile := self._tiles.get((x, y)):
                image.paste(_sprite(tile), (2 * COLUMN * (x - left), ROW * (y - top + 1)))
        for (x, y), text, tone in frame.labels:
            if (x, y) in self._window:
                start = max(0, min(width - COLUMN * len(text), COLUMN * (2 * (x - left) + 1 - len(text) // 2)))
                _write(image, [Span(text, "ground bold")], start, ROW * (y - top + (2 if y == top else 0)), tone)
        title = row(
            " ", Span(self._title, "pink bold"), " ", Span(f" {clock(second)} ", "ground bold on accent"), *alert
        )
        corner = row(Span(f"what {self._side} knew " if self._side else "Hairtrigger ", "dim"))
        _write(image, layout.spread(title, corner, 2 * self._across), 0, 0, "raised")
        for index, spans in enumerate(self._log):
            _write(image, spans, COLUMN, ROW * (self._down + 1 + index) + ROW // 2, "ground")
        return image


def _pictures(reel: Reel, side: Viewpoint, first: int, last: int) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and how many milliseconds it stands for. Frames that are too brief for a GIF are merged."""
    footage, screen = Footage(reel, side, reasons=False), _Screen(reel, side)
    start = reel.start_of(first)
    stops = [start, *(stop for stop in footage.stops() if stop > start and reel.stops[stop].second <= last)]
    told = 0
    for moment in footage.moments(stops):
        lines = [line for line in footage.stage.narrator.lines if not line.minor]
        reading, told = min(LONGEST_READ, PER_LINE * (len(lines) - told)), len(lines)
        screen.look_at(moment.focus)
        owed, alert = 0, job_rows.clock_row(reel.header.setup, footage.stage.scene, footage.stage.home)
        for frame in moment.frames:
            resting = frame is moment.frames[-1]
            screen.take(frame)
            if frame.labels or resting:
                screen.tell(lines)
            owed += round(1000 * frame.seconds) + reading * resting
            if owed >= SHORTEST or (resting and moment.stop in (start, stops[-1])):
                yield screen.draw(frame, max(first, reel.stops[moment.stop].second), alert), max(SHORTEST, owed)
                owed = 0


def _packed(image: Image.Image) -> NDArray[np.uint32]:
    """Each pixel as one number, with red lowest."""
    pixels: NDArray[np.uint32] = np.frombuffer(image.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
    return pixels


def _channels(colours: NDArray[np.uint32]) -> NDArray[np.int32]:
    return np.stack([colours >> shift & 255 for shift in (0, 8, 16)], axis=1).astype(np.int32)


def _colours(images: Iterable[Image.Image]) -> tuple[bytes, NDArray[np.uint8]]:
    """Choose one palette for all the frames. Return it, and a table that maps each packed colour to its index in it.

    Pillow's own choice shifts the dark floors, which are close to one another. Here each colour that is added is the
    one that is worst served so far, by its distance from the set and by how much of a picture it covers.
    """
    areas: dict[int, int] = {}
    for image in images:
        for colour, area in zip(*np.unique(_packed(image), return_counts=True), strict=True):
            areas[int(colour)] = max(int(area), areas.get(colour, 0))
    used, weights = np.array(list(areas), np.uint32), np.array(list(areas.values()), np.int64)
    channels, errors = _channels(used), np.full(len(used), 1 << 20)
    places, chosen = np.zeros(1 << 24, np.uint8), bytearray()
    for place in range(COLOURS):
        worst = channels[np.argmax(errors * weights)]
        distances = ((channels - worst) ** 2).sum(axis=1)
        places[used[distances < errors]] = place
        errors = np.minimum(errors, distances)
        chosen += bytes(worst.tolist())
    return bytes(chosen), places


def as_gif(reel: Reel, side: Viewpoint, first: int, last: int) -> bytes:
    """The seconds from `first` to `last`. They are drawn twice, so that no frame is kept in full colour."""
    reel.finish()
    colours, places = _colours(image for image, _ in _pictures(reel, side, first, last))
    frames, times = [], []
    for image, milliseconds in _pictures(reel, side, first, last):
        frames.append(Image.frombytes("P", image.size, places[_packed(image)].tobytes()))
        frames[-1].putpalette(colours)
        times.append(milliseconds)
    times[-1] += AT_THE_END
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return file.getvalue()
