"""A fight: joins the commanders, the engine and the record."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game import rules
from game.ai.bots import BOTS, DEFAULT_BOT, commander
from game.ai.script import follow_script
from game.engine.clock import advance
from game.engine.dice import Dice, SeededDice
from game.engine.resolve import resolve
from game.engine.table import Table
from game.model.components import Kit, Sheet
from game.model.errors import BadInput
from game.model.events import Changed, Did, Event, Lost, Moved, Removed, Reshaped, Sighted
from game.model.log import PLAYER, Handover, Header, Step
from game.model.orders import AnyOrder, Decision
from game.model.refusal import Refused
from game.model.scene import View
from game.model.setup import Setup
from game.record.folder import name_of
from game.record.library import fingerprint
from game.record.reader import Save, read, rebuild
from game.record.writer import FORMAT, Writer
from game.rules.check import refusal
from game.rules.fighters import SKILLS
from game.world.state import World


class Fight:
    def __init__(self, header: Header, writer: Writer | None = None, dice: Dice | None = None) -> None:
        self.header = header
        self.writer = writer
        self.world = World(header.setup)
        self.steps: list[Step] = []
        self.notice: str | None = None
        self._dice = dice or SeededDice(header.seed)
        self._steadfast = _played(header.commanders)
        self._bots = {side: commander(name) for side, name in header.commanders.items() if name != PLAYER}
        self._undo: list[World] = []
        """The world before each of the last steps that can still be taken back. Those are not yet written."""

    @classmethod
    def start(
        cls, setup: Setup, seed: int, commanders: Mapping[str, str], path: Path | None = None, dice: Dice | None = None
    ) -> "Fight":
        """A new fight, saved to `path` if there is one. A side with no commander named gets the default bot."""
        named = {side: commanders.get(side, DEFAULT_BOT) for side in setup.sides}
        header = Header(FORMAT, rules.VERSION, seed, setup, named)
        return cls(header, Writer.create(path, header) if path else None, dice)

    @classmethod
    def resume(cls, path: Path) -> "Fight":
        """Carry on a saved fight, in the same file."""
        writer = Writer.reopen(path)
        try:
            save = read(path).whole()
            _check_playable(save)
            fight = cls(save.header, writer)
        except BadInput:
            writer.close()
            raise
        writer.carry_on_from(save.ending)
        fight.world, fight.steps, fight.notice = save.world, save.steps, save.notice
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
        fork = replace(header, format=FORMAT, commanders=bots | {side: PLAYER}, handovers=(*earlier, handover))
        _check_skills(source or path, fork, enumerate(steps, 2))
        fight = cls(fork, Writer.create(path, fork))
        fight.world, fight.steps = rebuild(fork, steps), list(steps)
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
        return self.world.truth.side_of(who) in self._steadfast and self.header.setup.recruits[who].script is None

    def step(self) -> Step:
        """Take the next step that needs no player: the clock's, a script's or a bot's."""
        who = self.actor
        if who is None:
            return self.play(None)
        script = self.header.setup.recruits[who].script
        view = self.view
        return self.play(self._bots[view.side](view, who) if script is None else follow_script(view, who, script))

    def advice(self, bot: str = DEFAULT_BOT) -> Decision:
        """What a bot would do with the fighter whose turn it is. `play` it to hand that fighter over."""
        assert self.actor is not None
        return commander(bot)(self.view, self.actor)

    def run(self) -> None:
        """Play on until the fight ends or the player must give an order."""
        while not self.over and not self.awaits_player:
            self.step()

    def give(self, order: AnyOrder) -> Step:
        """The player's order. An impossible one raises Refused, and costs nothing."""
        assert self.actor is not None
        if refused := refusal(self.view, self.actor, order):
            raise Refused(refused)
        before, side = self.world.copy(), self.view.side
        step = self._resolve(Decision(order))
        if all(_reveals_nothing(event, side) for event in step.events):
            self._undo.append(before)
        else:
            self._commit(1)
        return step

    def play(self, decision: Decision | None) -> Step:
        """Resolve any decision, or with None move the clock on, and write the step down."""
        step = self._resolve(decision)
        self._commit(1)
        return step

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        """Take back the last order of this turn, which revealed nothing and threw no die."""
        self.world = self._undo.pop()
        self.steps.pop()

    def close(self) -> None:
        self._commit(0)
        if self.writer:
            self.writer.close()

    def _resolve(self, decision: Decision | None) -> Step:
        assert not self.over, "a step after the end would spoil the save"
        steadfast = _played(self.header.commanders_at(len(self.steps))) if self.header.handovers else self._steadfast
        table = Table(self.world, self._dice, steadfast)
        if decision is None:
            advance(table)
        else:
            if decision.plan and self.actor is not None and decision.plan == self.world.truth.plan.get(self.actor):
                decision = replace(decision, plan=None)  # A plan that stands need not be saved again.
            resolve(table, decision)
        self.steps.append(Step(tuple(table.events), decision))
        return self.steps[-1]

    def _commit(self, fresh: int) -> None:
        """Write the newest steps, and before them any that were held back for undoing."""
        unwritten = len(self._undo) + fresh
        self._undo.clear()
        if self.writer and unwritten:
            for step in self.steps[-unwritten:]:
                self.writer.append(step)
            self.writer.flush(sync=self.awaits_player)


def _played(commanders: Mapping[str, str]) -> frozenset[str]:
    return frozenset(side for side, name in commanders.items() if name == PLAYER)


def _reveals_nothing(event: Event, side: str) -> bool:
    """What other sides perceive does not count, or being unable to undo would betray a hidden onlooker."""
    if isinstance(event, Sighted | Reshaped):
        return event.side not in (side, None)
    if isinstance(event, Did):
        return event.deed != "bumps"
    return isinstance(event, Moved | Changed | Removed | Lost)


def _check_playable(save: Save) -> None:
    """A save can be watched whatever bots and skills it names, but played only with those that this game has."""
    for name in save.header.commanders.values():
        try:
            if name != PLAYER:
                commander(name)
        except BadInput as error:
            raise BadInput(f"{save.path}: line 1: {error}") from None
    _check_skills(save.path, save.header, zip(save.lines, save.steps, strict=True))


def _check_skills(path: Path, header: Header, lines: Iterable[tuple[int, Step]]) -> None:
    parts = [(1, part) for recruit in header.setup.recruits for part in recruit.parts]
    for line, step in lines:
        parts += [(line, part) for event in step.events if isinstance(event, Changed) for part in event.parts]
    for line, part in parts:
        if isinstance(part, Sheet) and (missing := [skill for skill in SKILLS if skill not in part.skills]):
            raise BadInput(f"{path}: line {line}: a unit lacks the skill '{missing[0]}'")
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
        if (step.decision is None) != (fight.actor is None):
            return Difference(line, step.decision, None)
        again = fight.play(step.decision).events
        if again != step.events:
            pairs = zip((*step.events, None), (*again, None), strict=False)
            return next(Difference(line, saved, now) for saved, now in pairs if saved != now)
    return None
