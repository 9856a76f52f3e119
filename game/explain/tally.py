"""What each fighter did in a fight, counted from its events."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple, Protocol

from game.explain.describe import is_rescued
from game.model import events as e
from game.model.components import STATS
from game.model.log import Header, Step
from game.model.scene import Scene
from game.model.setup import NOBODY
from game.rules.core.rolls import likelihood
from game.world.apply import apply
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
    stopped: int = 0
    """Those of the hits that cover took."""
    damage: int = 0
    """Points that it marked on what belongs to any side."""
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


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


class Tallies:
    """Everyone's tally. A deed or a wound goes to the side that held the doer or the victim at that moment.

    Call `note` with each event just after that is applied.
    """

    def __init__(self) -> None:
        self._sides: dict[str, dict[int, Tally]] = defaultdict(lambda: defaultdict(Tally))
        self._harm: dict[str, Counter[int]] = defaultdict(Counter)
        self._left_as: dict[int, str] = {}
        """The side that held each as it left the fight."""
        self._last_harmed: dict[int, Tally] = {}
        self._felled: set[int] = set()
        self._in_flight: dict[int, int] = {}
        """The rounds of the latest attack that have yet to hit, by who made it."""

    def __getitem__(self, who: int) -> Tally:
        """What it did for all sides together."""
        return total(counts[who] for counts in self._sides.values() if who in counts)

    def under(self, side: str) -> Mapping[int, Tally]:
        """What each did while this side held it. It gives a blank tally for anyone else."""
        return self._sides[side]

    def of_side(self, side: str) -> Tally:
        return total(self._sides[side].values())

    def harm_by_second(self, side: str, seconds: int) -> list[int]:
        """The damage that was dealt to a side. Drain and infection are dealt by no one."""
        return [self._harm[side][second] for second in range(1, max(1, seconds) + 1)]

    def holder(self, scene: Scene, who: int) -> str:
        """The side that it ended with. A wreck that changes hands stays the loss of the side that lost it."""
        return self._left_as.get(who, scene.side_of(who))

    def members(self, scene: Scene, side: str) -> list[int]:
        """A side's fighters, and then whatever else did something for it: ICE, a vehicle, or a turret since lost."""
        own = {who for who in scene.body if self.holder(scene, who) == side}
        active = (who for who, did in self._sides[side].items() if did.rounds or did.damage or did.pins or did.due)
        return sorted(own) + sorted(who for who in active if who not in own and who in scene.identity)

    def _of(self, scene: Scene, who: int) -> Tally:
        """What is done in the net is the decker's doing."""
        side = scene.side_of(who) if who in scene.identity else NOBODY
        return self._sides[side][scene.avatar[who].decker if who in scene.avatar else who]

    def note(self, scene: Scene, event: e.Event) -> None:
        match event:
            case e.Turn() | e.Fired(mode="lob"):
                self._in_flight = {}
            case e.Fired():
                self._in_flight = {event.who: 1 if event.mode in _ONE_BLOW else max(1, event.rounds)}
                self._of(scene, event.who).rounds += self._in_flight[event.who]
            case e.Shielded() | e.Damaged():
                self._note_hit(scene, event)
            case e.Rolled():
                did = self._of(scene, event.who)
                did.passed += event.success
                did.due += likelihood(scene.rules, event.chance)
                if event.test == "nerve" and not event.success and event.target is not None:
                    self._of(scene, event.target).pins += 1
            case e.Did(deed="takes down", target=int(guard)):
                self._last_harmed[guard] = self._of(scene, event.who)
            case e.Fell():
                self._left_as.setdefault(event.who, scene.side_of(event.who))
                if event.fate in ("out", "dead") and event.who in self._last_harmed:
                    self._last_harmed.pop(event.who).downed += event.who not in self._felled
                    self._felled.add(event.who)
            case e.Removed() if "out" in event.tables:
                self._left_as.pop(event.who, None)

    def _note_hit(self, scene: Scene, hit: e.Shielded | e.Damaged) -> None:
        if hit.by is not None and self._in_flight.get(hit.by):
            self._in_flight[hit.by] -= 1
            self._of(scene, hit.by).hits += 1
            self._of(scene, hit.by).stopped += isinstance(hit, e.Shielded)
        if isinstance(hit, e.Shielded):
            return
        if hit.location in _POOLS:
            self._of(scene, hit.who).drained += hit.amount
        else:
            self._of(scene, hit.who).suffered += hit.amount
        if hit.by is not None and (side := scene.side_of(hit.who)) != NOBODY:
            self._last_harmed[hit.who] = dealer = self._of(scene, hit.by)
            dealer.damage += hit.amount
            self._harm[side][max(1, scene.clock.second)] += hit.amount


def tally(record: Record) -> Tallies:
    world, tallies = World(record.header.setup), Tallies()
    for step in record.steps:
        for event in step.events:
            apply(world, event)
            tallies.note(world.truth, event)
    return tallies


def fate(scene: Scene, who: int, did: Tally) -> str:
    if is_rescued(scene, who):
        return "rescued"
    if who in scene.out:
        return scene.out[who].fate
    if who in scene.ice:
        return "running" if scene.ice[who].health else "gone"
    if who not in scene.body:
        return "" if who not in scene.hull else "running" if scene.hull[who].hp else "wrecked"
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


def how_lost(scene: Scene, who: int) -> str:
    """What became of one that its side no longer holds. One that a referee has removed is no side's."""
    return "removed" if scene.side_of(who) == NOBODY else "taken"


class Party(NamedTuple):
    """One fighter, or several that are counted together."""

    name: str
    members: list[int]
    lost: frozenset[int] = frozenset()
    """Those of them that the side no longer holds."""

    def did(self, counts: Mapping[int, Tally]) -> Tally:
        return total(counts[who] for who in self.members)

    def fate(self, scene: Scene, counts: Mapping[int, Tally]) -> str:
        if len(self.members) == 1:
            who = self.members[0]
            if self.lost:
                return how_lost(scene, who)
            return fate(scene, who, counts[who]) if who in scene.identity else "unseen"
        fates = ["taken" if who in self.lost else scene.out[who].fate for who in self.members if self._gone(scene, who)]
        word = "out" if set(fates) <= {"out", "dead"} else "fled" if set(fates) == {"fled"} else "gone"
        return f"{'all' if len(fates) == len(self.members) else len(fates) or 'none'} {word}"

    def _gone(self, scene: Scene, who: int) -> bool:
        return who in scene.out or who in self.lost


def kind_of(name: str) -> str:
    """A name without the number that tells it from others alike."""
    return re.sub(r"(?<=\D)[\s#-]*\d+$", "", name)


def parties(scene: Scene, tallies: Tallies, side: str, most: int) -> list[Party]:
    """A side in at most this many rows: each fighter if they fit; or else each kind, by name; and then the rest."""
    found = [
        Party(scene.identity[who].name, [who], frozenset([who] * (tallies.holder(scene, who) != side)))
        for who in tallies.members(scene, side)
    ]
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
    members, lost = [who for party in alike for who in party.members], (party.lost for party in alike)
    return alike[0] if len(alike) == 1 else Party(name, members, frozenset().union(*lost))
