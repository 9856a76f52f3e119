"""Smoke, where the lines of fire that it cuts are worth more to the enemy than to the squad."""

from typing import NamedTuple

from game.ai.situation import Situation
from game.ai.space import exposure
from game.model.geometry import Cell
from game.model.orders import Decision, Lob
from game.rules.core import rolls
from game.rules.gunfire import blasts, shooting
from game.rules.space.lines import line

MOST_PLACES = 4


class Duel(NamedTuple):
    """A friend and an enemy who have a line to each other, with what each stands to do the other in its next turn."""

    friend: int
    here: Cell
    gain: int
    foe: int
    there: Cell
    loss: int


def _duels(s: Situation) -> list[Duel]:
    view, found, tempo = s.view, [], s.profile.tempo
    friends = [(who, view.at(who)) for who in view.squads[view.side] if who not in view.seat]
    for foe in (foe for foe in s.foes if foe.age <= 2):
        field, free = s.field(foe), 100 - exposure.still_pinned(s, foe)
        for who, cell in ((who, cell) for who, cell in friends if field[cell]):
            able = not view.nerves[who].pinned and shooting.check_gun(view, who) is None
            posture: exposure.Posture = "up" if able else "ducked"
            loss = exposure.harm_from(s, foe, [cell], posture, exposure.aim_on(s, foe, who))[0]
            gain = exposure.harm_to(s, foe, [cell])[0] if able else 0
            if view.trigger[who].aim_at == foe.who or (gain and not free):
                gain *= 2
            loss += tempo if loss else 0
            found.append(Duel(who, cell, gain + (tempo if gain else 0), foe.who, foe.at, loss * free // 100))
    return found


def _balance(duels: list[Duel]) -> int:
    """What the side stands to do, less what it stands to take, with each fighter choosing its best target."""
    done, taken = dict[int, int](), dict[int, int]()
    for each in duels:
        done[each.friend] = max(each.gain, done.get(each.friend, 0))
        taken[each.foe] = max(each.loss, taken.get(each.foe, 0))
    return sum(done.values()) - sum(taken.values())


def _cuts(centre: Cell, radius: int, a: Cell, b: Cell) -> bool:
    """Whether a round cloud lies across the line between two cells."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], centre[0] - a[0], centre[1] - a[1]
    length, along = dx * dx + dy * dy, dx * x + dy * y
    if along <= 0 or along >= length:
        x, y = (x, y) if along <= 0 else (x - dx, y - dy)
        return x * x + y * y < radius * radius
    return (dx * y - dy * x) ** 2 <= radius * radius * length


def _places(duels: list[Duel], radius: int) -> list[Cell]:
    """Across each of the worst lines: before the friend, and before the enemy."""
    worst = sorted(duels, key=lambda each: each.gain - each.loss)[:MOST_PLACES]
    lines = (line(each.here, each.there) for each in worst if each.loss)
    return list(
        dict.fromkeys(way[index] for way in lines for index in (min(radius, len(way) // 2), -min(radius, len(way))))
    )


def screen(s: Situation) -> Decision | None:
    view = s.view
    if not s.foes or s.stance.spent or not s.knows("smoke") or not view.rules.blasts.quick_smoke or not s.may(Lob):
        return None
    weapons = view.kit[s.who].weapons
    index = next((index for index in blasts.grenades(view, s.who) if weapons[index].smokes), None)
    if index is None or any(foe.who == view.trigger[s.who].aim_at for foe in s.targets) or s.plan.aim == "smoke":
        return None
    duels, radius = _duels(s), weapons[index].radius or view.rules.blasts.radius
    before, best, most = _balance(duels), None, s.profile.smoke + exposure.throw_toll(s)
    for at in _places(duels, radius):
        worth = _balance([each for each in duels if not _cuts(at, radius, each.here, each.there)]) - before
        if worth > most and blasts.check_lob(view, s.who, order := Lob(index, at)) is None:
            worth = worth * (10_000 + rolls.likelihood(view.rules, blasts.lob_chance(view, s.who, order))) // 20_000
            if worth > most:
                best, most = order, worth
    return s.decide(best, "smoke, to cut their lines of fire", aim="smoke") if best else None


def screen_escape(s: Situation) -> Decision | None:
    """One who must run from a grenade first breaks the aim that is waiting for that."""
    return screen(s) if s.here in s.perils and shooting.aiming_at(s.view, s.who) else None
