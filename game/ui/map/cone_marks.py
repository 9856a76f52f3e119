"""How guards who are not yet fighting look on the map: their cones, their next seconds, and the lamps."""

from game.model.components import Beat
from game.model.geometry import DIRECTIONS, Cell
from game.model.scene import Scene, View
from game.rules.stealth import cones
from game.ui.map.marks import FACINGS, Mark, Marks, wash


def _guards(scene: Scene) -> dict[int, tuple[Beat, ...]]:
    """Each one's beat now, and then those to come. The truth shows them all, and a side its own as well."""
    own = (who for who in cones.posted(scene) if not isinstance(scene, View) or scene.side_of(who) == scene.side)
    found = {who: (cones.beat_of(scene, who), *scene.vigil[who].ahead) for who in own}
    return found | cones.trusted(scene) if isinstance(scene, View) else found


def watched_cells(scene: Scene) -> set[Cell]:
    """Those in a cone now, or after its guard's next turn."""
    return {
        cell for who, beats in _guards(scene).items() for beat in beats[:2] for cell in cones.cells(scene, who, beat)
    }


def cone_marks(scene: Scene) -> Marks:
    """The cones, which lie under all else. Where a cone will be after its guard's next turn is fainter."""
    guards, marks = _guards(scene) if scene.vigil else {}, Marks()
    for turn, strength, glyph in ((1, 9, "."), (0, 24, ":")):
        for who, beats in guards.items():
            tone = "accent" if scene.vigil[who].mood == "calm" else "foe"
            marks |= wash(cones.cells(scene, who, beats[turn]) if beats[turn:] else (), tone, strength, glyph)
    return marks


def facing_marks(scene: Scene) -> Marks:
    """A narrow cell has no room for an arrow beside a guard's letter, so it goes on the ground in front."""
    marks: Marks = {}
    for who, beats in _guards(scene).items() if scene.vigil else ():
        (x, y), (dx, dy) = beats[0].at, DIRECTIONS[beats[0].facing]
        if who not in scene.lens and (x + dx, y + dy) in scene.ground:
            marks[x + dx, y + dy] = Mark(FACINGS[beats[0].facing], "foe", attributes="bold", faint=True)
    return marks


def round_marks(scene: Scene) -> Marks:
    """The lamps, the second in which each guard comes to a place, and the alarm that one is running for."""
    marks: Marks = {light.at: Mark("☼", "lamp", attributes="bold", faint=True) for light in scene.lights if scene.dark}
    for who, beats in _guards(scene).items() if scene.vigil else ():
        for turn, beat in reversed(list(enumerate(beats))):
            if beat.at != beats[0].at:
                marks[beat.at] = Mark(f"{min(9, turn)}{FACINGS[beat.facing]}", "foe", attributes="bold", faint=True)
        if who not in scene.place:
            marks[beats[0].at] = Mark(f"?{FACINGS[beats[0].facing]}", "foe", "foe", 22, "bold")
    for who, vigil in scene.vigil.items():
        if vigil.mood == "raising" and vigil.goal and scene.fighting(who):
            marks[vigil.goal] = Mark("!!", "ground", "bad", 100, "bold")
    return marks
