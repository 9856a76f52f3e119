"""One measured fight between two policies, and the policies that exist only to be measured against."""

from collections import Counter
from functools import cache
from math import sqrt
from typing import NamedTuple

from game.ai.bots import BOTS, SOLDIER, Bot
from game.ai.gunfire.firefight import act, shoot
from game.ai.gunfire.shooting import best_shot
from game.ai.profile import PROFILES
from game.ai.space import footwork
from game.content.scenario import load
from game.model import orders as o
from game.model.events import Balked, Fired
from game.model.geometry import within
from game.model.ruleset import STANDARD
from game.model.setup import at_difficulty
from game.rules.gunfire import blasts, shooting
from game.rules.space.cover import shelter_from
from game.session.fight import Fight

UNTUNED = 9_000_000
"""The bots and scenarios were tuned on seeds below this."""
MOST_ORDERS_A_TURN = 40
ELITE = PROFILES["elite"]


def longest_burst(s):
    shot, rounds = best_shot(s), shooting.longest_burst(s.view, s.who)
    return shot and s.decide(o.Fire(shot.foe.who, "burst", rounds), "all of it", aim="fire", since=s.second)


def always_spray(s):
    rounds = min(10, shooting.longest_burst(s.view, s.who))
    foes = s.targets + [foe for foe, _ in s.lines if foe.age <= 2]
    sprays = (s.decide(o.Spray(foe.at, rounds), "spraying", aim="fire", since=s.second) for foe in foes)
    return next(filter(None, sprays), None)


def lie_down(s):
    """Fight lying down wherever that leaves an enemy in sight."""
    return s.drop("prone") if any(not shelter_from(s.view, s.here, foe.at) for foe in s.targets) else None


def fire_prone(s):
    return shoot(s) if s.stance.down else None


def always_grenade(s):
    view = s.view
    frags = [index for index in blasts.grenades(view, s.who) if "smoke" not in view.kit[s.who].weapons[index].tags]
    foes = (foe for foe in s.foes if foe.age <= 2 and not within(s.here, foe.at, STANDARD.blasts.radius))
    throws = (s.decide(o.Lob(index, foe.at), "grenade", since=s.second) for foe in foes for index in frags)
    return next(filter(None, throws), None)


def always_aim(s):
    if any(foe.who == s.view.trigger[s.who].aim_at for foe in s.targets):
        return shoot(s)
    return next(filter(None, (s.decide(o.Aim(foe.who), "aiming") for foe in s.targets + s.foes)), None)


def always_watch(s):
    return s.decide(o.Watch(2), "watching") if s.foes and not s.targets else None


def veteran_with(*tricks, before):
    at = SOLDIER.index(before)
    return Bot(PROFILES["veteran"], (*SOLDIER[:at], *tricks, *SOLDIER[at:]))


TRICKS = {
    "always the longest burst": veteran_with(longest_burst, before=act),
    "always spray": veteran_with(always_spray, before=act),
    "always prone": veteran_with(lie_down, fire_prone, before=footwork.look_up),
    "always grenade": veteran_with(always_grenade, before=footwork.look_up),
    "always aim": veteran_with(always_aim, before=act),
    "always watch": veteran_with(always_watch, before=act),
}
ABLATED = {
    f"elite without {tactic}": Bot(ELITE.without(tactic))
    for tactic in ("aim", "answer", "flank", "pin", "grenade", "smoke", "watch")
}
POLICIES = {**BOTS, **TRICKS, **ABLATED}


class Bout(NamedTuple):
    scenario: str
    seed: int
    policy: str
    opponent: str
    seat: int = 0
    """Which of the scenario's sides the policy commands."""
    as_player: bool = False
    difficulty: str = "normal"


class Outcome(NamedTuple):
    won: bool
    timed_out: bool
    seconds: int
    """From the first shot to the end."""
    orders: Counter
    """The policy's, by kind."""


@cache
def setup_of(scenario, difficulty):
    return at_difficulty(load(scenario), difficulty)


def fight_out(bout):
    """It fails on an impossible order from the policy or its opponent, and on a turn that does not end."""
    setup = setup_of(bout.scenario, bout.difficulty)
    side, orders, first_shot, in_a_row = setup.sides[bout.seat], Counter(), None, 0
    fight = Fight.start(setup, bout.seed, {}, as_player=(side,) * bout.as_player)
    while not fight.over:
        if fight.actor is None:
            in_a_row = 0
            fight.step()
            continue
        ours = fight.view.side == side
        decision = POLICIES[bout.policy if ours else bout.opponent](fight.view, fight.actor)
        orders[type(decision.order)] += ours
        events, in_a_row = fight.play(decision).events, in_a_row + 1
        assert in_a_row < MOST_ORDERS_A_TURN and not any(isinstance(event, Balked) for event in events), bout
        if first_shot is None and any(isinstance(event, Fired) for event in events):
            first_shot = fight.world.truth.clock.second
    ended, second = fight.world.ended, fight.world.truth.clock.second
    return Outcome(ended.winner == side, ended.reason == "time", second - (first_shot or 0), orders)


def share(outcomes):
    return 100 * sum(outcome.won for outcome in outcomes) / len(outcomes)


def margin(outcomes):
    """The truth is within this of the share 19 times in 20."""
    return 1.96 * sqrt(share(outcomes) * (100 - share(outcomes)) / len(outcomes))


def verdict(met):
    return "met" if met else "MISSED"
