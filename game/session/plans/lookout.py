"""What the clock stops for. It is all worked out from one side's view."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sized
from typing import Literal, NamedTuple

from game.analysis.gunners import war_machines
from game.analysis.remembered import recalled
from game.analysis.tells import Tell
from game.analysis.threat import known_enemies
from game.analysis.ways import is_fleeing
from game.explain.names import bare, whose
from game.model.geometry import Cell, within
from game.model.scene import ALERT_LEVELS, Scene, View
from game.rules.net import decking
from game.rules.space import sight
from game.rules.stealth import cones
from game.rules.vehicles.riding import is_in_flames
from game.session.plans.conduct import COLD_TRAIL, ducks_from
from game.session.plans.misses import Misses
from game.session.plans.safety import SERIOUS, known_tells

Cause = Literal["enemy", "threat", "wound", "noticed", "end"]
"""The causes of a stop that the player can switch off."""
FALLEN = ("out", "dead")
SAME_COVER = 5
"""How far from where it was lost an enemy can turn up, in metres, and be no surprise."""
_THREATS = {
    "called shot": "{who} aims at {whom}",
    "aim": "{who} aims at {whom}",
    "held aim": "{who} holds an aim on {whom}",
    "spin": "{who}'s gun is spinning at {whom}",
    "cook": "{who} cooks a grenade for {whom}",
    "grenade": "{whose} live grenade lies near {whom}",
    "charge": "{who} can charge {whom}",
}
_GAP = "{who} has found a gap in the cover of {whom}"
_IN_FLAMES = "{who} is on fire, with {whom} in it"
_BY_FLAMES = "{who} is about to explode near {whom}"
_ALERTS = {"suspicious": "the enemy is suspicious", "searching": "the enemy is searching", "alarm": "the alarm is up"}


class News(NamedTuple):
    cause: Cause | None
    """None for what always stops the clock."""
    text: str
    about: tuple[int, ...] = ()
    """Those of the crew whom it concerns, if not all."""
    source: int | None = None
    """The enemy or grenade that a declared threat comes from."""
    blast: bool = False
    strangers: tuple[int, ...] = ()
    """The new enemies."""
    charged: tuple[int, ...] = ()
    """Those whom its words say that the source can charge."""
    asks: bool = False
    """Whether it is of a fighter's asking about its own order."""
    fall: bool = False
    """Whether it is of the fall of one of the crew, or the loss of a machine. That is always told, before all else."""
    met: bool = False
    """Whether it is of an objective's being met. That halts no plan, and stops the clock for one who is idle."""
    later: tuple[int, str] | None = None
    """The second in which it was found, and the words for it once that second is over."""

    @property
    def is_declared(self) -> bool:
        """Whether it is of a threat that each of its victims is to be told of in its own turn."""
        return self.cause == "threat" and self.source is not None


def listed(view: Scene, fighters: list[int] | tuple[int, ...]) -> str:
    names = [view.identity[who].name for who in fighters]
    names = [*names[:2], f"{len(names) - 2} more"] if len(names) > 3 else names
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _harms(view: View, who: int) -> dict[int, int]:
    """Counts that grow when a fighter is hit. A rigger is also hit with its drone, and a decker by an infection."""
    infected = who in view.deck and bool(decking.avatar_of(view, who).infection)
    harms = {who: view.body[who].total.marked + infected}
    if hull := view.hull.get(vantage := view.vantage(who)):
        harms[vantage] = harms.get(vantage, 0) + hull.most - hull.hp
    return harms


def _finds_a_gap(view: View, tell: Tell, victim: int) -> bool:
    view = recalled(view)[0] if tell.remembered else view
    return (
        tell.act in ("called shot", "aim") and sight.is_down(view, victim) and sight.finds_a_gap(view, tell.who, victim)
    )


def threat_words(view: View, tell: Tell, victims: tuple[int, ...]) -> str:
    words = _GAP if _finds_a_gap(view, tell, victims[0]) else _THREATS[tell.act]
    if tell.who in view.chassis:
        words = _IN_FLAMES if is_in_flames(view, victims[0]) else _BY_FLAMES
    return words.format(who=view.identity[tell.who].name, whose=whose(view, tell.who), whom=listed(view, victims))


