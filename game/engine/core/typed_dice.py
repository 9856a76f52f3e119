"""Real dice, typed in.

A step cannot wait halfway. So it stops with a `Question` at the first die that it lacks, and is played again from
the start, on the world as it was, with one more face.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from game.engine.core.dice import Dice
from game.engine.core.resolver import Resolver
from game.model.chance import Chance, Die, WantedDie
from game.model.events import Rolled
from game.model.geometry import Cell
from game.world.state import World

Asking = Literal["none", "tests", "all"]
"""Which dice are asked for."""
BY_THE_GAME = 0
"""In place of a face that was not typed."""
BOOKKEEPING = ("initiative", "heard")
"""Never asked for: what settles a tie in DEX, and the secret error in the place of a noise."""


@dataclass
class Question(Exception):
    resolver: "TypedResolver"
    """As it stands just before the die."""
    faces: tuple[int, ...]
    """One for each die of the step so far."""
    wanted: WantedDie


class TypedResolver(Resolver):
    def __init__(
        self,
        world: World,
        dice: Dice,
        steadfast: Collection[str],
        faces: Sequence[int],
        asking: Asking = "none",
        only: str = "",
    ) -> None:
        """`faces` has one for each die in turn. Beyond them, the dice that `asking` covers raise a Question: those of
        every side, or `only` of one."""
        super().__init__(world, dice, steadfast)
        self._faces, self._asking, self._only = tuple(faces), asking, only
        self.fallen: list[tuple[str, int]] = []
        """Each die so far: its purpose, and its face."""
        self._handful: tuple[int, Die, Chance | None, int | None] | None = None
        """For dice thrown together: how many went before them, what they are, and any test's chance and target."""

    def die(self, sides: int, who: int, purpose: str) -> int:
        face, index = super().die(sides, who, purpose), len(self.fallen)
        first, die, chance, target = self._handful or (index, Die(1, sides), None, None)
        wanted = self._asking == "all" or (self._asking == "tests" and chance is not None)
        if index < len(self._faces):
            face = self._faces[index] if 1 <= self._faces[index] <= sides else face
        elif wanted and purpose not in BOOKKEEPING and sides > 1 and self._only in ("", self.scene.side_of(who)):
            faces = self._faces + (BY_THE_GAME,) * (index - len(self._faces))
            raise Question(self, faces, WantedDie(who, purpose, die, index - first + 1, chance, target))
        self.fallen.append((purpose, face))
        return face

    def throw(self, die: Die, who: int, purpose: str) -> int:
        self._handful = (len(self.fallen), die, None, None)
        total, self._handful = super().throw(die, who, purpose), None
        return total

    def _roll(self, who: int, name: str, chance: Chance, target: int | None, at: Cell | None) -> Rolled:
        self._handful = (len(self.fallen), Die(2 if chance.edge else 1, 100), chance, target)
        result, self._handful = super()._roll(who, name, chance, target, at), None
        return result
