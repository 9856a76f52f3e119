"""A fight: joins the commanders, the engine and the record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game import rules
from game.ai.bots import BOTS, DEFAULT_BOT, commander
from game.ai.script import follow_script
from game.engine.clock import advance
from game.engine.core.dice import Dice, SeededDice
from game.engine.core.resolver import Resolver
from game.engine.core.typed_dice import TypedResolver
from game.engine.refereeing import carry_out, objection
from game.engine.resolve import resolve
from game.model.base import replace
from game.model.components import Kit, Sheet
from game.model.errors import BadInput
from game.model.events import AnyEvent, Changed, Did, Event, Lost, Moved, Removed, Reshaped, Sighted
from game.model.log import PLAYER, Handover, Header, Step
from game.model.net import Deck
from game.model.orders import AnyOrder, Decision
from game.model.refusal import Refused
from game.model.rulings import Amend, AnyRuling, Appoint, Enlist, Ruled
from game.model.scene import View
from game.model.setup import Cue, Setup, with_rules
from game.record.folder import name_of
from game.record.library import fingerprint
from game.record.reader import Save, read, rebuild
from game.record.writer import FORMAT, Writer
from game.rules.check import refusal
from game.rules.core.fighters import SKILLS
from game.rules.magic.spells import SPELLS
from game.rules.net.decks import ONE_SHOTS, PROGRAMS
from game.world.state import World


class Fight:
    HOLDS_BACK = True
    """Whether orders that reveal nothing are kept out of the save for as long as they can be undone."""

    def __init__(self, header: Header, writer: Writer | None = None, dice: Dice | None = None) -> None:
        self.header = header
        self.writer = writer
        self.notice: str | None = None
        self.on_commit: Callable[[Fight, int], None] | None = None
        """Is told how many steps are new whenever all have become final: none, as the fight is closed."""
        self._dice = dice or SeededDice(header.seed)
        self._undo: list[World] = []
        """The world before each of the last steps that can still be taken back. Those are not yet written."""
        self._stand_at(World(header.setup), [])

    def _stand_at(self, world: World, steps: list[Step]) -> None:
        self.world, self.steps = world, steps
        rulings = {index: step.ruling for index, step in enumerate(steps) if step.ruling}
        self.commanders = self.header.commanders_after(len(steps), rulings)
        self._steadfast = frozenset(side for side, name in self.commanders.items() if name == PLAYER)

    @classmethod
    def start(
        cls,
        setup: Setup,
        seed: int,
        commanders: Mapping[str, str],
        path: Path | None = None,
        dice: Dice | None = None,
        *,
        refereed: bool = False,
    ) -> "Fight":
        """A new fight, saved to `path` if there is one. A side with no commander named gets the default bot."""
        named = {side: commanders.get(side, DEFAULT_BOT) for side in setup.sides}
        for name in named.values():
            _check_commander(name)
        header = Header(FORMAT, rules.VERSION, seed, with_rules(setup, setup.rules), named, refereed=refereed)
        return cls(header, Writer.create(path, header) if path else None, dice)

    @classmethod
    def resume(cls, path: Path) -> "Fight":
        """Carry on a saved fight, in the same file."""
        writer = Writer.reopen(path)
        try:
            save = read(path, writer.file).whole()
            _check_playable(save)
            fight = cls(save.header, writer)
        except BadInput:
            writer.close()
            raise
        writer.carry_on_from(save.ending)
        fight._stand_at(save.world, save.steps)
        fight.notice = save.notice
        return fight

    @classmethod
    def take_over(cls, header: Header, steps: Sequence[Step], side: str, path: Path, source: Path | None) -> "Fight":
        """A new save that begins with these steps of `source`, and goes on with the player commanding `side`.

        The seed is the same, and so is the luck. A side that a person commanded passes to the default bot.
        """
        shared = len(steps)
        earlier = (handover for handover in header.handovers if handover.step < shared)
        name = name_of(source) if source else ""
        handover = Handover(shared, header.commanders_at(shared - 1), name, fingerprint(header))
        bots = {other: bot if bot in BOTS else DEFAULT_BOT for other, bot in header.commanders.items()}
        commanders = bots | {side: PLAYER}
        fork = replace(header, format=FORMAT, commanders=commanders, handovers=(*earlier, handover), refereed=False)
        _check_skills(source or path, fork, enumerate(steps, 2))
        fight = cls(fork, Writer.create(path, fork))
        fight._stand_at(rebuild(fork, steps), list(steps))
        fight._commit(shared)
        return fight

    @property
    def over(self) -> bool:
        return self.world.ended is not None

    @property
    def actor(self) -> int | None:
        return self.world.truth.clock.actor

    @property
    def view(self) -> View:
        """The view of the side whose turn it is."""
        assert self.actor is not None
        return self.world.view_of(self.actor)

    @property
    def awaits_player(self) -> bool:
        who = self.actor
        if who is None or self.over:
            return False
        return self.world.truth.side_of(who) in self._steadfast and self._script(who) is None

    def _script(self, who: int) -> tuple[Cue, ...] | None:
        recruits = self.header.setup.recruits
        return recruits[who].script if who < len(recruits) else None

    def step(self) -> Step:
        """Take the next step that needs no player: the clock's, a script's or a bot's."""
        who = self.actor
        if who is None:
            return self.play(None)
        script, view = self._script(who), self.world.view_of(who)
        if script is not None:
            return self.play(follow_script(view, who, script))
        return self.play(commander(self.commanders[view.side])(view, who))

    def advice(self, bot: str = DEFAULT_BOT) -> Decision:
        """What a bot would do with the fighter whose turn it is. `play` it to hand that fighter over."""
        assert self.actor is not None
        return commander(bot)(self.view, self.actor)

    def run(self) -> None:
        """Play on until the fight ends or the player must give an order."""
        while not (self.over or (self._steadfast and self.awaits_player)):
            self.step()

    def give(self, order: AnyOrder) -> Step:
        """The player's order. An impossible one raises Refused, and costs nothing."""
        assert self.actor is not None
        if refused := refusal(self.view, self.actor, order):
            raise Refused(refused)
        before, side = self.world.copy(), self.view.side
        step = self._resolve(Decision(order))
        if self.HOLDS_BACK and all(_reveals_nothing(event, side) for event in step.events):
            self._undo.append(before)
        else:
            self._commit(1)
        return step

    def play(self, decision: Decision | None) -> Step:
        """Resolve any decision, or with None move the clock on, and write the step down."""
        return self.take_step(decision)

    def take_step(self, decision: Decision | None, ruling: AnyRuling | None = None, faces: Sequence[int] = ()) -> Step:
        """The same for a referee, who may make a ruling in place of a decision, and give the faces of real dice."""
        step = self._resolve(decision, ruling, faces)
        self._commit(1)
        return step

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        """Take back the last order of this turn, which revealed nothing and threw no die."""
        self.world = self._undo.pop()
        self.steps.pop()

    def save(self) -> str | None:
        """Write every step so far, after which none can be undone. Gives the reason if some are still not saved."""
        self._commit(0)
        if self.writer is None:
            return None
        self.writer.flush()
        return self.writer.loss

    def close(self) -> None:
        self._commit(0)
        if self.writer:
            self.writer.close()

    def _resolver(self, faces: Sequence[int]) -> Resolver:
        if faces:
            return TypedResolver(self.world, self._dice, self._steadfast, faces)
        return Resolver(self.world, self._dice, self._steadfast)

    def _resolve(self, decision: Decision | None, ruling: AnyRuling | None = None, faces: Sequence[int] = ()) -> Step:
        assert not self.over, "a step after the end would spoil the save"
        resolver = self._resolver(faces)
        events: Sequence[AnyEvent | Ruled] = resolver.events
        if ruling:
            events = carry_out(resolver, ruling)
        elif decision is None:
            advance(resolver)
        else:
            if decision.plan and self.actor is not None and decision.plan == self.world.truth.plan.get(self.actor):
                decision = replace(decision, plan=None)  # A plan that stands need not be saved again.
            resolve(resolver, decision)
        self.steps.append(Step(tuple(events), decision, ruling, tuple(faces) if any(faces) else ()))
        if ruling or (self.header.handovers and any(len(self.steps) == past.step for past in self.header.handovers)):
            self._stand_at(self.world, self.steps)
        return self.steps[-1]

    def _commit(self, fresh: int) -> None:
        """Write the newest steps, and before them any that were held back for undoing."""
        unwritten = len(self._undo) + fresh
        self._undo.clear()
        if self.writer and unwritten:
            for step in self.steps[-unwritten:]:
                self.writer.append(step)
            self.writer.flush(sync=self.awaits_player)
        if self.on_commit:
            self.on_commit(self, fresh)


