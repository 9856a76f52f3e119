"""What makes each role itself at every difficulty: a bent on the bot's profile, and a tactic of its own."""

from collections.abc import Callable
from functools import cache

import numpy as np

from game.ai.gunfire import blasts as grenades
from game.ai.gunfire import firefight, shooting
from game.ai.melee import rushing, striking
from game.ai.profile import Profile, Skill
from game.ai.situation import FRESH, Foe, Situation, Tactic
from game.ai.space import exposure, flanking, footwork, stops, travel
from game.analysis import angles, charges
from game.model.base import replace
from game.model.geometry import METRE, Cell, distance, within
from game.model.orders import Aim, Decision, Lob, Prime
from game.model.scene import View
from game.model.words import Trait, Words
from game.rules.core import leaders
from game.rules.gunfire import blasts, rotary, shields, telling
from game.rules.space import movement, paths, sight
from game.rules.space.cover import altitude, in_hull

SHIELD_RANGE = 3
"""The metres from its enemy at which a shield stops walking."""
SHIELD_NEAR = 9 * METRE
"""A shield further off than this is too wide to get round."""
TOO_NEAR_TO_AIM = 6 * METRE
SURE_SHOT = 400
"""A marksman takes a shot that is worth this much without lining it up, in hundredths of a point."""
FURTHEST_COOK = 20 * METRE
SECONDS_ROUND = 4
"""The longest run on which a leader sends anyone."""


def _knowing(profile: Profile, *tactics: Skill) -> Profile:
    return replace(profile, tactics=profile.tactics.union(tactics))


