"""What decided a finished fight, in a sentence or two, worked out from its events."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from game.explain import resolve
from game.explain.names import is_won_by, side_name
from game.explain.tally import Tallies
from game.explain.text import clock, count
from game.explain.undoing import Cause, Coroner, Undoing
from game.model import events as e
from game.model import term_keys
from game.model.log import Header, Step
from game.model.scene import Scene
from game.model.setup import Objective
from game.rules.core.morale import standing
from game.rules.core.objectives import is_met
from game.rules.core.rolls import likelihood
from game.rules.core.wounds import crawling
from game.world.apply import apply
from game.world.state import World

_FELL: dict[Cause, str] = {
    "overrun": "broke when outflanked by {by}",
    "panic": "panicked, and fell to the blows of {by}",
    "aim": "stayed in the sights of {by}, whose aim no one spoilt",
    "drawn": "drew the aimed fire of {by} by moving or getting up",
    "threw": "drew the aimed fire of {by} by going to throw a grenade",
    "pinned aim": "lay pinned in the sights of {by}",
    "helpless": "could not get away from {by}",
    "unaware": "fell to {by}, caught off guard",
    "jacked in": "fell to {by} while jacked in",
    "aboard": "fell to the fire of {by} while aboard a vehicle",
    "watch": "moved under the watch of {by}",
    "blast": "fell to a blast from {by}",
    "pinned blast": "lay pinned under a blast from {by}",
    "blow": "let {by} get within arm's reach",
    "brawl": "traded blows with {by}, and lost",
    "spell": "fell to the spells of {by}",
    "flanked": "had cover on the wrong side, flanked by {by}",
    "open": "had no cover from {by}",
    "gunless": "fell to the fire of {by}, with no gun to answer it",
    "cover": "traded shots from cover with {by}, and lost",
    "stray": "stood in the way of stray rounds from {by}",
    "friendly": "fell to friendly fire from {by}",
    "takedown": "fell to a takedown by {by}",
    "run down": "got run down by {by}",
    "crash": "fell in a crash",
    "fire": "stayed in a burning vehicle",
    "wreck": "stood too near {by} when it blew up",
    "bailed": "bailed out at speed",
    "fumble": "fell to a fumble with a dangerous weapon",
    "drain": "fell to the drain of casting",
    "infection": "fell to an infection from black ICE",
    "ruling": "fell by a ruling",
    "other": "fell to {by}",
}
_KEEP_OFF = "shoot whoever is charging first, and keep out of its reach"
_REMEDIES: dict[Cause, str] = {
    "panic": _KEEP_OFF,
    "blow": _KEEP_OFF,
    "aim": "duck an aim, and have a friend pin the aimer or smoke the line",
    "drawn": "have a friend pin the aimer or smoke its line before you move or get up",
    "threw": "have a friend pin the aimer or smoke its line before you throw",
    "pinned aim": "when a friend is pinned under an aim, pin the aimer or smoke its line",
    "helpless": "cover anyone who cannot move freely with smoke, or with a friend's fire",
    "jacked in": "jack in where no enemy can get at the body, and come back when one draws near",
    "aboard": "keep a vehicle moving and far from guns, or pin whoever has a shot at it",
    "watch": "pin a watcher or smoke its arc before you move through it",
    "blast": "spread out, and move when a grenade is cooked or its blast is marked",
    "pinned blast": "spread out, and when a friend is pinned, pin whoever could throw at it",
    "brawl": "gang up on one enemy at a time, and stand where few can reach you",
    "spell": "keep out of a caster's sight, or put it out first",
    "flanked": "when an enemy starts round your cover, pin it or move to cover that faces it",
    "open": "end each turn behind cover, or smoke the open ground",
    "gunless": "bring a blade forward behind cover or smoke, or when the guns are pinned",
    "cover": "do not just trade shots: pin the enemy, then flank it, aim or throw a grenade",
    "stray": "keep out of the line between a shooter and its target",
    "friendly": "see who is in the line of fire or the blast before you attack",
    "run down": "keep off open road when a vehicle is coming",
    "crash": "brake before a turn, and leave a vehicle that is nearly wrecked",
    "fire": "get out of a wreck as soon as it burns",
    "wreck": "get well away from a burning wreck",
    "bailed": "brake before anyone gets out",
    "drain": "cast at a lower force when POW runs short",
    "infection": "jack out of an infection while Intellect is over 1",
}
_NO_MISTAKE: tuple[Cause, ...] = ("cover", "brawl", "gunless", "helpless", "aboard", "other")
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


class Demise(NamedTuple):
    """How a fighter came to be out or dead."""

    second: int
    undoing: Undoing | None
    sequel: str = ""
    """How it died afterwards, if it did."""


class Rout(NamedTuple):
    """How a side began to break."""

    second: int
    loss: str
    """The loss that began it, such as "Bo fell"."""
    why: str
    """What made that loss tell."""


class Finding(NamedTuple):
    weight: float
    """Roughly, how many fighters it was worth."""
    text: str
    remedy: str = ""
    """What the losers could have done about it."""


class Inquest:
    """A fight gone through again, for how each fighter came to fall and what each side's attacks came to."""

    def __init__(self, header: Header, steps: Iterable[Step], yours: str | None = None) -> None:
        self.world, self.yours = World(header.setup), yours
        self.scene: Scene = self.world.truth
        self.downfalls: list[Downfall] = []
        self.demises: dict[int, Demise] = {}
        """Those who were not revived, in the order of their falls."""
        self.bled: list[int] = []
        self.alarmed: set[str] = set()
        self.routs: dict[str, Rout] = {}
        self.broken: dict[int, int] = {}
        """The second in which each broke at its side's losses."""
        self.tallies = Tallies()
        self.attacks: Counter[str] = Counter()
        self.long_shots: Counter[str] = Counter()
        self._last_loss: dict[str, str] = {}
        self._last_roll: e.Rolled | None = None
        self._coroner = Coroner(self.world)
        self._captives = set(self.scene.out)
        """Hostages and prisoners, whose deaths cost their side no fighter."""
        for step in steps:
            self._coroner.begin(step)
            for event in step.events:
                apply(self.world, event)
                self._coroner.note(event)
                self.tallies.note(self.scene, event)
                self._note(event)

    def side_of(self, who: int) -> str:
        return self.tallies.holder(self.scene, who)

    def _note(self, event: e.Event) -> None:
        scene = self.scene
        match event:
            case e.Alerted(level="alarm"):
                self.alarmed.add(event.side)
            case e.Rolled():
                self._last_roll = event
                side, due = scene.side_of(event.who), likelihood(scene.rules, event.chance)
                self.attacks[side] += event.test == "attack"
                self.long_shots[side] += event.test == "attack" and due <= LONG_ODDS
            case e.Did(deed="crawls"):
                self._note_loss(event.who, "was left crawling")
            case e.Did(deed="revives"):
                self.demises.pop(event.who, None)
            case e.Did(deed="bleeds out"):
                self.bled.append(event.who)
            case e.Fell(fate="surrendered"):
                self._captives.add(event.who)
                self._note_break(event.who, "gave up")
            case e.Did(deed="breaks"):
                self._note_break(event.who, "broke")
            case e.Fell(fate="out" | "dead"):
                self._note_fall(event)

    def _note_fall(self, fall: e.Fell) -> None:
        who, second, undoing = fall.who, self.scene.clock.second, self._coroner.undoing(fall)
        if earlier := self.demises.get(who):
            self.demises[who] = earlier._replace(sequel=self._sequel(who, earlier, undoing))
            return
        self.demises[who] = Demise(second, undoing)
        self._note_loss(who, "fell")
        if undoing and who not in self._captives:
            self.downfalls = [each for each in self.downfalls if each.who != who]
            self.downfalls.append(Downfall(who, undoing.by if undoing.drone is None else undoing.drone, undoing.cause))

    def _sequel(self, who: int, earlier: Demise, undoing: Undoing | None) -> str:
        when = clock(self.scene.clock.second)
        if who in self.bled:
            return f"bled to death at {when}"
        if undoing is None or (earlier.undoing and earlier.undoing.words == undoing.words):
            return f"died at {when}"
        return f"killed at {when}: {undoing.what}"

    def _note_loss(self, who: int, how: str) -> None:
        self._last_loss[self.side_of(who)] = f"{self.names([who])} {how}"

    def _note_break(self, who: int, how: str) -> None:
        """One who gives up at gunpoint, or by a ruling, has not lost heart, but is a loss that may break others."""
        side, second, roll = self.side_of(who), self.scene.clock.second, self._last_roll
        terms = roll.chance.terms if roll and roll.who == who and not roll.success else {}
        if term_keys.SIDE_HALF_GONE in terms or term_keys.LEADER_LOST in terms:
            if side in self._last_loss and side not in self.routs:
                why = self._losses_before(who) if term_keys.SIDE_HALF_GONE in terms else "with their leader lost"
                self.routs[side] = Rout(second, self._last_loss[side], why)
            self.broken.setdefault(who, second)
            return
        if roll and roll.target is not None and term_keys.OUTFLANKED in terms:
            self.downfalls.append(Downfall(who, roll.target, "overrun"))
        self._note_loss(who, how)

    def _losses_before(self, who: int) -> str:
        """Its side's losses, as they stood just before a fighter broke."""
        scene, known = self.scene, resolve.known_of(self.scene, self.side_of(who))
        gone = {each for each in known if each != who and (each in scene.out or scene.nerves[each].fleeing)}
        lame = {each for each in known if crawling(scene.body[each])} - gone
        return f"with {len(gone | lame)} of their {len(known)} gone{' or crawling' * bool(lame)}"

    def fallen(self, side: str) -> set[int]:
        """All of a side who were ever put out."""
        felled = {fall.who for fall in self.downfalls if fall.cause != "overrun"} | self.demises.keys() - self._captives
        return {who for who in felled if self.side_of(who) == side}

    def crowd(self, ones: Collection[int]) -> str:
        """A word for those of one side who are too many to name."""
        side, *others = {self.side_of(who) for who in ones}
        if len(ones) <= MOST_NAMED or others:
            return ""
        if self.yours is None:
            return side
        return "your side" if side == self.yours else "the enemy" * (side in self.scene.foes[self.yours])

    def called(self, side: str) -> str:
        return side_name(self.scene, side, self.yours)

    def names(self, ones: Iterable[int]) -> str:
        *first, last = [self.scene.identity[who].name for who in dict.fromkeys(ones)]
        if len(first) >= MOST_NAMED:
            return f"{first[0]} and {len(first)} others"
        return f"{', '.join(first)} and {last}" if first else last


