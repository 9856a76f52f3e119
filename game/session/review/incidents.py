"""The events that could account for a swing, each with the side that it helped or hurt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from game.explain import terms, testing
from game.explain.deciding import how_the_job_ended
from game.explain.names import bare
from game.explain.narrator import Narrator
from game.explain.text import Line, plain
from game.model import events as e
from game.model import term_keys
from game.model.scene import Scene
from game.rules.core.rolls import likelihood
from game.rules.gunfire.breaching import fuse_zone
from game.session.reel import Reel
from game.world.apply import apply


class Gravity(IntEnum):
    """The last matters most."""

    ROLL = auto()
    THREAT = auto()
    """An aim or a grenade that has yet to do harm."""
    LETDOWN = auto()
    """An attack that put no one out."""
    WOUND = auto()
    SETBACK = auto()
    LOSS = auto()
    JOB = auto()


_LOSSES = ("breaks", "burns", "is wrecked", "falls")
_SETBACKS = ("crawls", "one-handed", "panics", "bolts", "reels", "is entangled", "jams", "crashes", "is traced")
_UPSETS = ("flinches", "is put off", "is dazed", "is infected", "skids")
_ENDINGS = {"time": "time runs out", "ruling": "the referee ends it", "objective failed": "the job is lost"}


class FightIncident(NamedTuple):
    step: int
    gravity: Gravity
    side: str | None
    good: bool
    """Whether it helped that side or hurt it. With no side, it hurt them all."""
    brief: str
    """A few words, with no full stop."""
    text: str
    size: float = 0
    """Ranks those of one gravity: a wound's damage, or how unlikely a roll's result was."""
    cast: tuple[int, ...] = ()
    """Those whom its brief names, in that order."""

    def way(self, scene: Scene, side: str) -> int:
        """1 if it was good for a side, -1 if it was bad, and 0 if it was a neutral's affair."""
        stake = 1 if self.side is None or self.side in scene.team(side) else -(self.side in scene.foes[side])
        return stake if self.good else -stake


def incidents(reel: Reel, start: int, end: int) -> list[FightIncident]:
    """Those of some steps, in the order of the steps."""
    world, narrator, found = reel.world_at(start), Narrator(reel.header.player_side), list[FightIncident]()
    scene, last_roll = world.truth, None
    for index, step in enumerate(reel.steps[start:end], start):
        reading, told = _StepReading(scene, index, last_roll), len(narrator.lines)
        for event in step.events:
            apply(world, event)
            narrator.tell(scene, event)
            reading.throwers |= {who: fuse.by for who, fuse in scene.fuse.items()}
        found += reading.of(narrator.lines[told:], step.events)
        last_roll = reading.last_roll
    if (ended := world.ended) and (text := how_the_job_ended(reel.header, reel.steps)):
        brief = _ENDINGS.get(ended.reason, "the job is done")
        found.append(FightIncident(end - 1, Gravity.JOB, ended.winner, ended.winner is not None, brief, text))
    return found


