"""The rule of `cover.shelter_from`, for many cells at once.

A cell has a bit for each neighbour that could shelter it, and a bearing has a bit for each neighbour that would face
it. The bits are in groups, one for each kind of cover, and the best kind is in the highest.
"""

from functools import cache
from itertools import compress, count, pairwise
from operator import ne

import numpy as np

from game.model.geometry import DIRECTIONS
from game.model.scene import Scene
from game.model.terrain import TERRAINS, Cover, Ground
from game.rules.space.bands import Ints
from game.rules.space.caches import noted, shared
from game.rules.space.cover import hull_cover
from game.rules.space.lines import codes

FURTHEST = 127
"""The most cells, either way, between a shooter and the cell asked about."""
KINDS = (
    (Cover.NONE, 0),
    *sorted({(t.cover, t.flimsy) for t in TERRAINS.values() if t.cover}, key=lambda kind: (not kind[1], kind[0])),
)
"""Each as its height and its flimsiness, from the worst to the best."""

_GROUP = 12
"""A bit for each direction, and one more for each diagonal, where a corner covers a wider angle."""
_GROUPS = np.array([1 << _GROUP * index for index in range(len(KINDS) - 1)])
_APART = 32
"""Changes that are more rows apart than this are worked out separately."""
_SPAN = 2 * FURTHEST + 1


@cache
def _facing() -> Ints:
    """By the shooter's offset from the cell, row by row."""
    bx = np.arange(-FURTHEST, FURTHEST + 1, dtype=np.int32)
    by = bx[:, None]
    bits, away = np.zeros((_SPAN, _SPAN), dtype=np.int16), bx * bx + by * by
    for index, (dx, dy) in enumerate(DIRECTIONS):
        dot, lengths = dx * bx + dy * by, (dx * dx + dy * dy) * away
        ahead, twice = (dot > 0) & ((abs(bx - dx) > 1) | (abs(by - dy) > 1)), 2 * dot * dot
        bits |= (ahead & (twice > lengths)) * np.int16(1 << index)
        if dx and dy:
            bits |= (ahead & (2 * twice >= lengths)) * np.int16(1 << 8 + index // 2)
    return bits.ravel().astype(np.int64) * int(_GROUPS.sum())


def _group(cover: Cover, flimsy: int = 0) -> int:
    return int(_GROUPS[KINDS.index((cover, flimsy)) - 1]) if cover else 0


_GROUP_OF, _IS_WALL = np.zeros((2, 128), dtype=np.int64)
for _char, _terrain in TERRAINS.items():
    _GROUP_OF[ord(_char)], _IS_WALL[ord(_char)] = _group(_terrain.cover, _terrain.flimsy), _terrain.wall


def _work_out(ground: Ground) -> Ints:
    groups, walls = np.zeros((2, ground.height + 2, ground.width + 2), dtype=np.int64)
    chars = codes(ground)
    groups[1:-1, 1:-1], walls[1:-1, 1:-1] = _GROUP_OF.take(chars), _IS_WALL.take(chars)
    bits = np.zeros((ground.height, ground.width), dtype=np.int64)
    for index, (dx, dy) in enumerate(DIRECTIONS):
        rows, columns = slice(1 + dy, 1 + dy + ground.height), slice(1 + dx, 1 + dx + ground.width)
        bits |= groups[rows, columns] << index
        if dx and dy:
            corner = walls[rows, columns] & (groups[rows, 1:-1] == 0) & (groups[1:-1, columns] == 0)
            bits |= groups[rows, columns] * corner << 8 + index // 2
    return bits.ravel()


def first_bits(ground: Ground) -> Ints:
    """The bits of the map before any change to it, and with no vehicles."""
    return shared(ground, first_bits, lambda: _work_out(ground.first()), lambda bits: bits.nbytes)


@noted
def _of_ground(ground: Ground) -> Ints:
    """Only the rows beside a difference from the last ground that was asked about are worked out again."""
    if not ground.changes:
        return first_bits(ground)
    rows, before = ground.shelf.get(_of_ground) or (ground.first().rows, first_bits(ground))
    bits: Ints = before.reshape(ground.height, ground.width).copy()
    changed = list(compress(count(), map(ne, rows, ground.rows)))
    ends = [index for index, (y, below) in enumerate(pairwise(changed), 1) if below - y > _APART]
    for start, end in pairwise((0, *ends, len(changed))) if changed else ():
        top, bottom = max(0, changed[start] - 1), changed[end - 1] + 2
        above = min(1, top)
        strip = _work_out(Ground(ground.rows[top - above : bottom + 1])).reshape(-1, ground.width)
        bits[top:bottom] = strip[above : above + bottom - top]
    ground.shelf.keep(_of_ground, (ground.rows, bits), 0)
    return bits.ravel()


def shelter_bits(scene: Scene) -> Ints:
    """For each cell, row by row. It is 0 where there is no cover from any side."""
    ground, bits = scene.ground, _of_ground(scene.ground)
    if scene.hulls:
        bits = bits.copy()
        for (x, y), vehicle in scene.hulls.items():
            group = _group(hull_cover(scene, vehicle))
            for index, (dx, dy) in enumerate(DIRECTIONS):
                if (cell := (x - dx, y - dy)) not in scene.hulls and cell in ground:
                    bits[cell[1] * ground.width + cell[0]] |= group << index
    return bits


def kinds_from(bits: Ints | int, dx: Ints, dy: Ints) -> Ints:
    """As places in KINDS: the cover that cells with these bits have from shooters at these offsets from them."""
    facing = _facing()
    return _GROUPS.searchsorted(bits & facing[dy * _SPAN + dx + len(facing) // 2], "right")
