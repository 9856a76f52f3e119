"""What decided a finished fight, in a sentence or two, worked out from its events."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from game.explain import resolve
from game.explain.names import is_won_by, side_name
from game.explain.text import clock, count
from game.model import events as e
from game.model import term_keys
from game.model.geometry import Cell
from game.model.log import Header, Step
from game.model.scene import Scene
from game.model.setup import Objective
from game.rules.core.morale import standing
from game.rules.core.objectives import is_met
from game.rules.core.rolls import likelihood
from game.rules.core.wounds import crawling
from game.rules.space.cover import cover_from, shelter_against
from game.world.apply import apply
from game.world.state import World

Cause = Literal[
    "overrun", "panic", "aim", "drawn", "pinned aim", "watch", "blast", "pinned blast", "blow", "brawl", "spell",
    "flanked", "open", "gunless", "cover", "threw", "other",
]  # fmt: skip
_FELL: dict[Cause, str] = {
    "overrun": "broke when outflanked by {by}",
    "panic": "panicked, and fell to the blows of {by}",
    "aim": "stayed in the sights of {by}, whose aim no one spoilt",
    "drawn": "drew the aimed fire of {by} by moving or getting up",
    "threw": "drew the aimed fire of {by} by going to throw a grenade",
    "pinned aim": "lay pinned in the sights of {by}",
    "watch": "moved under the watch of {by}",
    "blast": "fell to a blast from {by}",
    "pinned blast": "lay pinned under a blast from {by}",
    "blow": "let {by} get within arm's reach",
    "brawl": "traded blows with {by}, and lost",
    "spell": "fell to the spells of {by}",
    "flanked": "had cover on the wrong side, flanked by {by}",
    "open": "had no cover from {by}",
    "gunless": "had no gun, and fell to the fire of {by}",
    "cover": "traded shots from cover with {by}, and lost",
    "other": "fell to {by}",
}
_BLOWS = ("strike", "charge", "stun", "entangle")
MOST_NAMED = 3
LONG_ODDS = 2500
"""An attack roll no likelier than this, in ten-thousandths, is a long shot."""
ROUT = 1000
"""The weight of a break that left no one standing."""
TELLING_LUCK = 3
"""The rolls by which one side must outdo the other's luck for that to be told."""


class Downfall(NamedTuple):
    who: int
    by: int
    cause: Cause


class Finding(NamedTuple):
    weight: float
    """Roughly, how many fighters it was worth."""
    text: str


def _hindrance(scene: Scene, who: int) -> str | None:
    if who not in scene.body:
        return None
    nerves = scene.nerves[who]
    helpless = nerves.stunned or nerves.absent or nerves.unaware or crawling(scene.body[who])
    return "pinned" if nerves.pinned else "helpless" if helpless else None


