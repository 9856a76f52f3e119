"""What each fighter of a side carries."""

from game.explain.text import Row, Span, row
from game.model.components import Load
from game.model.gear import Weapon
from game.model.scene import Scene
from game.ui.toolkit import layout


def _armed(weapon: Weapon, load: Load) -> str:
    if weapon.gun:
        return f"{weapon.name} {load.rounds}/{weapon.magazine}" + f" +{load.spare} rounds" * bool(load.spare)
    return f"{weapon.name} ×{load.rounds}" if weapon.magazine else weapon.name


def gear_rows(scene: Scene, side: str, width: int) -> list[Row]:
    rows: list[Row] = []
    for who in scene.squads.get(side, ()):
        kit = scene.kit[who]
        things = [
            *map(_armed, kit.weapons, scene.arms[who].loads),
            *([kit.armour.name] if kit.armour else []),
            *kit.items,
        ]
        name = Span(f"{scene.identity[who].name} ", "friend")
        rows += layout.wrap(row(name, ", ".join(things) or "nothing"), width, 2)
    return [[], layout.heading("Carried", width), *rows] if rows else []
