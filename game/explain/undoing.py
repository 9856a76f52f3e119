"""What a hit was, and in what circumstances it landed, in case it is the one that brings a fighter down."""

from itertools import takewhile
from typing import Literal, NamedTuple

from game.explain import falls
from game.explain.names import bare
from game.model import events as e
from game.model.geometry import METRE, Cell, distance
from game.model.log import Step
from game.model.orders import Rise
from game.model.scene import Scene
from game.rules.core.rolls import likelihood
from game.rules.core.wounds import crawling
from game.rules.space.cover import cover_from, shelter_against
from game.world.state import World

Cause = Literal[
    "overrun", "panic", "aim", "drawn", "threw", "pinned aim", "helpless", "watch", "blast", "pinned blast", "blow",
    "brawl", "spell", "flanked", "open", "gunless", "cover", "stray", "friendly", "takedown", "run down", "crash",
    "fire", "wreck", "bailed", "fumble", "drain", "infection", "ruling", "unaware", "jacked in", "aboard", "other",
]  # fmt: skip
_BLOWS = ("strike", "charge", "stun", "entangle")
_SPELLS = ("cast", "cast on")
_MOTORING = ("run down", "crash", "fire", "wreck", "bailed")
_HINDERED: dict[str, Cause] = {"unaware": "unaware", "jacked in": "jacked in"}
"""The hindrances that have a cause of their own. One who has any other is helpless."""
_ACCIDENTS = ("is thrown about", "is scorched", "bails", "fumbles")
"""The deeds that say how the next hit on their doer comes about."""


class Undoing(NamedTuple):
    by: int
    """The victim itself, if it was no one's doing."""
    cause: Cause
    what: str
    """Such as "Sable's burst, 45% to hit"."""
    event: e.Event
    """The event that tells of it in the log."""
    how: str = ""
    """An attack's circumstance, such as "no cover at 12 m"."""
    drone: int | None = None
    """The vehicle from which a rigger fired."""

    @property
    def words(self) -> str:
        return f"{self.what}; {self.how}" if self.how else self.what


class _LastTurn(NamedTuple):
    """How things stood as a fighter's latest turn began."""

    hindrance: str = ""
    grenades: frozenset[int] = frozenset()
    """The live ones that its side knew of."""


def _hindrance(scene: Scene, who: int) -> str:
    nerves = scene.nerves[who]
    states = {
        "pinned": nerves.pinned,
        "jacked in": nerves.absent,
        "unaware": nerves.unaware,
        "stunned": nerves.stunned,
        "crawling": crawling(scene.body[who]),
        "fixed in place": scene.has(who, "fixed"),
    }
    return next((word for word, holds in states.items() if holds), "")


def _metres(here: Cell, there: Cell) -> str:
    return f"{round(distance(here, there) / METRE)} m"


