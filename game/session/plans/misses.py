"""The flanks and held aims that were meant for an enemy's marker, and found that the enemy had gone."""

from collections.abc import Iterator

from game.analysis.remembered import is_seen_empty, lying_low
from game.analysis.supposing import supposing
from game.model.components import Place, Stance
from game.model.geometry import Cell
from game.model.scene import Contact, View
from game.rules.melee import panic


class Misses:
    def __init__(self) -> None:
        self._stood: dict[int, Cell] = {}
        self._lying: dict[int, Cell] = {}
        """Where the crew stood, and where enemies were taken to be lying, when the player was last asked."""
        self._flanks: list[str] = []
        self._empty: set[tuple[int, Contact]] = set()
        """The markers that an aim has been said to be wasted on."""

    def moved(self, view: View, who: int) -> None:
        """The player has moved a fighter, perhaps round the cover of a marker."""
        end = view.at(who)
        start = self._stood.pop(who, end)
        for enemy, at in self._lying.items():
            gone = view.placed(enemy) != at if enemy in view.sighted else is_seen_empty(view, enemy, at)
            there = supposing(view, enemy, Place(at), Stance(down=True), afoot=True)
            if gone and panic.is_outflanked(there, enemy, start, end) and not view.stance[who].down:
                name, foe = view.identity[who].name, view.identity[enemy].name
                self._flanks.append(f"{name}'s flank came to nothing: {foe} had moved, unseen")

    def told(self, view: View) -> list[str]:
        """The words for each miss, once. The player is about to be asked for an order."""
        then = lying_low(view)
        self._lying = {enemy: then.at(enemy) for enemy in sorted(then.sighted - view.sighted)}
        self._stood = {who: view.at(who) for who in view.squads[view.side]}
        flanks, self._flanks = self._flanks, []
        return [*flanks, *self._aims(view)]

    def _aims(self, view: View) -> Iterator[str]:
        for who in view.squads[view.side]:
            enemy = view.trigger[who].aim_at
            if enemy is None or enemy not in view.body or (marker := view.contacts.get(enemy)) is None:
                continue
            if (enemy, marker) not in self._empty and is_seen_empty(view, enemy, marker.at):
                self._empty.add((enemy, marker))
                yield f"{view.identity[who].name} aims at empty cover: {view.identity[enemy].name} has moved, unseen"
