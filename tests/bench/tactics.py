"""Do tactics pay? Bots against each other on three even maps, with sides swapped.

python tests/bench/tactics.py [--fights 400] [--seed 2000000] [--jobs N] [--only WORD]
"""

import argparse
import os
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import sqrt

from game.ai.bots import BOTS, SOLDIER, Bot
from game.ai.gunfire.firefight import act, shoot
from game.ai.gunfire.shooting import best_shot
from game.ai.profile import PROFILES
from game.ai.space import footwork
from game.content.scenario import from_text, load
from game.model import orders as o
from game.model.events import Balked, Turn
from game.model.geometry import within
from game.model.ruleset import STANDARD
from game.rules.gunfire import blasts, shooting
from game.rules.space.cover import shelter_from
from game.session.fight import Fight

MAPS = ("mirror", "freight-yard", "night-market")
UNTUNED = 2_000_000
"""The bots were tuned on seeds below this."""
MODES = ("single", "double", "aim", "short burst", "long burst", "spray", "watch")
VETERAN, ELITE = PROFILES["veteran"], PROFILES["elite"]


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


def veteran_with(*tricks, before):
    at = SOLDIER.index(before)
    return Bot(VETERAN, (*SOLDIER[:at], *tricks, *SOLDIER[at:]))


TRICKS = {
    "always the longest burst": veteran_with(longest_burst, before=act),
    "always spray": veteran_with(always_spray, before=act),
    "always prone": veteran_with(lie_down, fire_prone, before=footwork.look_up),
    "always grenade": veteran_with(always_grenade, before=footwork.look_up),
}
PLAIN = "elite without pin and flank"
# No one on these maps is unaware, so stealth has nothing to do.
ABLATED = {f"elite without {tactic}": Bot(ELITE.without(tactic)) for tactic in sorted(ELITE.tactics - {"stealth"})}
PLAYERS = {**BOTS, **TRICKS, **ABLATED, PLAIN: Bot(ELITE.without("pin", "flank"))}

PAIRINGS = [
    ("veteran", "stand", 80),
    ("veteran", "charge", 80),
    ("veteran", "camper", 50),
    ("veteran", "rookie", 65),
    ("elite", "veteran", 60),
    ("elite", PLAIN, 65),
    *(("elite", name, 50) for name in ABLATED),
    *(("veteran", name, 50) for name in TRICKS),
]
"""Who should beat whom, and in what percentage of fights. For 50 it must be more."""

setup_of = cache(load)


def mode_of(order):
    if isinstance(order, o.Fire) and order.mode == "burst":
        return "short burst" if order.rounds <= STANDARD.shooting.aimed_burst else "long burst"
    return order.mode if isinstance(order, o.Fire) else type(order).__name__.lower()


class Habits:
    """Counts what one side does with its turns.

    A turn is *pacing* if it is the third running to do nothing but move, and ends where the first did after leaving
    it. A turn is *idle* if the fighter has an enemy that it could shoot, is free to, and stays put without acting.
    """

    def __init__(self):
        self.counts = Counter()
        self.trail = defaultdict(list)

    def note(self, view, who, order, first):
        self.counts[mode_of(order)] += 1
        if first:
            self.counts["turns"] += 1
            self.counts["pinned"] += view.nerves[who].pinned
            trail = self.trail[who]
            trail.append(view.at(who))
            self.counts["pacing"] += len(trail) > 3 and trail[-4] == trail[-2] != trail[-3] == trail[-1]
        if not isinstance(order, o.Go | o.Drop | o.Rise | o.Wait):
            self.trail[who].clear()
        if isinstance(order, o.Wait) and not view.stance[who].spent and not view.nerves[who].pinned:
            shots = (shooting.check_fire(view, who, o.Fire(enemy)) for enemy in view.enemies(view.side))
            self.counts["idle"] += not view.nerves[who].fleeing and None in shots


def fight_out(setup, seed, names):
    """The finished fight, and the habits of each side in turn."""
    fight, habits = Fight.start(setup, seed, {}), [Habits(), Habits()]
    while not fight.over:
        who = fight.actor
        if who is None:
            fight.step()
            continue
        view, last = fight.view, fight.steps[-1]
        side = setup.sides.index(view.side)
        decision = PLAYERS[names[side]](view, who)
        habits[side].note(view, who, decision.order, any(isinstance(event, Turn) for event in last.events))
        if any(isinstance(event, Balked) for event in fight.play(decision).events):
            raise AssertionError(f"{names[side]} gave an impossible order in {setup.title}, seed {seed}")
    return fight, [each.counts for each in habits]