def threat_news(view: View, tell: Tell, victims: tuple[int, ...]) -> News:
    blast, charged = tell.act in ("cook", "grenade"), victims if tell.act == "charge" else ()
    return News("threat", threat_words(view, tell, victims), victims, tell.who, blast, charged=charged)


def grouped(view: View, told: list[News]) -> list[str]:
    """The words of each piece of news, once. All who can charge the same fighters share a clause."""
    clauses: dict[str, list[int]] = {}
    for news in told:
        if news.charged and news.source is not None:
            words = _THREATS["charge"].format(who="", whom=listed(view, news.charged))
            clauses.setdefault(words, []).append(news.source)
        else:
            clauses.setdefault(news.text, [])
    return [listed(view, tuple(dict.fromkeys(those))) + words if those else words for words, those in clauses.items()]


def _kind(view: View, tell: Tell, victim: int) -> str:
    """The kind of a threat, to tell new from old. An aim stays the same as its target ducks, until it finds a gap."""
    if _finds_a_gap(view, tell, victim):
        return "gap"
    return "aim" if tell.act in ("called shot", "held aim") else tell.act


class Standstill:
    """How long it is since anything came of the fight: a step or a move, anyone met, hurt or saved, or any headway."""

    def __init__(self) -> None:
        self._state: object = None
        self._second = 0

    def seconds_without(self, view: View, steps: Callable[[int], Sized]) -> int:
        state = (
            [(who, view.at(who), len(steps(who))) for who in view.squads[view.side]],
            [(body.total, view.out.get(who), is_fleeing(view, who)) for who, body in view.body.items()],
            (set(view.bleeding), view.holdings, [alert.level for alert in view.alerts.values()]),
            (dict(view.hull), dict(view.swarm), dict(view.task), dict(view.device), dict(view.ice), view.progress),
        )
        if state != self._state:
            self._state, self._second = state, view.clock.second
        return view.clock.second - self._second


