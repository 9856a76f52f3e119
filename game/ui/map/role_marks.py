"""What is drawn on the ground beside a fighter with a role: its symbol, and the front of a tall shield."""

from collections.abc import Container

from game.model.geometry import DIRECTIONS, Area, Cell
from game.model.scene import Scene
from game.rules.gunfire import shields
from game.ui.map.marks import Mark, Marks, role_sign, side_tone
from game.ui.map.tiles import BARE

_RIM = {
    (-1, -1): "╭─", (0, -1): "──", (1, -1): "╮ ", (1, 0): "│ ",
    (1, 1): "╯ ", (0, 1): "──", (-1, 1): "╰─", (-1, 0): "│ ",
}  # fmt: skip
_BESIDE = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


def role_marks(scene: Scene, home: str) -> Marks:
    marks: Marks = {}
    for who in (who for squad in scene.squads.values() for who in squad):
        (x, y), tone = scene.at(who), side_tone(scene, who, home)
        if (way := shields.facing(scene, who)) is not None:
            for dx, dy in (DIRECTIONS[side] for side in shields.front(way)):
                if (x + dx, y + dy) in scene.ground:
                    marks[x + dx, y + dy] = Mark(_RIM[dx, dy], tone, tone, 18, "bold", faint=True)
    return marks


def sign_marks(scene: Scene, home: str, drawn: Marks, taken: Container[Cell], window: Area, cell_width: int) -> Marks:
    """A role's symbol goes on the next bare cell, when the fighter as it is `drawn` has room only for its initial."""
    marks: Marks = {}
    for who in (who for side, squad in scene.squads.items() if side != home for who in squad):
        x, y = at = scene.at(who)
        sign = role_sign(scene, who, home) if at in window and at in drawn else ""
        if sign and sign not in drawn[at].glyph[:cell_width]:
            beside = ((x + dx, y + dy) for dx, dy in _BESIDE)
            bare = (cell for cell in beside if cell in window and scene.ground[cell].char in BARE)
            if free := next((cell for cell in bare if not (cell in drawn or cell in taken or cell in marks)), None):
                marks[free] = Mark(sign, side_tone(scene, who, home), attributes="bold")
    return marks
