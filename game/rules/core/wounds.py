"""Hit points, hit locations, and what marked boxes do."""

from functools import lru_cache

from game.model.base import replace
from game.model.components import LOCATIONS, Body, Fate, Location, Track
from game.model.geometry import ceil_div
from game.model.ruleset import Ruleset

FACES: dict[Location, int] = dict(zip(LOCATIONS, (3, 3, 4, 5, 2, 2, 1), strict=True))
"""How many faces of the d20 each location has, in the order of the table."""
_TABLE = tuple(location for location, faces in FACES.items() for _ in range(faces))
_SHARES = ((1, 3), (1, 3), (1, 3), (2, 5), (1, 4), (1, 4), (1, 3))

LEGS: tuple[Location, ...] = ("right leg", "left leg")
ARMS: tuple[Location, ...] = ("right arm", "left arm")
LIMBS = LEGS + ARMS
VITALS: tuple[Location, ...] = ("head", "chest")


def fresh_body(con: int, siz: int) -> Body:
    total = ceil_div(con + siz, 2)
    return Body(Track(total), tuple(Track(ceil_div(total * over, under)) for over, under in _SHARES))


def resized(body: Body, con: int, siz: int) -> Body:
    """The same marks, on the rows of boxes that these stats give."""
    fresh = fresh_body(con, siz)
    parts = tuple(replace(old, boxes=new.boxes) for old, new in zip(body.parts, fresh.parts, strict=True))
    return replace(body, total=replace(body.total, boxes=fresh.total.boxes), parts=parts)


def location_of(d20: int) -> Location:
    return _TABLE[d20 - 1]


def cross(track: Track, points: int) -> Track:
    """Real damage goes over strokes before it takes fresh boxes."""
    return Track(track.boxes, track.real + points, max(0, track.stun - points))


def room(rules: Ruleset, body: Body, location: Location, *, stun: bool = False) -> int | None:
    """How much more a limb can take; None for a location with no cap."""
    if location not in LIMBS:
        return None
    track = body.part(location)
    return max(0, rules.wounds.limb_multiple * track.boxes - (track.marked if stun else track.real))


def wound(rules: Ruleset, body: Body, location: Location, points: int, *, stun: bool = False) -> tuple[Body, int]:
    """The body after a hit, and how many of its points were marked."""
    cap = room(rules, body, location, stun=stun)
    points = points if cap is None else min(points, cap)
    part = body.part(location)
    if not stun:
        return _with(body, location, cross(part, points), cross(body.total, points)), points
    taken = body.stun_taken + points
    real = taken // rules.wounds.stun_per_real - body.stun_taken // rules.wounds.stun_per_real
    part, total = (Track(row.boxes, row.real + real, row.stun + points - real) for row in (part, body.total))
    return replace(_with(body, location, part, total), stun_taken=taken), points


def heal(body: Body, location: Location, boxes: int) -> tuple[Body, int]:
    """The body with some of a location's marks cleared, strokes first, and how many were."""
    part = body.part(location)
    stun = min(boxes, part.stun)
    real = min(boxes - stun, part.real)
    total = body.total
    total = Track(total.boxes, max(0, total.real - real), max(0, total.stun - stun))
    healed = _with(body, location, Track(part.boxes, part.real - real, part.stun - stun), total)
    return replace(healed, cut=body.cut and healed.part("right arm").real > 0), stun + real


def rest(body: Body, hours: int) -> Body:
    """Stun heals a point an hour."""
    for location in LOCATIONS:
        body, healed = heal(body, location, min(hours, body.part(location).stun))
        hours -= healed
    return body


def worst_untreated(body: Body) -> Location | None:
    return worst(body, body.treated)


def worst(body: Body, leaving: tuple[Location, ...] = ()) -> Location | None:
    """Where healing does most good: a location that is out of action, else the most marked."""
    wounded = [location for location in LOCATIONS if body.part(location).marked and location not in leaving]

    def need(location: Location) -> tuple[bool, bool, int]:
        track = body.part(location)
        return track.full and location in VITALS, track.full, track.marked

    return max(wounded, key=need, default=None)


def crawling(body: Body) -> bool:
    right, left, abdomen = body.parts[:3]
    return (
        right.real + right.stun >= right.boxes
        or left.real + left.stun >= left.boxes
        or abdomen.real + abdomen.stun >= abdomen.boxes
    )


def is_maimed(body: Body) -> bool:
    return crawling(body) or arms_lost(body) > 0


def arms_lost(body: Body) -> int:
    right, left = body.parts[4], body.parts[5]
    return (right.real + right.stun >= right.boxes or body.cut) + (left.real + left.stun >= left.boxes)


def fate(rules: Ruleset, body: Body) -> Fate | None:
    trunk = (body.part(location) for location in (*VITALS, "abdomen"))
    if body.total.real >= body.total.boxes or any(
        track.real >= rules.wounds.fatal_multiple * track.boxes for track in trunk
    ):
        return "dead"
    spent = body.total.marked > 0 and body.total.boxes - body.total.marked <= rules.wounds.last_boxes
    if spent or arms_lost(body) == len(ARMS) or any(body.part(location).full for location in VITALS):
        return "out"
    return None


def short_of_death(rules: Ruleset, body: Body, location: Location, *, stun: bool = False) -> int:
    """The most damage that a location can take with the body left alive. Stun kills only by its real share."""
    track, left = body.part(location), body.total.boxes - body.total.real
    trunk = rules.wounds.fatal_multiple * track.boxes - track.real
    real, per_real = max(0, (left if location in LIMBS else min(left, trunk)) - 1), rules.wounds.stun_per_real
    return (real + 1) * per_real - body.stun_taken % per_real - 1 if stun else real


@lru_cache(maxsize=512)
def numb(rules: Ruleset, body: Body, spared: bool) -> tuple[tuple[Location, bool], ...]:
    """The locations that can take no more, each with whether that is of stun. No hit kills a `spared` body."""
    return tuple(
        (location, stun)
        for location in LOCATIONS
        for stun in (False, True)
        if room(rules, body, location, stun=stun) == 0
        or (spared and not short_of_death(rules, body, location, stun=stun))
    )


def _with(body: Body, location: Location, part: Track, total: Track) -> Body:
    index = LOCATIONS.index(location)
    return replace(body, total=total, parts=(*body.parts[:index], part, *body.parts[index + 1 :]))
