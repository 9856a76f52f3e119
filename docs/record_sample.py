"""Records saves/sample.jsonl: `uv run python docs/record_sample.py`."""

from itertools import count
from pathlib import Path

from game.content.scenario import load
from game.fight import Fight

SAMPLE = Path(__file__).parent.parent / "saves" / "sample.jsonl"
LONGEST = 40
"""In seconds of game time."""

setup = load("crossfire")
for seed in count(1):
    SAMPLE.unlink(missing_ok=True)
    fight = Fight.start(setup, seed, {}, SAMPLE)
    fight.run()
    fight.close()
    if fight.world.ended.winner == setup.sides[0] and fight.world.truth.clock.second <= LONGEST:
        print(f"{SAMPLE}: seed {seed}, the first on which the crew wins within {LONGEST} s")
        break
