"""Universal VTT files, written from a few points or drawn at random."""

import json
from cmath import rect
from itertools import pairwise, product
from math import pi


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(size, walls=(), doors=(), origin=(0, 0), windows=(), **more):
    resolution = {"map_size": spots(size)[0], "map_origin": spots(origin)[0]}
    portals = [{"bounds": spots(*ends), "closed": True} for ends in doors]
    portals += [{"bounds": spots(*ends), "closed": False} for ends in windows]
    return json.dumps(
        {"resolution": resolution, "line_of_sight": [spots(*w) for w in walls], "portals": portals} | more
    )


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _pierced(dice, lines):
    """Walls, doors and windows from lines of complex points, some of which get a portal or a bare gap."""
    walls, doors, windows = [], [], []
    for start, end in lines:
        width = dice.uniform(0.6, 1.2) / abs(end - start)
        kind = dice.choice([None, None, None, doors, doors, windows, []])
        if kind is None or width > 1:
            walls.append((start, end))
            continue
        at = dice.uniform(0, 1 - width)
        first, last = (start + (end - start) * share for share in (at, at + width))
        walls += [(start, first), (last, end)]
        kind.append((first, last))
    return walls, doors, windows


def _placed(dice, kinds, angle):
    turn, middle = rect(1, angle), complex(dice.uniform(7.5, 8.5), dice.uniform(7.5, 8.5))
    moved = [[[point * turn + middle for point in line] for line in lines] for lines in kinds]
    return [[[(point.real, point.imag) for point in line] for line in lines] for lines in moved]


def building(dice):
    """Rooms, closets and corridors at any angle, with a few pillars."""

    def marks():
        found = [-5]
        while found[-1] < 3:
            found.append(found[-1] + dice.choice([1, 1, 1.5, 2, 3, 4]))
        return found

    xs, ys = marks(), marks()
    lines = [(complex(a, y), complex(b, y)) for (a, b), y in product(pairwise(xs), ys)]
    lines += [(complex(x, a), complex(x, b)) for (a, b), x in product(pairwise(ys), xs)]
    walls, doors, windows = _pierced(dice, [line for line in lines if dice.random() < 0.85])
    for _ in range(3):
        x, y = dice.uniform(-5, 5), dice.uniform(-5, 5)
        walls += pairwise(complex(*corner) for corner in box(x, y, x + 0.4, y + 0.4))
    return _placed(dice, (walls, doors, windows), dice.choice([0, pi / 4, dice.uniform(0, pi)]))


def passage(dice):
    """Two rooms, and between them a narrow passage at any angle, which may be barred."""
    half = dice.uniform(0.3, 0.6)
    end = [complex(3, half), 3 + 2j, 6 + 2j, 6 - 2j, 3 - 2j, complex(3, -half)]
    outline = [*end, *(-point for point in end), end[0]]
    walls, doors, windows = list(pairwise(outline)), [], []
    at = dice.uniform(-3, 3)
    dice.choice([walls, doors, windows, [], []]).append((complex(at, -half), complex(at, half)))
    return _placed(dice, (walls, doors, windows), dice.uniform(0, pi))


def scribble(dice):
    """Lines every way. They meet at 30 degrees or more, since a portal pierces every wall that lies along it."""
    lines = []
    for turn, side in product(range(6), (-1, 1)):
        middle = complex(dice.uniform(-4, 4), side * dice.uniform(0.3, 6))
        lines.append([(middle + dice.uniform(2, 9) * way) * rect(1, turn * pi / 6) for way in (-1, 1)])
    return _placed(dice, _pierced(dice, lines), dice.uniform(0, pi))