def _downfalls(inquest: Inquest, side: str) -> Iterator[Finding]:
    """A finding for each way in which a side's fighters fell, in the order of their first falls.

    A fair exchange of fire weighs half as much as a mistake.
    """
    falls = [fall for fall in inquest.downfalls if inquest.side_of(fall.who) == side]
    for cause in dict.fromkeys(fall.cause for fall in falls):
        alike = [fall for fall in falls if fall.cause == cause]
        fallen, killers = {fall.who: None for fall in alike}, {fall.by: None for fall in alike}
        crowd, by = inquest.crowd(fallen), inquest.crowd(killers) or inquest.names(killers)
        subject = f"{len(fallen)} of {crowd}" if crowd else inquest.names(fallen)
        if crowd and cause != "overrun" and (whole := len(inquest.fallen(side))) > len(fallen):
            subject = f"{whole} of {crowd} were put out, and {len(fallen)} of them"
        text = f"{subject} {_FELL[cause].format(by=by)}."
        weight = len(alike) * (0.6 if cause in _NO_MISTAKE else 1.2)
        yield Finding(weight, text, _REMEDIES.get(cause, ""))


def _turns(inquest: Inquest, side: str) -> Iterator[Finding]:
    """A break that ended the fight is always told."""
    scene = inquest.scene
    if rout := inquest.routs.get(side):
        broken = sorted(who for who in inquest.broken if inquest.side_of(who) == side)
        later = [who for who in broken if inquest.broken[who] > rout.second]
        first = inquest.names(who for who in broken if who not in later)
        rest = f", as {inquest.names(later)} did later" if later else ""
        weight = 0.4 + len(broken) * 0.7 if standing(scene, side) else ROUT
        yield Finding(weight, f"After {rout.loss} at {clock(rout.second)}, {rout.why}, {first} lost heart{rest}.")
    if bled := [who for who in inquest.bled if inquest.side_of(who) == side]:
        yield Finding(len(bled) / 2, f"{inquest.names(bled)} bled to death.")


