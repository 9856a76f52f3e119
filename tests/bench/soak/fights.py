"""Whole fights over every scenario, under any rules, played by bots or by random plans."""

import tempfile
import time
import traceback
from collections import Counter, defaultdict
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from game.ai import script
from game.content import generator, scenario, writing
from game.content.house_rules import load_rules
from game.model.events import Balked
from game.model.log import PLAYER
from game.model.ruleset import changed
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from tests.planning import RandomPlayer
from tests.rulesets import random_values

KINDS = tuple(f"{rules}-{hands}" for hands in ("bots", "plans") for rules in ("standard", "tabletop", "random"))
"""The ruleset, and what plays the first side. The seeds take them in turn."""
FIRST_SEED = 700_000
VERIFY_EVERY = 7
"""It has no factor in common with the number of kinds, so fights of every kind are verified."""
MOST_STEPS_A_TURN = 40
MOST_PROMPTS = 40
"""After so many, the bot finishes the fight, which random orders might drag out to its time limit."""


@cache
def shipped_setup(name, rules):
    return scenario.load(name, load_rules(rules))


def setup_for(name, seed, rules):
    if name != "generated" and rules != "random":
        return shipped_setup(name, rules)
    ruleset = changed("standard", random_values(f"{name} {seed}")) if rules == "random" else load_rules(rules)
    if name != "generated":
        return scenario.load(name, ruleset)
    return scenario.from_text(writing.to_toml(generator.generate(generator.Brief(seed))), rules=ruleset)


def was_refused(step):
    """A script is written in advance, for its scenario's own rules, and so may ask for what cannot be done."""
    return any(isinstance(event, Balked) for event in step.events) and step.decision.why != script.WHY


def play(name, seed, kind, path):
    """Gives what is to be counted of the fight. A fault is raised."""
    rules, hands = kind.split("-")
    setup = setup_for(name, seed, rules)
    fight = Fight.start(setup, seed, {setup.sides[0]: PLAYER} if hands == "plans" else {}, path)
    player, orders = RandomPlayer(fight, seed, MOST_PROMPTS), 0
    while not fight.over:
        step = player.step() if fight.awaits_player else fight.step()
        orders = orders + 1 if step.decision else 0
        assert orders < MOST_STEPS_A_TURN, f"a turn does not end: {[each.decision for each in fight.steps[-4:]]}"
        assert not was_refused(step), f"an order is refused: {step}"
    fight.close()
    assert path is None or verify(read(path).whole()) is None, "the save does not verify"
    return Counter(type(step).__name__ for step in player.followed) + Counter(prompts=player.prompts)


def one_fight(job):
    name, seed, kind = job
    counts, began = Counter(), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fight.jsonl" if seed % VERIFY_EVERY == 0 else None
        try:
            counts = play(name, seed, kind, path) + Counter(verified=path is not None)
        except Exception:
            print(f"{name}, seed {seed}, {kind}:\n{traceback.format_exc(-8)}", flush=True)
            counts["faults"] = 1
    return name, counts + Counter({"fights": 1, kind: 1, "time": time.process_time() - began})


def fights(runs, first_seed, kinds, jobs):
    """`runs` has the number of fights for each scenario. Gives the number of faults."""
    seeds = {name: range(first_seed, first_seed + count) for name, count in runs.items()}
    work = [(name, seed, kinds[seed % len(kinds)]) for name in runs for seed in seeds[name]]
    counts = defaultdict(Counter)
    print(f"{'Scenario':15}{'fights':>7}{'faults':>7}{'cpu s':>7}", flush=True)
    with Pool(jobs) as pool:
        for name, count in pool.imap(one_fight, work, 10):
            counts[name] += count
            if (row := counts[name])["fights"] == runs[name]:
                print(f"{name:15}{row['fights']:7}{row['faults']:7}{row['time']:7.1f}", flush=True)
    total = sum(counts.values(), Counter())
    print("{fights} fights: {faults} faults, {verified} saves verified, {prompts} prompts".format_map(total))
    print(", ".join(f"{kind} {total[kind]}" for kind in kinds))
    steps = (f"{name} {count}" for name, count in total.most_common() if name[0].isupper())
    print(f"Orders given by plans: {', '.join(steps)}")
    return total["faults"]
