"""How much a guard's suspicion rises at what it sees and hears. No die is thrown."""

from collections.abc import Iterable
from typing import NamedTuple

from game.model.chance import Terms
from game.model.components import Beat
from game.model.geometry import METRE, Cell, distance, touching, within
from game.model.scene import Scene
from game.rules.core import perks
from game.rules.core.fighters import burdened
from game.rules.space import sight
from game.rules.space.cover import altitude, in_hull, shelter_from
from game.rules.space.lines import sightlines
from game.rules.stealth import cones

FULL = 100
"""At this much suspicion a guard knows that there is an intruder."""
LEAST = 5
"""Whatever is seen or heard counts for this much."""
SEEN, HEARD = "in its cone", "running steps"


class Glimpse(NamedTuple):
    """What a guard makes of one intruder in one cell."""

    points: int
    who: int
    at: Cell
    terms: Terms


def _weighed(scene: Scene, guard: int, who: int, at: Cell, terms: Terms) -> Glimpse:
    divisor, level = scene.rules.sight.stealth_divisor, scene.alerts[scene.side_of(guard)].level
    on_edge = scene.vigil[guard].mood != "calm" or level in ("searching", "alarm")
    terms |= {
        "guard's Spot": scene.sheet[guard].skills["spot"] // divisor if guard in scene.sheet else 0,
        "stealth": -(scene.sheet[who].skills["stealth"] // divisor),
        "target's double belt": scene.rules.tests.step * burdened(scene, who),
        "on edge": scene.rules.tests.step * on_edge,
    }
    terms |= perks.term(scene, who, "soft step", -2)
    terms["never nothing"] = max(0, LEAST - sum(terms.values()))
    terms = {name: points for name, points in terms.items() if points or name in (SEEN, HEARD)}
    return Glimpse(sum(terms.values()), who, at, terms)


def _nearness(scene: Scene, origin: Cell, at: Cell, metres: int) -> int:
    return scene.rules.stealth.per_metre * max(0, metres - distance(origin, at) // METRE)


def is_shut_in(scene: Scene, who: int) -> bool:
    """Whether someone is inside a hull or under water, where no cone finds them."""
    return altitude(scene, who) < 0 or in_hull(scene, who)


def seen(scene: Scene, guard: int, beat: Beat, who: int, at: Cell, *, running: bool) -> Glimpse | None:
    rules, step, down = scene.rules, scene.rules.tests.step, scene.stance[who].down
    if not cones.covers(scene, guard, beat, at, down=down) or is_shut_in(scene, who):
        return None
    if who in scene.charm and scene.charm[who].veiled and not within(beat.at, at, rules.sight.veil):
        return None
    terms = {
        SEEN: rules.stealth.glimpse,
        "nearness": _nearness(scene, beat.at, at, rules.stealth.range),
        "face to face": FULL * (touching(beat.at, at) and guard not in scene.lens),
        "darkness": -step * cones.is_unlit(scene, guard, at),
        "target ran": step * running,
        "target keeps low": -step * bool(down or shelter_from(scene, at, beat.at)),
        "dragging a body": step * (who in scene.dragging),
        "sensors": step * sight.has_sensors(scene, guard),
    }
    return _weighed(scene, guard, who, at, terms)


def hears(scene: Scene, guard: int, origin: Cell, at: Cell) -> bool:
    """Whether a guard would hear someone run through a cell. Walls and shut doors stop the sound."""
    near = guard not in scene.lens and within(origin, at, scene.rules.stealth.footsteps)
    return near and sightlines(scene.ground)[origin][at]


def heard(scene: Scene, guard: int, origin: Cell, who: int, at: Cell) -> Glimpse | None:
    if not hears(scene, guard, origin, at):
        return None
    stealth = scene.rules.stealth
    terms = {HEARD: stealth.glimpse, "nearness": _nearness(scene, origin, at, stealth.footsteps)}
    return _weighed(scene, guard, who, at, terms)


def worst(glimpses: Iterable[Glimpse | None]) -> Glimpse | None:
    """The glimpse that is worth the most points, or the first of them if several are equal."""
    return max(filter(None, glimpses), key=lambda glimpse: glimpse.points, default=None)


def passing(scene: Scene, guard: int, beat: Beat, who: int, at: Cell, *, running: bool) -> Glimpse | None:
    """A guard's glimpse of someone who steps into a cell: the worse of what it sees and what it hears."""
    sighting = seen(scene, guard, beat, who, at, running=running)
    return worst((sighting, heard(scene, guard, beat.at, who, at))) if running else sighting


def span(scene: Scene, guard: int) -> int:
    """The metres beyond which a guard notices no one."""
    return max(cones.reach(scene, guard), scene.rules.stealth.footsteps)