def _waste(inquest: Inquest, side: str) -> Iterator[Finding]:
    attacks, long_shots = inquest.attacks[side], inquest.long_shots[side]
    did = inquest.tallies.of_side(side)
    hits, stopped = did.hits, did.stopped
    if long_shots > 2 and 3 * long_shots >= attacks:
        text = f"Of {attacks} attacks by {inquest.called(side)}, {long_shots} had {LONG_ODDS // 100}% or less to hit."
        yield Finding(3 * long_shots / attacks, text)
    if stopped > 2 and 3 * stopped >= hits:
        yield Finding(3 * stopped / hits, f"Of {hits} hits by {inquest.called(side)}, cover took {stopped}.")


def _luck(inquest: Inquest, loser: str, winner: str) -> Iterator[Finding]:
    swing = int(inquest.tallies.of_side(winner).luck - inquest.tallies.of_side(loser).luck)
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
        left = _standing_against(scene, job.side)
        guards = {side for side in scene.off_guard if side in scene.foes[job.side]}
        if job.kind != "defeat" and scene.enemies(job.side) and guards and guards.isdisjoint(inquest.alarmed):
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
        left, side = _standing_against(scene, home), inquest.called(home)
        against = f", with {left} still standing against it" * bool(left)
        yield Finding(first, f"Time ran out after {tried} by {side}{against}.")


