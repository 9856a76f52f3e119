"""How the ground looks: a glyph and two colours for each cell, in sight and in the fog."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from game.model.geometry import Cell, distance, neighbours, square
from game.model.setup import Setup
from game.model.terrain import TERRAINS, Ground
from game.rules.space import fog
from game.ui.map.marks import Mark, Marks
from game.ui.toolkit.palette import Palette, Rgb, mix, style


class Look(NamedTuple):
    narrow: str
    wide: str
    ink: str
    paper: str = ""
    """Empty for a thing that stands on whatever floor is around it."""
    speck: bool = False
    """Its glyph only shows that the cell is in sight."""


LOOKS = {
    ".": Look("·", "· ", "speck", "floor", speck=True),
    "_": Look("·", "· ", "speck", "road", speck=True),
    ":": Look("·", "· ", "speck", "tiles", speck=True),
    ";": Look('"', '" ', "leaf", "grass", speck=True),
    "-": Look("╌", "╌╌", "speck", "road"),
    ",": Look("„", "„ ", "wood"),
    "~": Look("≈", "≈ ", "glass", "water"),
    "=": Look("▄", "▄▄", "stone"),
    "%": Look("▓", "▓▓", "stone"),
    "o": Look("▫", "▫▫", "wood"),
    "&": Look("▒", "▒▒", "wood"),
    "T": Look("♣", "♣ ", "leaf"),
    "+": Look("+", "[]", "accent", "masonry"),
    "X": Look("╳", "><", "bad", "masonry"),
    "/": Look("'", "' ", "accent"),
}
BARE = frozenset(char for char, look in LOOKS.items() if look.ink in ("speck", "leaf", "glass") and char != "T")
"""The ground on which a faint mark's glyph shows."""
_BUILT = frozenset("#|+X/")
_WALL = re.compile("|".join(re.escape(char) for char, terrain in TERRAINS.items() if terrain.wall))
_JOINTS = "■╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By which neighbours a wall joins: north 1, east 2, south 4, west 8."""
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
GLOW_RADIUS, _GLOW = 4, 16
_FOG = 52
_SOLID = 45
"""With few colours, a tint of this strength fills its cell, and a weaker one is left out."""


class Tile(NamedTuple):
    text: str
    ink: Rgb
    paper: Rgb
    attributes: str = ""


_LOOK, _TEXT = itemgetter(1, 2, 3), itemgetter(0)


def segments_of(row: Iterable[Tile]) -> list[Segment]:
    """One for each run of tiles that look alike."""
    return [Segment("".join(map(_TEXT, run)), style(*look)) for look, run in groupby(row, _LOOK)]


