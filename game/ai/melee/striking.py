"""Fighting hand to hand: which blow, with what, at whom, and when a gun is the better answer."""

from game.ai.core import objectives
from game.ai.melee import blows, ganging, rushing, scavenging
from game.ai.situation import Situation
from game.ai.space import search
from game.model.geometry import METRE, distance, neighbours
from game.model.orders import Decision, Hurl, Ready, Strike, Wait
from game.rules.core.objectives import quarry
from game.rules.gunfire import shooting
from game.rules.melee import panic, striking, throwing
from game.rules.space import movement, sight

LEAST_HOLD = 2500
"""Of 10,000 tries to entangle, how many must hold."""
LEAST_THROW = 80
"""What a throw must be worth, in hundredths of a point."""
RELOADING = 3
"""A gun that must first be loaded or cleared is worth its shot divided by this."""
SLOW_TO_JOIN = 8
"""The seconds for which someone with no taste for a brawl leaves the enemy to come."""


def beside(s: Situation) -> list[int]:
    """The enemies within arm's reach."""
    view, occupant = s.view, s.view.occupant
    near = [occupant[cell] for cell in neighbours(s.here) if cell in occupant]
    return [who for who in near if not view.spares(view.side, who) and sight.sees(view, s.who, who)]


def _best_blow(s: Situation, near: list[int]) -> tuple[int, Strike]:
    """Harm counts for more on one who has little left to lose. One whom the side has come to beat comes first."""
    view, stun = s.view, blows.spares_lives(s.view)
    near = [who for who in near if who in quarry(view, view.side)] or near
    rated = [(blows.strike_worth(view, s.who, order), order) for order in (Strike(who, stun) for who in near)]
    return max(rated, key=lambda pair: 100 * pair[0] // (blows.boxes_left(view, pair[1].target) + 5))


def _entangle(s: Situation, near: list[int]) -> Decision | None:
    """Hold someone whom a friend is beside, and whom no one holds yet, if that does more than a blow."""
    view = s.view
    for who in near if striking.can_entangle(striking.weapon_of(view, s.who)) else ():
        order = Strike(who, entangle=True, push=striking.might(view, who) > 0)
        open_to_friend = not view.nerves[who].stunned and shooting.in_melee(view, s.who, view.at(who))
        holds = blows.landing(view, s.who, order) if open_to_friend else 0
        if holds < LEAST_HOLD:
            continue
        own = blows.strike_worth(view, s.who, Strike(who, blows.spares_lives(view)))
        worth_it = holds * ganging.hold_worth(s, who) // blows.CERTAIN > own
        if worth_it and (decision := s.decide(order, "holding them for a friend", since=s.second)):
            return decision
    return None


def _strike(s: Situation, order: Strike) -> Decision | None:
    ran = movement.has_run(s.view, s.who)
    why = "striking to stun: no one must die" if order.stun else "charging" if ran else "the best blow on offer"
    return s.rise("up to fight") or s.decide(order, why, aim="brawl", since=s.second)


def _draw(s: Situation, target: int, to_beat: int) -> Decision | None:
    """Take in hand the best thing to strike with, if it is worth more than so much."""
    view = s.view
    weapons = view.kit[s.who].weapons
    others = (index for index in range(len(weapons)) if index != view.arms[s.who].ready)
    rated = {index: blows.swing_worth(view, s.who, weapons[index], target) for index in others}
    best = max(rated, key=rated.__getitem__, default=None)
    if best is None or rated[best] <= to_beat or blows.hand_weapon(weapons[best]) is striking.FISTS:
        return None
    return s.decide(Ready(best), "a better weapon for close work")


def _fight(s: Situation, near: list[int]) -> Decision | None:
    """Hold or strike an enemy in reach, or first draw a better weapon. That costs a blow, so must be twice as good."""
    if len(near) == 1 and len(s.view.kit[s.who].weapons) < 2:
        order = Strike(near[0], blows.spares_lives(s.view))
        return _entangle(s, near) or _strike(s, order)
    order = _best_blow(s, near)[1]
    in_hand = blows.swing_worth(s.view, s.who, striking.weapon_of(s.view, s.who), order.target)
    return _draw(s, order.target, 2 * in_hand) or _entangle(s, near) or _strike(s, order)


def _fight_back(s: Situation, guns: list[int]) -> Decision | None:
    """One with a gun strikes only when that does more than shooting would, or when it has run and cannot fire."""
    view, near = s.view, beside(s)
    if not near or not s.may(Strike):
        return None
    worth, order = _best_blow(s, near)
    weapons, ready = view.kit[s.who].weapons, view.arms[s.who].ready
    shot = max(
        blows.shot_worth(view, s.who, weapons[index], order.target) // (1 if index == ready and s.armed else RELOADING)
        for index in guns
    )
    if worth > shot or movement.has_run(view, s.who):
        return _entangle(s, near) or _strike(s, order)
    gun = weapons[ready if ready in guns else guns[0]]
    return _draw(s, order.target, 2 * blows.shot_worth(view, s.who, gun, order.target))


def _hurl(s: Situation) -> Decision | None:
    """Throw what can be spared, which is never the last thing to strike with, nor deadly where no one may die."""
    view = s.view
    throwable = throwing.throwable(view, s.who)
    if not throwable or not s.may(Hurl):
        return None
    weapons = view.kit[s.who].weapons
    if blows.spares_lives(view):
        throwable = [index for index in throwable if "stun" in weapons[index].tags]
    blades = sum(weapon.skill == "melee" for weapon in weapons)
    spare = [index for index in reversed(throwable) if weapons[index].skill != "melee" or blades > 1]
    orders = (Hurl(index, foe.who) for index in spare for foe in s.targets[:3])
    rated = [(blows.hurl_worth(view, s.who, o), o) for o in orders if not throwing.check_hurl(view, s.who, o)]
    worth, order = max(rated, key=lambda pair: pair[0], default=(0, None))
    return s.decide(order, "in throwing range", since=s.second) if order and worth >= LEAST_THROW else None


def _is_keen(s: Situation) -> bool:
    """Whether it came for close combat, and is not just someone left without a gun."""
    view = s.view
    if s.gun is None and view.kit[s.who].weapons:
        return True
    trained = view.sheet[s.who].skills["melee"] >= view.rules.melee.trained_brawler
    return (trained and s.gun is None) or view.has(s.who, "fearless") or blows.spares_lives(view)


def _advance(s: Situation) -> Decision | None:
    """Go to the enemy, unless there is a job to do and they are not in the way of it."""
    view, goals, errand = s.view, rushing.enemy_cells(s.view), objectives.errand(s)
    if not goals:
        return None
    keen = _is_keen(s)
    if errand and not (keen and min(distance(s.here, goal) for goal in goals) <= s.move + METRE):
        return objectives.carry_on(s, errand)
    if not keen and s.idle <= SLOW_TO_JOIN:
        if any(blows.shoots(view, foe.who) for foe in s.foes):
            return None
        return s.rise("up to meet them") or s.decide(Wait(), "letting them come")
    if decision := ganging.lead_from_behind(s):
        return decision
    reachable = (foe for foe in s.targets if foe.away <= s.move - s.stance.spent)
    helpless = tuple(foe.at for foe in reachable if panic.can_panic(view, foe.who))
    onward = None if helpless else rushing.fan_out(s, goals)
    return onward or rushing.close_in(s, helpless or goals) or search.hunt(s)


def _prefers_steel(s: Situation, guns: list[int]) -> bool:
    """Whether it has a melee weapon in hand, and is a step better with that than with any of its guns."""
    view, held = s.view, s.view.weapon(s.who)
    if held is None or held.skill != "melee":
        return False
    skills, weapons = view.sheet[s.who].skills, view.kit[s.who].weapons
    return all(skills["melee"] >= skills[weapons[index].skill] + view.rules.tests.step for index in guns)


def _ready_to_close(s: Situation) -> Decision | None:
    """Put away a gun that is no use, for whatever strikes harder."""
    view = s.view
    if s.gun is None or len(view.kit[s.who].weapons) < 2 or not s.targets:
        return None
    target = s.targets[0].who
    return _draw(s, target, blows.swing_worth(view, s.who, s.gun, target))


def brawl(s: Situation) -> Decision | None:
    """The whole fight of one with no gun to use. One with a gun comes here only for an enemy beside it."""
    view = s.view
    if s.who in view.seat or s.who in view.hull or s.nerves.absent:
        return None
    merciful = bool(view.objectives) and blows.spares_lives(view)
    if s.armed and not merciful and not s.known_within(2 * METRE - 1):
        return None
    guns = blows.guns_of(view, s.who)
    if guns and (s.gun or not _prefers_steel(s, guns)):
        if merciful and view.arms[s.who].ready not in guns:
            return s.decide(Ready(guns[0]), "a gun that will not kill") or s.decide(Wait(), "holding fire")
        return None if beside(s) and s.here in s.perils else _fight_back(s, guns)
    if s.here in s.perils or s.nerves.pinned:
        return None
    if s.gun is None and (step := ganging.go_for_the_head(s) or ganging.gang_up(s)):
        return step
    if near := beside(s):
        decision = _fight(s, near)
    else:
        decision = _hurl(s) or (None if guns else scavenging.scavenge(s)) or _ready_to_close(s) or _advance(s)
    if decision is None and merciful:
        errand = objectives.errand(s)
        onward = objectives.carry_on(s, errand) if errand else search.sweep(s)
        return onward or s.decide(Wait(), "holding fire: no one must die")
    return decision
