"""Hashes of the steps of many fights, to show that a change to the code has left play as it was.

python -m tests.bench.step_hashes [--seeds 20] > before.txt
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from hashlib import blake2b

import msgspec

from game.campaign import auto
from game.content.generator import Brief, generate
from game.content.scenario import from_table, load, shipped
from game.session.fight import Fight

BOTS = ("rookie", "veteran", "elite")
SEEDS_PER_CAMPAIGN = 10


def digest(value):
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


def fought(setup, seed, bot):
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, bot))
    fight.run()
    return digest(fight.steps)


def lines_of(job):
    name, seeds = job
    if name == "campaign":
        return [f"campaign {seed} {digest(auto.play(seed).chronicle)}" for seed in range(seeds // SEEDS_PER_CAMPAIGN)]
    if name == "generated":
        setups = ((seed, from_table(generate(Brief(seed)))) for seed in range(2 * seeds))
        return [f"generated {seed} {fought(setup, seed, 'veteran')}" for seed, setup in setups]
    setup = load(name)
    return [f"{name} {bot} {seed} {fought(setup, seed, bot)}" for seed in range(seeds) for bot in BOTS]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20, help="for each shipped scenario and bot")
    seeds = parser.parse_args().seeds
    with ProcessPoolExecutor() as pool:
        for lines in pool.map(lines_of, [(name, seeds) for name in ("campaign", "generated", *shipped())]):
            print(*lines, sep="\n", end="\n" if lines else "")


if __name__ == "__main__":
    main()
