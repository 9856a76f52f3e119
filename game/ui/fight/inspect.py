"""All that is known of a cell and of whoever is in it."""

from game.analysis.answers import is_perch
from game.explain import describe
from game.explain.text import Row, Span, count, row
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.space import sight
from game.rules.space.cover import in_hull
from game.ui.fight import cards
from game.ui.fight.job_rows import lying_rows
from game.ui.toolkit import layout


def fighter_rows(scene: Scene, who: int, home: str, width: int) -> list[Row]:
    sheet, kit, weapon = scene.sheet[who], scene.kit[who], scene.weapon(who)
    facts = [f"{weapon.skill} {sheet.skills[weapon.skill]}"] if weapon else []
    nerve = sheet.stats["POW"] * scene.rules.tests.stat_multiple
    facts += [f"Nerve {nerve}", *(f"{stat} {value}" for stat, value in sheet.stats.items())]
    carried = [*(arm.name for arm in kit.weapons if arm is not weapon), *([kit.armour.name] if kit.armour else [])]
    traits = [trait for trait in sheet.traits if trait != "unaware"]
    return [
        *cards.card(scene, who, home, width),
        *layout.listed([*facts, *carried, *kit.items, *traits, *sheet.spells], width, "dim"),
    ]


def thing_rows(scene: Scene, who: int, home: str, width: int) -> list[Row]:
    """A vehicle, or anything else that is no fighter."""
    facts = []
    if chassis := scene.chassis.get(who):
        hull, riders = scene.hull[who], [scene.identity[rider].name for rider in scene.riders(who)]
        facts = [chassis.model, f"level {chassis.level}", f"Size {hull.size}", f"Armour {hull.armour}"]
        facts += [f"top speed {chassis.top} m/s", count(chassis.seats, "seat"), *riders]
    elif panel := scene.panel.get(who):
        purpose = "holds the data" if panel.safe else f"works the {panel.kind} by hand"
        facts = [purpose, f"{panel.skill.capitalize()} against level {panel.level}"]
    elif lens := scene.lens.get(who):
        facts = [f"a camera that sees {lens.range} m"]
    facts += [f"{weapon.name} {weapon.damage}" for weapon in scene.kit[who].weapons] if who in scene.kit else []
    return [*cards.card(scene, who, home, width), *layout.listed(facts, width, "dim")]


def entities_at(scene: Scene, cell: Cell) -> list[int]:
    """Whatever is in a cell: those in the fight first, then vehicles, then the rest."""
    there = (who for who in scene.place if cell in scene.cells(who))
    return sorted(
        there, key=lambda who: (not scene.fighting(who) or in_hull(scene, who), who not in scene.chassis, who)
    )


def entity_at(scene: Scene, cell: Cell) -> int | None:
    """The fighter or vehicle that a click on a cell means."""
    return next((who for who in entities_at(scene, cell) if scene.fighting(who) or who in scene.chassis), None)


def cell_rows(scene: Scene, cell: Cell, home: str, width: int) -> list[Row]:
    terrain = scene.ground[cell]
    light = row(Span("lit " if cell in sight.lit_cells(scene) else "dark ", "accent")) if scene.dark else []
    rows = [layout.heading(terrain.name, width, row(*light, Span(f"[{cell[0]}, {cell[1]}]", "dim")))]
    if note := describe.terrain_note(scene.rules, terrain):
        rows += layout.prose(note, width, "dim")
    if (current := scene.objective(home)) and current[1].area and cell in current[1].area:
        rows += layout.prose(f"◇ {current[1].text}", width, "good")
    if cell in scene.occupant and is_perch(scene, cell):
        name = scene.identity[scene.occupant[cell]].name
        rows += layout.prose(f"{name} is on top of it, and gets no cover from it.", width, "accent")
    rows += lying_rows(scene, cell, width)
    if any(cell in zone for zone in scene.dead_zones):
        rows.append(row(Span("A dead zone: no signal.", "violet")))
    for who in entities_at(scene, cell):
        rows += (fighter_rows if who in scene.body else thing_rows)(scene, who, home, width)
    for who, contact in scene.contacts.items() if isinstance(scene, View) else ():
        if contact.at == cell:
            name = scene.identity[who].name if who in scene.identity else "Someone"
            how = "heard near here" if contact.heard else "last seen here"
            when = f"{age} s ago" if (age := scene.clock.second - contact.second) else "this second"
            rows += layout.wrap(row(Span(name, "foe"), f" was {how}, {when}."), width)
            rows += fighter_rows(scene, who, home, width) if who in scene.sheet else []
    return rows