class Coroner:
    """Call `begin` with each step, and `note` with each of its events just after that is applied."""

    def __init__(self, world: World) -> None:
        self._world, self._scene = world, world.truth
        self._turns: dict[int, _LastTurn] = {}
        self._actor: int | None = None
        self._panicked: set[int] = set()
        self._places: dict[int, Cell] = {}
        self._moves: list[tuple[int, Cell]] = []
        """Who made each move, and from where."""
        self._wreckers: dict[int, int] = {}
        """Who took the last point of each vehicle's hull."""
        self._step: Step
        self._harms: dict[int, Undoing] = {}
        self._deeds: dict[int, e.Did] = {}
        """The latest deed of each, and each run over, until the next attack."""
        self._shot: e.Fired | None = None
        self._blast: e.Blasted | None = None
        self._odds: dict[tuple[int, int], tuple[int, bool]] = {}
        """By attacker and victim: the chance of the latest attack's hit, and whether that was a stray round."""
        self._aimed = False
        """Whether the latest attack had aim behind it."""
        self._collision: e.Did | None = None
        self._thrower: int | None = None
        """The one whose throw has drawn an aim."""

    def begin(self, step: Step) -> None:
        """A fall is put down only to what happens in its own step, and never to an older wound."""
        self._step, self._harms, self._deeds, self._odds = step, {}, {}, {}
        self._shot = self._blast = self._collision = self._thrower = None
        movers = (event.who for event in step.events if isinstance(event, e.Moved))
        self._places = {who: self._scene.at(who) for who in movers if who in self._scene.place}

    def undoing(self, fall: e.Fell) -> Undoing | None:
        who = fall.who
        if harm := self._harms.get(who):
            return harm
        if self._step.ruling:
            return Undoing(who, "ruling", "a referee's ruling", fall)
        if (crash := self._collision) and crash.deed == "falls":
            return Undoing(who, "crash", f"aboard {self._wreck(crash.who)} when it fell from the sky", fall)
        return None

    def accident(self, who: int) -> str:
        """How a fighter came by its latest hit of this step, if that was no attack, but a crash or a wreck."""
        harm = self._harms.get(who)
        return harm.what if harm and harm.cause in _MOTORING else ""

    def note(self, event: e.Event) -> None:
        scene = self._scene
        match event:
            case e.Turn() if (who := scene.clock.actor) is not None and who in scene.body:
                view = self._world.views.get(scene.side_of(who))
                self._turns[who] = _LastTurn(_hindrance(scene, who), frozenset(view.fuse if view else ()))
                self._actor = who
            case e.Done() if self._actor is not None:
                self._end_turn(self._actor)
            case e.Moved() if event.who in self._places:
                self._moves.append((event.who, self._places[event.who]))
                self._places[event.who] = event.path[-1]
            case e.Fired():
                self._shot, self._blast, self._deeds, self._odds = event, None, {}, {}
                self._aimed = False
            case e.Blasted():
                self._blast, self._deeds = event, {}
            case e.Rolled(test="attack", success=True, target=int(target)):
                self._odds[event.who, target] = likelihood(scene.rules, event.chance), False
                self._aimed = event.chance.terms.get("aim", 0) > 0
            case e.Rolled(test="luck" | "stray", success=False, target=int(by)):
                self._odds[by, event.who] = 10_000 - likelihood(scene.rules, event.chance), event.test == "stray"
            case e.Did():
                self._note_deed(event)
            case e.Damaged() if event.amount:
                self._note_hit(event)

    def _end_turn(self, who: int) -> None:
        """One who has woken, or jacked in or out, is judged by how it ended its turn."""
        turn, hindrance, self._actor = self._turns[who], _hindrance(self._scene, who), None
        if turn.hindrance in _HINDERED or hindrance in _HINDERED:
            self._turns[who] = turn._replace(hindrance=hindrance)

    def _note_deed(self, deed: e.Did) -> None:
        match deed:
            case e.Did(deed="panics" | "bolts"):
                self._panicked.add(deed.who)
            case e.Did(deed="wakes"):
                self._turns.setdefault(deed.who, _LastTurn("unaware"))
            case e.Did(deed="reloads" | "unjams"):
                self._panicked.discard(deed.who)
            case e.Did(deed="throws into an aim"):
                self._thrower = deed.who
            case e.Did(deed="crashes" | "rams" | "falls"):
                self._collision = deed
            case e.Did(deed="runs down", target=int(target)):
                self._deeds[target] = deed
            case e.Did(deed="takes down", target=int(target)):
                self._harms[target] = Undoing(deed.who, "takedown", f"{self._name(deed.who)}'s takedown", deed)
            case _ if deed.deed in _ACCIDENTS:
                self._deeds[deed.who] = deed

    def _note_hit(self, hit: e.Damaged) -> None:
        scene, who, by = self._scene, hit.who, hit.by
        if who in scene.chassis and by is not None and not scene.hull[who].hp:
            self._wreckers.setdefault(who, by)
        elif who in scene.avatar and "infection" in hit.bonus:
            decker = scene.avatar[who].decker
            self._harms[decker] = Undoing(decker, "infection", "an infection from black ICE, left to spread", hit)
        elif who in scene.body and by is None:
            self._harms[who] = Undoing(who, "drain", f"their own spell, which drained {hit.location}", hit)
        elif who in scene.body and by is not None:
            accident = self._accident(hit, by)
            self._harms[who] = Undoing(by, *accident, hit) if accident else self._attack(hit, by)

    def _last_turn(self, who: int) -> _LastTurn:
        return self._turns.get(who) or _LastTurn("unaware" * self._scene.nerves[who].unaware)

    def _name(self, who: int) -> str:
        return self._scene.identity[who].name

    def _wreck(self, vehicle: int) -> str:
        """A vehicle's name, and that of whoever wrecked it."""
        by = self._wreckers.get(vehicle, vehicle)
        return self._name(vehicle) + f" (wrecked by {self._name(by)})" * (by in self._scene.body)

    def _accident(self, hit: e.Damaged, by: int) -> tuple[Cause, str] | None:
        scene, crash, blast = self._scene, self._collision, self._blast
        match self._deeds.get(hit.who):
            case e.Did(deed="fumbles", detail=weapon):
                return "fumble", f"their own {bare(weapon)}, on a fumble"
            case e.Did(deed="bails", target=int(vehicle)):
                return "bailed", f"bailed out of {self._name(vehicle)} at speed"
            case e.Did(deed="is scorched"):
                return "fire", f"caught in the fire aboard {self._wreck(by)}"
            case e.Did(deed="runs down", who=vehicle):
                return "run down", f"run down by {f'{self._name(by)}, in ' * (by != vehicle)}{self._name(vehicle)}"
            case e.Did(deed="is thrown about") if crash and crash.deed == "falls":
                return "crash", f"aboard {self._wreck(crash.who)} when it fell from the sky"
            case e.Did(deed="is thrown about") if crash:
                what = "crashed" if crash.target is None else f"rammed {self._name(crash.target)}"
                return "crash", f"thrown about when {self._name(crash.who)} {what} at {crash.detail} m/s"
        if blast and blast.who in scene.chassis:
            return "wreck", f"{_metres(scene.at(hit.who), blast.at)} from {self._wreck(blast.who)} when it blew up"
        return None

    def _attack(self, hit: e.Damaged, by: int) -> Undoing:
        scene, who = self._scene, hit.who
        shot = self._shot if self._shot and self._shot.who == by else None
        odds, stray = self._odds.get((by, who), (None, False))
        if self._blast:
            means, (cause, how) = self._explosive(self._blast, shot), self._blasted(self._blast, shot, hit)
        elif shot and stray:
            means, cause, how = "stray round", "stray", "stood in the line of fire"
        elif shot and by in scene.place:
            means = "aimed " * (self._aimed and not shot.on_aim) + falls.means(shot)
            cause, how = self._circumstance(hit, shot)
        else:
            return Undoing(by, "other", f"harmed by {self._name(by)}", hit)
        if who == by or scene.allied(by, who):
            cause = "friendly"
        whose = "their own" if who == by else f"{self._name(by)}'s"
        chance = f", {min(99, max(1, round(odds / 100)))}% to hit" if odds is not None else ""
        drone = shot.through if shot else None
        means += "" if drone is None else f" from {self._name(drone)}"
        return Undoing(by, cause, f"{whose} {means}{chance}{', critical' * hit.critical}", hit, how, drone)

    @staticmethod
    def _explosive(blast: e.Blasted, shot: e.Fired | None) -> str:
        if shot is None:
            return bare(blast.name)
        return bare(shot.weapon) + " spell" * (shot.mode in _SPELLS)

    def _blasted(self, blast: e.Blasted, shot: e.Fired | None, hit: e.Damaged) -> tuple[Cause, str]:
        turn, at = self._last_turn(hit.who), self._scene.at(hit.who)
        where = "a direct hit" if at == blast.at or "direct hit" in hit.bonus else f"{_metres(at, blast.at)} away"
        if shot and shot.mode != "lob":
            return "blast", where
        if turn.hindrance:
            cause = "pinned blast" if turn.hindrance == "pinned" else _HINDERED.get(turn.hindrance, "helpless")
            return cause, f"{turn.hindrance}, {where}"
        if shot:
            return "blast", f"it went off as it landed, {where}"
        return "blast", f"{'did not get clear' if blast.who in turn.grenades else 'not seen in time'}, {where}"

    def _circumstance(self, hit: e.Damaged, shot: e.Fired) -> tuple[Cause, str]:
        scene, who, by = self._scene, hit.who, shot.who
        hindrance = self._last_turn(who).hindrance
        hindered = _HINDERED.get(hindrance, "helpless")
        has_a_gun = any(weapon.gun for weapon in scene.kit[who].weapons)
        gap = _metres(scene.at(who), scene.at(scene.vantage(by)))
        if shot.mode in _BLOWS:
            if who in self._panicked:
                return "panic", "had panicked"
            if hindrance:
                return hindered, f"caught while {hindrance}"
            return ("blow", "let them get within reach") if has_a_gun else ("brawl", "traded blows")
        if shot.mode in _SPELLS:
            return "spell", f"in sight at {gap}"
        if shot.on_watch or shot.on_aim:
            rose = self._step.decision is not None and isinstance(self._step.decision.order, Rise)
            act = "throwing" if who == self._thrower else "getting up" if rose else "moving"
            return "watch" if shot.on_watch else "threw" if who == self._thrower else "drawn", f"drawn by {act}"
        if hindrance == "unaware":
            return "unaware", f"unaware{' under the aim' * self._aimed}, at {gap}"
        if self._aimed:
            if hindrance:
                return "pinned aim" if hindrance == "pinned" else hindered, f"{hindrance} under the aim"
            return "aim", "no one spoilt the aim"
        if who in scene.seat:
            return "aboard", f"aboard {self._name(scene.seat[who].vehicle)}, at {gap}"
        if shelter_against(scene, who, by):
            return (
                "cover",
                "through flimsy cover" if "flimsy cover" in hit.other else f"cover left the {hit.location} bare",
            )
        if hindrance == "jacked in":
            return "jacked in", f"jacked in, no cover at {gap}"
        if by not in scene.link and self._came_round(by, who):
            return "flanked", f"flanked at {gap}"
        gunless = scene.kit[who].weapons and not (has_a_gun or who in scene.hull)
        return "gunless" if gunless else "open", f"{hindrance}{', ' * bool(hindrance)}no cover at {gap}"

    def _came_round(self, by: int, who: int) -> bool:
        """Whether, since a fighter took its place, another has moved from somewhere that its cover faced."""
        since = takewhile(lambda move: move[0] != who, reversed(self._moves))
        return any(mover == by and cover_from(self._scene, self._scene.at(who), start) for mover, start in since)
