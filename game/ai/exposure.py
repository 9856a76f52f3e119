"""What a second's fire would do, each way, between a known enemy and any cell: in hundredths of a point of damage."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Literal, NamedTuple

from game.ai.angles import NO_LINE, Angle
from game.ai.situation import FRESH, Foe, Situation
from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.orders import Fire
from game.model.terrain import Cover
from game.rules import odds, shooting, sight, suppression
from game.rules.cover import in_hull
from game.rules.rolls import STEP
from game.rules.wounds import arms_lost

USUAL_BURST = 6
CORNERED = 160
"""As a percentage, the worth of fire on the open side of an enemy lately under fire, since it may give up."""
BREAKING = 900
"""What a burst at one who is cornered is worth beyond its damage, to those who reckon with it."""
WATCH_FIRE = 60
"""What a shot on watch does, as a percentage of an ordinary second's fire."""
Mark = Literal["up", "ducked", "enemy", "fixed"]
"""Who is shot at: the fighter, standing or having run and dropped; or the enemy, with its cover or a given guard."""


class Duel(NamedTuple):
    """All that decides the harm done along an angle."""

    weapon: Weapon
    skill: int
    guard: odds.Guard
    blind: bool
    """Whether the shooter is hampered by an unlit target."""
    mark: Mark


class _Harms(dict[Angle, int]):
    def __init__(self, duel: Duel) -> None:
        self.duel = duel

    def __missing__(self, angle: Angle) -> int:
        weapon, skill, guard, blind, mark = self.duel
        dark = blind and not (angle.lit and mark in ("up", "ducked"))
        hidden = (dark and angle.metres > sight.DARK_SIGHT) or (mark == "ducked" and angle.cover)
        if mark == "up":
            guard = guard._replace(cover=angle.cover, flimsy=angle.flimsy)
        elif mark == "enemy":
            guard = guard._replace(cover=angle.their_cover, flimsy=angle.their_flimsy)
        chance = skill + sum(shooting.range_term(weapon, (0, 0), (angle.metres, 0)).values())
        chance -= STEP * (mark == "ducked")
        self[angle] = harm = 0 if hidden or not angle.metres else usual_damage(weapon, chance, guard, dark=dark)
        return harm


_harms = lru_cache(maxsize=512)(_Harms)


@lru_cache(maxsize=4096)
def usual_damage(weapon: Weapon, chance: int, guard: odds.Guard, *, dark: bool = False) -> int:
    """What a weapon does in an ordinary second."""
    if weapon.burst:
        order = Fire(0, "burst", max(min(USUAL_BURST, weapon.burst), shooting.shortest_burst(weapon)))
    else:
        order = Fire(0, "double" if weapon.magazine > 1 and "slow" not in weapon.tags else "single")
    roll = Chance({"all": chance + min(shooting.MOST_BURST_BONUS, order.rounds)}, disadvantage=("darkness",) * dark)
    guard = guard._replace(cover=Cover.NONE) if weapon.radius else guard
    return odds.expected_damage(weapon, order, [roll] * (1 + (order.mode == "double")), guard)


def _skill(s: Situation, who: int, weapon: Weapon) -> int:
    return s.view.sheet[who].skills[weapon.skill] - (STEP if arms_lost(s.view.body[who]) else 0)


def _incoming(s: Situation, foe: Foe, mark: Mark) -> _Harms | None:
    """An enemy that has only been heard is taken to be the fighter's own equal."""
    view = s.view
    shooter = foe.who if foe.who in view.body else s.who
    weapon = view.weapon(shooter)
    if weapon is None or not weapon.gun:
        return None
    flashes = mark == "up" and s.gun is not None and "silent" not in s.gun.tags
    blind = view.dark and not flashes and not sight.has_night_sight(view, shooter)
    return _harms(Duel(weapon, _skill(s, shooter, weapon), s.guard, blind, mark))


def _outgoing(s: Situation, foe: Foe, cover: Cover | None) -> _Harms | None:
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
    skill = _skill(s, s.who, gun)
    if cover is None:
        return _harms(Duel(gun, skill, guard, blind, "enemy"))
    return _harms(Duel(gun, skill, guard._replace(cover=cover), blind, "fixed"))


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


