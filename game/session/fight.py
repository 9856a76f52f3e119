"""A fight: joins the commanders, the engine and the record."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game import rules
from game.ai.roster import DEFAULT_BOT
from game.ai.script import follow_script
from game.engine.clock import advance
from game.engine.core.dice import Dice, SeededDice
from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.errors import BadInput
from game.model.events import AnyEvent, Changed, Did, Event, Lost, Moved, Removed, Reshaped, Rolled, Sighted
from game.model.log import PLAYER, Handover, Header, Step
from game.model.orders import AnyOrder, Decision
from game.model.refusal import Refused
from game.model.rulings import AnyRuling, Entrust, Ruled
from game.model.scene import View
from game.model.setup import Cue, Setup, with_rules
from game.record.folder import name_of
from game.record.library import fingerprint, keep_original
from game.record.reader import read, rebuild
from game.record.writer import FORMAT, Writer
from game.rules.check import refusal
from game.session.playable import check_commander, check_playable, check_skills
from game.world.apply import apply
from game.world.state import World

if TYPE_CHECKING:
    from game.engine.core.typed_dice import Asking


class Past(Protocol):
    """Some steps and the world that they lead to, as a save or a fight has them."""

    world: World
    steps: list[Step]


class Fight:
    HOLDS_BACK = True
    """Whether orders that reveal nothing are kept out of the save for as long as they can be undone."""

    def __init__(
        self, header: Header, writer: Writer | None = None, dice: Dice | None = None, *, past: Past | None = None
    ) -> None:
        """With a `past`, which the writer's file must hold already, the fight carries on from there."""
        self.header = header
        self.writer = writer
        self.notice: str | None = None
        self.on_commit: Callable[[Fight, int], None] | None = None
        """Is told how many steps are new whenever all have become final: none, as the fight is closed."""
        self.asking: Asking = "none"
        """Which dice must be typed in. A step that lacks one raises Question."""
        self._dice = dice or SeededDice(header.seed)
        self._undo: list[World] = []
        """The world before each of the last steps that can still be taken back. Those are not yet written."""
        self._stand_at(past.world if past else World(header.setup), past.steps if past else [])

    def _stand_at(self, world: World, steps: list[Step]) -> None:
        self.world, self.steps = world, steps
        rulings = {index: step.ruling for index, step in enumerate(steps) if step.ruling}
        entrusted = (ruling.side for ruling in reversed(rulings.values()) if isinstance(ruling, Entrust))
        self.asked_side = next(entrusted, "")
        """The only side whose dice are typed in, if there is one."""
        self.commanders = self.header.commanders_after(len(steps), rulings)
        self._players = frozenset(side for side, name in self.commanders.items() if name == PLAYER)
        self.steadfast = self._players.union(self.header.as_player)
        """The sides that never break."""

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
        as_player: tuple[str, ...] = (),
    ) -> "Fight":
        """A new fight, saved to `path` if there is one. A side with no commander named gets the default bot."""
        named = {side: commanders.get(side, DEFAULT_BOT) for side in setup.sides}
        for name in named.values():
            check_commander(name)
        header = Header(FORMAT, rules.VERSION, seed, with_rules(setup, setup.rules), named, (), refereed, as_player)
        return cls(header, Writer.create(path, header) if path else None, dice)

    @classmethod
    def resume(cls, path: Path) -> "Fight":
        """Carry on a saved fight, in the same file."""
        writer = Writer.reopen(path)
        try:
            save = read(path, writer.file).whole()
            check_playable(save)
            fight = cls(save.header, writer, past=save)
        except BadInput:
            writer.close()
            raise
        writer.carry_on_from(save.ending)
        fight.notice = save.notice
        return fight

    @classmethod
    def fork(cls, header: Header, steps: Sequence[Step], path: Path | None = None) -> "Fight":
        """A fight of its own that begins with these steps, and is saved to `path` if there is one."""
        fight = cls(header, Writer.create(path, header) if path else None)
        fight.extend(steps)
        return fight

    @classmethod
    def take_over(
        cls, header: Header, steps: Sequence[Step], side: str | None, path: Path, source: Path | None
    ) -> "Fight":
        """A new save that begins with these steps of `source`, and goes on with the player commanding `side`.

        The seed is the same, and so is the luck. A side that a person commanded passes to the default bot. With no
        `side`, it goes on at the referee's table, which commands them all.
        """
        from game.ai.bots import BOTS

        shared = len(steps)
        earlier = (handover for handover in header.handovers if handover.step < shared)
        name = name_of(source) if source else ""
        handover = Handover(shared, header.commanders_at(shared - 1), name, fingerprint(header))
        bots = {other: bot if bot in BOTS else DEFAULT_BOT for other, bot in header.commanders.items()}
        commanders = bots | dict.fromkeys([side] if side else bots, PLAYER)
        fork = replace(header, format=FORMAT, commanders=commanders, handovers=(*earlier, handover), refereed=not side)
        check_skills(source or path, fork, enumerate(steps, 2))
        if source:
            keep_original(source)
        return cls.fork(fork, steps, path)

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
        return self.world.truth.side_of(who) in self._players and self._script(who) is None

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
        return self.play(load_bots()(self.commanders[view.side], view, who))

    def advice(self, bot: str = DEFAULT_BOT) -> Decision:
        """What a bot would do with the fighter whose turn it is. `play` it to hand that fighter over."""
        assert self.actor is not None
        return load_bots()(bot, self.view, self.actor)

    def run(self) -> None:
        """Play on until the fight ends or the player must give an order."""
        while not (self.over or (self._players and self.awaits_player)):
            self.step()

    def give(self, order: AnyOrder) -> Step:
        """The player's order. An impossible one raises Refused, and costs nothing."""
        assert self.actor is not None
        if refused := refusal(self.view, self.actor, order):
            raise Refused(refused)
        if not self.HOLDS_BACK:
            return self.take_step(Decision(order))
        before, side = self.world.copy(), self.view.side
        step = self._resolve(Decision(order))
        if all(_reveals_nothing(event, side) for event in step.events):
            self._undo.append(before)
        else:
            self._commit(1)
        return step

    def play(self, decision: Decision | None) -> Step:
        """Resolve any decision, or with None move the clock on, and write the step down."""
        return self.take_step(decision)

    def take_step(self, decision: Decision | None, ruling: AnyRuling | None = None, faces: Sequence[int] = ()) -> Step:
        """As `play`, for a referee, who may make a ruling in place of a decision, and give the faces of real dice."""
        step = self._resolve(decision, ruling, faces)
        self._commit(1)
        return step

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        """Take back the last order of this turn, which revealed nothing and threw no die."""
        self.rewind(len(self.steps) - 1)

    def rewind(self, kept: int, *, seed: int | None = None) -> None:
        """Go back to just after this many steps, in the save too. A fight with no save may take a new seed."""
        final = len(self.steps) - len(self._undo)
        if kept < final:
            self._undo.clear()
            if self.writer:
                self.writer.take_back(final - kept)
                self.writer.flush(sync=True)
            self._stand_at(rebuild(self.header, self.steps[:kept]), self.steps[:kept])
        elif kept < len(self.steps):
            self._stand_at(self._undo[kept - final], self.steps[:kept])
            del self._undo[kept - final :]
        if seed is not None:
            assert self.writer is None, "a save has one seed"
            self.header, self._dice = replace(self.header, seed=seed), SeededDice(seed)

    def extend(self, steps: Sequence[Step]) -> None:
        """Go on through steps that were once taken from here, with the same results. No rule is run."""
        for step in steps:
            for event in step.events:
                apply(self.world, event)
        self._stand_at(self.world, [*self.steps, *steps])
        self._commit(len(steps))

    def save(self) -> str | None:
        """Write every step so far, after which none can be undone. Gives the reason if some are still not saved."""
        self._commit(0)
        if self.writer is None:
            return None
        self.writer.release()
        return self.writer.loss

    def close(self) -> None:
        self._commit(0)
        if self.writer:
            self.writer.close()

    def _resolver(self, faces: Sequence[int]) -> Resolver:
        if faces or self.asking != "none":
            from game.engine.core.typed_dice import TypedResolver

            return TypedResolver(self.world, self._dice, self.steadfast, faces, self.asking, self.asked_side)
        return Resolver(self.world, self._dice, self.steadfast)

    def _resolve(self, decision: Decision | None, ruling: AnyRuling | None = None, faces: Sequence[int] = ()) -> Step:
        assert not self.over, "a step after the end would spoil the save"
        resolver = self._resolver(faces)
        events: Sequence[AnyEvent | Ruled] = resolver.events
        if ruling:
            from game.engine.refereeing import carry_out

            events = carry_out(resolver, ruling)
        elif decision is None:
            advance(resolver)
        else:
            from game.engine.resolve import resolve  # A fight opens before anyone has given an order.

            if decision.plan and self.actor is not None and decision.plan == self.world.truth.plan.get(self.actor):
                decision = replace(decision, plan=None)  # A plan that stands need not be saved again.
            resolver.earlier_rolls = _orders_that_rolled(self.steps)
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


@cache
def load_bots() -> Callable[[str, View, int], Decision]:
    """Gives `bots.command`. The bots are slow to load, and a fight can open without them."""
    from game.ai.bots import command

    return command


def _orders_that_rolled(steps: list[Step]) -> int:
    """In the turn that is open. Other orders do not count, so a step or its undoing never changes a shot's luck."""
    count = 0
    for step in reversed(steps):
        if step.decision:
            count += Rolled in map(type, step.events)
        elif not step.ruling:
            break  # The clock began the turn.
    return count


def _reveals_nothing(event: Event, side: str) -> bool:
    """What other sides perceive does not count, or being unable to undo would betray a hidden onlooker."""
    if isinstance(event, Sighted | Reshaped):
        return event.side not in (side, None)
    if isinstance(event, Did):
        return event.deed != "bumps"
    return isinstance(event, Moved | Changed | Removed | Lost)
