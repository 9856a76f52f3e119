"""What a move comes to: how far this second reaches, how long the rest takes, and who would see it."""

from functools import cached_property

from game.analysis.ways import Path
from game.model.geometry import Cell, ceil_div
from game.model.scene import View
from game.rules.space import movement, paths, sight


class Journey:
    """A move to one cell, from what the side knows. It is by the shortest way, unless one is given."""

    def __init__(self, view: View, who: int, goal: Cell, way: Path = ()) -> None:
        self.view, self.who, self.goal = view, who, goal
        self.path = way or paths.route(view, who, goal) or ()
        self._hops = movement.hops(view, who, self.path)
        self.cost = sum(hop.cost for hop in self._hops)
        self.now = movement.affordable(self._hops, movement.run_left(view, who))
        """The part of the path that this second covers."""
        self.walked = movement.affordable(self._hops, movement.walk_left(view, who))

    @cached_property
    def watchers(self) -> list[int]:
        """Those in sight and on watch who would see this second's part of it."""
        view = self.view
        alert = (enemy for enemy in view.enemies(view.side) if view.trigger[enemy].watch)
        return [enemy for enemy in alert if any(sight.sees(view, enemy, self.who, cell) for cell in self.now)]

    @property
    def seconds(self) -> int:
        stance, left = self.view.stance[self.who], movement.run_left(self.view, self.who)
        return 1 + ceil_div(max(0, self.cost - left), max(1, left + stance.spent - stance.carry))
