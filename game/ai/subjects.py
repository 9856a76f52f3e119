"""Every subject's tactics, gathered. `python -m game.ai.subjects` prints them in the order that a bot tries them."""

from typing import get_args

from game.ai.concerns import Concern, Tactics
from game.ai.core.tactics import TACTICS as CORE
from game.ai.gunfire.tactics import TACTICS as GUNFIRE
from game.ai.jobs.tactics import TACTICS as JOBS
from game.ai.magic.tactics import TACTICS as MAGIC
from game.ai.melee.tactics import TACTICS as MELEE
from game.ai.net.tactics import TACTICS as NET
from game.ai.space.tactics import TACTICS as SPACE
from game.ai.stealth.tactics import TACTICS as STEALTH
from game.ai.vehicles.tactics import TACTICS as VEHICLES

SUBJECTS = (STEALTH, JOBS, NET, VEHICLES, MAGIC, MELEE, GUNFIRE, CORE, SPACE)
"""In the order in which they are asked about any one concern."""

TACTICS: Tactics = {
    concern: tuple(tactic for subject in SUBJECTS for tactic in subject.get(concern, ()))
    for concern in get_args(Concern)
}

if __name__ == "__main__":
    lines = (f"{concern:<12}{each.__module__}.{each.__name__}" for concern in TACTICS for each in TACTICS[concern])
    print("\n".join(lines))