@lru_cache(maxsize=2)
def _glow_of(letters: tuple[tuple[Cell, str], ...]) -> dict[Cell, tuple[int, str]]:
    """The strength and colour of the light that signs cast on each cell. It is kept while the ground changes."""
    glow: dict[Cell, tuple[int, str]] = {}
    around = square((0, 0), GLOW_RADIUS).cells()
    halo = [(*step, _GLOW - _GLOW * distance((0, 0), step) // (100 * GLOW_RADIUS + 100)) for step in around]
    for (x, y), colour in letters:
        for dx, dy, strength in halo:
            if (strength, colour) > glow.get(cell := (x + dx, y + dy), (0, "")):
                glow[cell] = strength, colour
    return glow


class Tiles(dict[tuple[Cell, bool], Tile]):
    """The tile for each cell, in sight or not, worked out when first asked."""

    def __init__(self, setup: Setup, ground: Ground, lit: frozenset[Cell], palette: Palette, *, wide: bool, rich: bool):
        """`rich` is whether the terminal has colours enough for the soft ones."""
        self.ground, self._lit, self._palette, self._wide, self._rich = ground, lit, palette, wide, rich
        # Lettering goes only on walls, where it cannot hide what a cell is.
        letters = [((s.at[0] + i, s.at[1]), letter, s.colour) for s in setup.signs for i, letter in enumerate(s.text)]
        letters = [each for each in letters if ground[each[0]].solid]
        self._letters = {at: (letter if cell_len(letter) == 1 else "*", colour) for at, letter, colour in letters}
        self._glow = _glow_of(tuple((at, colour) for at, _, colour in letters))

    def inherit(self, older: "Tiles") -> None:
        """Take the tiles that are the same as they were before the ground or the light changed."""
        alike = attrgetter("_palette", "_wide", "_rich", "_letters", "ground.width", "ground.height")
        if alike(self) != alike(older):
            return
        self.update(older)
        stale = set(self._lit ^ older._lit)
        for y, (now, before) in enumerate(zip(self.ground.rows, older.ground.rows, strict=True)):
            if now != before:
                changed = ((x, y) for x, char in enumerate(now) if char != before[x])
                stale.update(near for cell in changed for near in (cell, *neighbours(cell)))
        for cell in stale:
            self.pop((cell, False), None)
            self.pop((cell, True), None)

    def __missing__(self, key: tuple[Cell, bool]) -> Tile:
        cell, seen = key
        palette = self._palette
        if cell not in self.ground:
            return Tile("  " if self._wide else " ", palette["ground"], palette["ground"])
        look = self._look(cell)
        text = look.wide if self._wide else look.narrow
        ink, paper = palette[look.ink], palette[look.paper or self._floor(cell)]
        if not self._rich:
            paper = palette["ground"]
        elif cell in self._lit:
            paper = mix(paper, palette["lamp"], 11 if palette.dark else 40)
        elif (glow := self._glow.get(cell)) and glow[0] > 0:
            paper = mix(paper, palette[glow[1]], glow[0])
        if cell in self._lit and look.speck:
            text, ink = "˙".ljust(len(text)), mix(ink, palette["lamp"], 40)
        if not seen and cell not in self._letters:
            murk = palette["ground"] if palette.dark else palette["line"]
            text = " " * len(text) if look.speck else text
            ink, paper = (
                mix(ink, murk, _FOG - 10),
                mix(paper, murk, _FOG if palette.dark else 30) if self._rich else paper,
            )
        self[key] = tile = Tile(text, ink, paper, "bold" * (cell in self._letters))
        return tile

    def drawn(self, cell: Cell, seen: frozenset[Cell] | None, marks: Marks) -> Tile:
        """A cell as it is shown. `seen` is where the fog is lifted; None lifts it everywhere."""
        in_sight = seen is None or cell in seen or (self.ground[cell].wall and fog.borders(seen, cell))
        tile, mark = self[cell, in_sight], marks.get(cell)
        return self.marked(cell, tile, mark) if mark else tile

    def walls_in(self, y: int, left: int, columns: int) -> list[Cell]:
        """The walls in part of a row."""
        row = self.ground.rows[y] if 0 <= y < self.ground.height else ""
        return [(found.start(), y) for found in _WALL.finditer(row, max(0, left), left + columns)]

    def marked(self, cell: Cell, tile: Tile, mark: Mark) -> Tile:
        """The tile under a mark. With few colours, a mark whose glyph does not show fills or underlines the cell."""
        palette = self._palette
        shows = bool(mark.glyph) and (not mark.faint or self.ground[cell].char in BARE)
        text = mark.glyph.ljust(2)[: len(tile.text)] if shows else tile.text
        ink = palette[mark.ink] if shows else tile.ink
        if self._rich:
            paper = mix(tile.paper, palette[mark.tint], mark.strength) if mark.tint else tile.paper
            if shows and mark.faint and not mark.attributes:
                ink = mix(paper, ink, 30 + 2 * min(25, mark.strength))
            return Tile(text, ink, paper, mark.attributes)
        if mark.tint and mark.strength >= _SOLID:
            return Tile(text, palette["ground"], palette[mark.tint], mark.attributes)
        if mark.tint and not shows:
            return Tile(text, palette[mark.tint], tile.paper, f"{mark.attributes} underline")
        return Tile(text, ink, tile.paper, mark.attributes)

    def _char(self, cell: Cell) -> str:
        (x, y), rows = cell, self.ground.rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else ""

    def _look(self, cell: Cell) -> Look:
        char = self._char(cell)
        if cell in self._letters:
            letter, colour = self._letters[cell]
            return Look(letter, f"{letter} ", colour, "masonry")
        if char not in "#|":
            return LOOKS[char]
        joins = sum(1 << index for index, side in enumerate(_SIDES) if self._joins(cell, side))
        if char == "|":
            upright = joins & 5 and not joins & 10
            return Look("┆" if upright else "┄", "┆ " if upright else "┄┄", "glass", "masonry")
        if all(self._char(beside) in ("#", "") for beside in neighbours(cell)):
            return Look(" ", "  ", "wall", "masonry")
        return Look(_JOINTS[joins], _JOINTS[joins] + ("━" if joins & 2 else " "), "wall", "masonry")

    def _joins(self, cell: Cell, side: Cell) -> bool:
        """A wall's line runs on to its neighbour only along a face that shows, so thick walls get one outline."""
        (x, y), (dx, dy) = cell, side
        flanks = [(x + ahead * dx + turn * dy, y + ahead * dy + turn * dx) for ahead in (0, 1) for turn in (-1, 1)]
        return self._char((x + dx, y + dy)) in _BUILT and any(self._char(flank) not in ("#", "") for flank in flanks)

    def _floor(self, cell: Cell) -> str:
        around = (LOOKS.get(self._char(beside)) for beside in neighbours(cell))
        floors = [look.paper for look in around if look and look.speck]
        return max(floors, key=floors.count, default="floor")
