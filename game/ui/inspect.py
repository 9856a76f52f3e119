"""All that is known of a cell and of whoever is in it."""

from game.explain import describe
from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules import sight
from game.ui import cards, layout


def fighter_rows(scene: Scene, who: int, home: str, width: int) -> list[Row]:
    sheet, kit, weapon = scene.sheet[who], scene.kit[who], scene.weapon(who)
    facts = [f"{weapon.skill} {sheet.skills[weapon.skill]}"] if weapon else []
    facts += [f"Nerve {sheet.stats['POW'] * 5}", *(f"{stat} {value}" for stat, value in sheet.stats.items())]
    carried = [*(arm.name for arm in kit.weapons if arm is not weapon), *([kit.armour.name] if kit.armour else [])]
    traits = [trait for trait in sheet.traits if trait != "unaware"]
    return [*cards.card(scene, who, home, width), *layout.listed([*facts, *carried, *kit.items, *traits], width, "dim")]


def cell_rows(scene: Scene, cell: Cell, home: str, width: int) -> list[Row]:
    terrain = scene.ground[cell]
    light = row(Span("lit " if cell in sight.lit_cells(scene) else "dark ", "accent")) if scene.dark else []
    rows = [layout.heading(terrain.name, width, row(*light, Span(f"[{cell[0]}, {cell[1]}]", "dim")))]
    if note := describe.terrain_note(terrain):
        rows += layout.prose(note, width, "dim")
    if (current := scene.objective(home)) and current[1].area and cell in current[1].area:
        rows += layout.prose(f"◇ {current[1].text}", width, "good")
    for who in sorted((who for who in scene.place if scene.at(who) == cell), key=scene.fighting, reverse=True):
        rows += fighter_rows(scene, who, home, width)
    for who, contact in scene.contacts.items() if isinstance(scene, View) else ():
        if contact.at == cell:
            name = scene.identity[who].name if who in scene.identity else "Someone"
            how = "heard near here" if contact.heard else "last seen here"
            rows += layout.wrap(
                row(Span(name, "foe"), f" was {how}, {scene.clock.second - contact.second} s ago."), width
            )
            rows += fighter_rows(scene, who, home, width) if who in scene.sheet else []
    return rows
