"""The tells that lie on the ground: the front of a tall shield, and the line of a rusher's charge."""

from game.analysis import charges
from game.model.geometry import DIRECTIONS
from game.model.scene import Scene
from game.rules.gunfire import shields
from game.rules.space.lines import line
from game.ui.map.marks import Mark, Marks, side_tone, wash

_RIM = {
    (-1, -1): "╭─", (0, -1): "──", (1, -1): "╮ ", (1, 0): "│ ",
    (1, 1): "╯ ", (0, 1): "──", (-1, 1): "╰─", (-1, 0): "│ ",
}  # fmt: skip


def role_marks(scene: Scene, home: str) -> Marks:
    marks: Marks = {}
    for who in (who for squad in scene.squads.values() for who in squad):
        (x, y), tone = scene.at(who), side_tone(scene, who, home)
        if tone != "friend" and (victim := charges.victim(scene, who)) is not None:
            marks |= wash(line((x, y), scene.at(victim))[1:-1], tone, 18, "«" if scene.at(victim)[0] < x else "»")
        if (way := shields.facing(scene, who)) is not None:
            for dx, dy in (DIRECTIONS[side] for side in shields.front(way)):
                if (x + dx, y + dy) in scene.ground:
                    marks[x + dx, y + dy] = Mark(_RIM[dx, dy], tone, tone, 18, "bold", faint=True)
    return marks
