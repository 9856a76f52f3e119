"""Whether what a save says could be so. Each check raises ValueError with the cause."""

from collections.abc import Collection, Iterable

from game.model import components as c
from game.model import events as e
from game.model import net as n
from game.model import rulings as r
from game.model.base import replace
from game.model.chance import Die
from game.model.footprint import footprint
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.log import Header
from game.model.ruleset.values import restored
from game.model.setup import BRINGING, MOST_CELLS_A_SIDE, MOST_RECRUITS, MOST_SECONDS, NOBODY, Objective, Recruit, Setup
from game.model.terrain import TERRAINS, Ground
from game.record import ties
from game.world import store
from game.world.state import World

_FIGHTER = frozenset({c.Identity, c.Sheet, c.Initiative, c.Body, c.Kit, c.Arms, c.Stance, c.Trigger, c.Nerves})
_OF_FIGHTERS = frozenset({c.Body, c.Sheet, c.Stance, c.Trigger, c.Nerves, c.Swarm, c.Charm, n.Deck})
_VEHICLE = frozenset({c.Identity, c.Hull, c.Chassis, c.Motion, c.Kit, c.Arms})
_INNATE = frozenset(store.TABLES[kind] for kind in ties.INNATE)
_WHOLE = (c.Identity, c.Kit, c.Arms)
"""A change to one of these must be checked against the entity's other parts."""
_WIDEST = 100
"""More metres than any vehicle or blast can span."""
_MOST = 1000
"""More than any stat, die, row of boxes or radius can be."""


def _require(sound: object, cause: str) -> None:
    if not sound:
        raise ValueError(cause)


def check_header(header: Header) -> None:
    setup, rows = header.setup, header.setup.ground.rows
    _require(len(set(map(len, rows))) == 1 and rows[0] and set("".join(rows)) <= TERRAINS.keys(), "the map is damaged")
    small = max(len(rows), len(rows[0])) <= MOST_CELLS_A_SIDE and len(setup.recruits) <= MOST_RECRUITS
    _require(small and 0 < setup.seconds <= MOST_SECONDS, "the fight is past the game's limits")
    if setup.stored_rules:
        restored(setup.stored_rules)
    for recruit in setup.recruits:
        _check_recruit(recruit, setup.ground)
    for who, recruit in enumerate(setup.recruits):
        _check_ties(setup, who, recruit.parts)
    _require(setup.recruits and set(header.commanders) == set(setup.sides), "the sides and their commanders differ")
    _require(all(_objective_fits(objective, setup) for objective in setup.objectives), "an objective is damaged")
    _check_cells([prize.at for prize in setup.prizes], setup.ground)
    _check_cells((door for lockdown in setup.lockdowns for door in lockdown.doors), setup.ground)
    named = {side for camp in setup.camps for side in (camp.side, *camp.allies)}
    _require(named <= set(setup.sides), "an alliance names no side of this fight")
    _require(all(0 < light.radius <= _MOST for light in setup.lights), "a light is damaged")
    _check_cells([light.at for light in setup.lights] + [sign.at for sign in setup.signs], setup.ground)


def _objective_fits(objective: Objective, setup: Setup) -> bool:
    area = objective.area
    if area is None:
        placed = objective.kind in ("defeat", "hold", "steal", "capture")
    else:
        corners = (area.left, area.top), (area.right, area.bottom)
        placed = all(corner in setup.ground and corner in area for corner in corners)
    fetches = objective.prize in range(len(setup.prizes)) if objective.kind == "fetch" else objective.prize is None
    named = all(
        0 <= who < len(setup.recruits) and (objective.kind not in BRINGING or setup.recruits[who].has(c.Body))
        for who in objective.who
    )
    return placed and fetches and named and objective.side in setup.sides


def _check_recruit(recruit: Recruit, ground: Ground) -> None:
    needs_place = (
        recruit.has(c.Body)
        or recruit.has(n.Lens)
        or recruit.has(n.ControlPanel)
        or (recruit.has(c.Chassis) and not recruit.has(c.Seat))
    )
    _require(recruit.has(c.Place) or not needs_place, "a unit has no place")
    _require(all(cue.order or cue.goal for cue in recruit.script or ()), "a script has an empty line")
    _check_whole(recruit.parts)
    for part in recruit.parts:
        _check_part(part, ground)
    if recruit.has(c.Chassis) and recruit.has(c.Place):
        chassis, heading = recruit.part(c.Chassis), recruit.part(c.Motion).heading
        _check_cells(footprint(recruit.part(c.Place).at, chassis.width, chassis.length, heading), ground)


def _check_ties(setup: Setup, who: int, parts: Iterable[c.Component]) -> None:
    for part in parts:
        if not ties.tied(setup, who, part):
            raise ValueError(f"the {part.__struct_config__.tag} of unit {who} does not fit the fight")


