"""A whole map in small: the ground in half blocks, and a sign for each thing that is known to be on it."""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Area, Cell, neighbours
from game.model.scene import Scene, View
from game.model.terrain import Ground
from game.ui.map.job_marks import objective_places, prize_marks, sought_marks
from game.ui.map.marks import Mark, fighter_mark, initial, side_tone
from game.ui.map.tiles import LOOKS, Tile
from game.ui.map.vehicle_marks import NOSES
from game.ui.toolkit.palette import Palette, mix

_WALLS = "#|"
_FLOORS = {"_": "_-", ".": ".", ":": ":", ";": ";", "~": "~"}
_THINGS = (("+X", "+", "accent"), ("%=", "▪", "stone"), ("T", "♣", "leaf"), ("&o", "▫", "wood"), ("-", "╌", "speck"))
_HALVES = " ▀▄█"
_FOG = 45


class Scale(NamedTuple):
    """A map of `extent` cells, drawn in `size` characters. A character is two dots, one above the other."""

    extent: Cell
    size: Cell

    @classmethod
    def fitting(cls, extent: Cell, room: Cell) -> "Scale":
        """A small map has a row for each of its own. A big one has square dots, unless it would be a thin strip."""
        if extent[0] <= room[0] and extent[1] <= room[1]:
            return cls(extent, (extent[0] * min(2, room[0] // extent[0]), extent[1]))
        dots = (room[0], 2 * room[1])
        zoom = min(dots[0] / extent[0], dots[1] / extent[1], 1)
        wide, high = (max(round(cells * zoom), min(cells, most // 2)) for cells, most in zip(extent, dots, strict=True))
        return cls(extent, (max(1, wide), ceil(max(1, high) / 2)))

    def spot(self, cell: Cell) -> Cell:
        """The character that holds a cell, or the nearest."""
        x, y = (
            max(0, min(size - 1, (2 * at + 1) * size // (2 * extent)))
            for at, size, extent in zip(cell, self.size, self.extent, strict=True)
        )
        return x, y

    def cell(self, spot: Cell) -> Cell:
        """The cell in the middle of a character, or the nearest."""
        x, y = (
            max(0, min(extent - 1, (2 * at + 1) * extent // (2 * size)))
            for at, size, extent in zip(spot, self.size, self.extent, strict=True)
        )
        return x, y

    def area(self, cells: Area) -> Area:
        return Area(*self.spot((cells.left, cells.top)), *self.spot((cells.right, cells.bottom)))


def _shares(chars: NDArray[np.uint8], wanted: str, size: Cell) -> NDArray[np.float64]:
    """For each part of the map, when it is cut into `size`, the share of its cells that are of these kinds."""
    shares = np.isin(chars, list(wanted.encode())).astype(np.float64)
    for axis, parts in enumerate(reversed(size)):
        cells = shares.shape[axis]
        starts = np.arange(parts) * cells // parts
        lengths = np.maximum(1, np.diff(starts, append=cells))
        shares = np.add.reduceat(shares, starts, axis) / np.expand_dims(lengths, 1 - axis)
    return shares


def _showing(shares: NDArray[np.float64], least: float) -> NDArray[np.bool_]:
    """Where there is enough of a thing to draw. One that is nearly everywhere is drawn only where it is thickest."""
    return shares >= max(least, min(0.5, float(np.quantile(shares, 0.7))), 1e-9)


def ground_tiles(
    ground: Ground, scale: Scale, seen: frozenset[Cell] | None, palette: Palette, *, rich: bool
) -> list[list[Tile]]:
    """Every kind of ground that matters has its own glyph, so colour only adds to it."""
    chars = np.frombuffer("".join(ground.rows).encode(), np.uint8).reshape(ground.height, ground.width)
    (width, height), across = scale.size, max(1, ground.width / scale.size[0], ground.height / scale.size[1] / 2)
    walls = _showing(_shares(chars, _WALLS + "+X" * (across > 2), (width, 2 * height)), 0.6 / across)
    around = np.pad(walls, 1, constant_values=True)
    buried = np.logical_and.reduce([around[y : y + 2 * height, x : x + width] for x in range(3) for y in range(3)])
    halves, inside = (walls[::2] + 2 * walls[1::2]).tolist(), (buried[::2] & buried[1::2]).tolist()
    floors = np.argmax([_shares(chars, kinds, scale.size) for kinds in _FLOORS.values()], 0).tolist()
    shares = [_shares(chars, kinds, scale.size) for kinds, _, _ in _THINGS]
    things = np.array([share * _showing(share, 0.2 / across) for share in shares])
    thing = np.where(things.any(0), things.argmax(0), -1).tolist()
    looks, fog = [LOOKS[char] for char in _FLOORS], palette["ground" if palette.dark else "line"]

    def tile(x: int, y: int) -> Tile:
        floor, lit = looks[floors[y][x]], seen is None or scale.cell((x, y)) in seen
        paper = palette[floor.paper if rich else "ground"]
        paper = mix(paper, fog, _FOG) if rich and not lit else paper
        if inside[y][x] and rich:
            return Tile("█", palette["masonry"], paper)
        if halves[y][x] and not (thing[y][x] == 0 and across <= 2):
            return Tile(_HALVES[halves[y][x]], mix(palette["wall"], palette["masonry"], 40 * rich), paper)
        if thing[y][x] >= 0:
            return Tile(_THINGS[thing[y][x]][1], palette[_THINGS[thing[y][x]][2]], paper)
        if not floor.speck:
            return Tile(floor.narrow, palette[floor.ink], paper)
        return Tile("·" if lit and seen is not None else " ", palette["speck"], paper)

    return [[tile(x, y) for x in range(width)] for y in range(height)]


class Token(NamedTuple):
    at: Cell
    mark: Mark
    name: str


def _vehicle_mark(scene: Scene, vehicle: int, home: str, *, acting: bool) -> Mark:
    """Its nose, and a letter whose case tells its side."""
    tone, nose = side_tone(scene, vehicle, home), NOSES[scene.motion[vehicle].heading]
    if not scene.hull[vehicle].hp:
        return Mark("▚", "dim")
    if tone == "stone":
        return Mark(nose, tone)
    letter = "@" if acting else initial(scene.identity[vehicle].name, friend=tone == "friend")
    return Mark(letter + nose, "ground", tone, 100, "bold")


def signs(scene: Scene, home: str) -> list[Token]:
    """A sign for all that the scene knows, the most pressing first. A vehicle stands for those in it."""
    actor = scene.clock.actor
    mount = scene.mount(actor) if actor is not None else None
    acting = mount.vehicle if mount else actor
    found: list[tuple[bool, Token]] = []
    for who in sorted(scene.place, key=lambda who: (who != acting, who)):
        own = who == acting and scene.side_of(who) == home
        if who in scene.chassis:
            mark = _vehicle_mark(scene, who, home, acting=own)
        elif who in scene.body and who not in scene.seat:
            mark = fighter_mark(scene, who, home, acting=own)
            mark = mark._replace(glyph=mark.glyph[0])
        elif who in scene.fuse:
            mark = Mark("●", "ground", "bad", 100, "bold")
        else:
            continue
        found.append(
            (not mark.tint, Token(scene.at(who), mark, scene.identity[who].name if who in scene.identity else ""))
        )
    for who, contact in sorted(scene.contacts.items()) if isinstance(scene, View) else ():
        name = (
            "Someone heard" if contact.heard or who not in scene.identity else f"{scene.identity[who].name}, last seen"
        )
        found.append((False, Token(contact.at, Mark("?", "foe", "foe", 22, "bold"), name)))
    goals = {area.centre: text for area, text in reversed(objective_places(scene, home))}
    for at, mark in sought_marks(scene, home).items():
        found.append((False, Token(at, mark._replace(glyph=mark.glyph[0]), goals.get(at, "Someone to bring out"))))
    names = {holding.at: prize.name for prize, holding in zip(scene.prizes, scene.holdings, strict=True)}
    found += [
        (True, Token(at, mark._replace(glyph=mark.glyph[0]), names[at])) for at, mark in prize_marks(scene).items()
    ]
    return [sign for _, sign in sorted(found, key=lambda pair: pair[0])]


def placed(found: list[Token], scale: Scale) -> dict[Cell, Mark]:
    """Each sign's characters. One who is still in the fight steps aside, rather than lie under another."""
    whole = Area(0, 0, scale.size[0] - 1, scale.size[1] - 1)
    marks: dict[Cell, Mark] = {}
    for at, mark, _ in found:
        spot = scale.spot(at)
        beside = sorted(neighbours(spot), key=lambda cell: (abs(cell[1] - spot[1]), abs(scale.cell(cell)[0] - at[0])))
        for x, y in (spot, *(beside if mark.tint else ())):
            cells = [(x + offset, y) for offset in range(len(mark.glyph))]
            if all(cell in whole and cell not in marks for cell in cells):
                marks |= {cell: mark._replace(glyph=glyph) for cell, glyph in zip(cells, mark.glyph, strict=True)}
                break
    return marks
