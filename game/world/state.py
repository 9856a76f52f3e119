"""The world: the truth, and beside it each side's view."""

from copy import copy

from game.model.events import Ended
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.model.setup import Setup
from game.world.store import clone
from game.world.whereabouts import Whereabouts


class World:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.truth = Scene(setup)
        self.views = {side: View(setup, side) for side in setup.sides}
        self.acquainted: dict[int, tuple[str, ...]] = {}
        """The sides that have ever perceived each entity, so that a change to it need trouble no others."""
        self.misjudged: dict[str, frozenset[Cell]] = {}
        """The cells whose terrain is not what each side believes, so that perception need check no others."""
        self.misplaced: dict[str, frozenset[int]] = {}
        """For each side, what has moved or gone unseen from a place in which the side may still remember it."""
        self.whereabouts = Whereabouts(setup.ground.width)
        self.turns: dict[int, int] = {}
        """Each entity's place in this second's order."""
        self.ended: Ended | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and vars(other) == vars(self)

    def view_of(self, who: int) -> View:
        return self.views[self.truth.identity[who].side]

    def perceiving(self, who: int) -> list[View]:
        return [view for side in self.acquainted.get(who, ()) if (view := self.views[side]).perceives(who)]

    def copy(self) -> "World":
        twin = copy(self)
        twin.truth, twin.acquainted = clone(self.truth), self.acquainted.copy()
        twin.whereabouts, twin.misjudged = self.whereabouts.copy(), self.misjudged.copy()
        twin.misplaced = self.misplaced.copy()
        twin.views = {side: clone(view) for side, view in self.views.items()}
        return twin