def _check_whole(parts: Collection[c.Component]) -> None:
    by_kind = {type(part): part for part in parts}
    kinds = by_kind.keys()
    needed = _VEHICLE if kinds & {c.Chassis, c.Motion} else _FIGHTER if kinds & _OF_FIGHTERS else {c.Identity}
    _require(kinds >= needed and len(by_kind) == len(parts), "a unit's parts are missing or doubled")
    if not kinds & {c.Kit, c.Arms}:
        return
    _require(kinds >= {c.Kit, c.Arms}, "a unit's parts are missing or doubled")
    kit, arms = by_kind[c.Kit], by_kind[c.Arms]
    assert isinstance(kit, c.Kit) and isinstance(arms, c.Arms)
    matched = len(arms.loads) == len(kit.weapons) and 0 <= arms.ready < max(1, len(kit.weapons))
    _require(matched, "a unit's ammunition does not match its weapons")


def _throwable(die: Die) -> bool:
    return die.count > 0 and die.sides > 0 and die.highest <= _MOST


def _usable(weapon: Weapon) -> bool:
    reaches = weapon.range > 0 or not (weapon.gun or "thrown" in weapon.tags or "grenade" in weapon.tags)
    loaded = weapon.magazine > 0 or not weapon.gun
    return _throwable(weapon.damage) and reaches and loaded and 0 <= weapon.radius <= _WIDEST


def _check_part(part: c.Component, ground: Ground) -> None:
    match part:
        case c.Place():
            _check_cells([part.at], ground)
        case c.Post():
            _require(part.route or part.looks, "a patrol has no stops")
            _require(all(0 <= way < 8 for way in part.looks), "a guard's facing is damaged")
            _check_cells(part.route, ground)
        case c.Vigil():
            beats = (c.Beat(part.stood, part.facing), *part.ahead)
            _require(all(0 <= beat.facing < 8 for beat in beats) and part.paused >= -1, "a guard's facing is damaged")
            _check_cells([*(beat.at for beat in beats), part.goal or part.stood], ground)
        case c.Modifiers():
            _require(all(one.after >= 0 and abs(one.points) <= _MOST for one in part.each), "a modifier is damaged")
        case c.Secret():
            _check_cells([part.at], ground)
        case c.Intent():
            _require(part.step >= 0, "a unit's plan is damaged")
            _check_cells([part.goal] if part.goal else [], ground)
        case c.Trigger():
            _check_cells([part.toward] if part.toward else [], ground)
        case c.Sheet():
            _require(all(0 <= part.stats.get(stat, -1) <= _MOST for stat in c.STATS), "a unit's stats are damaged")
        case c.Body():
            rows = (0 < row.boxes <= _MOST and min(row.real, row.stun) >= 0 for row in (part.total, *part.parts))
            _require(len(part.parts) == len(c.LOCATIONS) and all(rows), "a unit's hit points are damaged")
        case c.Chassis():
            sizes = all(0 < metres <= _WIDEST for metres in (part.width, part.length))
            figures = (part.level, part.might, part.speed, part.top, part.seats)
            _require(sizes and all(0 <= figure <= _MOST for figure in figures), "a vehicle is damaged")
        case c.Hull():
            _require(0 <= part.hp <= part.most <= _MOST and part.most, "a machine's hit points are damaged")
        case c.Swarm():
            _require(0 <= part.members <= part.most <= _MOST and part.most and part.each > 0, "a swarm is damaged")
        case n.Avatar():
            _require(0 <= part.intellect <= part.most <= _MOST and part.most, "a decker's Intellect is damaged")
            _require(0 <= part.trace <= _MOST, "a decker's trace is damaged")
        case n.Node():
            _require(0 <= part.trace <= _MOST, "a node is damaged")
        case n.Ice():
            _require(0 <= part.health <= _MOST and 0 < part.level <= _MOST, "an ICE is damaged")
        case n.Device():
            _require(part.work > 0 and part.worth >= 0, "a device is damaged")
            _check_cells(part.cells, ground)
        case c.Fuse():
            _require(_usable(part.weapon), "a grenade is damaged")
        case c.Motion():
            _require(0 <= part.heading < 8 and abs(part.speed) <= _MOST, "a vehicle's motion is damaged")
        case c.Cloud():
            _require(part.cells, "a cloud has no cells")
            _check_cells(part.cells, ground)
        case c.Kit():
            arms = map(_usable, part.weapons)
            _require(all(arms) and (not part.armour or _throwable(part.armour.die)), "a unit's gear is damaged")


def _check_cells(cells: Iterable[Cell], ground: Ground) -> None:
    for cell in cells:
        if cell not in ground:
            raise ValueError(f"{list(cell)} is off the map")


