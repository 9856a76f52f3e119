"""What one fighter makes of its side's view, worked out afresh for each decision and shared by the tactics.

All that is remembered is the fighter's `Intent`: `aim` is its role, which friends can read; `goal` is the cell that it
is making for; `since` is the second from which it counts itself idle; `step` is the last second in which it dropped
(on patrol, its next stop); `done` is the last in which it dropped with nothing more to do.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import takewhile
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, Unpack

from game.ai.profile import Profile, Skill
from game.analysis import angles
from game.analysis.declared import cook_zone, declared_by
from game.analysis.harm_tables import Gunfire
from game.model.base import Data, replace
from game.model.components import Intent
from game.model.geometry import METRE, Cell, distance
from game.model.orders import AnyOrder, Decision, Drop, Go, Rise
from game.model.scene import View
from game.model.terrain import Cover
from game.model.words import Role
from game.rules import check
from game.rules.core import odds
from game.rules.core.wounds import crawling
from game.rules.gunfire import blasts, breaching, shooting
from game.rules.space import movement, sight
from game.rules.space.bands import Band, Ints, places
from game.rules.space.cover import altitude, shelter_from
from game.rules.space.lines import sightlines
from game.rules.vehicles.driving import explosion

FRESH = 4
"""For this many seconds, an enemy that was lost from sight is taken to be where it was."""
MOST_FOES = 8
LOCAL = 70 * METRE
"""Enemies who are further off are listed only when a decision needs them."""
NO_PLAN = Intent()
_NO_CELLS = frozenset[Cell]()
T = TypeVar("T")


class Foe(Data, frozen=True, order=True):
    """An enemy where the side sees it, or last placed it. The nearest sorts first."""

    away: int
    """In centimetres."""
    who: int
    at: Cell
    age: int
    """The seconds since it was seen or heard."""
    seen: bool


class Bid(NamedTuple):
    """One way to use the second's action, and what it is worth in hundredths of a point of damage."""

    worth: int
    order: AnyOrder
    why: str
    role: Role


class once(Generic[T]):
    """A property worked out when first asked for: `cached_property`, without the lock that slows it before 3.12."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work, self.name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, owner: object, _: type) -> T:
        value = owner.__dict__[self.name] = self.work(owner)
        return value


class Notes(TypedDict, total=False):
    """Changes to a fighter's `Intent`."""

    aim: Role
    goal: Cell | None
    since: int
    step: int
    done: int


