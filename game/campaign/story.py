"""Reading a finished fight for what is worth telling: who did the job, who fell, and who went back for whom."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from game.campaign import basement
from game.campaign.state import Incident
from game.explain.names import bare
from game.explain.text import count
from game.explain.undoing import Coroner
from game.model import events as e
from game.model.components import LOCATIONS, Location
from game.model.geometry import METRE, distance
from game.model.log import Step
from game.model.scene import Scene
from game.model.setup import Objective
from game.rules.core import wounds
from game.session.fight import Fight
from game.world.apply import apply
from game.world.state import World

FAR = 20
"""The metres from which a shot is a long one."""
MANY = 3
"""How many enemies one fighter must put out for that to be told."""
_BLOWS = ("strike", "charge", "stun")
_RESCUES = {
    "staunches": "stopped {}'s bleeding",
    "carries off": "carried {} to safety",
    "loads": "pulled {} aboard",
    "stims": "got {} up with a stim",
}
_KNACKS = {
    "takes down": "crept up on {}",
    "holds up": "made them put their hands up",
    "unlocks": "got a locked door open",
    "forces": "broke down a door",
    "plants": "planted the charge",
    "points out": "called out {} for the others",
    "heartens": "talked the crew back onto its feet",
    "runs down": "ran down {}",
}


@dataclass
class Showing:
    """What one of the crew did in a fight, and what was done to it."""

    downed: int = 0
    from_afar: int = 0
    by_hand: int = 0
    by_throw: int = 0
    hacks: int = 0
    dives: int = 0
    shrugged: int = 0
    """Hits that its armour or cover took whole."""
    defiant: bool = False
    """It put out an enemy, or did the job, when badly wounded."""
    maimed: list[Location] = field(default_factory=list)
    """The parts that real wounds filled."""
    saved: list[str] = field(default_factory=list)
    avenged: list[str] = field(default_factory=list)
    debut: Incident | None = None
    """The first useful thing that it did, which is told if nothing else is."""
    aside: Incident | None = None
    """The first thing of any kind that it did or came through, for one with no debut."""
    fall: Incident | None = None
    """The last at which it was put out or killed."""


@dataclass
class Story:
    moments: list[Incident] = field(default_factory=list)
    showings: dict[str, Showing] = field(default_factory=lambda: defaultdict(Showing))
    felled: dict[str, tuple[str, Location | None]] = field(default_factory=dict)
    """For each enemy whom one of the crew put out: who that was, and where the last wound fell."""
    falls: dict[str, list[str]] = field(default_factory=dict)
    """What is told of those of the crew whom each enemy put out."""


class _Wound(NamedTuple):
    hit: e.Damaged
    weapon: str = ""
    mode: str = ""
    """That of the attack which gave it."""
    accident: str = ""
    """How it came about, if it was from a vehicle's crash or fire."""


def _plight(scene: Scene, who: int) -> str:
    """How badly hurt a fighter is, to go after its name; empty unless it is bad."""
    body = scene.body[who]
    if not (wounds.crawling(body) or 2 * body.total.real >= body.total.boxes):
        return ""
    return f", {'on the floor and ' * wounds.crawling(body)}badly hit in the {wounds.worst(body)},"


def _mid_sentence(text: str) -> str:
    return text if text[:2].isupper() else text[:1].lower() + text[1:]


