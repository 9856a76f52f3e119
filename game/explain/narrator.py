"""Turns events into the log, telling only what one side could know."""

from collections.abc import Iterable

from game.explain import falls, headlines, phrases, resolve, subjects, terms, testing
from game.explain.deeds import Doings
from game.explain.gunfire.blasts import unharmed_words
from game.explain.gunfire.kicks import Kicks, clearing, kicks_of
from game.explain.knowledge import knows, scene_of, witnesses
from game.explain.names import bare, lowered, side_name, side_tone
from game.explain.space import bearings
from game.explain.text import Line, Row, Span, count, row
from game.explain.wording import TestWording
from game.model import events as e
from game.model import term_keys
from game.model.base import replace
from game.model.components import Fuse
from game.model.geometry import Cell
from game.model.log import Header, Step
from game.model.rulings import Ruled
from game.model.scene import Scene, View
from game.model.terrain import RUBBLE
from game.rules.gunfire import breaching, wear
from game.rules.stealth import suspicion
from game.world.apply import apply
from game.world.state import World

MOST_NAMED = 4
"""The most enemies who are named in one line of first sightings."""
_SOMEONE = Span("someone", "foe")
_UNSEEN = Span("someone unseen", "foe")
_CONTACT = Span("Contact: ", "accent")