def _row(harms: _Harms | None, angles: list[Angle], percent: int) -> list[int]:
    if harms is None:
        return [0] * len(angles)
    return [harms[angle] for angle in angles] if percent == 100 else [harms[angle] * percent // 100 for angle in angles]


def harm_from(s: Situation, foe: Foe, cells: Sequence[Cell]) -> list[int]:
    """The harm that one enemy could do to the likes of this fighter, standing in each cell."""
    return _row(_incoming(s, foe, "up"), s.angles(foe, cells), _menace(s, foe))


def toll(s: Situation, path: Sequence[Cell]) -> int:
    """The harm to expect from enemies on watch, each of whom fires at the first cell of a path that it sees."""
    view, total = s.view, 0
    for foe in s.foes:
        if foe.age <= 1 and foe.who in view.trigger and view.trigger[foe.who].watch:
            total += next(filter(None, harm_from(s, foe, path)), 0)
    return total * WATCH_FIRE // 100


def harm_to(s: Situation, foe: Foe, cells: Sequence[Cell]) -> list[int]:
    """The harm that the fighter could do one enemy from each cell, less for one that is only thought to be there."""
    return _row(_outgoing(s, foe, None), s.angles(foe, cells), _presence(foe))


def _can_corner(s: Situation, foe: Foe) -> bool:
    """Whether a friend holds an enemy's front, so that a burst from its open side may make it give up."""
    view = s.view
    if not s.knows("corner") or s.gun is None or not s.gun.burst or foe.who not in view.nerves or foe.who in view.seat:
        return False
    friends = (who for who in view.squads[view.side] if who != s.who)
    breaks = not view.has(foe.who, "fearless") and not view.nerves[foe.who].fleeing
    return breaks and suppression.held(view, foe.at, friends)


class Survey:
    """Some cells, and how each lies to the enemies that have a line to any of them."""

    def __init__(self, s: Situation, cells: Sequence[Cell]) -> None:
        self.s, self.nothing = s, [0] * len(cells)
        if len(cells) == 1 and cells[0] == s.here:
            self.lines = [(foe, [angle]) for foe, angle in s.lines]
        else:
            lines = ((foe, s.angles(foe, cells)) for foe in s.foes)
            self.lines = [(foe, angles) for foe, angles in lines if angles.count(NO_LINE) < len(angles)]

    def danger(self, mark: Mark = "up") -> list[int]:
        """The harm to expect in each: all of the worst enemy's fire, and a share of the others'."""
        s, rows = self.s, []
        for foe, angles in self.lines:
            # A runner is exposed only until its next turn, and a pinned enemy cannot fire by then.
            free = 100 - still_pinned(s, foe) if mark == "ducked" else 100
            rows.append(_row(_incoming(s, foe, mark), angles, _menace(s, foe) * free // 100))
        if len(rows) < 2:
            return rows[0] if rows else self.nothing
        risks = [(3 * max(harms) + sum(harms)) // 4 for harms in zip(*rows, strict=True)]
        return list(map(add, risks, self._crossfire())) if s.knows("mind flanks") else risks

    def _crossfire(self) -> list[int]:
        """The risk of being cornered in each: with cover from one enemy, and none from another who can fire a burst."""
        s, stakes = self.s, []
        for foe, _ in self.lines:
            gun = s.view.weapon(foe.who if foe.who in s.view.body else s.who)
            free = _menace(s, foe) * (100 - still_pinned(s, foe)) if gun and gun.burst else 0
            stakes.append(BREAKING * free // 10_000)
        return [
            max(stake if angle.metres and not angle.cover else 0 for stake, angle in zip(stakes, angles, strict=True))
            if any(angle.cover for angle in angles)
            else 0
            for angles in zip(*(angles for _, angles in self.lines), strict=True)
        ]

    def opportunity(self) -> list[int]:
        """The harm that it could do its best target from each.

        One that does not know how to flank takes each enemy's cover to be everywhere what it is from here.
        """
        s, rows = self.s, []
        for foe, angles in self.lines:
            if foe.age <= FRESH:
                cover = None if s.knows("flank") else s.their_cover(foe)
                row = _row(_outgoing(s, foe, cover), angles, _presence(foe))
                if cover is None and _can_corner(s, foe):
                    prize, pairs = BREAKING * _presence(foe) // 100, zip(row, angles, strict=True)
                    row = [harm + prize if harm and not angle.their_cover else harm for harm, angle in pairs]
                elif (
                    cover is None and foe.who in s.view.nerves and s.view.nerves[foe.who].tested >= max(1, s.second - 2)
                ):
                    pairs = zip(row, angles, strict=True)
                    row = [harm if angle.their_cover else harm * CORNERED // 100 for harm, angle in pairs]
                rows.append(row)
        if len(rows) < 2:
            return rows[0] if rows else self.nothing
        return list(map(max, *rows))


def danger(s: Situation, cells: Sequence[Cell]) -> list[int]:
    return Survey(s, cells).danger()


def opportunity(s: Situation, cells: Sequence[Cell]) -> list[int]:
    return Survey(s, cells).opportunity()


def in_line(s: Situation) -> list[Foe]:
    """The enemies with no wall between them and the fighter."""
    return [foe for foe, _ in s.lines]