class _StepReading:
    """One step. It is made before the step is applied to the scene, and read after."""

    def __init__(self, scene: Scene, step: int, last_roll: e.Rolled | None) -> None:
        self.scene, self.step, self.last_roll = scene, step, last_roll
        self.throwers = {who: fuse.by for who, fuse in scene.fuse.items()}
        self.lit = set(scene.fuse)
        self.gone = {*scene.out, *(who for who, nerves in scene.nerves.items() if nerves.fleeing)}
        """Those who were lost to their side already, so that nothing more that befalls them is news."""

    def of(self, lines: Sequence[Line], events: Sequence[e.Event]) -> Iterator[FightIncident]:
        hits = [hit for hit in events if isinstance(hit, e.Damaged) and hit.amount and hit.who not in self.gone]
        for line in lines:
            yield from self._of_line(line, hits)
        harm = Counter[tuple[int, int]]()
        for hit in hits:
            if hit.by is not None and hit.by != hit.who:
                harm[hit.by, hit.who] += hit.amount
        for (by, who), amount in harm.items():
            if who not in self.gone:
                brief = f"{self._name(by)} hits {self._name(who)}"
                yield from self._about(who, Gravity.WOUND, brief, f"{amount} damage", size=amount, cast=(by, who))

    def _name(self, who: int | None) -> str:
        return self.scene.identity[who].name if who is not None and who in self.scene.identity else "someone"

    def _about(
        self,
        who: int,
        gravity: Gravity,
        brief: str,
        detail: str = "",
        *,
        good: bool = False,
        size: float = 0,
        cast: Sequence[int | None] = (),
    ) -> Iterator[FightIncident]:
        if who in self.scene.identity:
            text = f"{brief} ({detail})." if detail else f"{brief}."
            named = tuple(one for one in cast or [who] if one is not None)
            yield FightIncident(self.step, gravity, self.scene.side_of(who), good, brief, text, size, named)

    def _of_line(self, line: Line, hits: Sequence[e.Damaged]) -> Iterator[FightIncident]:
        words = plain(line.spans)
        match event := line.events[0]:
            case e.Fell(fate="out" | "dead" | "surrendered") | e.Did() if _is_loss(event):
                if event.who not in self.gone:
                    self.gone.add(event.who)
                    yield from self._loss(event, line)
            case e.Did() if event.who not in self.gone and (event.deed in _SETBACKS or event.deed == "revives"):
                yield from self._about(event.who, Gravity.SETBACK, words, good=event.deed == "revives")
            case e.Did() if event.who not in self.gone and event.deed in _UPSETS:
                yield from self._about(event.who, Gravity.WOUND, words)
            case e.Did(deed="aims"):
                brief = f"{self._name(event.who)} aims at {self._name(event.target)}"
                yield from self._about(event.who, Gravity.THREAT, brief, good=True, cast=(event.who, event.target))
            case e.Did(deed="primes"):
                yield from self._about(event.who, Gravity.THREAT, words, good=True)
            case e.Fired(mode="lob"):
                yield from self._throw(event.who)
            case e.Carried(by=int(by)):
                yield from self._about(by, Gravity.SETBACK, words, good=True)
            case e.Alerted(level="alarm"):
                brief = f"{event.side} raises the alarm"
                yield FightIncident(self.step, Gravity.SETBACK, event.side, good=True, brief=brief, text=f"{words}.")
            case e.Progressed():
                side, text = self.scene.objectives[event.objective].side, f"{words.rstrip('.')}."
                if self.scene.objective(side):
                    yield FightIncident(
                        self.step, Gravity.SETBACK, side, good=True, brief="an objective is met", text=text
                    )
            case e.Fired() if event.target is not None:
                yield from self._attack(event, line, hits)
            case e.Blasted():
                yield from self._blast(event, hits)
            case e.Rolled(at=None) if event.test != "attack":
                self.last_roll = event
                yield from self._roll(event, line)

    def _needs(self, roll: e.Rolled) -> str:
        return f"needs {terms.needed(self.scene.rules, roll.chance)}, rolls {terms.face(roll.roll)}"

    def _loss(self, event: e.Fell | e.Did, line: Line) -> Iterator[FightIncident]:
        roll, words, cause = self.last_roll, plain(line.spans), plain(line.cause)
        lost_nerve = event.deed == "breaks" if isinstance(event, e.Did) else event.fate == "surrendered"
        if not (lost_nerve and roll and roll.who == event.who):
            return self._about(event.who, Gravity.LOSS, words, cause)
        if term_keys.OUTFLANKED in roll.chance.terms:
            words, cause = f"{words}, outflanked by {self._name(roll.target)}", ""
        detail = f"{cause}{'; ' * bool(cause)}Nerve {self._needs(roll)}"
        return self._about(event.who, Gravity.LOSS, words, detail, cast=(event.who, roll.target))

    def _roll(self, roll: e.Rolled, line: Line) -> Iterator[FightIncident]:
        chance = likelihood(self.scene.rules, roll.chance) / 10_000
        name, trial = self._name(roll.who), testing.trial_of(roll).name
        if any(isinstance(event, e.Did) and event.deed == "dives" for event in line.events):
            return self._about(roll.who, Gravity.WOUND, f"{name} is pinned", f"{trial} {self._needs(roll)}")
        brief = f"{name} {'makes' if roll.success else 'fails'} a roll for {trial}"
        surprise = 1 - chance if roll.success else chance
        return self._about(roll.who, Gravity.ROLL, brief, self._needs(roll), good=roll.success, size=surprise)

    def _attack(self, shot: e.Fired, line: Line, hits: Sequence[e.Damaged]) -> Iterator[FightIncident]:
        rolls = [roll for roll in line.events if isinstance(roll, e.Rolled) and roll.test == "attack"]
        if not rolls or shot.target in self.scene.out:
            return
        name, target = self._name(shot.who), self._name(shot.target)
        harm = sum(hit.amount for hit in hits if (hit.by, hit.who) == (shot.who, shot.target))
        if not any(roll.success for roll in rolls):
            brief, detail = f"{name} misses {target}", "; ".join(map(self._needs, rolls))
        else:
            brief, detail = f"{name} fails to put {target} out", f"{harm} damage" if harm else "the hit does no harm"
        chance = likelihood(self.scene.rules, rolls[0].chance) / 10_000
        yield from self._about(shot.who, Gravity.LETDOWN, brief, detail, size=chance, cast=(shot.who, shot.target))

    def _throw(self, by: int) -> Iterator[FightIncident]:
        """A grenade that has just come to rest with enemies in its blast."""
        scene, side = self.scene, self.scene.side_of(by)
        for grenade, fuse in scene.fuse.items():
            if fuse.by == by and not fuse.weapon.smokes and grenade not in self.lit:
                zone = fuse_zone(scene, grenade)
                if caught := [who for who in scene.enemies(side) if scene.placed(who) in zone]:
                    names = ", ".join(map(self._name, caught))
                    brief = f"{self._name(by)}'s {bare(fuse.weapon.name)} lands by {names}"
                    yield from self._about(by, Gravity.THREAT, brief, good=True, size=len(caught), cast=(by, *caught))

    def _blast(self, blast: e.Blasted, hits: Sequence[e.Damaged]) -> Iterator[FightIncident]:
        by, scene = self.throwers.get(blast.who), self.scene
        if by is None or by not in scene.identity:
            return
        dealt = [hit for hit in hits if hit.who in scene.identity and scene.hostile(scene.side_of(by), hit.who)]
        if not any(hit.who in scene.out for hit in dealt):
            harm, what = sum(hit.amount for hit in dealt), f"{self._name(by)}'s {bare(blast.name)}"
            brief = f"{what} {'puts no one out' if harm else 'harms no enemy'}"
            yield from self._about(by, Gravity.LETDOWN, brief, f"{harm} damage in all" * bool(harm), size=1)


def _is_loss(event: e.Fell | e.Did) -> bool:
    return isinstance(event, e.Fell) or event.deed in _LOSSES