class Narrator:
    """Feed it each event just after it is applied. An attack and all its hits are gathered into one line."""

    def __init__(self, home: str, yours: str | None = None) -> None:
        """`home` is the side whose names are shown as friends, and `yours` the one that the reader plays, if any."""
        self.home, self.yours = home, yours
        self.lines: list[Line] = []
        self.seen_shaken: dict[str, int] = {}
        """The sides that were seen to test Nerve for their losses, and how many of each were then known."""
        self._scene: Scene
        self._open: Line | None = None
        """The line that further results join."""
        self._told: Line | None = None
        """The line that tells of the latest event."""
        self._attacker: int | None = None
        self._victim: int | None = None
        self._met: set[int] = set()
        self._watched: dict[int, tuple[int, str]] = {}
        """When each last watched, and which way."""
        self._heard: dict[int, int] = {}
        self._calls: dict[tuple[bool, str], int] = {}
        self._attack: falls.Attack | None = None
        self._hits: dict[int, tuple[e.Damaged, ...]] = {}
        """What the latest attack has done to each."""
        self._causes: dict[int, Row] = {}
        """What last harmed each, in this turn."""
        self._felled: dict[int, Row] = {}
        self._doings = Doings()
        self._throwers: dict[int, Span] = {}
        """Who threw each grenade or set each charge, as far as that was seen when it was lit."""
        self._cooked: dict[int, int] = {}
        """The second in which each was last seen to cook a grenade."""

    def tell(self, scene: Scene, event: e.Event) -> None:
        """`scene` is a side's view, or the truth to tell everything."""
        self._scene, self._told = scene, None
        self._doings.note(scene, event)
        self._word(scene, event)
        if (line := self._told) and not line.minor:
            name = self.name(getattr(event, "who", None))
            line.headlines += tuple(filter(None, [headlines.of_event(scene, self.home, event, name, line)]))

    def _word(self, scene: Scene, event: e.Event) -> None:
        match event:
            case e.Turn() | e.Done() | e.Second():
                self._open, self._attack, self._hits, self._causes = None, None, {}, {}
                if isinstance(event, e.Turn) and (cleared := clearing(scene)):
                    self._say(event, self.name(scene.clock.actor), Span(cleared, "dim"))
            case e.Fired():
                self._attack, self._hits = event, {}
                self._fired(event)
            case e.Blasted():
                self._attack, self._hits = event, {}
                if witnesses(scene, event):
                    whose = row(" (from ", self._throwers[event.who], ")") if event.who in self._throwers else []
                    spared = unharmed_words(scene, event.at, event.radius) if whose else ""
                    self._say(event, Span(f"{event.name} explodes", "bad bold"), *whose, *[spared] * bool(spared))
            case e.Changed():
                for part in event.parts:
                    if isinstance(part, Fuse):
                        self._throwers[event.who] = self._thrower(part.by)
            case e.Rolled():
                self._rolled(event)
            case e.Noticed() if self._knows(event.who):
                self._noticed(event)
            case e.Shielded() | e.Damaged():
                self._struck(event)
            case e.Did(deed="arrives") if self._knows(event.who):
                self._arrived(event)
            case e.Did() if witnesses(scene, event):
                self._did(event)
            case e.Fell() if self._knows(event.who):
                self._fell(event)
            case e.Healed() if self._knows(event.who):
                cleared = f" clears {event.amount} from "
                whose = row("their own") if event.who == event.by else row(self.name(event.who), "'s")
                self._say(event, self.name(event.by), cleared, *whose, f" {event.location}")
            case e.Moved() if self._knows(event.who):
                x, y = event.path[-1]
                self._say(
                    event, self.name(event.who), f" moves {count(len(event.path), 'cell')} to [{x}, {y}]", minor=True
                )
            case e.Sighted() if isinstance(scene, View) and event.side == scene.side and event.who in scene.fuse:
                self._landed(scene, event)
            case e.Sighted() | e.Heard() if isinstance(scene, View) and event.side == scene.side:
                self._contact(scene, event)
            case e.Called() if witnesses(scene, event):
                self._called(event)
            case e.Balked() if self._knows(event.who):
                self._say(event, self.name(event.who), f" wastes the turn on '{event.order}': {event.reason}")
            case e.Progressed() if event.met:
                self._say(event, Span(f"Done: {scene.objectives[event.objective].text}", "good bold"))
            case e.Carried():
                self._carried(event)
            case e.Sealed():
                self._say(event, Span(f"Lockdown: {count(event.doors, 'door')} locked", "bad bold"))
            case e.Hurried():
                self._say(event, Span(f"All is quiet for {event.seconds} s, which count as held", "good"))
            case e.Alerted() if not _echoes_an_ally(scene, event):
                self._alerted(event)
            case e.Ended():
                winner = event.winner and side_name(scene, event.winner, self.yours)
                self._say(event, Span(phrases.ending(replace(event, winner=winner)), "accent bold"))
            case Ruled() if witnesses(scene, event):
                self._ruled(event)

    def name(self, who: int | None) -> Span:
        seen = self._doings.seen_as(self._scene, who)
        return _SOMEONE if seen is None else self._named(seen)

    def _named(self, who: int) -> Span:
        tone = side_tone(self._scene, who, self.home)
        return Span(self._scene.identity[who].name, "foe" if tone == "stone" else tone)

    def _thrower(self, who: int) -> Span:
        """One who was seen to cook a grenade is known to have thrown it, though it has since gone out of sight."""
        known = self._knows(who) or self._cooked.get(who) == self._scene.clock.second - 1
        return self._named(who) if known else _UNSEEN

    def _object(self, who: int | None, subject: int) -> Span:
        return Span("themself") if who == subject else self.name(who)

    def _target_of(self, deed: e.Did) -> Span:
        """A side names the marker on which its own fighter holds an aim, if it has seen whose that is."""
        scene, target = self._scene, deed.target
        own_aim = deed.deed == "aims" and isinstance(scene, View) and scene.side_of(deed.who) == scene.side
        if own_aim and target is not None and target in scene.identity:
            return self._named(target)
        return self._object(target, deed.who)

    def _knows(self, who: int | None) -> bool:
        return knows(self._scene, who)

    def _say(self, event: e.Event, *pieces: str | Span, minor: bool = False) -> Line:
        spans, unseen = row(*pieces), pieces[0] is _SOMEONE
        if unseen:
            spans[0] = _SOMEONE._replace(text=_SOMEONE.text.capitalize())
        self.lines.append(Line(max(1, self._scene.clock.second), spans, events=[event], minor=minor, unseen=unseen))
        if not minor:
            self._open = None
        self._told = self.lines[-1]
        return self._told

    def _join(self, event: e.Event, spans: Row, working: str = "") -> None:
        assert self._open is not None
        self._told = self._open
        self._open.spans += spans
        if self._open.events[-1] is not event:  # A line that this event began has it already.
            self._open.events.append(event)
        self._open.working += filter(None, [working])

    def _fired(self, shot: e.Fired) -> None:
        self._open = None
        if witnesses(self._scene, shot):
            attack = subjects.ATTACKS.get(shot.mode)
            verb = (attack.text if attack else shot.mode).format(rounds=shot.rounds, weapon=bare(shot.weapon))
            target = row(" ", self._object(shot.target, shot.who)) if shot.target is not None else []
            ready = ", on watch," if shot.on_watch else ", holding an aim," * shot.on_aim
            self._open = self._say(shot, self.name(shot.who), ready, f" {verb}", *target)
            self._attacker, self._victim = shot.who, shot.target
            if self._knows(shot.who) and (kicks := kicks_of(self._scene, shot)):
                self._open.kicks = kicks
                self._open.spans.append(_recoil(kicks))

    def _fell(self, fall: e.Fell) -> None:
        minor = fall.fate == "dead" and fall.who in self._felled and self._is_unmourned(fall.who)
        lost_nerve = falls.lost_nerve(self._open, fall.who)
        line = self._say(fall, self.name(fall.who), Span(f" {phrases.FATES[fall.fate]}", "bad bold"), minor=minor)
        line.cause = lost_nerve if fall.fate == "surrendered" else []
        if fall.fate in ("out", "dead"):
            line.cause = self._felled[fall.who] = self._causes.get(fall.who, [])

    def _is_unmourned(self, who: int) -> bool:
        """Whether this is a mindless fighter of another side. What happens to one after it is out is not news."""
        return who in self._scene.sheet and self._scene.has(who, "mindless") and self._scene.side_of(who) != self.home

    def _note_harm(self, hit: e.Damaged, line: Line) -> None:
        """Remember the cause of a hit, in case the victim falls. `line` is the line that tells of the hit."""
        first, attack = line.events[0], self._attack
        if isinstance(attack, e.Fired) and (attack.who != hit.by or not witnesses(self._scene, attack)):
            attack = None
        if isinstance(first, e.Did):
            source = row(line.spans[1].text.strip().removeprefix("is "))
        elif isinstance(attack, e.Blasted) and hit.by is not None and self.name(hit.by) is _SOMEONE:
            source = row("a blast from ", self._throwers.get(attack.who, _UNSEEN))
        else:
            source = falls.dealt_by(None if hit.by is None else self.name(hit.by), attack)
        self._hits[hit.who] = hits = (*self._hits.get(hit.who, ()), hit)
        self._causes[hit.who] = falls.cause(source, hits)

    def _rolled(self, roll: e.Rolled) -> None:
        needed = terms.needed(self._scene.rules, roll.chance)
        needs = row(f"needs {needed}, rolls ", Span(terms.face(roll.roll), "bold"), ", ")
        if roll.test == "attack":
            if self._open is None or self._attacker != roll.who:
                if not witnesses(self._scene, roll):
                    return
                self._open = self._say(roll, self.name(roll.who), " attacks ", self.name(roll.target))
            self._attacker, self._victim = roll.who, roll.target
            again = any(isinstance(event, e.Rolled) and event is not roll for event in self._open.events)
            verdict = (
                Span("critical", "accent bold")
                if roll.critical
                else Span("hit")
                if roll.success
                else Span("fumble" if roll.fumble else "miss", "dim")
            )
            self._join(roll, row("; " if again else ": ", *needs, verdict))
            self._open.add_sum(roll, terms.roll_working(self._scene.rules, roll))
            if again and (kicks := self._open.kicks):
                self._open.kicks = kicks.again()
                self._open.spans[self._open.spans.index(_recoil(kicks))] = _recoil(self._open.kicks)
        elif roll.at is not None:
            self._chewed(roll, roll.at, needs)
        elif witnesses(self._scene, roll):
            trial = self._trial(roll)
            verdict = Span(trial.passed if roll.success else trial.failed)
            against = row(" against ", self.name(roll.target)) if trial.against and roll.target is not None else []
            self._open = self._say(roll, self.name(roll.who), f", {trial.name}", *against, ": ", *needs, verdict)
            self._open.add_sum(roll, terms.roll_working(self._scene.rules, roll))
            if term_keys.SIDE_HALF_GONE in roll.chance.terms:
                side = self._scene.side_of(roll.who)
                self.seen_shaken[side] = len(resolve.known_of(self._scene, side))
            self._attacker, self._victim = None, roll.target if roll.test == "hack" else roll.who

    def _noticed(self, event: e.Noticed) -> None:
        verb, rise = " glimpses " if suspicion.SEEN in event.terms else " hears ", sum(event.terms.values())
        figure = Span(f"+{rise - event.counted}, to {event.suspicion}", "accent")
        line = self._say(event, self.name(event.who), verb, self.name(event.target), ": suspicion ", figure)
        parts = [terms.signed(name, points) for name, points in event.terms.items()]
        line.working.append(", ".join(parts + [f"already counted -{event.counted}"] * bool(event.counted)))

    def _chewed(self, roll: e.Rolled, at: Cell, needs: Row) -> None:
        """Fire on a piece of cover, which is yet to change. It is in the short log only if the cover gives way."""
        if not witnesses(self._scene, roll):
            return
        cover = self._scene.ground[at]
        left = wear.worn(cover) or RUBBLE
        verdict = Span(f"now {left.name}", "accent") if roll.success else Span("it holds", "dim")
        chews = f" chews the {cover.name} {bearings.whereabouts(self._scene, at)}: "
        line = self._say(roll, self.name(roll.who), chews, *needs, verdict, minor=not roll.success)
        line.add_sum(roll, terms.roll_working(self._scene.rules, roll))

    def _trial(self, roll: e.Rolled) -> TestWording:
        bodily = roll.target is None or roll.who not in self._scene.avatar
        if roll.test == "resist" and bodily and not testing.occasion(roll):
            return testing.INFECTION if roll.target is None else testing.HIJACK
        return testing.trial_of(roll)

    def _struck(self, hit: e.Shielded | e.Damaged) -> None:
        if not self._knows(hit.who):
            return
        if self._open is None or self._victim != hit.who or self._open.minor:
            self._open = self._say(hit, self.name(hit.who), " is hit")
            self._attacker, self._victim = None, hit.who
        if isinstance(hit, e.Damaged) and hit.amount:
            self._note_harm(hit, self._open)
        lead = (
            ", "
            if isinstance(self._open.events[-1], e.Shielded | e.Damaged) and self._open.events[-1] is not hit
            else ": "
        )
        if isinstance(hit, e.Shielded):
            working = f"{terms.placed(hit)}: the cover takes it"
            self._join(
                hit, row(lead, Span("one stopped by cover" if lead == ", " else "stopped by cover", "dim")), working
            )
        elif hit.amount and hit.location == "swarm":
            self._join(
                hit, row(lead, Span(f"{hit.amount} killed", "bad")), terms.damage_working(self._scene.rules, hit)
            )
        elif hit.amount:
            wound = Span(f"{hit.amount}{' stun' * hit.stun} to {hit.location}", "bad")
            self._join(hit, row(lead, wound), terms.damage_working(self._scene.rules, hit))
        else:
            self._join(
                hit, row(lead, Span(f"no harm to {hit.location}", "dim")), terms.damage_working(self._scene.rules, hit)
            )

    def _did(self, deed: e.Did) -> None:
        if not self._knows(deed.who):
            if deed.deed == "sounds":
                self._say(deed, Span("An alarm sounds", "bad bold"))
            return
        phrase, second = subjects.DEEDS[deed.deed], self._scene.clock.second
        before, slot, after = self._doings.words(self._scene, deed, self._open).partition("{target}")
        if deed.deed == "takes down" and deed.target is not None:
            self._causes[deed.target] = row(self.name(deed.who), "'s takedown")
        elif deed.deed == "primes":
            self._cooked[deed.who] = second
        elif deed.deed == "bleeds out":
            wound = self._felled.get(deed.who, [])
            self._causes[deed.who] = row("bled out", " from " * bool(wound), *wound)
        gear = bare(deed.detail) if deed.detail else ""
        detail = bearings.in_words(self._scene, deed)
        before, after = (part.format(detail=detail, gear=gear) for part in (before, after))
        if deed.deed == "dives" and self._open and self._victim == deed.who:
            self._join(deed, row(": ", Span("stays down, pinned" if deed.stayed_down else before, phrase.tone)))
            return
        before += bearings.pointing(self._scene, deed)
        still = deed.deed == "watches" and self._watched.get(deed.who) == (second - 1, before)
        if deed.deed == "watches":
            self._watched[deed.who] = second, before
        target = [self._target_of(deed), Span(after, phrase.tone)] if slot else []
        minor = phrase.minor or still or (deed.deed in ("bleeds", "bleeds out") and self._is_unmourned(deed.who))
        cause = falls.lost_nerve(self._open, deed.who) if deed.deed == "breaks" else []
        line = self._say(deed, self.name(deed.who), Span(f" {before}", phrase.tone), *target, minor=minor)
        line.cause, line.rule = cause, "glitch" * self._doings.is_glitch(deed)
        if phrase.hurts:
            self._open, self._attacker, self._victim = line, None, deed.who

    def _alerted(self, event: e.Alerted) -> None:
        line = self._just_told(e.Did)
        sounded = line is not None and getattr(line.events[-1], "deed", "") == "sounds"
        side, cause = side_name(self._scene, event.side, self.yours), event.cause or "an alarm was set off" * sounded
        self._say(event, Span(*phrases.alert(replace(event, side=side, cause=cause))))

    def _carried(self, event: e.Carried) -> None:
        prize = self._scene.prizes[event.prize]
        worth = f", worth ${prize.value:,}" * bool(prize.value)
        if event.by is None:
            where = bearings.whereabouts(self._scene, event.at)
            self._say(event, Span(f"Dropped {where}: {prize.name}", "accent bold"))
        else:
            self._say(event, self.name(event.by), Span(f" has the {bare(prize.name)}{worth}", "good bold"))

    def _ruled(self, ruled: Ruled) -> None:
        told = row(ruled.text) if ruled.who is None else row(self.name(ruled.who), ruled.text)
        self._say(ruled, Span("Referee: ", "violet bold"), *told)

    def _called(self, call: e.Called) -> None:
        """The same call from the same side is told once in three seconds."""
        second, own = self._scene.clock.second, self._knows(call.who) and self._scene.side_of(call.who) == self.home
        if second - self._calls.get((own, call.call), -9) >= 3:
            self._calls[own, call.call] = second
            self._say(call, self.name(call.who), ": ", Span(f'"{phrases.CALLS.get(call.call, call.call)}"', "italic"))

    def _landed(self, view: View, event: e.Sighted) -> None:
        """Where an enemy's grenade has come to rest, and whom of the crew it would catch."""
        fuse, at, joined = view.fuse[event.who], view.at(event.who), self._open
        if event.who in self._met or fuse.weapon.smokes or not view.hostile(view.side, event.who):
            return
        self._met.add(event.who)
        caught = [who for who in view.squads[view.side] if view.at(who) in breaching.fuse_zone(view, event.who)]
        names = ", ".join(view.identity[who].name for who in caught)
        where = f"near {names}" if caught else bearings.whereabouts(view, at)
        whose = "An enemy" if (by := self._throwers.get(event.who, _UNSEEN)) == _UNSEEN else by.text
        words = Span(f"{whose}'s live {bare(fuse.weapon.name)} lies {where}", "bad bold" if caught else "accent")
        self._say(event, words).headlines = (headlines.of_grenade(event.who, where, catches=bool(caught)),)
        self._open = joined

    def _just_told(self, kind: type[e.Event]) -> Line | None:
        """The last line, if it is of this second and of such an event."""
        fresh = self.lines and self.lines[-1].second == max(1, self._scene.clock.second)
        return self.lines[-1] if fresh and isinstance(self.lines[-1].events[-1], kind) else None

    def _arrived(self, deed: e.Did) -> None:
        """Those of a side who come on together share a line."""
        line = self._just_told(e.Did)
        wave = [each for each in line.events if isinstance(each, e.Did) and each.deed == "arrives"] if line else []
        if line and wave and self._scene.side_of(wave[0].who) == self._scene.side_of(deed.who):
            self._told = line
            line.events.append(deed)
            names = phrases.several([self._named(each.who) for each in (*wave, deed)], MOST_NAMED - 1)
            line.spans = row(*names, Span(" join the fight", "accent"))
        else:
            self._say(deed, self.name(deed.who), Span(f" {subjects.DEEDS[deed.deed].text}", "accent"))

    def _contact(self, view: View, event: e.Sighted | e.Heard) -> None:
        """A first sighting, or a noise from someone not heard for a while."""
        second = view.clock.second
        if isinstance(event, e.Heard):
            if second - self._heard.get(event.who, -9) > 5 and event.who in view.contacts.keys() - self._met:
                self._say(event, Span(f"A noise to the {bearings.direction(view, event.near)}", "accent"))
            self._heard[event.who] = second
        elif event.who not in self._met and view.fighting(event.who) and view.hostile(view.side, event.who):
            self._met.add(event.who)
            weapon, joined = view.weapon(event.who), self._open
            spans = row(self.name(event.who), f" ({lowered(weapon.name)})" if weapon else "")
            if (line := self._just_told(e.Sighted)) and line.spans[0] is _CONTACT:
                self._told = line
                line.events.append(event)
                more = len(line.events) - MOST_NAMED
                line.spans[len(line.spans) - (more > 1) :] = row(f" and {more} more") if more > 0 else row(", ", *spans)
            else:
                self._say(event, _CONTACT, *spans)
            self._open = joined


def _echoes_an_ally(scene: Scene, event: e.Alerted) -> bool:
    return any(scene.alerts[ally] == scene.alerts[event.side] for ally in scene.allies.get(event.side, ()))


def _recoil(kicks: Kicks) -> Span:
    return Span(f" ({kicks.words})", "accent" if kicks.levels[-1] > kicks.held else "dim")


def story(header: Header, steps: Iterable[Step], side: str | None = None, yours: str | None = None) -> list[Line]:
    """A whole fight's log, as one side saw it or as it was."""
    world, narrator = World(header.setup), Narrator(side or header.player_side, yours)
    for step in steps:
        for event in step.events:
            apply(world, event)
            narrator.tell(scene_of(world, side), event)
    return narrator.lines
