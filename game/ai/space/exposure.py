"""What a second's fire would do, each way, between a known enemy and any cell: in hundredths of a point of damage."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import Literal

import numpy as np

from game.ai.situation import FRESH, Foe, Situation
from game.analysis import angles
from game.analysis.harm_tables import Gunfire, gunfire, harms_by_angle
from game.model.base import replace
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell
from game.model.terrain import Cover
from game.rules.core.wounds import crawling
from game.rules.gunfire import shooting, watching
from game.rules.melee import panic
from game.rules.space import sight
from game.rules.space.bands import Ints, places
from game.rules.space.cover import in_hull

Posture = Literal["up", "ducked"]
WATCH_FIRE = 90
"""What a shot on watch does, as a percentage of an ordinary second's fire."""
GLIMPSE = 22
"""About the percentage of an aimed shot's harm that is lost with each step off it, for a glimpse of a thrower."""
OUTFLANKING, OVERRUNNING = 2600, 3600
"""What it is worth to test an enemy's Nerve by outflanking it; and that of one who is cowed already."""
HELD_MENACE = 35
"""How likely one who is in a friend's sights is to fire, as a percentage."""


def _gunfire(s: Situation, who: int, target: int, weapon: Weapon, *, down: bool, aim: int = 0) -> Gunfire:
    if (who, target) not in s.gunfire:
        s.gunfire[who, target] = gunfire(s.view, who, target, weapon)
    return replace(s.gunfire[who, target], down=down, aim=aim) if down or aim else s.gunfire[who, target]


def incoming(s: Situation, foe: Foe, posture: Posture, aim: int = 0) -> Ints | None:
    """What an enemy's fire would do to the fighter, by angle code; None if it has no gun.

    An enemy that has only been heard is taken to be the fighter's own equal.
    """
    key = foe.who, posture, aim
    if key in s.tables:
        return s.tables[key]
    view, table = s.view, None
    shooter = foe.who if foe.who in view.body else s.who
    weapon = view.weapon(shooter)
    if weapon is not None and weapon.gun:
        blind = sight.dark_hampers(view, shooter)
        if blind and posture == "up" and s.gun is not None:
            blind = not sight.flashes(s.gun)  # Its own muzzle flash shows it.
        fire = _gunfire(s, shooter, s.who, weapon, down=posture == "ducked", aim=aim)
        table = harms_by_angle(view.rules, fire, "cell", blind=blind)
    s.tables[key] = table
    return table


def _outgoing(s: Situation, foe: Foe, cover: Cover | None = None, *, down: bool = False) -> Ints | None:
    """What the fighter's fire would do to an enemy, by angle code. One in a hull is reached through its vehicle."""
    view, gun, key = s.view, s.gun, (foe.who, cover, down)
    if gun is None or key in s.tables:
        return s.tables.get(key)
    target = foe.who if foe.who in view.kit else s.who
    if target in view.seat and target != s.who:
        cover = Cover.NONE if view.chassis[view.seat[target].vehicle].cabin == "open" else Cover.HIGH
        target = view.seat[target].vehicle if in_hull(view, target) else target
    fire = _gunfire(s, s.who, target, gun, down=down)
    if cover is not None:
        fire = replace(fire, guard=replace(fire.guard, cover=cover))
    blind = view.dark and sight.in_darkness(view, s.who, target, foe.at)
    s.tables[key] = harms_by_angle(view.rules, fire, "enemy" if cover is None else "guard", blind=blind)
    return s.tables[key]


def presence(foe: Foe) -> int:
    """How likely an enemy is to be where it is placed, as a percentage."""
    return 100 if foe.seen else max(20, 90 - 10 * foe.age)


def still_pinned(s: Situation, foe: Foe) -> int:
    """How likely an enemy is to lose its next turn as things are, as a percentage.

    One that dived out of sight is pinned until its turn has come. It is dazed for one second more, which dates that.
    """
    view = s.view
    nerves, order = view.nerves.get(foe.who), view.clock.order
    if nerves is None or not (nerves.pinned or nerves.stunned):
        return 0
    if foe.seen:
        return 100
    until = max(nerves.tested, nerves.dazed - 1)
    if until < s.second or foe.who not in order or s.who not in order:
        return 0
    return 100 if until > s.second or order.index(foe.who) >= order.index(s.who) else 0


def has_nerve(s: Situation, foe: Foe) -> bool:
    """Whether an enemy could be startled, as far as the side knows. A machine, a swarm or a zealot cannot."""
    return foe.who not in s.view.nerves or panic.has_wits_to_lose(s.view, foe.who)


