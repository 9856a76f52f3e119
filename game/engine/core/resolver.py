"""The table at which one step is played out: it throws the dice, and applies each event as it is told."""

from collections.abc import Callable, Collection
from typing import Any

from game.engine.core.dice import Dice, Throw
from game.model import term_keys
from game.model.base import Order, replace
from game.model.chance import Chance, Die
from game.model.components import AnyComponent, Load, Modifiers
from game.model.events import AnyEvent, Changed, Deed, Did, Heard, Moved, Removed, Rolled
from game.model.geometry import Cell
from game.model.words import TableName
from game.rules.core import fighters, rolls
from game.world.apply import apply, hear
from game.world.state import World
from game.world.store import TABLES

_DICE_APART = 1_000_000
"""More dice than one order can throw."""


class Resolver:
    def __init__(self, world: World, dice: Dice, steadfast: Collection[str] = ()) -> None:
        self.world = world
        self.scene = world.truth
        self.steadfast = steadfast
        """The sides that a person commands, which never break."""
        self.events: list[AnyEvent] = []
        self.earlier_rolls = 0
        """How many orders of this turn have rolled already. Each is followed by fresh dice."""
        self._dice = dice
        self._thrown: dict[tuple[int, str], int] = {}

    def emit(self, event: AnyEvent) -> None:
        apply(self.world, event)
        events = self.events
        last = events[-1] if events else None
        if type(event) is Changed and type(last) is Changed and last.who == event.who:
            events[-1] = Changed(event.who, last.parts + event.parts)
        elif type(event) is Moved and type(last) is Moved and last.who == event.who:
            events[-1] = Moved(event.who, last.path + event.path)
        else:
            events.append(event)

    def emit_heard(self, hearings: list[Heard]) -> None:
        """One noise, as each of many sides hears it."""
        hear(self.world, hearings)
        self.events += hearings

    def set(self, who: int, *parts: AnyComponent) -> None:
        self.emit(Changed(who, parts))

    def amend(self, who: int, part: AnyComponent) -> None:
        """Put a component in place of the one of its kind that an entity has, if they differ."""
        if part != getattr(self.scene, TABLES[type(part)])[who]:
            self.emit(Changed(who, (part,)))

    def remove(self, who: int, *tables: TableName) -> None:
        """Take from an entity whichever of these components it has."""
        if held := tuple(table for table in tables if who in getattr(self.scene, table)):
            self.emit(Removed(who, held))

    def set_load(self, owner: int, index: int, load: Load) -> None:
        """Change the state of one weapon in a kit."""
        loads = self.scene.arms[owner].loads
        self.amend(owner, replace(self.scene.arms[owner], loads=(*loads[:index], load, *loads[index + 1 :])))

    def new_entity(self) -> int:
        """An id beyond those of the recruits and of everything made so far."""
        return max(len(self.world.setup.recruits), max(self.scene.identity) + 1)

    def tell(self, who: int, deed: Deed, target: int | None = None, detail: str = "") -> None:
        self.emit(Did(who, deed, target, detail))

    def die(self, sides: int, who: int, purpose: str) -> int:
        clock, number = self.scene.clock, self._thrown.get((who, purpose), 0)
        self._thrown[who, purpose] = number + 1
        number += self.earlier_rolls * _DICE_APART
        return self._dice.roll(sides, Throw(clock.second, clock.actor, who, purpose, number))

    def throw(self, die: Die, who: int, purpose: str) -> int:
        return sum([self.die(die.sides, who, purpose) for _ in range(die.count)])

    def test(self, who: int, name: str, chance: Chance, target: int | None = None, at: Cell | None = None) -> Rolled:
        """Make a test. A referee's modifiers may change the chance, so read it from the result afterwards."""
        if self.scene.modifiers and at is None:
            chance = self._as_ruled(self.scene.avatar[who].decker if who in self.scene.avatar else who, chance)
        return self._roll(who, name, chance, target, at)

    def _as_ruled(self, who: int, chance: Chance) -> Chance:
        """The chance with the referee's modifiers that count at this moment, which are then spent.

        The chance may have been worked out before an earlier roll, so any modifiers already in it are replaced.
        """
        if who not in self.scene.modifiers:
            return chance
        terms = {name: points for name, points in chance.terms.items() if not name.endswith(term_keys.RULED)}
        terms |= fighters.ruled_terms(self.scene, who)
        left = (one for one in self.scene.modifiers[who].each if one.after or one.lasting)
        self.amend(who, Modifiers(tuple(replace(one, after=max(0, one.after - 1)) for one in left)))
        return replace(chance, terms=terms)

    def pass_over(self, who: int, purpose: str, dice: int) -> None:
        """Go on as if so many had been thrown, for a throw that can be made again within one turn."""
        self._thrown[who, purpose] = dice

    def _roll(self, who: int, name: str, chance: Chance, target: int | None, at: Cell | None) -> Rolled:
        total, edge = chance.total, chance.edge
        thrown = (self.die(100, who, name), self.die(100, who, name)) if edge else (self.die(100, who, name),)
        roll = rolls.kept(thrown, edge)
        critical, fumble = (
            rolls.is_critical(self.scene.rules, roll, total),
            rolls.is_fumble(self.scene.rules, roll, total),
        )
        success = rolls.succeeds(self.scene.rules, roll, total)
        result = Rolled(who, name, chance, thrown, roll, success, target, critical, fumble, at)
        self.emit(result)
        return result


Systems = dict[type[Order], Callable[[Resolver, int, Any], None]]
"""For each kind of order, the function that carries it out for a fighter."""
