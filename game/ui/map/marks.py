"""What is drawn over the ground, and how marks lie on one another."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from game.explain.names import side_tone as side_tone
from game.explain.roles import role_of
from game.model.geometry import Cell
from game.model.scene import Scene
from game.rules.core import fallen
from game.rules.vehicles.riding import is_in_flames

FACINGS = "↑◥→◢↓◣←◤"
"""By the index in DIRECTIONS."""


class Mark(NamedTuple):
    """Anything left empty shows what lies under it."""

    glyph: str = ""
    """One character, or two of which the second shows only in wide cells."""
    ink: str = ""
    tint: str = ""
    strength: int = 0
    """How much of the tint goes into the background, in percent."""
    attributes: str = ""
    faint: bool = False
    """Its glyph shows only on bare floor, so as to hide no cover, and gives way to a bolder one."""

    def over(self, under: "Mark") -> "Mark":
        yields = self.faint and under.glyph and (not under.faint or (under.attributes and not self.attributes))
        front = self if self.glyph and not yields else under
        back = under if not self.tint or (self.strength < under.strength == 100 and front is under) else self
        return Mark(front.glyph, front.ink, back.tint, back.strength, self.attributes or front.attributes, front.faint)


Marks = dict[Cell, Mark]


class Label(NamedTuple):
    """A word that floats over a cell."""

    at: Cell
    text: str
    tone: str


def layered(*layers: Mapping[Cell, Mark]) -> Marks:
    """The last layer lies on top."""
    marks = dict(layers[0])
    for layer in filter(None, layers[1:]):
        mixed = {cell: layer[cell].over(marks[cell]) for cell in layer.keys() & marks.keys()}
        marks.update(layer)
        marks.update(mixed)
    return marks


def wash(cells: Iterable[Cell], tint: str, strength: int, glyph: str) -> Marks:
    """It has a glyph, because many terminals cannot show a tint."""
    return dict.fromkeys(cells, Mark(glyph, tint, tint, strength, faint=True))


@lru_cache(maxsize=1024)
def initial(name: str, *, friend: bool) -> str:
    """Friends are capitals and enemies small letters, so that sides differ without colour."""
    letter = next((char for char in name if char.isalpha()), "")
    cased = letter.upper() if friend else letter.lower()
    return cased if len(cased) == cell_len(cased) == 1 and letter.upper() != letter.lower() else "Ω" if friend else "ω"


def _badge(scene: Scene, who: int) -> str:
    nerves, vigil = scene.nerves[who], scene.vigil.get(who)
    states = (
        ("!", nerves.pinned or nerves.fleeing or nerves.phones),
        (FACINGS[vigil.facing] if vigil else "z", nerves.unaware),
        ("‼", vigil and vigil.mood == "raising"),
        ("~", nerves.absent),
        ("*", scene.trigger[who].watch),
    )
    return next((badge for badge, holds in states if holds), "_" if scene.stance[who].down else " ")


def role_sign(scene: Scene, who: int, home: str) -> str:
    """The symbol of an enemy's role, if it has one."""
    role = role_of(scene, who) if scene.side_of(who) != home else None
    return role.glyph if role else ""


def fighter_mark(scene: Scene, who: int, home: str, *, acting: bool = False) -> Mark:
    identity = scene.identity[who]
    tone = side_tone(scene, who, home)
    if (seconds := fallen.seconds_left(scene, who)) and not is_in_flames(scene, who):
        left = min(9, seconds)
        return Mark(f"{left}×" if identity.side == home else f"×{left}", tone, "bad", 30, "bold")
    if (home, who) in scene.wanted and fallen.walks(scene, who):
        return Mark(initial(identity.name, friend=False) + "▽", "ground", "violet", 100, "bold")
    if who in scene.out:
        return Mark({"dead": "† ", "surrendered": "▽ ", "captive": "▽ "}.get(scene.out[who].fate, "× "), tone)
    if who in scene.hull or who in scene.swarm:
        return Mark(
            "@" if acting else "Ŧ" + _badge(scene, who) if who in scene.hull else "::", "ground", tone, 100, "bold"
        )
    glyph = ("@" if acting else initial(identity.name, friend=identity.side == home)) + _badge(scene, who)
    if not acting and glyph[1] == " " and (sign := role_sign(scene, who, home)):
        glyph = glyph[0] + sign
    if scene.stance[who].down:
        return Mark(glyph, tone, tone, 30, "bold underline")
    return Mark(glyph, "ground", tone, 100, "bold")


def stroke(a: Cell, b: Cell) -> str:
    """The glyphs of a line that runs from a towards b."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    if abs(dx) >= 2 * abs(dy):
        return "──"
    return "│ " if abs(dy) >= 2 * abs(dx) else "╲ " if dx * dy > 0 else "╱ "