def _standing_against(scene: Scene, side: str) -> int:
    return sum(not resolve.is_gone(scene, who) for who in scene.enemies(side))


def _fled(scene: Scene, who: int) -> bool:
    return scene.out[who].fate == "fled"


def how_the_job_ended(header: Header, steps: Iterable[Step]) -> str:
    """The debrief's sentence for a fight that a job, the clock or the referee ended. For any other it is empty."""
    inquest = Inquest(header, steps)
    ended = inquest.world.ended
    return " ".join(finding.text for finding in _job(inquest, ended, header.player_side)) if ended else ""


def what_decided(header: Header, steps: Iterable[Step], yours: str | None = None) -> str:
    return decision_of(Inquest(header, steps, yours), header)


def decision_of(inquest: Inquest, header: Header) -> str:
    """What decided a fight, or "" if it is not over.

    It is about the player's side if that did not win, and otherwise about the enemy that lost most. A reader who has
    lost is told of each fall elsewhere, and so gets only the commonest kind here, with what to do about it.
    """
    scene, ended, home = inquest.scene, inquest.world.ended, header.player_side
    if ended is None:
        return ""
    losses = Counter(map(inquest.side_of, scene.out))
    rivals = scene.foes[home]
    loser = max(rivals, key=losses.__getitem__, default=home) if is_won_by(header.setup, ended, home) else home
    falls = sorted(_downfalls(inquest, loser), key=lambda finding: -finding.weight)
    own = loser == inquest.yours
    rest = [*([] if own else falls[1:]), *_turns(inquest, loser), *_waste(inquest, loser)]
    rest += _luck(inquest, loser, ended.winner) if ended.winner else ()
    first = [*_job(inquest, ended, home), *falls[:1]]
    if own and falls and falls[0].remedy:
        weightier = [finding for finding in sorted(rest, reverse=True) if finding.weight > falls[0].weight]
        told = [*first[:-1], *weightier][:1] + falls[:1]
        return " ".join([*(finding.text for finding in told), f"Next time, {falls[0].remedy}."])
    return " ".join(finding.text for finding in [*first, *sorted(rest, reverse=True)][:2])