def check_ruling(world: World, cast: Setup, ruling: r.AnyRuling) -> Setup:
    """Check a ruling before it is carried out.

    `cast` is the setup with every unit added so far. It is returned with any units that the ruling adds.
    """
    scene = world.truth
    if isinstance(ruling, r.Appoint):
        _require(ruling.side in world.views, "it appoints a commander to no side of this fight")
    elif isinstance(ruling, r.Forewarn):
        _require(ruling.side in world.views, "it alerts no side of this fight")
    elif isinstance(ruling, r.Revise):
        restored(ruling.rules)
    elif isinstance(ruling, r.Entrust):
        _require(ruling.side in (*world.views, ""), "it gives the dice to no side of this fight")
    elif isinstance(ruling, r.Conclude):
        _require(ruling.winner in (*world.views, None), "the winner is no side of this fight")
    elif isinstance(ruling, r.Remodel):
        _require(ruling.terrain in TERRAINS, "there is no such ground")
        _check_cells(ruling.cells, cast.ground)
    elif isinstance(ruling, r.Enlist):
        fresh = max(len(cast.recruits), max(scene.identity, default=0) + 1)
        somewhere = any(first.has(c.Place) or first.has(n.Ice) for first in ruling.recruits[:1])
        _require(ruling.who == fresh and somewhere, "a new unit is damaged")
        others = (Recruit(()),) * (fresh - len(cast.recruits))
        cast = replace(cast, recruits=cast.recruits + others + ruling.recruits)
        for who, recruit in enumerate(ruling.recruits, fresh):
            _check_recruit(recruit, cast.ground)
            _check_ties(cast, who, recruit.parts)
            _check_side(world, recruit.parts)
    else:
        _require(
            ruling.who in (scene.identity if isinstance(ruling, r.Amend) else scene.place),
            f"there is no unit {ruling.who}",
        )
    if isinstance(ruling, r.Shift):
        _check_cells([ruling.at], cast.ground)
        _check_part(c.Motion(ruling.heading), cast.ground)
    elif isinstance(ruling, r.Amend):
        after = {type(part): part for part in (*store.components(scene, ruling.who), *ruling.parts)}.values()
        _check_whole(after)
        _check_side(world, after)
        _check_ties(cast, ruling.who, ruling.parts)
        for part in ruling.parts:
            _check_part(part, cast.ground)
    return cast


def _check_side(world: World, parts: Collection[c.Component]) -> None:
    side = next(part.side for part in parts if isinstance(part, c.Identity))
    fights = any(isinstance(part, c.Body) for part in parts)
    _require(side in world.views or (side == NOBODY and not fights), "a unit is on no side of this fight")


def check_event(world: World, cast: Setup, event: e.Event) -> None:
    """An event, just applied, must speak only of entities, sides and cells that exist."""
    scene, ground = world.truth, world.setup.ground
    named = [getattr(event, field, None) for field in ("who", "by", "target", "through")]
    match event:
        case e.Second():
            named += event.order
            _require(0 < event.second <= scene.limit, f"there is no second {event.second} in this fight")
        case e.Turn():
            _require(event.index >= 0, f"there is no turn {event.index}")
        case e.Changed():
            made = event.who >= len(cast.recruits) and event.who not in scene.body
            _require(made or 0 <= event.who < len(cast.recruits), f"there is no unit {event.who}")
            _require(scene.side_of(event.who) in (*world.views, NOBODY), "a unit is on no side of this fight")
            _check_ties(cast, event.who, event.parts)
            for part in event.parts:
                _check_part(part, ground)
            if any(isinstance(part, _WHOLE) for part in event.parts):
                _check_whole(store.components(scene, event.who))
        case e.Removed():
            _require(set(event.tables) <= set(store.TABLES.values()), "it removes a part that no unit has")
            _require(_INNATE.isdisjoint(event.tables), "it removes a part that no unit can lose")
            _check_whole(store.components(scene, event.who))
        case e.Moved():
            _check_cells(event.path, ground)
        case e.Reshaped():
            _check_cells((cell for cell, _ in event.tiles), ground)
        case e.Fired() | e.Blasted() | e.Noticed():
            _check_cells([event.at], ground)
        case e.Rolled(at=(int(x), int(y))):
            _check_cells([(x, y)], ground)
        case e.Relit():
            _require(set(event.lights) <= set(world.setup.lights), "there is no such light")
        case e.Heard():
            _check_cells([event.near], ground)
        case e.Shielded():
            _check_cells([event.cover], ground)
        case e.Carried():
            _require(event.prize >= 0, f"there is no prize {event.prize}")
            _check_cells([event.at], ground)
        case e.Alerted():
            _require(event.side in world.views, "the alert is of no side of this fight")
        case e.Ended():
            _require(event.winner is None or event.winner in world.views, "the winner is no side of this fight")
    if isinstance(event, e.Changed | e.Moved) and event.who in scene.chassis and event.who in scene.place:
        _check_cells(scene.cells(event.who), ground)
    for who in named:
        if who is not None and who not in scene.identity:
            raise ValueError(f"there is no unit {who}")


def check_pause(world: World) -> None:
    """Between two steps, an open turn belongs to someone who can take it."""
    actor = world.truth.clock.actor
    _require(world.ended or ties.at_rest(world.truth), "a rider, a grenade or a decker is left nowhere")
    _require(
        actor is None or world.ended or world.truth.fighting(actor),
        "the turn belongs to a unit that is out of the fight",
    )
