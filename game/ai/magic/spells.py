"""Choosing a spell and its force: what each would do, in hundredths of a point, against the drain that it risks."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from game.ai.melee import blows
from game.ai.melee.blows import CERTAIN
from game.ai.situation import Situation
from game.model.geometry import METRE, distance, within
from game.model.orders import Cast, Decision
from game.model.ruleset import Ruleset
from game.model.words import Stat
from game.rules.core import damage, rolls
from game.rules.gunfire import blasts, suppression
from game.rules.magic import spells

DRAIN_COST = {"POW": 500, "CON": 900}
"""A point of drain costs this, divided by the points that are left to lose."""
COLLAPSE = {"POW": 1500, "CON": 4000}
"""What it costs to lose the last of them."""
PIN = 250
"""What making one gunman dive is worth."""
REVIVAL = 400
"""What healing is worth besides, if the friend is out."""
VEIL_SECOND = 100
"""What each second of a rush that goes unseen is worth."""
MOST_MARKS = 4

Rated = Iterator[tuple[int, Cast, str]]
"""What a casting does if it succeeds, the order, and the reason for it."""


@lru_cache(maxsize=1024)
def _drain_cost(rules: Ruleset, stat: Stat, left: int, force: int, save: int, edge: int) -> int:
    sides, total = rules.magic.drain[force - 1].sides, 0
    for roll in range(1, 101):
        saved, critical = rolls.succeeds(rules, roll, save), rolls.is_critical(rules, roll, save)
        for face in range(1, sides + 1):
            points = spells.drain_after(rules, face, saved=saved, critical=critical)
            cost = COLLAPSE[stat] if points >= left else points * DRAIN_COST[stat] // (left - points // 2)
            total += rolls.weight(roll, edge) * cost
    return total // (CERTAIN * sides)


def _cost_of_force(s: Situation, force: int) -> int:
    stat, save = spells.drained_stat(s.view, s.who, force), spells.save_chance(s.view, s.who)
    return _drain_cost(s.view.rules, stat, s.view.sheet[s.who].stats[stat], force, save.total, save.edge)


def _bolts(s: Situation, force: int) -> Rated:
    for foe in s.targets[:MOST_MARKS]:
        harm = blows.harm(s.view, foe.who, damage.blow_of(s.view.rules, spells.bolt(s.view.rules, force)))
        yield harm, Cast("bolt", force, foe.who), "a bolt, which cover does not stop"


def _blasts(s: Situation, force: int) -> Rated:
    view, blow = s.view, damage.Blow(s.view.rules.magic.blast[force - 1], ("fire",))
    for foe in s.targets[:MOST_MARKS]:
        order = Cast("blast", force, at=foe.at)
        caught = [who for who in blasts.caught(view, foe.at, spells.radius(order)) if who in view.body]
        if not any(view.spares(view.side, who) for who in caught):
            harms = [blows.harm(view, who, blow) for who in caught if view.fighting(who)]
            yield sum(harms), order, f"a blast that catches {len(harms)}"


def _fears(s: Situation, force: int) -> Rated:
    view = s.view
    for foe in s.targets[:MOST_MARKS]:
        order = Cast("fear", force, at=foe.at)
        afraid = spells.frightened(view, s.who, foe.at, spells.radius(order))
        upright = (who for who in afraid if suppression.can_be_pinned(view, who) and not view.nerves[who].pinned)
        dives = sum(CERTAIN - rolls.likelihood(view.rules, spells.fear_chance(view, who, force)) for who in upright)
        yield dives * PIN // CERTAIN, order, "to send them diving"


def _heals(s: Situation, force: int) -> Rated:
    view = s.view
    for who, body in view.body.items():
        if body.total.marked and who in view.place and view.side_of(who) == view.side:
            boxes = min(s.view.rules.magic.heal_per_force * force, body.total.marked)
            worth = 100 * boxes * body.total.marked // body.total.boxes + REVIVAL * (who in view.out)
            yield worth, Cast("heal", force, who), "closing the worst wounds"


def _wards(s: Situation, force: int) -> Rated:
    """For the friend nearest the enemy, who is taken to be in for one hit, or two at close quarters."""
    view = s.view
    if s.foes:
        at = s.foes[0].at
        who = min(view.squads[view.side], key=lambda friend: distance(at, view.at(friend)))
        if not (who in view.charm and view.charm[who].ward):
            hits = 1 + within(at, view.at(who), 8)
            yield 100 * hits * (force + 1), Cast("ward", force, who), "shielding whoever is nearest them"


def _veils(s: Situation, force: int) -> Rated:
    """For a friend with ground to cross under the enemy's guns."""
    view = s.view
    gunmen = [foe.at for foe in s.foes if blows.shoots(view, foe.who)]
    for who in view.squads[view.side] if gunmen else ():
        if who in view.plan and view.plan[who].aim == "rush" and not (who in view.charm and view.charm[who].veiled):
            seconds = min(distance(view.at(who), at) for at in gunmen) // (5 * METRE)
            worth = VEIL_SECOND * min(seconds, spells.veil_seconds(view.rules, force))
            yield worth, Cast("veil", force, who), "hiding a friend's rush"


USES: dict[str, Callable[[Situation, int], Rated]] = {
    "bolt": _bolts,
    "blast": _blasts,
    "fear": _fears,
    "heal": _heals,
    "ward": _wards,
    "veil": _veils,
}
DEADLY = ("bolt", "blast")


def cast(s: Situation) -> Decision | None:
    """Cast whatever gains most over its drain, if that beats a shot with the gun in hand."""
    view, sheet = s.view, s.view.sheet[s.who]
    if not sheet.spells or not s.may(Cast) or s.here in s.perils:
        return None
    merciful = blows.spares_lives(view)
    shot = blows.shot_worth(view, s.who, s.gun, s.targets[0].who) if s.gun and s.armed and s.targets else 0
    best, most = None, 0 if merciful else shot
    for force in range(1, (spells.safe_force if merciful else spells.most_force)(view.rules, sheet.level) + 1):
        cost = _cost_of_force(s, force)
        for spell in (spell for spell in sheet.spells if not (merciful and spell in DEADLY)):
            for gain, order, why in USES[spell](s, force):
                if gain - cost > most and not spells.check_cast(view, s.who, order):
                    worth = (
                        gain * rolls.likelihood(view.rules, spells.cast_chance(view, s.who, order)) // CERTAIN - cost
                    )
                    if worth > most:
                        best, most = (order, why), worth
    return s.decide(*best, aim="fire", since=s.second) if best else None
