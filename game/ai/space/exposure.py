"""What a second's fire would do, each way, between a known enemy and any cell: in hundredths of a point of damage."""

from collections.abc import Sequence

import numpy as np

from game.ai.situation import FRESH, Foe, Situation
from game.analysis import angles, harm_tables
from game.analysis.harm_tables import Mark
from game.model.base import replace
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.core import odds
from game.rules.core.wounds import arms_lost
from game.rules.gunfire import suppression
from game.rules.space import sight
from game.rules.space.bands import Ints, places
from game.rules.space.cover import in_hull

SURRENDER = 900
"""What it is worth, beyond any damage, to put a burst on an enemy who is cornered and so may give up."""
SHAKEN = 160
"""As a percentage, the worth of fire on the open side of an enemy lately under fire, which is likely to be pinned."""
WATCH_FIRE = 60
"""What a shot on watch does, as a percentage of an ordinary second's fire."""


def _skill(view: View, who: int, weapon: Weapon) -> int:
    return view.sheet[who].skills[weapon.skill] - (view.rules.tests.step if arms_lost(view.body[who]) else 0)


def _incoming(s: Situation, foe: Foe, mark: Mark) -> Ints | None:
    """An enemy that has only been heard is taken to be the fighter's own equal."""
    view = s.view
    shooter = foe.who if foe.who in view.body else s.who
    weapon = view.weapon(shooter)
    if weapon is None or not weapon.gun:
        return None
    blind = sight.dark_hampers(view, shooter)
    if blind and mark == "up" and s.gun is not None:
        blind = not sight.flashes(s.gun)
    return harm_tables.table(view.rules, weapon, _skill(view, shooter, weapon), s.guard, blind, mark)


def _outgoing(s: Situation, foe: Foe, cover: Cover | None = None, gain: int = 100, prize: int = 0) -> Ints | None:
    """One in an armoured hull is reached only through its vehicle."""
    view, gun = s.view, s.gun
    if gun is None:
        return None
    target = foe.who if foe.who in view.kit else s.who
    if target in view.seat and target != s.who:
        cover = Cover.NONE if view.chassis[view.seat[target].vehicle].cabin == "open" else Cover.HIGH
        target = view.seat[target].vehicle if in_hull(view, target) else target
    guard = odds.guard_of(view, target, None)
    if guard.hull:
        cover = Cover.NONE
    blind = view.dark and sight.in_darkness(view, s.who, target, foe.at)
    if cover is not None:
        guard = replace(guard, cover=cover)
    return harm_tables.table(
        view.rules, gun, _skill(view, s.who, gun), guard, blind, "enemy" if cover is None else "fixed", gain, prize
    )


def _presence(foe: Foe) -> int:
    """How likely an enemy is to be where it is placed, as a percentage."""
    return 100 if foe.seen else max(20, 90 - 10 * foe.age)


def _menace(s: Situation, foe: Foe) -> int:
    """How likely an enemy is to fire from where it is placed, as a percentage."""
    nerves = s.view.nerves.get(foe.who)
    if nerves and (nerves.fleeing or s.view.has(foe.who, "dummy")):
        return 0
    if nerves and nerves.unaware and foe.seen:
        return 30
    return 100 if foe.seen else max(20, 90 - 5 * foe.age)


def still_pinned(s: Situation, foe: Foe) -> int:
    """How likely an enemy is to lose its next turn as things are, as a percentage.

    One that dived out of sight is pinned until its turn has come, and the order of turns is known.
    """
    view = s.view
    nerves, order = view.nerves.get(foe.who), view.clock.order
    if nerves is None or not nerves.pinned:
        return 0
    if foe.seen:
        return 100
    if foe.who not in order or s.who not in order:
        return 0
    still_to_act = order.index(foe.who) > order.index(s.who)
    return max(0, 50 + 50 * still_to_act - 50 * (s.second - nerves.tested))