class Inquest:
    """A fight gone through again, for how each fighter came to fall and what each side's attacks came to."""

    def __init__(self, header: Header, steps: Iterable[Step], yours: str | None = None) -> None:
        self.world, self._yours = World(header.setup), yours
        self.scene: Scene = self.world.truth
        self.downfalls: list[Downfall] = []
        self.bled: list[int] = []
        self.alarmed: set[str] = set()
        self.breaks: dict[str, tuple[Downfall, int, str]] = {}
        """For each side that began to break: after whose fall, in which second, and what made that loss tell."""
        self.broken: set[int] = set()
        self.luck: Counter[str] = Counter()
        """How many more rolls each side made than it could expect, in ten-thousandths of a roll."""
        self.attacks: Counter[str] = Counter()
        self.long_shots: Counter[str] = Counter()
        self.hits: Counter[str] = Counter()
        self.stopped: Counter[str] = Counter()
        self._attack: e.Fired | e.Blasted | None = None
        self._thrower: int | None = None
        """The one whose throw has drawn an aim, in the step in hand."""
        self._last_roll: e.Rolled | None = None
        self._panicked: set[int] = set()
        self._hampered: dict[int, str | None] = {}
        """What kept each from moving freely in its latest turn."""
        self._last_harm: dict[int, Downfall] = {}
        """A fall is put down to the blow that brought it about, as it is in the log."""
        self._moves: list[tuple[int, Cell]] = []
        """Who made each move, and from where."""
        for step in steps:
            self._attack = self._thrower = None
            for event in step.events:
                if isinstance(event, e.Moved) and event.who in self.scene.place:
                    self._moves.append((event.who, self.scene.at(event.who)))
                apply(self.world, event)
                self._note(event)

    def _note(self, event: e.Event) -> None:
        scene = self.scene
        match event:
            case e.Turn() if (who := scene.clock.actor) is not None:
                self._hampered[who] = _hindrance(scene, who)
            case e.Fired() | e.Blasted():
                self._attack = event
            case e.Alerted(level="alarm"):
                self.alarmed.add(event.side)
            case e.Rolled():
                self._last_roll = event
                side, due = scene.side_of(event.who), likelihood(scene.rules, event.chance)
                self.luck[side] += 10_000 * event.success - due
                self.attacks[side] += event.test == "attack"
                self.long_shots[side] += event.test == "attack" and due <= LONG_ODDS
            case e.Shielded(by=int(by)):
                self.hits[scene.side_of(by)] += 1
                self.stopped[scene.side_of(by)] += 1
            case e.Damaged(by=int(by)):
                self.hits[scene.side_of(by)] += 1
                if event.amount and scene.fighting(event.who):
                    self._last_harm[event.who] = Downfall(event.who, by, self._cause(event, by))
            case e.Did(deed="panics" | "bolts"):
                self._panicked.add(event.who)
            case e.Did(deed="reloads" | "unjams"):
                self._panicked.discard(event.who)
            case e.Did(deed="throws into an aim"):
                self._thrower = event.who
            case e.Did(deed="bleeds out"):
                self.bled.append(event.who)
            case e.Did(deed="breaks") | e.Fell(fate="surrendered"):
                self._note_break(event.who)
            case e.Fell(fate="out" | "dead") if harm := self._last_harm.pop(event.who, None):
                self.downfalls = [fall for fall in self.downfalls if fall.who != event.who]
                self.downfalls.append(harm)

    def _note_break(self, who: int) -> None:
        scene, side, roll = self.scene, self.scene.side_of(who), self._last_roll
        if roll and roll.who == who and roll.target is not None and term_keys.OUTFLANKED in roll.chance.terms:
            self.downfalls.append(Downfall(who, roll.target, "overrun"))
            return
        self.broken.add(who)
        if lost := [fall for fall in self.downfalls if scene.side_of(fall.who) == side]:
            self.breaks.setdefault(side, (lost[-1], scene.clock.second, self._why_tested(who)))

    def _why_tested(self, who: int) -> str:
        scene, roll = self.scene, self._last_roll
        terms = roll.chance.terms if roll and roll.who == who else {}
        known = resolve.known_of(scene, scene.side_of(who))
        gone = sum(resolve.is_gone(scene, each) and (each != who or crawling(scene.body[who])) for each in known)
        if term_keys.SIDE_HALF_GONE in terms:
            return f"with {gone} of their {len(known)} gone"
        return "with their leader lost" * (term_keys.LEADER_LOST in terms)

    def _cause(self, hit: e.Damaged, by: int) -> Cause:
        scene, attack, who = self.scene, self._attack, hit.who
        if attack is None or by not in scene.body or by not in scene.place or scene.side_of(by) == scene.side_of(who):
            return "other"
        hampered = self._hampered.get(who)
        has_a_gun = any(weapon.gun for weapon in scene.kit[who].weapons)
        if isinstance(attack, e.Blasted):
            return "pinned blast" if hampered == "pinned" else "blast"
        if attack.mode in _BLOWS:
            return "panic" if who in self._panicked else "other" if hampered else "blow" if has_a_gun else "brawl"
        if attack.mode in ("cast", "cast on"):
            return "spell"
        if attack.on_watch or attack.on_aim:
            return "watch" if attack.on_watch else "threw" if who == self._thrower else "drawn"
        if "called shot" in hit.bonus:
            return "pinned aim" if hampered == "pinned" else "other" if hampered else "aim"
        if shelter_against(scene, who, by):
            return "cover"
        if self._came_round(by, who):
            return "flanked"
        return "gunless" if scene.kit[who].weapons and not (has_a_gun or who in scene.hull) else "open"

    def _came_round(self, by: int, who: int) -> bool:
        """Whether, since a fighter took its place, another has moved from somewhere that its cover faced."""
        since = takewhile(lambda move: move[0] != who, reversed(self._moves))
        return any(mover == by and cover_from(self.scene, self.scene.at(who), start) for mover, start in since)

    def crowd(self, ones: Collection[int]) -> str:
        """A word for those of one side who are too many to name."""
        side, *others = {self.scene.side_of(who) for who in ones}
        if len(ones) <= MOST_NAMED or others:
            return ""
        if self._yours is None:
            return side
        return "your side" if side == self._yours else "the enemy" * (side in self.scene.foes[self._yours])

    def called(self, side: str) -> str:
        return side_name(self.scene, side, self._yours)

    def names(self, ones: Iterable[int]) -> str:
        *first, last = [self.scene.identity[who].name for who in dict.fromkeys(ones)]
        if len(first) >= MOST_NAMED:
            return f"{first[0]} and {len(first)} others"
        return f"{', '.join(first)} and {last}" if first else last


