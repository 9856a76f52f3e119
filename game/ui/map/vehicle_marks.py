"""How vehicles look on the map: a shaded body with a bright nose, at any heading."""

import re
from functools import lru_cache
from itertools import product
from math import hypot

from game.model.components import Chassis
from game.model.footprint import offsets
from game.model.geometry import DIRECTIONS, Cell
from game.model.scene import Scene
from game.ui.map.marks import Mark, Marks, side_tone, stroke

NOSES = "▲◥▶◢▼◣◀◤"
AEROPLANE = re.compile(r"(\bjet|airliner|plane)$", re.IGNORECASE)
"""The rules take one for a long car, so only the name of its model tells."""
SWEEP = 0.7


def body_marks(scene: Scene, vehicle: int, at: Cell, heading: int, body: Mark, nose: Mark) -> Marks:
    """A vehicle's shape in any place and at any heading. `nose` gets its arrow here."""
    chassis, (dx, dy) = scene.chassis[vehicle], DIRECTIONS[heading]
    cells = offsets(chassis.width, chassis.length, heading)
    front = max(x * dx + y * dy for x, y in cells) - bool(dx and dy and chassis.width > 1)
    arrow = nose._replace(glyph=NOSES[heading] * (2 if dx == 0 and chassis.length > 1 else 1))
    return {(at[0] + x, at[1] + y): arrow if x * dx + y * dy >= front else body for x, y in cells}


def _middle(marks: Marks) -> Cell:
    total = [sum(axis) for axis in zip(*marks, strict=True)]
    return min(marks, key=lambda cell: sum((cell[axis] * len(marks) - total[axis]) ** 2 for axis in (0, 1)))


@lru_cache(maxsize=64)
def _wing_marks(chassis: Chassis, heading: int, tone: str) -> Marks:
    """Swept wings and a tailplane. Like a rotor's blades they are overhead: lines that block and hide nothing."""
    (dx, dy), length = DIRECTIONS[heading], chassis.length
    unit = hypot(dx, dy)
    body = offsets(chassis.width, length, heading)
    spine = sum(y * dx - x * dy for x, y in body) / len(body) / unit
    marks = {}
    for root, span, chord in ((0.6, 0.4, 0.2), (0.14, 0.15, 0.1)):
        reach = range(-length, length + 1)
        for x, y in product(reach, reach):
            ahead, aside = (x * dx + y * dy) / unit, (y * dx - x * dy) / unit - spine
            out = abs(aside) - chassis.width / 2
            behind_edge = root * length - SWEEP * out - ahead
            if 0 < out <= span * length and 0 <= behind_edge < max(1, chord * length - out / 3):
                side = 1 if aside > 0 else -1
                glyph = stroke((0, 0), (-dy * side - dx, dx * side - dy))[0]
                marks[x, y] = Mark(glyph * 2, tone, attributes="bold", faint=True)
    return marks


def vehicle_marks(scene: Scene, vehicle: int, home: str, at: Cell) -> Marks:
    hull, motion, tone = scene.hull[vehicle], scene.motion[vehicle], side_tone(scene, vehicle, home)
    if not hull.hp:
        wreck = Mark("^^", "accent", "bad", 60, "bold") if hull.fuse else Mark("▚▚", "dim", "line", 30)
        return dict.fromkeys(body_marks(scene, vehicle, at, motion.heading, wreck, wreck), wreck)
    glyph = "≈≈" if motion.altitude < 0 else "▒▒" if scene.chassis[vehicle].cabin == "hull" else "░░"
    body = Mark(glyph, tone, tone, 15 if motion.altitude else 38)
    marks = body_marks(scene, vehicle, at, motion.heading, body, Mark("", "ground", tone, 75, "bold"))
    x, y = _middle(marks)
    if scene.chassis[vehicle].medium == "rotor":
        spin = ((1, 1), (-1, 1)) if scene.clock.second % 2 or not motion.altitude else ((1, 0), (0, 1))
        for dx, dy in spin:
            blade = Mark(
                {(1, 1): "╲", (-1, 1): "╱", (1, 0): "──", (0, 1): "│"}[dx, dy], tone, faint=True, attributes="bold"
            )
            marks = {(x + dx * reach, y + dy * reach): blade for reach in (-3, -2, -1, 1, 2, 3)} | marks
        marks[x, y] = body._replace(glyph="╋", attributes="bold")
    elif scene.kit[vehicle].weapons and marks[x, y] == body:
        marks[x, y] = Mark("◉", "ground", tone, 100, "bold")
    if AEROPLANE.search(scene.chassis[vehicle].model):
        wings = _wing_marks(scene.chassis[vehicle], motion.heading, tone).items()
        marks = {(at[0] + dx, at[1] + dy): mark for (dx, dy), mark in wings} | marks
    return marks
