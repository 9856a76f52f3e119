"""What it is worth to keep heads down: all that each enemy would do with the turn that it loses."""

from game.ai.situation import Foe, Situation
from game.ai.space import exposure
from game.analysis.declared import cook_zone, declared_by
from game.model.chance import Chance
from game.model.geometry import METRE, Cell, within
from game.rules.core import rolls
from game.rules.gunfire import suppression, wear
from game.rules.space.cover import shelter_from

BYSTANDER = 2000
"""What it costs to put a neutral under fire: more than any burst is worth."""
FRIEND_PINNED = 300
"""What it costs to make a friend dive."""
OPENING = 400
"""What it is worth to cow an enemy whom a friend is near enough to outflank."""
ROUND_COVER = 5
"""A friend is that near when it could run to within these metres of the enemy."""
IN_A_BLAST = 450
"""The harm that a grenade does one who cannot get away from it."""
WORN_COVER = 150
"""What it is worth to bring an enemy's cover down a stage."""


def _must_reload(s: Situation, foe: Foe) -> bool:
    """Whether it was last seen to be filling its gun, or about to, which it can do as well when pinned."""
    view = s.view
    return foe.who in view.task or (view.weapon(foe.who) is not None and not view.load(foe.who).rounds)


def _can_be_overrun(s: Situation, foe: Foe) -> bool:
    view, metres = s.view, s.move // METRE + ROUND_COVER
    if not (view.rules.morale.outflank and s.knows("flank")) or exposure.is_cowed(s, foe) or not s.their_cover(foe):
        return False
    near = (who for who in view.squads[view.side] if within(view.place[who].at, foe.at, metres))
    return any(who != s.who and not view.nerves[who].pinned for who in near)


def set_up(s: Situation, foe: Foe) -> int:
    """What an enemy's aim or cooked grenade will cost the side: the harm, or the turn that it takes to get away."""
    view = s.view
    act = declared_by(view, foe.who) if foe.seen and s.knows("answer") else None
    if act is None or act.at is None:
        return 0
    if act.act == "cook":
        zone = cook_zone(view, act)
        caught = [who for who in view.squads[view.side] if view.at(who) in zone]
        return sum(IN_A_BLAST if view.nerves[who].pinned else s.profile.tempo for who in caught)
    if act.target is None or not view.fighting(act.target):
        return 0
    aim = view.trigger[foe.who].aim
    if act.target == s.who:
        return exposure.harm_from(s, foe, [s.here], "up", aim)[0] * s.profile.caution // 100
    posture: exposure.Posture = "ducked" if view.stance[act.target].down else "up"
    harm = exposure.harm_from(s, foe, [act.at], posture, aim)[0]
    # One who is safe while it lies low is still kept out of the fight.
    return harm + s.profile.tempo if view.rules.shooting.held_aim else min(harm, s.profile.tempo)


def turn_worth(s: Situation, foe: Foe) -> int:
    """The harm that it would do with its next turn, and the harm that it will take if it cannot move."""
    if foe.who not in s.turn_worths:
        harm = s.profile.tempo + exposure.worst_harm_from(s, foe, s.showing) * s.profile.pin // 100
        if _must_reload(s, foe):
            harm //= 4
        if _can_be_overrun(s, foe):
            harm += OPENING
        if foe.at in s.perils:
            harm += IN_A_BLAST
        s.turn_worths[foe.who] = harm * (100 - exposure.still_pinned(s, foe)) * exposure.presence(foe) // 10_000
    return s.turn_worths[foe.who]


def pin_worth(s: Situation, foe: Foe) -> int:
    """What pinning an enemy is worth. One who is driven behind its cover is lost to a friend who has aimed at it."""
    if foe.who not in s.view.body or not suppression.can_be_pinned(s.view, foe.who):
        return 0
    aimed_at = foe.who in s.in_friends_sights
    return set_up(s, foe) + (0 if aimed_at and s.their_cover(foe) else turn_worth(s, foe))


def _stakes(s: Situation, at: Cell, rounds: int) -> list[tuple[int, int]]:
    """Who would test Nerve under a burst or spray at a cell, seen or not, each with the worth of its failing."""
    view = s.view
    under = suppression.under_fire_of(view, s.who, at, rounds)
    friends = (who for who in under if view.spares(view.side, who) and not view.nerves[who].pinned)
    found = [(who, -FRIEND_PINNED) for who in friends if suppression.can_be_pinned(view, who)]
    if s.knows("pin"):
        line, wide = suppression.beaten_zone(view, s.here, at), suppression.wide_zone(view, at, rounds)
        for foe in s.foes:
            if (foe.who in under if foe.seen else foe.at in wide or foe.at in line) and (stake := pin_worth(s, foe)):
                found.append((foe.who, stake))
    return found


def _bystanders_under(s: Situation, at: Cell, rounds: int) -> int:
    view = s.view
    under = suppression.under_fire_of(view, s.who, at, rounds) if view.neutrals else ()
    return sum(view.side_of(who) in view.neutrals for who in under)


def worths(s: Situation, at: Cell, lengths: list[int]) -> dict[int, int]:
    """Of a burst or spray of each length at a cell, apart from its hits: by who would dive, and the cover worn."""
    view, found, known = s.view, {}, dict[bool, list[tuple[int, int]]]()
    assert s.gun is not None
    wild = suppression.wildness(view, s.who)
    chewed = s.knows("pin") and (shelter := shelter_from(view, at, s.here)) and wear.worn(view.ground[shelter.at])
    nerves: dict[int, int] = {}
    for rounds in lengths:
        wide = rounds >= view.rules.suppression.wide_burst
        if wide not in known:
            known[wide] = _stakes(s, at, rounds)
        worth, volume = 0, suppression.volume(view.rules, rounds)
        for who, stake in known[wide]:
            if who not in nerves:
                nerves[who] = suppression.nerve_chance(view, who, 0, wild, s.who).total
            worth += stake * (10_000 - rolls.likelihood(view.rules, Chance({"": nerves[who] - volume})))
        if chewed and (chance := wear.wear_chance(view, s.gun, rounds)):
            worth += WORN_COVER * rolls.likelihood(view.rules, chance)
        found[rounds] = worth // 10_000 - BYSTANDER * _bystanders_under(s, at, rounds)
    return found