def is_cowed(s: Situation, foe: Foe) -> bool:
    """Whether an enemy is known to be still dazed by a dive or a flash."""
    nerves = s.view.nerves.get(foe.who)
    return nerves is not None and nerves.dazed >= s.second


def is_lame(s: Situation, foe: Foe) -> bool:
    """Whether an enemy is known to be able only to crawl."""
    return foe.who in s.view.body and crawling(s.view.body[foe.who])


def is_held(s: Situation, foe: Foe) -> bool:
    """Whether a friend's aim keeps an enemy from moving."""
    return s.view.rules.shooting.held_aim and foe.who in s.in_friends_sights


def menace(s: Situation, foe: Foe) -> int:
    """How likely an enemy is to fire from where it is placed, as a percentage."""
    nerves = s.view.nerves.get(foe.who)
    if nerves and (nerves.fleeing or s.view.has(foe.who, "dummy")):
        return 0
    if nerves and nerves.unaware and foe.seen:
        return 30
    if is_held(s, foe):
        return HELD_MENACE
    return 100 if foe.seen else max(20, 90 - 5 * foe.age)


def _along(s: Situation, foe: Foe, cells: Sequence[Cell], table: Ints | None, percent: int) -> list[int]:
    if table is None:
        return [0] * len(cells)
    field = s.field(foe)
    return [table.item(field[cell]) * percent // 100 for cell in cells]


def harm_from(s: Situation, foe: Foe, cells: Sequence[Cell], posture: Posture = "up", aim: int = 0) -> list[int]:
    """The harm that one enemy could do to the likes of this fighter in each cell."""
    return _along(s, foe, cells, incoming(s, foe, posture, aim), menace(s, foe))


def worst_harm_from(s: Situation, foe: Foe, at: Ints) -> int:
    """The most that it could do to one who stands in any of some places."""
    table = incoming(s, foe, "up")
    return 0 if table is None else max(table.take(s.field(foe).take(at)).tolist()) * menace(s, foe) // 100


def harm_to(s: Situation, foe: Foe, cells: Sequence[Cell]) -> list[int]:
    """The harm that the fighter could do one enemy from each cell, less for one that is only thought to be there."""
    return _along(s, foe, cells, _outgoing(s, foe), presence(foe))


def aim_on(s: Situation, foe: Foe, victim: int) -> int:
    """The seconds for which an enemy has aimed at someone, if the fighter sees that and heeds it."""
    trigger = s.view.trigger[foe.who] if foe.seen and s.knows("answer") else None
    return trigger.aim if trigger and trigger.aim_at == victim else 0


def aimed_harm(s: Situation, posture: Posture) -> int:
    """What those who are aiming at the fighter would do to it where it is."""
    return sum(harm_from(s, foe, [s.here], posture, aim)[0] for foe, _ in s.lines if (aim := aim_on(s, foe, s.who)))


def throw_toll(s: Situation) -> int:
    """The harm to expect from the aims that a throw would set off."""
    view, total = s.view, 0
    for foe, _ in s.lines if view.rules.shooting.held_aim else ():
        if aim := aim_on(s, foe, s.who):
            glimpsed = shooting.is_glimpsed(view, foe.who, s.who)
            lost = GLIMPSE * view.rules.shooting.glimpse_steps * glimpsed
            total += harm_from(s, foe, [s.here], "up", aim)[0] * max(0, 100 - lost) // 100
    return total


def watchers(s: Situation) -> list[Foe]:
    """The enemies whose watch the fighter could set off, if it heeds watches."""
    view = s.view
    lately = (foe for foe in s.foes if foe.age <= 1 and foe.who in view.trigger)
    return [foe for foe in lately if watching.waits_for(view, foe.who, s.who)] if s.knows("answer") else []


def flinch_worth(s: Situation) -> int:
    """What a watcher's fire is worth besides its harm: the turn that its target may lose."""
    return s.profile.tempo if s.view.rules.suppression.flinch_steps else 0


def toll(s: Situation, on_watch: list[Foe], path: Sequence[Cell]) -> int:
    """The harm to expect from enemies on watch, each of whom fires at the first cell of a path that it covers."""
    total, flinch = 0, flinch_worth(s)
    for foe in on_watch:
        toward, harms = s.view.trigger[foe.who].toward, zip(path, harm_from(s, foe, path), strict=True)
        drawn = (harm for cell, harm in harms if harm and watching.in_arc(s.view.rules, foe.at, toward, cell))
        total += next((harm + flinch for harm in drawn), 0)
    return total * WATCH_FIRE // 100


def _prospect(s: Situation, foe: Foe, *, now: bool) -> tuple[Ints | None, int]:
    """What fire on an enemy would do, in this turn or a later one, and how likely it is to wait for that.

    One that does not know how to flank takes the enemy's cover to be everywhere what it is from here.
    """
    if foe.age > FRESH:
        return None, 0
    view, cover = s.view, None if s.knows("flank") else s.their_cover(foe)
    known = foe.who in view.body
    rooted = still_pinned(s, foe) or is_held(s, foe) or is_lame(s, foe)
    table = _outgoing(s, foe, cover, down=now and known and view.stance[foe.who].down)
    return table, 100 if rooted else presence(foe) * (100 if now else s.profile.hope) // 100


def gain_here(s: Situation) -> int:
    """The harm that it could do its best target from where it is."""
    most = 0
    for foe, angle in s.lines:
        table, percent = _prospect(s, foe, now=False)
        if table is not None:
            most = max(most, table.item(angle.code) * percent // 100)
    return most


def _share(row: Ints, percent: int) -> Ints:
    return row if percent == 100 else row * percent // 100


@cache
def _turning(reach: int) -> Ints:
    """By code: 1 for a cell that is near enough to outflank an enemy, and from which that has no cover."""
    turning: Ints = (angles.FLANKING & (reach >= angles.METRES)).astype(np.int64)
    return turning


class Survey:
    """Some cells, by their places, and how each lies to the enemies that have a line to any of them.

    A survey for `later` leaves out the smoke, which will have gone.
    """

    def __init__(self, s: Situation, at: Ints, *, later: bool = False) -> None:
        self.s, self.nothing = s, np.zeros(len(at), dtype=np.int64)
        self.lines = [
            (foe, codes)
            for foe, field in (s.clear_fields if later else s.fields)
            if np.count_nonzero(codes := field.take(at))
        ]

    @classmethod
    def of(cls, s: Situation, cells: Sequence[Cell]) -> "Survey":
        return cls(s, places(cells, s.terrain_cache.width))

    def danger(self, posture: Posture = "up", *, now: bool = False) -> Ints:
        """The harm to expect in each: all of the worst enemy's fire, and a quarter of the others'.

        `now` is for the coming second, in which the pinned do nothing and those who have aimed take their shot.
        """
        s, rows = self.s, []
        for foe, codes in self.lines:
            percent = menace(s, foe) * (100 - still_pinned(s, foe) if now else 100) // 100
            if percent and (table := incoming(s, foe, posture, aim_on(s, foe, s.who) if now else 0)) is not None:
                rows.append(_share(table[codes], percent))
        if len(rows) < 2:
            return rows[0] if rows else self.nothing
        return (3 * reduce(np.maximum, rows) + reduce(np.add, rows)) >> 2

    def opportunity(self, *, now: bool = False) -> Ints:
        """The harm that it could do its best target from each, in this turn or in a later one."""
        prospects = [(codes, *_prospect(self.s, foe, now=now)) for foe, codes in self.lines]
        rows = [_share(table[codes], percent) for codes, table, percent in prospects if table is not None]
        return reduce(np.maximum, rows) if rows else self.nothing

    def shocks(self) -> Ints:
        """What it is worth to come out in each on the open side of those who have cover from here."""
        s, total, reach = self.s, self.nothing, self.s.view.rules.morale.outflank
        if not (reach and s.gun and s.knows("flank")):
            return total
        on_watch, turning = [] if s.knows("stalk") else watchers(s), _turning(reach)
        for foe, codes in self.lines:
            near = foe.age <= FRESH and foe.away <= reach * METRE + s.move
            if near and s.their_cover(foe) and foe not in on_watch and has_nerve(s, foe):
                worth = OVERRUNNING if is_cowed(s, foe) else OUTFLANKING
                if s.knows("focus") and is_lame(s, foe):
                    worth //= 4
                total = total + turning[codes] * (worth * presence(foe) // 100)
        return total

    def open_to(self) -> Ints:
        """How many enemies who are free to fire have each cell in the open."""
        free = (codes for foe, codes in self.lines if foe.age <= FRESH and not still_pinned(self.s, foe))
        return reduce(np.add, (angles.BARE[codes] for codes in free), self.nothing)

    def worths(self) -> Ints:
        """What it could do from each, less what it would take there, as it weighs the two."""
        return self.opportunity() - _share(self.danger(), self.s.profile.caution)


def in_line(s: Situation) -> list[Foe]:
    """The enemies with no wall between them and the fighter."""
    return [foe for foe, _ in s.lines]