def play(job):
    """Fights go in pairs, with the same map and seed and the sides swapped."""
    one, other, seed, number = job
    name, swapped = MAPS[number // 2 % len(MAPS)], number % 2
    setup = setup_of(name)
    fight, habits = fight_out(setup, seed + number // 2, (other, one) if swapped else (one, other))
    ended = fight.world.ended
    won = ended.winner == setup.sides[swapped]
    return name, won, ended.reason == "time", fight.world.truth.clock.second, habits[swapped], habits[1 - swapped]


def cupboard(bot, door, seed):
    """Whether a lone enemy, shut in a cupboard in a corner of the mirror map, is found in time."""
    rows = [list(row) for row in setup_of("mirror").ground.rows]
    rows[1][57], rows[2][57], rows[2][58] = "#", "#", door
    units = [f'{{ name = "a{y}", side = "a", type = "trooper", at = [2, {y}] }}' for y in (12, 18, 24)]
    units.append('{ name = "b", side = "b", type = "trooper", at = [58, 1], script = [] }')
    ground = "\n".join("".join(row) for row in rows)
    fight = Fight.start(from_text(f"map = '''\n{ground}\n'''\nunit = [{', '.join(units)}]"), seed, {"a": bot})
    fight.run()
    return fight.world.ended.reason != "time"


def verdict(met):
    return "met" if met else "MISSED"


def report_pairing(one, other, goal, results):
    share = sum(result[1] for result in results) / len(results)
    margin = 1.96 * sqrt(share * (1 - share) / len(results))
    by_map = ([result[1] for result in results if result[0] == name] for name in MAPS)
    each = " ".join(f"{sum(wins) / len(wins):4.0%}" for wins in by_map if wins)
    met = 100 * share > goal if goal == 50 else 100 * share >= goal
    note = ", within chance" if abs(share - goal / 100) < margin else ""
    print(f"{one + ' v ' + other:38}{share:6.1%} ±{margin:4.1%}  {each}  {goal:3}%  {verdict(met)}{note}", flush=True)


def report_habits(habits):
    print(f"\n{'Of its turns':14}" + "".join(f"{name:>9}" for name in PROFILES))
    for what in (*MODES, "lob", "aid", "pinned", "pacing", "idle"):
        shares = (habits[name][what] / max(1, habits[name]["turns"]) for name in PROFILES)
        print(f"{what:14}" + "".join(f"{share:9.2%}" for share in shares))
    print(f"elite uses every mode: {verdict(all(habits['elite'][mode] for mode in MODES))}")
    calm = all(100 * habits[name]["pinned"] < 15 * habits[name]["turns"] for name in PROFILES if habits[name])
    print(f"pinned for under 15% of turns: {verdict(calm)}")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=402, help="for each pairing, shared between the maps")
    parser.add_argument("--seed", type=int, default=UNTUNED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--only", default="", help="only the pairings whose line holds this text")
    args = parser.parse_args(arguments)

    habits, everything = defaultdict(Counter), []
    print(f"{args.fights} fights a pairing from seed {args.seed}; a draw counts as a loss. Maps: {', '.join(MAPS)}\n")
    print(f"{'Pairing':38}{'Wins':>6} {'95%':>5}  {'By map':14}  Goal")
    with ProcessPoolExecutor(args.jobs) as pool:
        for one, other, goal in PAIRINGS:
            if args.only in f"{one} v {other}":
                jobs = [(one, other, args.seed, number) for number in range(args.fights)]
                results = list(pool.map(play, jobs, chunksize=6))
                report_pairing(one, other, goal, results)
                everything += results
                for *_, mine, theirs in results:
                    habits[one] += mine
                    habits[other] += theirs
    if not everything:
        parser.error("no pairing was played")
    report_habits(habits)
    timeouts = sum(result[2] for result in everything) / len(everything)
    print(f"\nFights last {sum(result[3] for result in everything) / len(everything):.0f} s on average")
    print(f"Reach the time limit: {timeouts:.2%}; under 2%: {verdict(timeouts < 0.02)}")
    found = [cupboard(bot, door, args.seed) for bot in PROFILES for door in "+X"]
    print(f"An enemy sealed in a cupboard is found: {sum(found)} of {len(found)}: {verdict(all(found))}")


if __name__ == "__main__":
    main()