def _along(s: Situation, foe: Foe, cells: Sequence[Cell], table: Ints | None, percent: int) -> list[int]:
    if table is None:
        return [0] * len(cells)
    field = s.field(foe)
    return [table.item(field[cell]) * percent // 100 for cell in cells]


def harm_from(s: Situation, foe: Foe, cells: Sequence[Cell]) -> list[int]:
    """The harm that one enemy could do to the likes of this fighter, standing in each cell."""
    return _along(s, foe, cells, _incoming(s, foe, "up"), _menace(s, foe))


def harm_to(s: Situation, foe: Foe, cells: Sequence[Cell]) -> list[int]:
    """The harm that the fighter could do one enemy from each cell, less for one that is only thought to be there."""
    return _along(s, foe, cells, _outgoing(s, foe), _presence(foe))


def watchers(s: Situation) -> list[Foe]:
    trigger = s.view.trigger
    return [foe for foe in s.foes if foe.age <= 1 and foe.who in trigger and trigger[foe.who].watch]


def toll(s: Situation, on_watch: list[Foe], path: Sequence[Cell]) -> int:
    """The harm to expect from enemies on watch, each of whom fires at the first cell of a path that it sees."""
    return sum(next(filter(None, harm_from(s, foe, path)), 0) for foe in on_watch) * WATCH_FIRE // 100


def _can_corner(s: Situation, foe: Foe) -> bool:
    """Whether a friend holds an enemy's front, so that a burst from its open side may make it give up."""
    view = s.view
    if not s.knows("corner") or s.gun is None or not s.gun.burst or foe.who not in view.nerves or foe.who in view.seat:
        return False
    friends = (who for who in view.squads[view.side] if who != s.who)
    breaks = not view.has(foe.who, "fearless") and not view.nerves[foe.who].fleeing
    return breaks and suppression.held(view, foe.at, friends)


def _prospect(s: Situation, foe: Foe) -> Ints | None:
    """What fire on an enemy is worth. One that does not know how to flank takes the enemy's cover to be everywhere
    what it is from here."""
    if foe.age > FRESH:
        return None
    if not s.knows("flank"):
        return _outgoing(s, foe, s.their_cover(foe))
    if _can_corner(s, foe):
        return _outgoing(s, foe, prize=SURRENDER)
    shaken = foe.who in s.view.nerves and s.view.nerves[foe.who].tested >= max(1, s.second - 2)
    return _outgoing(s, foe, None, SHAKEN if shaken else 100)


def gain_here(s: Situation) -> int:
    """The harm that it could do its best target from where it is."""
    most = 0
    for foe, angle in s.lines:
        if (table := _prospect(s, foe)) is not None:
            most = max(most, table.item(angle.code) * _presence(foe) // 100)
    return most


def _share(row: Ints, percent: int) -> Ints:
    return row if percent == 100 else row * percent // 100


class Survey:
    """Some cells, by their places, and how each lies to the enemies that have a line to any of them."""

    def __init__(self, s: Situation, at: Ints) -> None:
        self.s, self.nothing = s, np.zeros(len(at), dtype=np.int64)
        self.lines = [(foe, codes) for foe, field in s.fields if np.count_nonzero(codes := field.take(at))]

    @classmethod
    def of(cls, s: Situation, cells: Sequence[Cell]) -> "Survey":
        return cls(s, places(cells, s.terrain_cache.width))

    def danger(self, mark: Mark = "up") -> Ints:
        """The harm to expect in each: all of the worst enemy's fire, and a quarter of the others'."""
        s, worst, total = self.s, self.nothing, self.nothing
        for foe, codes in self.lines:
            # A runner is exposed only until its next turn, and a pinned enemy cannot fire by then.
            percent = _menace(s, foe) * (100 - still_pinned(s, foe) if mark == "ducked" else 100) // 100
            if percent and (table := _incoming(s, foe, mark)) is not None:
                row = _share(table[codes], percent)
                worst, total = (row, row) if total is self.nothing else (np.maximum(worst, row), total + row)
        risks = worst if worst is total else (3 * worst + total) >> 2
        return risks + self._crossfire() if len(self.lines) > 1 and s.knows("mind flanks") else risks

    def _crossfire(self) -> Ints:
        """The risk of being cornered in each: with cover from one enemy, and none from another who can fire a burst."""
        s, stakes, covered = self.s, self.nothing, self.nothing
        for foe, codes in self.lines:
            gun = s.view.weapon(foe.who if foe.who in s.view.body else s.who)
            if gun and gun.burst:
                stake = SURRENDER * _menace(s, foe) * (100 - still_pinned(s, foe)) // 10_000
                stakes = np.maximum(stakes, angles.BARE[codes] * stake)
            covered = covered | angles.COVERED[codes]
        return stakes * covered

    def opportunity(self) -> Ints:
        """The harm that it could do its best target from each."""
        s, most = self.s, self.nothing
        for foe, codes in self.lines:
            if (table := _prospect(s, foe)) is not None:
                row = _share(table[codes], _presence(foe))
                most = row if most is self.nothing else np.maximum(most, row)
        return most

    def worths(self) -> Ints:
        """What it could do from each, less what it would take there, as it weighs the two."""
        return self.opportunity() - _share(self.danger(), self.s.profile.caution)


def in_line(s: Situation) -> list[Foe]:
    """The enemies with no wall between them and the fighter."""
    return [foe for foe, _ in s.lines]