def _check_commander(name: str) -> None:
    if name != PLAYER:
        commander(name)


def _reveals_nothing(event: Event, side: str) -> bool:
    """What other sides perceive does not count, or being unable to undo would betray a hidden onlooker."""
    if isinstance(event, Sighted | Reshaped):
        return event.side not in (side, None)
    if isinstance(event, Did):
        return event.deed != "bumps"
    return isinstance(event, Moved | Changed | Removed | Lost)


def _check_playable(save: Save) -> None:
    """A save can be watched whatever bots and skills it names, but played only with those that this game has."""
    named = [(1, name) for name in save.header.commanders.values()]
    rulings = zip(save.lines, (step.ruling for step in save.steps), strict=True)
    for line, name in named + [(line, ruling.commander) for line, ruling in rulings if isinstance(ruling, Appoint)]:
        try:
            _check_commander(name)
        except BadInput as error:
            raise BadInput(f"{save.path}: line {line}: {error}") from None
    _check_skills(save.path, save.header, zip(save.lines, save.steps, strict=True))


def _check_skills(path: Path, header: Header, lines: Iterable[tuple[int, Step]]) -> None:
    parts = [(1, part) for recruit in header.setup.recruits for part in recruit.parts]
    for line, step in lines:
        parts += [(line, part) for event in step.events if isinstance(event, Changed) for part in event.parts]
        ruled = step.ruling.recruits if isinstance(step.ruling, Enlist) else ()
        parts += [(line, part) for recruit in ruled for part in recruit.parts]
        parts += [(line, part) for part in step.ruling.parts] if isinstance(step.ruling, Amend) else []
    for line, part in parts:
        if isinstance(part, Sheet) and (missing := [skill for skill in SKILLS if skill not in part.skills]):
            raise BadInput(f"{path}: line {line}: a unit lacks the skill '{missing[0]}'")
        if isinstance(part, Sheet) and not SPELLS.keys() >= set(part.spells):
            raise BadInput(f"{path}: line {line}: a unit has a spell that this game does not")
        if isinstance(part, Deck) and not (
            PROGRAMS.keys() >= {program.name for program in part.programs} and ONE_SHOTS.keys() >= set(part.one_shots)
        ):
            raise BadInput(f"{path}: line {line}: a deck has a program that this game does not")
        if isinstance(part, Kit) and any(weapon.skill not in SKILLS for weapon in part.weapons):
            raise BadInput(f"{path}: line {line}: a weapon needs a skill that this game does not have")


class Difference(NamedTuple):
    line: int
    saved: object
    now: object
    """None where one has an event and the other has no more."""


def verify(save: Save) -> Difference | None:
    """Run a save's orders again, and give the first event that comes out otherwise."""
    _check_playable(save)
    fight = Fight(save.header)
    for line, step in zip(save.lines, save.steps, strict=True):
        if step.ruling and objection(fight.world.truth, step.ruling):
            return Difference(line, step.ruling, None)
        if not step.ruling and (step.decision is None) != (fight.actor is None):
            return Difference(line, step.decision, None)
        again = fight.take_step(step.decision, step.ruling, step.faces).events
        if again != step.events:
            pairs = zip((*step.events, None), (*again, None), strict=False)
            return next(Difference(line, saved, now) for saved, now in pairs if saved != now)
    return None