def _downfalls(inquest: Inquest, side: str) -> Iterator[Finding]:
    """A finding for each way in which a side's fighters fell.

    A fair exchange of fire weighs half as much as a mistake.
    """
    falls = [fall for fall in inquest.downfalls if inquest.scene.side_of(fall.who) == side]
    for cause, words in _FELL.items():
        if alike := [fall for fall in falls if fall.cause == cause]:
            fallen, killers = {fall.who: None for fall in alike}, {fall.by: None for fall in alike}
            crowd, by = inquest.crowd(fallen), inquest.crowd(killers) or inquest.names(killers)
            text = f"{f'{len(fallen)} of {crowd}' if crowd else inquest.names(fallen)} {words.format(by=by)}."
            yield Finding(len(alike) * (0.6 if cause in ("cover", "brawl", "gunless", "other") else 1.2), text)


def _turns(inquest: Inquest, side: str) -> Iterator[Finding]:
    """A break that ended the fight is always told."""
    scene = inquest.scene
    if side in inquest.breaks:
        loss, second, why = inquest.breaks[side]
        broken = sorted(who for who in inquest.broken if scene.side_of(who) == side)
        how = "broke" if loss.cause == "overrun" else "fell"
        when = f"After {inquest.names([loss.who])} {how} at {clock(second)}{', ' * bool(why)}{why}"
        weight = 0.4 + len(broken) * 0.7 if standing(scene, side) else ROUT
        yield Finding(weight, f"{when}, {inquest.names(broken)} lost heart.")
    if bled := [who for who in inquest.bled if scene.side_of(who) == side]:
        yield Finding(len(bled) / 2, f"{inquest.names(bled)} bled to death.")


def _waste(inquest: Inquest, side: str) -> Iterator[Finding]:
    attacks, long_shots = inquest.attacks[side], inquest.long_shots[side]
    hits, stopped = inquest.hits[side], inquest.stopped[side]
    if long_shots > 2 and 3 * long_shots >= attacks:
        text = f"Of {attacks} attacks by {inquest.called(side)}, {long_shots} had {LONG_ODDS // 100}% or less to hit."
        yield Finding(3 * long_shots / attacks, text)
    if stopped > 2 and 3 * stopped >= hits:
        yield Finding(3 * stopped / hits, f"Of {hits} hits by {inquest.called(side)}, cover took {stopped}.")


def _luck(inquest: Inquest, loser: str, winner: str) -> Iterator[Finding]:
    swing = (inquest.luck[winner] - inquest.luck[loser]) // 10_000
    if swing >= TELLING_LUCK:
        yield Finding(swing / TELLING_LUCK, f"The dice favoured {inquest.called(winner)}, by {count(swing, 'roll')}.")


