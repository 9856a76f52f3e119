"""What each fighter did in a fight, counted from its events."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple, Protocol

from game.explain.describe import is_rescued
from game.model import events as e
from game.model.components import STATS
from game.model.log import Header, Step
from game.model.net import Avatar
from game.model.ruleset import Ruleset
from game.model.ruleset.values import restored
from game.model.scene import Scene
from game.rules.core.rolls import likelihood
from game.world.state import World

_ONE_BLOW = ("cast", "cast on")
"""The modes that count as one attack, because their `rounds` is the force of a spell."""
_POOLS = (*STATS, "Intellect")


class Record(Protocol):
    """A fight, being played or read from a file."""

    @property
    def header(self) -> Header: ...
    @property
    def steps(self) -> Sequence[Step]: ...
    @property
    def world(self) -> World: ...


@dataclass
class Tally:
    rounds: int = 0
    """The rounds that it fired, and its blows and spells. A grenade does not count."""
    hits: int = 0
    """Hits that landed, on the target or on its cover. Each round counts once at most, and a grenade never."""
    damage: int = 0
    pins: int = 0
    downed: int = 0
    suffered: int = 0
    """Points marked on it, whether or not they have healed since."""
    drained: int = 0
    """Points of a stat or of Intellect that it lost, to its own spells or in the net."""
    passed: int = 0
    """How many percentile tests of any kind it passed."""
    due: int = 0
    """How many of those tests it could expect to pass, in ten-thousandths."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def expected(self) -> float:
        return self.due / 10_000

    @property
    def luck(self) -> float:
        return self.passed - self.expected


def tally(rules: Ruleset, steps: Iterable[Step]) -> dict[int, Tally]:
    counts: dict[int, Tally] = defaultdict(Tally)
    last_harmed: dict[int, int] = {}
    felled = set[int]()
    in_flight: dict[int, int] = {}
    """The rounds of the latest attack that have yet to hit, by who made it."""
    for step in steps:
        for event in step.events:
            if isinstance(event, e.Damaged) and event.location in _POOLS:
                counts[event.who].drained += event.amount
            elif isinstance(event, e.Damaged):
                counts[event.who].suffered += event.amount
            if isinstance(event, e.Shielded | e.Damaged) and event.by is not None and in_flight.get(event.by):
                in_flight[event.by] -= 1
                counts[event.by].hits += 1
            match event:
                case e.Turn() | e.Fired(mode="lob"):
                    in_flight = {}
                case e.Revised():
                    rules = restored(event.rules)
                case e.Changed():
                    for part in event.parts:
                        if isinstance(part, Avatar):
                            counts[event.who] = counts[part.decker]  # What it does in the net is its decker's doing.
                case e.Fired():
                    in_flight = {event.who: 1 if event.mode in _ONE_BLOW else max(1, event.rounds)}
                    counts[event.who].rounds += in_flight[event.who]
                case e.Damaged(by=int(by)):
                    counts[by].damage += event.amount
                    last_harmed[event.who] = by
                case e.Rolled():
                    counts[event.who].passed += event.success
                    counts[event.who].due += likelihood(rules, event.chance)
                    if event.test == "nerve" and not event.success and event.target is not None:
                        counts[event.target].pins += 1
                case e.Did(deed="takes down", target=int(guard)):
                    last_harmed[guard] = event.who
                case e.Fell(fate="out" | "dead") if event.who in last_harmed:
                    counts[last_harmed.pop(event.who)].downed += event.who not in felled
                    felled.add(event.who)
    return counts


def harm_by_second(record: Record) -> dict[str, list[int]]:
    """The damage that each side's fighters and machines took in each second."""
    scene, second = record.world.truth, 1
    harm = {side: [0] * max(1, scene.clock.second) for side in scene.squads}
    for step in record.steps:
        for event in step.events:
            if isinstance(event, e.Second):
                second = min(event.second, max(1, scene.clock.second))
            elif isinstance(event, e.Damaged) and event.who in scene.identity and scene.side_of(event.who) in harm:
                harm[scene.side_of(event.who)][second - 1] += event.amount
    return harm


def fate(scene: Scene, who: int, did: Tally) -> str:
    if is_rescued(scene, who):
        return "rescued"
    if who in scene.out:
        return scene.out[who].fate
    hull, swarm = scene.hull.get(who), scene.swarm.get(who)
    hurt = hull.hp < hull.most if hull else swarm.members < swarm.most if swarm else scene.body[who].total.marked
    states = {
        "fleeing": scene.nerves[who].fleeing,
        "strained": hurt and not (hull or swarm or did.suffered or scene.body[who].total.real),  # By its own pushes.
        "wounded": hurt,
        "drained": did.drained,
        "healed": did.suffered,
    }
    return next((state for state, holds in states.items() if holds), "unhurt")


class Party(NamedTuple):
    """One fighter, or several that are counted together."""

    name: str
    members: list[int]

    def did(self, counts: dict[int, Tally]) -> Tally:
        return sum((counts[who] for who in self.members), Tally())

    def fate(self, scene: Scene, counts: dict[int, Tally]) -> str:
        known = [who for who in self.members if who in scene.body]
        if len(self.members) == 1:
            return fate(scene, known[0], self.did(counts)) if known else "unseen"
        fates = [scene.out[who].fate for who in known if who in scene.out]
        word = "out" if set(fates) <= {"out", "dead"} else "fled" if set(fates) == {"fled"} else "gone"
        return f"{'all' if len(fates) == len(self.members) else len(fates) or 'none'} {word}"


def kind_of(name: str) -> str:
    """A name without the number that tells it from others alike."""
    return re.sub(r"(?<=\D)[\s#-]*\d+$", "", name)


def parties(scene: Scene, side: str, most: int) -> list[Party]:
    """A side in at most this many rows: each fighter if they fit; or else each kind, by name; and then the rest."""
    found = [Party(scene.identity[who].name, [who]) for who in sorted(scene.body) if scene.side_of(who) == side]
    if len(found) > most:
        kinds: dict[str, list[Party]] = {}
        for party in found:
            kinds.setdefault(kind_of(party.name), []).append(party)
        found = [_merged(f"{len(alike)} × {kind}", alike) for kind, alike in kinds.items()]
    if len(found) > most:
        rest = found[most - 1 :]
        found[most - 1 :] = [_merged(f"{sum(len(party.members) for party in rest)} others", rest)]
    return found


def _merged(name: str, alike: list[Party]) -> Party:
    return alike[0] if len(alike) == 1 else Party(name, [who for party in alike for who in party.members])
