"""The front of a tall shield, which is drawn on the ground before it."""

from game.model.geometry import DIRECTIONS
from game.model.scene import Scene
from game.rules.gunfire import shields
from game.ui.map.marks import Mark, Marks, side_tone

_RIM = {
    (-1, -1): "╭─", (0, -1): "──", (1, -1): "╮ ", (1, 0): "│ ",
    (1, 1): "╯ ", (0, 1): "──", (-1, 1): "╰─", (-1, 0): "│ ",
}  # fmt: skip


def role_marks(scene: Scene, home: str) -> Marks:
    marks: Marks = {}
    for who in (who for squad in scene.squads.values() for who in squad):
        (x, y), tone = scene.at(who), side_tone(scene, who, home)
        if (way := shields.facing(scene, who)) is not None:
            for dx, dy in (DIRECTIONS[side] for side in shields.front(way)):
                if (x + dx, y + dy) in scene.ground:
                    marks[x + dx, y + dy] = Mark(_RIM[dx, dy], tone, tone, 18, "bold", faint=True)
    return marks
