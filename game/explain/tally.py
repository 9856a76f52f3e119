"""What each fighter did in a fight, counted from its events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from game.model import events as e
from game.model.log import Step


@dataclass
class Tally:
    rounds: int = 0
    hits: int = 0
    """Hits that landed, on the target or on its cover."""
    damage: int = 0
    pins: int = 0
    downed: int = 0


def tally(steps: Iterable[Step]) -> dict[int, Tally]:
    counts: dict[int, Tally] = defaultdict(Tally)
    last_harmed: dict[int, int] = {}
    for step in steps:
        for event in step.events:
            match event:
                case e.Fired():
                    counts[event.who].rounds += event.rounds
                case e.Shielded(by=int(by)):
                    counts[by].hits += 1
                case e.Damaged(by=int(by)):
                    counts[by].hits += 1
                    counts[by].damage += event.amount
                    last_harmed[event.who] = by
                case e.Rolled(test="nerve", success=False, target=int(by)):
                    counts[by].pins += 1
                case e.Fell(fate="out" | "dead") if event.who in last_harmed:
                    counts[last_harmed.pop(event.who)].downed += 1
    return counts