class Lookout:
    """Remembers what a side has already seen, so that each thing is news once."""

    def __init__(self, view: View) -> None:
        self._placed: dict[int, tuple[Cell, int]] = {}
        self._unaware: set[int] = set()
        self._suspicions: dict[int, int] = {}
        self._fates: dict[int, str] = {}
        """The last that was told of each of the crew who has fallen."""
        self._harms: dict[int, dict[int, int]] = {}
        self._threats: set[tuple[int, str, int]] = set()
        self._told: set[tuple[int, int, Cell]] = set()
        """Each gun that has been told of, with its victim and where that stood."""
        self._alerts: dict[str, int] = {}
        self._hulls: dict[int, int] = {}
        """The hit points of each vehicle that the crew rides in or rigs."""
        self._machines: list[int] = []
        self._progress = view.progress
        self._holdings, self._frightened = view.holdings, set[int]()
        self._felled: set[int] = set()
        self._routed: set[int] = set()
        self.misses = Misses()
        self.felled(view)
        self.routed(view)
        self.news(view)
        self._threats.clear()
        self._told.clear()

    def news(self, view: View, at_will: Collection[int] = (), foretold: Mapping[int, int] | None = None) -> list[News]:
        """What has happened since it was last asked.

        Those who fire `at_will` duck by themselves. A guard's suspicion is no news up to the level that was `foretold`.
        """
        harms = [*self._falls(view), *self._losses(view), *self._wounds(view), *self._damage(view)]
        job = [*self._objectives(view), *self._dropped(view)]
        stirs = [*self._witnesses(view), *self._noticing(view, foretold or {})]
        return [*harms, *job, *stirs, *self._strangers(view), *self._declared(view, at_will)]

    def felled(self, view: View) -> str:
        """The enemies seen to fall since it was last asked. They stop nothing, but are worth a word at a stop."""
        fallen = (who for who, out in view.out.items() if out.fate in FALLEN and who in view.body)
        new = [who for who in fallen if who not in self._felled and view.side_of(who) in view.foes.get(view.side, ())]
        self._felled.update(new)
        return f"{listed(view, new)} fell" if new else ""

    def routed(self, view: View) -> str:
        """The enemies seen to break since it was last asked, and the flanks and aims that have found no one."""
        return "; ".join(filter(None, (*self.misses.told(view), self._broken(view))))

    def _broken(self, view: View) -> str:
        """The enemies newly seen to break, and how many of those known are still fighting."""
        theirs = [who for who in view.nerves if view.side_of(who) in view.foes.get(view.side, ())]
        gone = {who: view.out[who].fate for who in theirs if who in view.out}
        running = [who for who in theirs if view.nerves[who].fleeing and who not in gone]
        broken = [*running, *(who for who, fate in gone.items() if fate in ("surrendered", "fled"))]
        new = [who for who in broken if who not in self._routed]
        self._routed.update(new)
        left = len(theirs) - len(gone) - len(running)
        still = f"{left or 'none'} that you know of {'fight' if left > 1 else 'fights'} on"
        return f"{listed(view, new)} {'have' if len(new) > 1 else 'has'} broken, and {still}" if new else ""

    def _witnesses(self, view: View) -> Iterator[News]:
        phoning = {who for side in view.neutrals for who in view.squads[side] if view.nerves[who].phones}
        if new := sorted(phoning - self._frightened):
            yield News("noticed", f"{listed(view, new)} will phone for help")
        self._frightened |= phoning

    def _dropped(self, view: View) -> Iterator[News]:
        for prize, before, holding in zip(view.prizes, self._holdings, view.holdings, strict=True):
            if before.side == view.side != holding.side:
                yield News(None, f"the {bare(prize.name)} is dropped")
        self._holdings = view.holdings

    def _is_new(self, view: View, enemy: int, at: Cell) -> bool:
        if enemy not in self._placed:
            return True
        was, second = self._placed[enemy]
        lost = view.clock.second - second > COLD_TRAIL and enemy not in view.seat
        return lost and enemy in view.sighted and not within(was, at, SAME_COVER)

    def _strangers(self, view: View) -> Iterator[News]:
        """The news of new enemies, drones and armed vehicles. One who has only been heard is not yet among them."""
        seen = {enemy: at for enemy, at in known_enemies(view).items() if enemy in view.body}
        machines = (each for side in view.foes.get(view.side, ()) for each in war_machines(view, side))
        seen |= {each: view.at(each) for each in sorted(machines) if each in view.place and view.hull[each].hp}
        new = [enemy for enemy, at in seen.items() if self._is_new(view, enemy, at) and not is_fleeing(view, enemy)]
        for enemy, at in seen.items():
            if enemy in view.sighted or enemy not in self._placed:
                self._placed[enemy] = (at, view.clock.second)
        if new:
            verb = "was seen" if view.sighted.isdisjoint(new) else "is in sight"
            plural = verb.replace("was", "were").replace("is", "are")
            yield News("enemy", f"{listed(view, new)} {plural if len(new) > 1 else verb}", strangers=tuple(new))

    def _noticing(self, view: View, foretold: Mapping[int, int]) -> Iterator[News]:
        woken = [enemy for enemy in sorted(self._unaware) if view.fighting(enemy) and not view.nerves[enemy].unaware]
        self._unaware.difference_update(woken)
        self._unaware.update(enemy for enemy in view.enemies(view.side) if view.nerves[enemy].unaware)
        before, self._suspicions = self._suspicions, {who: view.vigil[who].suspicion for who in cones.known(view)}
        risen = (who for who, level in self._suspicions.items() if level > before.get(who, level))
        if stirred := [who for who in risen if self._suspicions[who] > foretold.get(who, 0)]:
            yield News("noticed", f"{listed(view, stirred)} {'grow' if len(stirred) > 1 else 'grows'} suspicious")
        if woken:
            yield News("noticed", f"{listed(view, woken)} {'have' if len(woken) > 1 else 'has'} noticed")
        for side, alert in view.alerts.items():
            was, self._alerts[side] = self._alerts.get(side, 0), ALERT_LEVELS.index(alert.level)
            if side in view.foes.get(view.side, ()) and self._alerts[side] > was:
                yield News("noticed", _ALERTS[alert.level])

    def _falls(self, view: View) -> Iterator[News]:
        ours = (who for who in view.out if who in view.body and view.side_of(who) == view.side)
        for who in ours:
            if (fate := view.out[who].fate) in FALLEN and fate != self._fates.get(who):
                yield News("wound", f"{view.identity[who].name} is {fate}", fall=True)
        self._fates = {who: out.fate for who, out in view.out.items()}

    def _wounds(self, view: View) -> Iterator[News]:
        before = self._harms
        self._harms = {who: _harms(view, who) for who in view.squads[view.side]}
        for who, harms in self._harms.items():
            if any(harm > before.get(who, {}).get(part, harm) for part, harm in harms.items()):
                name = view.identity[who].name
                yield News("wound", f"{name} is hit", (who,), later=(view.clock.second, f"{name} was hit earlier"))

    def _losses(self, view: View) -> Iterator[News]:
        before, self._machines = self._machines, [each for each in view.hull if view.side_of(each) == view.side]
        if lost := [each for each in before if each in view.identity and view.hostile(view.side, each)]:
            self._placed |= {each: (at, view.clock.second) for each in lost if (at := view.placed(each))}
            yield News("wound", f"the enemy has taken {listed(view, lost)}", fall=True)

    def _objectives(self, view: View) -> Iterator[News]:
        before, self._progress = self._progress, view.progress
        for objective, was, now in zip(view.objectives, before, view.progress, strict=False):
            if objective.side == view.side and now.met and not was.met:
                yield News(None, f"done: {objective.text.rstrip('.')}", met=True)

    def _damage(self, view: View) -> Iterator[News]:
        used = sorted({mount.vehicle for who in view.squads[view.side] if (mount := view.mount(who))})
        before, self._hulls = self._hulls, {vehicle: view.hull[vehicle].hp for vehicle in used}
        wrecks = {vehicle: 0 for vehicle in before if vehicle in view.hull and not view.hull[vehicle].hp}
        for vehicle, left in (self._hulls | wrecks).items():
            name, was, most = view.identity[vehicle].name, before.get(vehicle, left), view.hull[vehicle].most
            if was and not left:
                yield News(None, f"{name} is wrecked")
            elif 2 * left <= most < 2 * was:
                yield News("wound", f"{name} is down to {left} of {most} hit points")

    def _is_routine(self, view: View, tell: Tell, who: int, at_will: Collection[int]) -> bool:
        """Whether a threat is not worth telling.

        That is so of an aim held on one whom cover hides. It is also so of a gun that has been told of before, if its
        victim is a turret or will duck unasked.
        """
        key = (tell.who, who, view.at(who))
        told = key in self._told
        self._told.add(key)
        if ducks_from(view, who, tell) and (tell.act == "held aim" or (told and who in at_will)):
            return True
        return told and who in at_will and who in view.hull

    def _declared(self, view: View, at_will: Collection[int]) -> Iterator[News]:
        before, self._threats = self._threats, set()
        for tell in known_tells(view):
            if tell.act != "grenade" and not view.hostile(view.side, tell.who):
                continue
            ours = (who for who in tell.victims if view.side_of(who) == view.side)
            victims = [who for who in ours if tell.victims[who].hurt >= SERIOUS]
            self._threats.update((tell.who, _kind(view, tell, who), who) for who in victims)
            fresh = (who for who in victims if (tell.who, _kind(view, tell, who), who) not in before)
            if new := tuple(who for who in fresh if not self._is_routine(view, tell, who, at_will)):
                yield threat_news(view, tell, new)

    def still(self, view: View, news: News) -> News | None:
        """What is left of some news. A threat may since have been stopped, and a victim may have got away."""
        if news.later and news.later[0] < view.clock.second:
            return news._replace(text=news.later[1])
        victims = {victim for source, _, victim in self._threats if source == news.source}
        if not news.is_declared:
            return news if news.source is None or victims else None
        about = tuple(who for who in news.about if who in victims)
        return news._replace(about=about) if about else None
