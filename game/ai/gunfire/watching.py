"""Where an enemy is likeliest to show, and what a watch on that would be worth."""

from collections.abc import Iterator
from typing import Unpack

from game.ai.situation import FRESH, Bid, Foe, Notes, Situation
from game.ai.space import exposure, travel
from game.analysis.harm_tables import usual_damage
from game.model.geometry import METRE, Cell
from game.model.orders import Decision, Watch
from game.rules.core import odds
from game.rules.gunfire import shooting, watching
from game.rules.space import sight

RISES, COMES = 70, 35
"""How likely one who has ducked is to get up, and one who is close behind a wall to come round it, as percentages."""
FLUSHED = 900
"""What a watch is worth on one whom a grenade is about to drive into the open."""
NEAR = 14 * METRE
"""The way round within which an enemy may be upon the fighter in its next turn."""
FEW_STEPS = ((0, 3), (0, -3), (3, 0), (-3, 0), (0, 6), (0, -6), (6, 0), (-6, 0), (4, 4), (4, -4), (-4, 4), (-4, -4))
"""Where an enemy's next move may take it, from where it is."""
LEAST = 90
"""A watch that is worth less is not worth staying up for, under an enemy's line."""


def _entrance(s: Situation, foe: Foe) -> Cell | None:
    """The first cell in the fighter's sight on an enemy's shortest way to it."""
    if foe.away > 2 * NEAR or (field := travel.near(s, s.here))[foe.at] > 2 * NEAR:
        return None
    way = travel.downhill(s.view, field, foe.at)[1:-1][: NEAR // 2 // METRE]
    return next((cell for cell in way if sight.reaches_ground(s.view, s.who, cell)), None)


def _lane(s: Situation, foe: Foe) -> Cell | None:
    """Open ground in the fighter's sight, a few steps from an enemy who is out of it."""
    if foe.away > s.profile.lanes * METRE:
        return None
    (x, y), ground = foe.at, s.view.ground
    near = ((x + dx, y + dy) for dx, dy in FEW_STEPS)
    bare = (cell for cell in near if cell != s.here and not ground[cell].cover)
    return next((cell for cell in bare if sight.reaches_ground(s.view, s.who, cell)), None)


def _chances(s: Situation) -> Iterator[tuple[int, Cell]]:
    """Each cell in which an enemy may show, with the harm to expect of waiting for it."""
    view, in_line = s.view, exposure.in_line(s)
    assert s.gun is not None
    flinch = exposure.flinch_worth(s)
    for foe in s.foes:
        if foe.age > 2 * FRESH or exposure.is_lame(s, foe) or exposure.still_pinned(s, foe):
            continue
        if s.knows("stalk") and foe in in_line and foe.at in s.perils:
            yield FLUSHED, foe.at
        elif foe in s.targets or exposure.is_held(s, foe):
            continue
        elif foe in in_line and s.their_cover(foe):
            if sight.reaches_ground(view, s.who, foe.at):
                yield (exposure.harm_to(s, foe, [s.here])[0] + flinch) * RISES // 100, foe.at
        elif cell := _entrance(s, foe) or _lane(s, foe):
            guard = odds.guard_of(view, foe.who, None) if foe.who in view.kit else s.guard
            harm = usual_damage(view.rules, s.gun, view.sheet[s.who].skills[s.gun.skill], guard)
            yield (harm + flinch) * COMES * exposure.presence(foe) // 10_000, cell


def _order(s: Situation, toward: Cell | None) -> Watch:
    return Watch(1 if shooting.check_gun(s.view, s.who, 2) else 2, toward)


def _can_watch(s: Situation) -> bool:
    """Never with an explosive, which would not wait for friends to get clear."""
    return s.knows("watch") and s.gun is not None and s.armed and not s.gun.radius and s.may(Watch)


def bids(s: Situation) -> Iterator[Bid]:
    if not _can_watch(s) or s.view.mount(s.who):
        return
    chances, rules = list(_chances(s)), s.view.rules
    for worth, toward in chances:
        others = sum(other for other, cell in chances if watching.in_arc(rules, s.here, toward, cell)) - worth
        worth = (worth + others // 2) * s.profile.watch * (70 if s.stance.spent else 100) // 10_000
        if worth >= (LEAST if s.lines else 1):
            yield Bid(worth, _order(s, toward), "waiting for someone to show", "watch")


def watch_for(s: Situation, why: str, **notes: Unpack[Notes]) -> Decision | None:
    """For a sentry, who watches whether or not anyone is expected."""
    return s.decide(_order(s, None), why, **notes) if _can_watch(s) else None
