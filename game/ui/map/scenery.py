"""Everything in a scene as marks: the objective, smoke, things, vehicles, markers and fighters."""

from collections.abc import Mapping

from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.space.cover import altitude, in_hull
from game.rules.stealth import cones
from game.ui.map.job_marks import prize_marks, sought_marks
from game.ui.map.marks import Mark, Marks, fighter_mark, initial, layered, side_tone, wash
from game.ui.map.role_marks import role_marks
from game.ui.map.vehicle_marks import NOSES, vehicle_marks

_GRENADE = Mark("●!", "ground", "bad", 100, "bold")


def _areas(scene: Scene, home: str) -> Marks:
    marks: Marks = {}
    for zone in scene.dead_zones if any(scene.side_of(who) == home for who in scene.deck) else ():
        marks |= wash(zone.cells(), "violet", 10, "≠")
    if (current := scene.objective(home)) and (area := current[1].area):
        marks |= wash((cell for cell in area.cells() if not scene.ground[cell].wall), "good", 16, "◇")
    for who in scene.cloud.keys() & scene.place.keys():
        marks |= wash(scene.cloud[who].cells, "dim", 25, "░░")
    return marks


def _thing(scene: Scene, who: int, home: str) -> Mark | None:
    if who in scene.fuse:
        return _GRENADE
    if who in scene.lens:
        return Mark("◉", side_tone(scene, who, home))
    if who in scene.panel:
        return Mark("▣", "violet")
    return Mark("⌐", "accent", attributes="bold") if who in scene.kit else None


def _markers(view: View) -> Marks:
    marks = {}
    foreseen = cones.trusted(view) if view.vigil else {}
    for who, contact in view.contacts.items():
        if who in foreseen:
            continue
        known = initial(view.identity[who].name, friend=False) if who in view.identity else " "
        marks[contact.at] = Mark("?" + known, "foe", "foe", 10 if contact.heard else 22, "bold")
    return marks


def _uncovered(scene: Scene, marks: Marks) -> Marks:
    """A prize shows over whoever dropped it, but not over someone standing."""
    return {cell: mark for cell, mark in marks.items() if cell not in scene.occupant and cell not in scene.hulls}


def _buried_grenades(scene: Scene, ground: Marks, home: str) -> Marks:
    """A live grenade shows through whoever lies or stands on it. Only a friend in the fight comes first."""
    marks = {}
    for at in (scene.at(who) for who in scene.fuse if who in scene.place):
        if at in ground and at not in scene.hulls and (glyph := ground[at].glyph[0]) != _GRENADE.glyph[0]:
            friend = at in scene.occupant and scene.side_of(scene.occupant[at]) == home
            marks[at] = _GRENADE._replace(glyph=f"{glyph}●" if friend else f"●{glyph}")
    return marks


def scene_marks(scene: Scene, home: str, sliding: Mapping[int, Cell]) -> Marks:
    """`sliding` holds those in mid-move, at the cells where they should be drawn."""
    ground: Marks = _markers(scene) if isinstance(scene, View) else {}
    air: Marks = {}
    actor = scene.clock.actor
    eye = scene.vantage(actor) if actor in scene.body and actor is not None and scene.side_of(actor) == home else None

    def depth(who: int) -> tuple[bool, bool, bool]:
        return who in scene.seat or scene.fighting(who), who in scene.chassis, scene.fighting(who)

    for who in sorted(scene.place, key=depth):
        at, layer = sliding.get(who, scene.at(who)), air if altitude(scene, who) > 0 else ground
        acting = who == eye
        if who in scene.seat and (vehicle := scene.seat[who].vehicle) in sliding:
            (x, y), (to_x, to_y) = sliding[vehicle], scene.at(vehicle)
            at = (at[0] + x - to_x, at[1] + y - to_y)
        if who in scene.chassis:
            marks = vehicle_marks(scene, who, home, at).items()
            layer |= {cell: mark for cell, mark in marks if not (mark.faint and cell in layer)}
            if acting:
                layer[at] = Mark("@" + NOSES[scene.motion[who].heading], "ground", "friend", 100, "bold")
        elif who in scene.body:
            if acting or not in_hull(scene, who):
                layer[at] = fighter_mark(scene, who, home, acting=acting)
        elif mark := _thing(scene, who, home):
            layer[at] = mark
    ground |= _buried_grenades(scene, ground, home)
    job = _uncovered(scene, prize_marks(scene) | sought_marks(scene, home))
    return layered(_areas(scene, home), role_marks(scene, home), ground, job, air)
