"""What a guard who is not yet fighting can see: its cone. The map draws `cells`, and the rule asks `covers`."""

from functools import cache

from game.model.components import Beat
from game.model.geometry import DIRECTIONS, Cell, square, within
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.rules.gunfire.watching import in_wedge
from game.rules.space import sight
from game.rules.space.caches import shared
from game.rules.space.lines import layout, sightlines

_CELL_BYTES = 120


def is_posted(scene: Scene, who: int) -> bool:
    """Whether a guard or a camera is watching through a cone. In a view, that is as it was last seen."""
    if who not in scene.vigil or who in scene.out:
        return False
    return who in scene.place if who in scene.lens else scene.nerves[who].unaware


def posted(scene: Scene) -> list[int]:
    """The guards and cameras on the map that watch through cones, by id."""
    return sorted(who for who in scene.vigil if who in scene.place and is_posted(scene, who))


def watching(scene: Scene, side: str) -> list[int]:
    """The guards and cameras that would take a side's fighters for intruders."""
    return [who for who in posted(scene) if scene.hostile(side, who)]


def beat_of(scene: Scene, who: int) -> Beat:
    return Beat(scene.at(who), scene.vigil[who].facing)


def last_turn(scene: Scene, who: int) -> int:
    """The second in which a guard last had its turn. A camera has its turn as each second ends."""
    second, order, turn, _ = scene.clock
    return second - (who not in order or order.index(who) > turn)


def expected(view: View, who: int) -> tuple[Beat, ...]:
    """Where a side takes a guard to be now, and after each of its next turns. Empty once it has lost track of it."""
    vigil = view.vigil[who]
    if who in view.sighted:
        return (beat_of(view, who), *vigil.ahead)
    contact = view.contacts.get(who)
    if who not in view.place and (contact is None or contact.heard):
        return ()
    beats = (Beat(contact.at if contact else view.at(who), vigil.facing), *vigil.ahead)
    if len(set(beats)) == 1:
        return beats
    return beats[max(0, last_turn(view, who) - vigil.second) :]


def known(view: View) -> dict[int, tuple[Beat, ...]]:
    """The `expected` beats of every enemy guard and camera whose place the side knows."""
    others = (who for who in sorted(view.vigil) if view.hostile(view.side, who) and is_posted(view, who))
    return {who: beats for who in others if (beats := expected(view, who))}


def is_outdated(view: View, who: int) -> bool:
    """Whether a search or an alarm has begun since a guard was last seen, so that it may have left its round."""
    contact, alert = view.contacts.get(who), view.alerts[view.side_of(who)]
    if contact is None or who in view.lens or alert.level not in ("searching", "alarm"):
        return False
    return alert.level == "alarm" or (contact.second <= alert.since and view.vigil[who].mood != "searching")


def trusted(view: View) -> dict[int, tuple[Beat, ...]]:
    """The entries of `known` that are not outdated. A screen shows the rest only where they were last seen."""
    return {who: beats for who, beats in known(view).items() if not is_outdated(view, who)}


def faces(rules: Ruleset, beat: Beat, cell: Cell) -> bool:
    """Whether a cell lies between the two edges of a cone, however far off."""
    (x, y), (dx, dy) = beat.at, DIRECTIONS[beat.facing]
    return cell != beat.at and in_wedge(rules.stealth.arc, beat.at, (x + dx, y + dy), cell)


def reach(scene: Scene, who: int) -> int:
    """The length of a cone in good light, in metres."""
    return scene.lens[who].range if who in scene.lens else scene.rules.stealth.range


def is_unlit(scene: Scene, who: int, cell: Cell) -> bool:
    return scene.dark and sight.dark_hampers(scene, who) and cell not in sight.lit_cells(scene)


def _is_light(scene: Scene, who: int, beat: Beat, cell: Cell) -> bool:
    """Whether a cell is lit well enough for its distance."""
    return within(beat.at, cell, scene.rules.stealth.dark_range) or not is_unlit(scene, who, cell)


@cache
def _wedge(degrees: int, facing: int, metres: int) -> tuple[Cell, ...]:
    around = (cell for cell in square((0, 0), metres).cells() if cell != (0, 0) and within((0, 0), cell, metres))
    return tuple(cell for cell in around if in_wedge(degrees, (0, 0), DIRECTIONS[facing], cell))


def covers(scene: Scene, who: int, beat: Beat, cell: Cell, *, down: bool = False) -> bool:
    """Whether a guard on this beat would see someone in a cell. One who is down is hidden by cover."""
    spanned = within(beat.at, cell, reach(scene, who)) and faces(scene.rules, beat, cell)
    return spanned and _is_light(scene, who, beat, cell) and sight.exposed(scene, beat.at, cell, b_down=down)


def cells(scene: Scene, who: int, beat: Beat) -> frozenset[Cell]:
    """All the cells in which it would see someone standing."""
    ground, metres = scene.ground, reach(scene, who)

    def work_out() -> frozenset[Cell]:
        (x, y), rays = beat.at, sightlines(ground)[beat.at]
        wedge = ((x + dx, y + dy) for dx, dy in _wedge(scene.rules.stealth.arc, beat.facing, metres))
        return frozenset(
            cell for cell in wedge if not ground[cell].solid and _is_light(scene, who, beat, cell) and rays[cell]
        )

    lamps = scene.lights if sight.dark_hampers(scene, who) else None
    key = cells, layout(ground), scene.rules.stealth, beat, metres, lamps
    found = shared(ground, key, work_out, lambda cone: _CELL_BYTES * (1 + len(cone)))
    return frozenset(cell for cell in found if sight.clear(scene, beat.at, cell)) if scene.screens else found