class _Reading:
    """Follows a fight's events on a world of its own, so that each is seen as things then stood."""

    def __init__(self, fight: Fight) -> None:
        self.world, self.side = World(fight.header.setup), fight.header.setup.sides[0]
        self.scene, self.story, self.step = self.world.truth, Story(), 0
        self.attacks: dict[int, e.Fired] = {}
        self.coroner = Coroner(self.world)
        self.blast: e.Blasted | None = None
        """The blast that is falling."""
        self.hits: dict[int, _Wound] = {}
        """The last wound of each."""
        self.victims: dict[int, list[int]] = defaultdict(list)
        """Those of the crew whom each enemy has put out."""
        self.actor: int | None = None
        self.victor: int | None = None
        """The last of the crew to have put out an enemy."""
        self.healer: int | None = None
        self.job_told = False

    def name(self, who: int) -> str:
        return self.scene.identity[who].name

    def is_crew(self, who: int | None) -> bool:
        scene = self.scene
        return who is not None and who in scene.body and who not in scene.hull and scene.side_of(who) == self.side

    def showing(self, who: int) -> Showing:
        return self.story.showings[self.name(who)]

    def tell(self, who: int | None, text: str, tone: str = "") -> Incident:
        moment = Incident(text, self.step, self.scene.clock.second, "" if who is None else self.name(who), tone)
        if all(text != told.text for told in self.story.moments):
            self.story.moments.append(moment)
        return moment

    def note(self, who: int, deed: str) -> None:
        showing, name = self.showing(who), self.name(who)
        showing.debut = showing.debut or Incident(f"{name} {deed}.", self.step, self.scene.clock.second, name)

    def mention(self, who: int, deed: str) -> None:
        showing, name = self.showing(who), self.name(who)
        showing.aside = showing.aside or Incident(f"{name} {deed}.", self.step, self.scene.clock.second, name, "dim")

    def follow(self, step: Step) -> None:
        self.coroner.begin(step)
        self.blast = None
        for event in step.events:
            self._take(event)

    def _take(self, event: e.Event) -> None:
        apply(self.world, event)
        self.coroner.note(event)
        if self.is_crew(self.scene.clock.actor):
            self.actor = self.scene.clock.actor
        match event:
            case e.Fired():
                self.attacks[event.who], self.blast = event, None
            case e.Blasted():
                self.blast = event
            case e.Damaged() | e.Shielded():
                self._hit(event)
            case e.Fell(fate="out" | "dead") if event.who in self.scene.body:
                self._loss(event) if self.is_crew(event.who) else self._gain(event.who)
            case e.Healed():
                self.healer = event.by
            case e.Did() if self.is_crew(event.who):
                self._deed(event)
            case e.Did(deed="is taken") if self.actor is not None and self.actor == self.scene.clock.actor:
                self.note(self.actor, f"took control of the {_mid_sentence(bare(self.name(event.who)))}")
            case e.Carried(by=int(by)) if self.is_crew(by):
                prize = bare(self.scene.prizes[event.prize].name)
                self.tell(by, f"{self.name(by)}{_plight(self.scene, by)} got hold of the {prize}.", "good")
            case e.Rolled(test="hack", success=True):
                decker = self.scene.avatar[event.who].decker if event.who in self.scene.avatar else event.who
                if self.is_crew(decker):
                    self.showing(decker).hacks += 1
            case e.Progressed(met=True) if self.scene.objectives[event.objective].side == self.side:
                self._progress(self.scene.objectives[event.objective])
            case e.Ended():
                self._end(event)

    def _wound(self, hit: e.Damaged) -> _Wound:
        if accident := self.coroner.accident(hit.who):
            return _Wound(hit, accident=accident)
        if self.blast and self.blast.who != hit.by:  # A grenade or a charge, which goes off by itself.
            return _Wound(hit, self.blast.name, "lob")
        attack = None if hit.by is None else self.attacks.get(hit.by)
        return _Wound(hit, attack.weapon, attack.mode) if attack else _Wound(hit)

    def _hit(self, hit: e.Damaged | e.Shielded) -> None:
        accident = self.coroner.accident(hit.who)
        if isinstance(hit, e.Damaged) and hit.amount:
            self.hits[hit.who] = self._wound(hit)
            if hit.by is not None and self.is_crew(hit.by) and self.scene.hostile(self.side, hit.who):
                where = f" in the {hit.location}" * (hit.location in LOCATIONS)
                self.mention(hit.by, f"hurt {self.name(hit.who)}" if accident else f"hit {self.name(hit.who)}{where}")
        if not self.is_crew(hit.who):
            return
        showing = self.showing(hit.who)
        if isinstance(hit, e.Damaged) and hit.amount and hit.location in LOCATIONS:
            self.mention(hit.who, f"was hurt, {accident}" if accident else f"was hit in the {hit.location}")
        showing.shrugged += isinstance(hit, e.Shielded) or not hit.amount
        for location, track in zip(LOCATIONS, self.scene.body[hit.who].parts, strict=True):
            if location == hit.location and isinstance(hit, e.Damaged) and hit.amount and track.real >= track.boxes:
                showing.maimed.append(location)

    def _cause(self, who: int, *, dead: bool) -> str:
        if who not in self.hits:
            return ""
        hit, weapon, _, accident = self.hits[who]
        if accident:
            return f", {accident}"
        if hit.location not in LOCATIONS:
            return f", drained of {hit.location}"
        where = "" if dead and hit.location in wounds.LIMBS else f", hit in the {hit.location}"
        if hit.by is None or hit.by not in self.scene.identity:
            return where
        owner = "their own" if hit.by == who else f"{self.name(hit.by)}'s"
        return f"{where} by " + (f"{owner} {bare(weapon)}" if weapon else self.name(hit.by))

    def _loss(self, fall: e.Fell) -> None:
        who, showing = fall.who, self.showing(fall.who)
        if showing.fall and showing.fall.tone == "foe bold":
            return
        dead = fall.fate == "dead"
        text = f"{self.name(who)} {'was killed' if dead else 'went down'}{self._cause(who, dead=dead)}."
        showing.fall = self.tell(who, text, "foe bold" if dead else "bad")
        if who in self.hits and (by := self.hits.pop(who).hit.by) is not None and not self.is_crew(by):
            self.victims[by].append(who)
            self.story.falls.setdefault(self.name(by), []).append(text)

    def _gain(self, enemy: int) -> None:
        hit, _, mode, _ = self.hits.pop(enemy, (None, "", "", ""))
        by = hit.by if hit else None
        if by is None or not self.is_crew(by) or not self.scene.hostile(self.side, enemy) or enemy in self.victims[by]:
            return
        showing, plight = self.showing(by), _plight(self.scene, by)
        placed = by in self.scene.place and enemy in self.scene.place
        metres = distance(self.scene.at(by), self.scene.at(enemy)) // METRE if placed else 0
        self.victor = by
        self.victims[by].append(enemy)
        showing.downed += 1
        showing.by_hand += mode in _BLOWS
        showing.by_throw += mode == "lob"
        showing.from_afar += metres >= FAR and mode in ("single", "double", "burst")
        where = next((location for location in LOCATIONS if hit and location == hit.location), None)
        self.story.felled[self.name(enemy)] = self.name(by), where
        if friends := [self.name(friend) for friend in self.victims.pop(enemy, ())]:
            showing.avenged += friends
            self.tell(by, f"{self.name(by)}{plight} got {self.name(enemy)}, who had put down {friends[0]}.", "good")
        elif self.scene.has(enemy, "die-hard"):
            self.tell(by, f"{self.name(by)}{plight} brought down {self.name(enemy)}.", "good bold")
        elif plight and not showing.defiant:
            self.tell(by, f"{self.name(by)}{plight} still put out {self.name(enemy)}.", "good")
        elif mode in _BLOWS and showing.by_hand == 1:
            self.tell(by, f"{self.name(by)} put out {self.name(enemy)} hand to hand.")
        elif showing.downed == 1 and showing.from_afar:
            self.tell(by, f"{self.name(by)} put out {self.name(enemy)} from {metres} m.")
        elif showing.downed == MANY:
            self.tell(by, f"{self.name(by)} put out a third enemy, {self.name(enemy)}.")
        showing.defiant |= bool(plight)
        self.note(by, f"put out {self.name(enemy)}")

    def _deed(self, did: e.Did) -> None:
        who, friend = did.who, did.target
        if did.deed == "dives":
            self.showing(who).dives += 1
        elif did.deed in _KNACKS:
            self.note(who, _KNACKS[did.deed].format("someone" if friend is None else self.name(friend)))
        elif did.deed == "bleeds out":
            self.showing(who).fall = self.tell(who, f"{self.name(who)} bled to death.", "foe bold")
        elif did.deed == "revives" and self.healer is not None and self.is_crew(self.healer):
            self._rescue(self.healer, who, "brought {} round")
        elif did.deed == "leads" and friend is not None:
            self.tell(who, f"{self.name(who)} got to {self.name(friend)}, and led the way out.", "good")
        elif did.deed == "takes hold" and friend is not None and self.is_crew(friend):
            self.tell(who, f"{self.name(who)} went back for {self.name(friend)}, and dragged them.")
        elif did.deed in _RESCUES and friend is not None and friend in self.scene.out and self.is_crew(friend):
            self._rescue(who, friend, _RESCUES[did.deed])

    def _rescue(self, who: int, friend: int, words: str) -> None:
        self.healer = None
        self.showing(who).saved.append(self.name(friend))
        self.tell(who, f"{self.name(who)} {words.format(self.name(friend))}.", "good")

    def _task(self, objective: Objective) -> str:
        """What was to be done, as the end of a sentence. A hunt's own words also say where to look, which is past."""
        if objective.kind == "defeat" and objective.who:
            return f"take down {' and '.join(map(self.name, objective.who))}"
        stages = [stage for stage in self.scene.objectives if stage.side == self.side]
        number = basement.numbering(stages.index(objective) + 1, len(stages))
        return _mid_sentence(objective.text.removeprefix(number)).rstrip(".")

    def _progress(self, objective: Objective) -> None:
        """It is the doing of the last to act, or for a killing of the killer. Holding and leaving are everyone's."""
        last, task = self.scene.objective(self.side) is None, self._task(objective)
        who = self.victor if objective.kind == "defeat" else self.actor
        standing = [one for one in self.scene.squads[self.side] if self.is_crew(one)]
        if objective.kind in ("hold", "extract") or (who not in standing and objective.kind != "defeat"):
            who = standing[0] if len(standing) == 1 else None
        self.job_told |= last
        deed = f"{'finished the job' if last else 'got it done'}: {task}."
        if who is None:
            names = " and ".join(map(self.name, standing)) if len(standing) == 2 else "The crew"
            self.tell(None, f"{names} {deed}", "good bold")
            return
        plight = _plight(self.scene, who)
        self.showing(who).defiant |= bool(plight)
        self.tell(who, f"{self.name(who)}{plight} {deed}", "good bold")

    def _end(self, end: e.Ended) -> None:
        standing = [who for who in self.scene.squads[self.side] if self.is_crew(who)]
        for who in filter(self.is_crew, self.scene.body):
            if self.showing(who).fall is None:
                self.mention(who, "gave covering fire" if who in self.attacks else "never had to fire a shot")
        if end.winner != self.side:
            left = f", with {count(len(standing), 'fighter')} of the crew still up" * bool(standing)
            self.tell(None, f"{'Time ran out' if end.reason == 'time' else 'The job was lost'}{left}.", "foe")
        elif not self.job_told and self.victor is not None:
            how = "broke the last of them" if end.reason == "broken" else "had the last word"
            self.tell(self.victor, f"{self.name(self.victor)}{_plight(self.scene, self.victor)} {how}.", "good bold")
        elif not self.job_told:
            self.tell(None, "The crew was left holding the ground.", "good bold")


def read(fight: Fight) -> Story:
    reading = _Reading(fight)
    for reading.step, step in enumerate(fight.steps):
        reading.follow(step)
    story = reading.story
    named = {moment.who for moment in story.moments if moment.tone not in ("bad", "foe bold")}
    unsung = [did for name, did in story.showings.items() if name not in named]
    debuts = [told for did in unsung if (told := did.debut or (None if did.fall else did.aside))]
    story.moments = sorted([*debuts, *story.moments], key=lambda moment: moment.step)
    return story
