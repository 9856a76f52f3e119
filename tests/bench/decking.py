"""What a deck is worth in Black ICE, and how the three net scenarios play: `python tests/bench/decking.py [RUNS]`.

A veteran commands each side. The crew never breaks, as when a person commands it.
"""

import sys
import time
from collections import Counter

from msgspec.structs import replace

from game.content.scenario import load
from game.model.events import Balked, Did, Rolled
from game.model.log import PLAYER
from game.model.net import Deck, Device
from game.model.orders import Fire
from game.session.fight import Fight

COLUMNS = ("wins", "timeouts", "balked", "hacking", "ICE", "gunfire", "all three", "infected")


def without_decks(setup):
    """The crew's decks are taken away. Their avatars are left behind, so that no id changes."""
    crew = [recruit for recruit in setup.recruits if recruit.parts[0].side == setup.sides[0]]
    return replace(
        setup,
        recruits=tuple(
            replace(recruit, parts=tuple(part for part in recruit.parts if not isinstance(part, Deck)))
            if recruit in crew
            else recruit
            for recruit in setup.recruits
        ),
    )


def without_breakers(setup):
    """Each breaker becomes a panel that does nothing, so the crew has no way to help the decker."""

    def disarmed(part):
        return replace(part, kind="camera") if isinstance(part, Device) and part.kind == "breaker" else part

    return replace(
        setup, recruits=tuple(replace(each, parts=tuple(map(disarmed, each.parts))) for each in setup.recruits)
    )


def play(setup, seed):
    """What one fight had in it, and the second in which the crew took its first device."""
    crew, first = setup.sides[0], None
    fight = Fight.start(setup, seed, {crew: PLAYER})
    truth, had = fight.world.truth, set()
    while not fight.over:
        step = fight.play(fight.advice()) if fight.awaits_player else fight.step()
        if step.decision and isinstance(step.decision.order, Fire):
            had.add("gunfire")
        for event in step.events:
            if isinstance(event, Balked):
                had.add("balked")
            elif isinstance(event, Rolled) and event.test == "hack":
                had.add("hacking")
            elif isinstance(event, Rolled) and event.test == "resist" and event.target in truth.ice:
                had.add("ICE")
            elif isinstance(event, Did) and event.deed == "is infected":
                had.add("infected")
            elif isinstance(event, Did) and event.deed == "is taken" and event.detail == crew:
                first = first or truth.clock.second
    ended = fight.world.ended
    marks = {"wins": ended.winner == crew, "timeouts": ended.reason == "time", "all three": had >= set(COLUMNS[3:6])}
    return had | {name for name, true in marks.items() if true}, first


def report(name, setup, runs):
    start, counts, firsts = time.process_time(), Counter(), []
    for seed in range(runs):
        had, first = play(setup, seed)
        counts.update(had)
        firsts += [first] * bool(first)
    shares = "".join(f"{counts[column] / runs:>10.1%}" for column in COLUMNS)
    first = f"{sorted(firsts)[len(firsts) // 2]} s" if firsts else "-"
    print(f"{name:<20}{shares}{first:>12}{(time.process_time() - start) / runs:>8.2f} s", flush=True)
    return 100 * counts["wins"] / runs


def main(runs):
    print(f"{f'{runs} runs':<20}" + "".join(f"{column:>10}" for column in COLUMNS) + f"{'first take':>12}{'CPU':>10}")
    setup = load("black-ice")
    gap = report("black-ice", setup, runs) - report("  with no deck", without_decks(setup), runs)
    report("  with no breaker", without_breakers(setup), runs)
    for name in ("hold-the-line", "dogfight"):
        report(name, load(name), runs)
    print(f"The deck is worth {gap:.1f} points in black-ice; it must be worth 25.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