def _winning_objective(scene: Scene, ended: e.Ended, home: str) -> Objective | None:
    """The objective that the account should name.

    It is either one that the enemy met, or one that the winner met by the same deed that foiled the other side.
    """
    if ended.winner is None:
        return None
    team = scene.team(ended.winner)
    jobs = {index: job for index, job in enumerate(scene.objectives) if job.side in team}
    met = [job for index, job in jobs.items() if scene.progress[index].met or is_met(scene, index)]
    if not met or (met[-1].kind == "defeat" and not met[-1].who):
        return None
    foiled = ended.reason == "objective failed" and len(met) == len(jobs)
    return met[-1] if foiled or (ended.reason == "objective" and home not in team) else None


def _job(inquest: Inquest, ended: e.Ended, home: str) -> Iterator[Finding]:
    """When the job or the clock ended the fight, that comes first."""
    scene, first = inquest.scene, float("inf")
    when = clock(scene.clock.second)
    if won := _winning_objective(scene, ended, home):
        yield Finding(first, f'At {when}, {inquest.called(won.side)} met its objective: "{won.text.rstrip(".")}".')
    elif ended.reason == "objective":
        job = [objective for objective in scene.objectives if objective.side in scene.team(ended.winner or home)][-1]
        left = len(scene.enemies(job.side))
        guards = {side for side in scene.off_guard if side in scene.foes[job.side]}
        if job.kind != "defeat" and left and guards and guards.isdisjoint(inquest.alarmed):
            yield Finding(first, f"The job was done at {when}, and the alarm was never raised.")
        elif job.kind != "defeat" and left:
            winner = inquest.called(ended.winner or home)
            yield Finding(first, f"The job was done at {when}, with {left} still standing against {winner}.")
    elif ended.reason == "objective failed":
        jobs = [job for job in scene.objectives if job.side != ended.winner]
        dead = [who for who, out in scene.out.items() if out.fate == "dead" and who not in scene.hull]
        lost = [
            who for job in jobs for who in job.who if who in scene.out and (job.kind != "defeat" or _fled(scene, who))
        ]
        if dead and any(job.bloodless for job in jobs):
            how = "bled to death" if set(dead) <= set(inquest.bled) else "died"
            yield Finding(first, f"{inquest.names(dead)} {how} at {when}, when no one was to die.")
        elif lost:
            died = scene.out[lost[-1]].fate == "dead" and any(who == lost[-1] for _, who in scene.wanted)
            how = "got away" if _fled(scene, lost[-1]) else "died" if died else "fell"
            yield Finding(first, f"{inquest.names(lost[-1:])} {how}, and the job was lost with that at {when}.")
    elif ended.reason == "ruling":
        yield Finding(first, f"The referee ended it at {when}.")
    elif ended.reason == "time":
        tried = count(inquest.attacks[home], "attack")
        left, side = len(scene.enemies(home)), inquest.called(home)
        yield Finding(first, f"Time ran out after {tried} by {side}, with {left} still standing against it.")


def _fled(scene: Scene, who: int) -> bool:
    return scene.out[who].fate == "fled"


def how_the_job_ended(header: Header, steps: Iterable[Step]) -> str:
    """The debrief's sentence for a fight that a job, the clock or the referee ended. For any other it is empty."""
    inquest = Inquest(header, steps)
    ended = inquest.world.ended
    return " ".join(finding.text for finding in _job(inquest, ended, header.player_side)) if ended else ""


def what_decided(header: Header, steps: Iterable[Step], yours: str | None = None) -> str:
    """What decided a fight, or "" if it is not over.

    It is about the player's side if that did not win, and otherwise about the enemy that lost most.
    """
    inquest, home = Inquest(header, steps, yours), header.player_side
    scene, ended = inquest.scene, inquest.world.ended
    if ended is None:
        return ""
    losses = Counter(scene.side_of(who) for who in scene.out)
    rivals = scene.foes[home]
    loser = max(rivals, key=losses.__getitem__, default=home) if is_won_by(header.setup, ended, home) else home
    falls = sorted(_downfalls(inquest, loser), reverse=True)
    rest = [*falls[1:], *_turns(inquest, loser), *_waste(inquest, loser)]
    rest += _luck(inquest, loser, ended.winner) if ended.winner else ()
    findings = [*_job(inquest, ended, home), *falls[:1], *sorted(rest, reverse=True)]
    return " ".join(finding.text for finding in findings[:2])