class Situation:
    def __init__(self, view: View, who: int, profile: Profile, heeding: list[int] | None = None) -> None:
        """With `heeding`, the fighter acts as if those were the only enemies. They must be in the side's sight."""
        self.view, self.who, self.profile = view, who, profile
        self._seen, self._contacts = (view.enemies(view.side), view.contacts) if heeding is None else (heeding, {})
        self.knows: Callable[[Skill], bool] = profile.tactics.__contains__
        self.here = view.place[who].at
        self.second = view.clock.second
        self.stance, self.nerves = view.stance[who], view.nerves[who]
        self.plan = view.plan.get(who) or Intent(since=self.second)
        weapon = view.weapon(who)
        self.gun = weapon if weapon and weapon.gun else None
        self.armed = self.gun is not None and shooting.check_gun(view, who) is None
        """Whether the gun in hand would fire."""
        self.move = 0 if who in view.seat else movement.full_move(view, who)
        """How far it can go on foot in a second: nowhere, from a seat."""
        self._fields: dict[int, Band] = {}
        self.tables: dict[Hashable, Ints | None] = {}
        self.gunfire: dict[tuple[int, int], Gunfire] = {}
        self.turn_worths: dict[int, int] = {}
        """What the tactics have worked out about each enemy, for one another's use."""

    @once
    def known(self) -> list[Foe]:
        """Every enemy in sight or with a contact, nearest first."""
        return self._known_in(range(self.view.ground.width), range(self.view.ground.height))

    @once
    def _nearest(self) -> list[Foe]:
        """The start of that list, as far as LOCAL. It is all that most decisions need, however big the fight."""
        (x, y), most = self.here, LOCAL // METRE
        found = self._known_in(range(x - most, x + most + 1), range(y - most, y + most + 1))
        while found and found[-1].away > LOCAL:
            found.pop()
        return found

    def _known_in(self, columns: range, rows: range) -> list[Foe]:
        view, here, foes = self.view, self.here, []
        left, right, top, bottom = columns.start, columns.stop, rows.start, rows.stop
        for who in self._seen:
            x, y = at = view.place[who].at
            if top <= y < bottom and left <= x < right:
                foes.append(Foe(distance(here, at), who, at, 0, True))
        for who, contact in self._contacts.items():
            x, y = at = contact.at
            if top <= y < bottom and left <= x < right:
                foes.append(Foe(distance(here, at), who, at, self.second - contact.second, False))
        foes.sort()
        return foes

    def known_within(self, most: int) -> list[Foe]:
        """The known enemies who are no further than so many centimetres, nearest first."""
        foes = self._nearest if most <= LOCAL else self.known
        return [foe for foe in foes if foe.away <= most] if foes and foes[0].away <= most else []

    @once
    def foes(self) -> list[Foe]:
        """The enemies worth a thought: the nearest of those lately placed or, failing any, of the rest."""
        searching = self.knows("search")
        oldest = 2 * FRESH if searching else FRESH
        lately = [foe for foe in self._nearest if foe.age <= oldest]
        if len(lately) < MOST_FOES and len(self._nearest) < len(self._seen) + len(self._contacts):
            lately = [foe for foe in self.known if foe.age <= oldest]
        return (lately or self.known if searching else lately)[:MOST_FOES]

    @once
    def targets(self) -> list[Foe]:
        """The enemy fighters that this one could attack, nearest first."""
        view, here, place, enemies = self.view, self.here, self.view.place, self._seen
        if not view.chassis:
            rays = sightlines(view.ground)[here]
            enemies = [who for who in enemies if rays[place[who].at] and sight.sees(view, self.who, who)]
        foes = [Foe(distance(here, place[who].at), who, place[who].at, 0, True) for who in enemies]
        return foes and self._attackable(sorted(foes))

    @once
    def vehicles(self) -> list[Foe]:
        """The vehicles in the side's sight that an enemy is using, or that the side is here to wreck."""
        view = self.view
        if not view.chassis:
            return []
        wanted = {view.seat[who].vehicle for who in view.enemies(view.side) if who in view.seat}
        if (current := view.objective(view.side)) and current[1].kind == "defeat":
            wanted.update(current[1].who)
        found = []
        for who, motion in view.motion.items():
            piloted = (motion.speed or motion.altitude > 0) and view.hostile(view.side, who)
            if who in view.sighted and view.hull[who].hp and (who in wanted or piloted):
                found.append(Foe(distance(self.here, view.at(who)), who, view.at(who), 0, True))
        return sorted(found)

    @once
    def marks(self) -> list[Foe]:
        """All that this fighter could attack: fighters, and then vehicles."""
        return self.targets + self._attackable(self.vehicles) if self.view.chassis else self.targets

    def _attackable(self, foes: list[Foe]) -> list[Foe]:
        """Those of these that it may attack. With no vehicles about, they must be known to be in its own sight."""
        view, who = self.view, self.who
        if view.wanted:
            foes = [foe for foe in foes if (view.side, foe.who) not in view.wanted]
        if view.chassis:
            foes = [foe for foe in foes if shooting.check_target(view, who, foe.who) is None]
        return foes[:MOST_FOES]

    @once
    def living(self) -> list[int]:
        """Those whom the side spares and a blast could hurt, this one and those who are out among them."""
        view = self.view
        return [who for who in view.body if view.alive(who) and view.spares(view.side, who)]

    @once
    def terrain_cache(self) -> angles.TerrainCache:
        return angles.terrain_cache_of(self.view)

    def field(self, foe: Foe) -> Band:
        """How every cell lies to an enemy, as the codes of angles."""
        if foe.who not in self._fields:
            self._fields[foe.who] = self._field(foe)
        return self._fields[foe.who]

    def _field(self, foe: Foe, *, smoke: bool = True) -> Band:
        view = self.view
        if view.motion and altitude(view, foe.who) > 0:
            return self.terrain_cache.from_above(foe.at)
        screens = self._screens(foe.at, smoke=smoke) if view.screens else None
        field = self.terrain_cache.screened(foe.at, screens) if screens else self.terrain_cache.field(foe.at)
        return angles.lying_low(field) if foe.who in view.body and crawling(view.body[foe.who]) else field

    def _screens(self, at: Cell, *, smoke: bool) -> angles.Screens:
        """The vehicles and smoke that may lie between the fighter and a cell. A vehicle does not screen those in it."""
        view, ends = self.view, (self.here, at)
        return tuple(
            cells for who, cells in view.screens.items() if (smoke if who in view.cloud else cells.isdisjoint(ends))
        )

    @once
    def fields(self) -> list[tuple[Foe, Band]]:
        return [(foe, self.field(foe)) for foe in self.foes]

    @once
    def clear_fields(self) -> list[tuple[Foe, Band]]:
        """The same once the smoke has gone."""
        return [(foe, self._field(foe, smoke=False)) for foe in self.foes] if self.view.cloud else self.fields

    @once
    def lines(self) -> list[tuple[Foe, angles.Angle]]:
        """The enemies with no wall or smoke between them and the fighter, and how each lies to it.

        A field lets through about one line in a hundred that grazes walls on both sides, so the rule has the last word.
        """
        view, here, found = self.view, self.here, []
        rays = sightlines(view.ground)[here]
        for foe in self.foes:
            if (rays[foe.at] or (view.motion and altitude(view, foe.who) > 0)) and (code := self.field(foe)[here]):
                found.append((foe, angles.angle_of(code)))
        return found

    def their_cover(self, foe: Foe) -> Cover:
        """What an enemy has on the side that faces this fighter."""
        shelter = shelter_from(self.view, foe.at, self.here)
        return shelter.cover if shelter else Cover.NONE

    @once
    def perils(self) -> frozenset[Cell]:
        """The cells that a grenade, thrown or cooking, or a burning wreck is about to blast."""
        view, cells = self.view, list[Cell]()
        if view.has(self.who, "mindless"):
            return frozenset()
        for who in view.poised if self.knows("answer") else ():
            cooking = view.trigger[who].primed and view.fighting(who) and view.hostile(view.side, who)
            if cooking and (act := declared_by(view, who)) and act.act == "cook":
                cells += cook_zone(view, act)
        for who in view.chassis:
            if view.hull[who].fuse >= self.second and who in view.place:
                cells += blasts.zone(view, *explosion(view, who))
        fused = self._fused() if view.fuse else _NO_CELLS
        return fused.union(cells) if cells else fused

    def _fused(self) -> frozenset[Cell]:
        """What the live grenades and charges will blast. The whole side asks, so the answer is kept."""
        view = self.view
        fuses = [who for who, fuse in view.fuse.items() if who in view.place and fuse.due <= self.second + FRESH]
        live = [who for who in fuses if view.perceives(who) and not view.fuse[who].weapon.smokes]
        if not live:
            return _NO_CELLS
        notes, key = self.terrain_cache.notes, (view.rules, *[(view.place[who], view.fuse[who]) for who in live])
        if key not in notes:
            notes[key] = frozenset(cell for who in live for cell in breaching.fuse_zone(view, who))
        cells: frozenset[Cell] = notes[key]
        return cells

    @once
    def guard(self) -> odds.Guard:
        """The fighter's own armour."""
        return odds.guard_of(self.view, self.who, None)

    @property
    def idle(self) -> int:
        """The seconds it has held still since it last had a shot worth taking."""
        return self.second - self.plan.since

    @property
    def busy(self) -> int:
        """The plan's `since`, moved on so that this second does not count as idle."""
        return min(self.second, self.plan.since + 1)

    @once
    def _roles(self) -> dict[Role, list[int]]:
        view, found = self.view, defaultdict[Role, list[int]](list)
        for who in view.squads[view.side]:
            if who != self.who:
                found[view.plan.get(who, NO_PLAN).aim].append(who)
        return found

    def friends(self, aim: Role) -> list[int]:
        """The others of the squad who have a role."""
        return self._roles[aim]

    @once
    def showing(self) -> Ints:
        """The places of those of the squad who will be up to be shot at, and of this one."""
        view, flankers = self.view, self.friends("flank")
        cells = [view.place[who].at for who in view.squads[view.side] if not view.stance[who].down or who in flankers]
        return places([self.here, *cells], view.ground.width)

    def may(self, kind: type[AnyOrder]) -> bool:
        return check.hindrance(self.view, self.who, kind) is None

    def decide(self, order: AnyOrder, why: str, **notes: Unpack[Notes]) -> Decision | None:
        """The order, with any changes to the plan; None if it would be refused. Every tactic answers through this."""
        if check.refusal(self.view, self.who, order):
            return None
        return Decision(order, why, replace(self.plan, **notes))

    def drop(self, why: str) -> Decision | None:
        return self.decide(Drop(), why, step=self.second)

    def rise(self, why: str) -> Decision | None:
        """Get up: never in the turn in which it dropped, so every turn ends; nor into an aim, but to escape a blast."""
        if not self.stance.down or self.plan.step == self.second or self.held_still:
            return None
        return self.decide(Rise(), why)

    @once
    def held_still(self) -> bool:
        """Whether a step, or getting up, would draw an aimed shot that it has still the patience to wait out."""
        view, who = self.view, self.who
        if not self.knows("answer") or self.nerves.fleeing or self.here in self.perils:
            return False
        aimers = (enemy for enemy in shooting.aiming_at(view, who) if view.trigger[enemy].aim <= self.profile.composure)
        return any(sight.holds_down(view, enemy, who) or sight.sees(view, enemy, who) for enemy in aimers)

    @once
    def in_friends_sights(self) -> set[int | None]:
        """The enemies at whom the others of its squad are aiming."""
        view, friends = self.view, self.view.poised.intersection(self.view.squads[self.view.side])
        return {view.trigger[who].aim_at for who in friends if who != self.who}

    def go(self, path: tuple[Cell, ...], why: str, **notes: Unpack[Notes]) -> Decision | None:
        """Follow a path, getting up first if it can, but not into a blast, nor from under an aim."""
        if self.held_still:
            return None
        if self.perils and self.here not in self.perils and not self.perils.isdisjoint(path):
            path = tuple(takewhile(lambda cell: cell not in self.perils, path))
        return (self.rise(why) or self.decide(Go(path), why, **notes)) if path else None


Tactic = Callable[[Situation], Decision | None]
"""One thing that a fighter might do, or None when this is not the moment."""