def _marksman(p: Profile) -> Profile:
    return replace(_knowing(p, "aim").without("flank"), closing=p.closing // 3, patience=p.patience + 3)


def _grenadier(p: Profile) -> Profile:
    return replace(_knowing(p, "grenade"), closing=2 * p.closing)


def _shield(p: Profile) -> Profile:
    return p.without("cover", "duck", "answer", "aim", "watch", "flank", "smoke")


def _gunner(p: Profile) -> Profile:
    return replace(
        _knowing(p, "pin").without("flank", "aim", "watch"), pin=max(p.pin, 100), tempo=max(p.tempo, 200), spray=150
    )


def _leader(p: Profile) -> Profile:
    return replace(p.without("flank"), closing=p.closing // 2)


BENTS: dict[Trait, Callable[[Profile], Profile]] = {
    "marksman": _marksman,
    "grenadier": _grenadier,
    "shield": _shield,
    "gunner": _gunner,
    "leader": _leader,
}


@cache
def _bent(profile: Profile, traits: Words[Trait]) -> Profile:
    for trait in traits:
        profile = BENTS[trait](profile) if trait in BENTS else profile
    return profile


def profile_of(view: View, who: int, profile: Profile) -> Profile:
    """A bot's judgement, as a fighter's roles bend that."""
    return _bent(profile, view.sheet[who].traits)


def _line_up(s: Situation) -> Decision | None:
    """Aim, then take the called shot. One who is aimed at or rushed fights as anyone would."""
    if s.gun is None or not telling.can_call(s.view.rules, s.gun) or exposure.aimed_harm(s, "up"):
        return None
    trigger = s.view.trigger[s.who]
    if trigger.aim and any(foe.who == trigger.aim_at for foe in s.targets):
        return firefight.shoot(s)
    if move := footwork.reposition(s):
        return move
    best = max(shooting.shots(s), key=lambda shot: shot.aimed, default=None)
    if best is None or best.aimed < shooting.HOPELESS or best.worth >= SURE_SHOT or s.known[0].away < TOO_NEAR_TO_AIM:
        return None
    return s.decide(Aim(best.foe.who), "lining up a called shot", aim="fire", since=s.second)


def _dig_out(s: Situation) -> Decision | None:
    """Cook a grenade for those who bunch or keep behind cover, and throw it if anyone is still there.

    It cooks only in an enemy's sight, so that a blast which leaves no time to run is always seen coming.
    """
    view = s.view
    slot = next((slot for slot, weapon in grenades.harmful_grenades(s) if "explosive" in weapon.tags), None)
    if slot is None or not s.may(Lob):
        return None
    radius = view.kit[s.who].weapons[slot].radius
    foes = [foe for foe in s.foes if foe.age <= 2 * FRESH and not (in_hull(view, foe.who) or altitude(view, foe.who))]

    def catch(at: Cell) -> int:
        return sum(within(at, foe.at, radius) for foe in foes)

    def can_throw(at: Cell) -> bool:
        return not blasts.check_lob(view, s.who, Lob(slot, at)) and not grenades.endangers(s, at, radius)

    def is_dug_in(foe: Foe) -> bool:
        return foe.away <= FURTHEST_COOK and foe.at not in s.perils and (bool(s.their_cover(foe)) or catch(foe.at) > 1)

    if blasts.is_cooked(view, s.who):
        marks = (*(foe.at for foe in foes), view.trigger[s.who].toward or s.here)
        at = max((at for at in marks if blasts.is_cooked(view, s.who, at) and can_throw(at)), key=catch, default=None)
        if at and catch(at):
            return s.decide(Lob(slot, at), "a cooked grenade, with no time to run", aim="grenade", since=s.second)
    at = max((foe.at for foe in foes if is_dug_in(foe) and can_throw(foe.at)), key=catch, default=None)
    if at is None:
        return None
    why = "cooking a grenade for the bunch" if catch(at) > 1 else "cooking a grenade to dig them out"
    if ready := footwork.take_cover(s) or s.rise(why):
        return ready
    if s.targets:
        return s.decide(Prime(at), why, aim="grenade")
    return s.decide(Lob(slot, at), "a grenade to flush them out of cover", aim="grenade", since=s.second)


def _walk_in(s: Situation) -> Decision | None:
    """A shield goes at the nearest enemy in line at a walk, so that it can fire as it comes."""
    if up := s.rise("up behind the shield"):
        return up
    if s.stance.spent or not s.lines or within(s.here, enemy := s.lines[0][0].at, SHIELD_RANGE):
        return None
    way = movement.hops(s.view, s.who, paths.route(s.view, s.who, enemy) or ())
    walk = movement.affordable(way, movement.walk_left(s.view, s.who))
    return s.go(walk, "walking in behind the shield", aim="advance", since=s.second)


def _keep_turning(s: Situation) -> Decision | None:
    """A gun that has spun up is not given up for a better place."""
    return firefight.act(s) if rotary.spun_up(s.view, s.who) else None


def _open_side(s: Situation, foe: Foe) -> Cell | None:
    """The nearest free cell within a few seconds' run from which an enemy has no cover, and best if it has some."""
    view, field, costs = s.view, s.field(foe), paths.Reach(s.view, s.who, SECONDS_ROUND * s.move).costs
    posts = (cell for cell in costs if angles.FLANKING[field[cell]] and within(cell, foe.at, flanking.FURTHEST))
    free = (cell for cell in posts if cell not in view.occupant and not within(cell, foe.at, SHIELD_RANGE))
    return min(free, key=lambda cell: costs[cell] + s.move * (not angles.COVERED[field[cell]]), default=None)


def _go_round(s: Situation) -> Decision | None:
    """A leader keeps one of its plain troops going round whenever the nearest enemy is behind cover."""
    view = s.view
    if leaders.leader_near(view, s.who) is None or not BENTS.keys().isdisjoint(view.sheet[s.who].traits):
        return None
    foe, going = s.foes[0], s.plan.aim == "flank"
    if not s.armed or foe.age > FRESH or not s.their_cover(foe) or (s.friends("flank") and not going):
        return None
    post = s.plan.goal if going else _open_side(s, foe)
    return post and travel.head_for(s, post, "going round, as its leader calls", aim="flank", goal=post, since=s.busy)


def _past_the_shield(s: Situation) -> Decision | None:
    """A shield turns only on its own turn: walk round its rim and fire, or run round while a friend has its eye."""
    view = s.view
    foe = next((foe for foe in s.targets if foe.away <= SHIELD_NEAR and shields.term(view, foe.who, s.who)), None)
    if foe is None or not s.knows("flank") or not s.armed or s.stance.spent or not s.move:
        return None
    faces_a_friend = any(distance(view.at(who), foe.at) < foe.away for who in view.squads[view.side])
    walk = movement.walk_left(view, s.who)
    choice = stops.anywhere(s, s.move if faces_a_friend else walk)
    dangers = exposure.Survey(s, choice.places).danger()

    def is_past(index: int) -> bool:
        cell = choice.cell(index)
        return choice.free(index) and not shields.term(view, foe.who, s.who, cell) and sight.clear(view, cell, foe.at)

    order = np.lexsort((choice.costs, dangers, choice.costs > walk)).tolist()
    post = next(map(choice.cell, filter(is_past, order)), None)
    return post and s.go(choice.way_to(post), "getting round the shield", aim="flank", goal=post, since=s.second)


WAYS: dict[Trait, Tactic] = {"marksman": _line_up, "grenadier": _dig_out, "shield": _walk_in, "gunner": _keep_turning}


def play_role(s: Situation) -> Decision | None:
    """The way of fighting of one with a role and a gun, with a leader, or with a shield to get round."""
    if not s.foes or s.nerves.pinned or s.who in s.view.seat:
        return None
    for trait in s.view.sheet[s.who].traits:
        if trait in WAYS and (decision := WAYS[trait](s)):
            return decision
    return _past_the_shield(s) or _go_round(s)


def charge(s: Situation) -> Decision | None:
    """A rusher runs at its victim. One with a loaded gun does so only if the victim's gun is empty."""
    view = s.view
    victim = charges.victim(view, s.who)
    if victim is None or not s.move or s.nerves.pinned or s.here in s.perils or striking.beside(s):
        return None
    empty = charges.is_empty(view, victim)
    decision = rushing.close_in(s, (view.at(victim),)) if empty or not s.armed else None
    return decision and replace(decision, why="charging an empty gun" if empty else "charging the nearest")
