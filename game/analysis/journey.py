"""What a move comes to: how far this second reaches, how long the rest takes, and who would see it."""

from functools import cached_property
from typing import NamedTuple

from game.analysis import held_aims
from game.analysis.remembered import recalled
from game.analysis.supposing import supposing
from game.analysis.threat import either, shot_hurts
from game.analysis.ways import Path
from game.model.base import replace
from game.model.chance import Chance
from game.model.components import Place
from game.model.geometry import Cell, ceil_div
from game.model.orders import Fire
from game.model.scene import View
from game.rules.gunfire import shooting, suppression, watching
from game.rules.gunfire.shooting import Pose
from game.rules.space import movement, paths, sight


class WatchShot(NamedTuple):
    hurt: float
    at: Cell
    """Where the fighter is when it is fired on."""
    flinch: Chance | None
    """The test that it must pass to stay on its feet."""


def _watchers(view: View, who: int, cells: list[tuple[Cell, bool]]) -> dict[int, WatchShot]:
    """Each cell comes with whether the fighter is running there. A watcher fires in the first cell that it can."""
    (view, unseen), stance, found = recalled(view), view.stance[who], {}
    alert = [enemy for enemy in (*view.enemies(view.side), *unseen) if watching.waits_for(view, enemy, who)]
    for cell, running in cells if alert else ():
        for enemy in alert:
            facing = enemy not in found and watching.covers(view, enemy, cell)
            if facing and sight.sees(view, view.vantage(enemy), who, cell):
                ran = (stance.ran or running) and not stance.down
                there = supposing(view, who, Place(cell), replace(stance, ran=ran))
                order = Fire(who, "double" if view.trigger[enemy].watch == 2 else "single")
                if shooting.check_fire(there, enemy, order) is None:
                    flinch = suppression.flinch_chance(there, who, enemy)
                    found[enemy] = WatchShot(shot_hurts(there, enemy, order), cell, flinch)
    return found


def watched_rising(view: View, who: int) -> float:
    """The chance that a fighter who is down is hurt by the known watches that its getting up would set off."""
    shots = _watchers(held_aims.risen(view, who), who, [(view.at(who), False)])
    return either(shot.hurt for shot in shots.values())


class Journey:
    """A move to one cell, from what the side knows. It is by the shortest way, unless one is given.

    With `rises`, the move begins with getting up, and the view must already have the fighter on its feet.
    """

    def __init__(self, view: View, who: int, goal: Cell, way: Path = (), *, rises: bool = False) -> None:
        self.view, self.who, self.goal, self.rises = view, who, goal, rises
        self.path = way or paths.route(view, who, goal) or ()
        self._hops = movement.hops(view, who, self.path)
        self.cost = sum(hop.cost for hop in self._hops)
        self.now = movement.affordable(self._hops, movement.run_left(view, who))
        """The part of the path that this second covers."""
        self.walked = movement.affordable(self._hops, movement.walk_left(view, who))

    @property
    def walks(self) -> bool:
        """Whether it leaves the action."""
        return self.walked == self.path and not self.view.nerves[self.who].pinned

    @property
    def pose(self) -> Pose:
        """When this second's part of it is done."""
        down = self.view.stance[self.who].down
        return Pose(self.now[-1] if self.now else self.view.at(self.who), down, True, not self.walks and not down)

    @cached_property
    def aimers(self) -> dict[int, float]:
        """Those whose aim its first step would set off, each with its chance to hurt."""
        return held_aims.drawn(recalled(self.view)[0], self.who) if self.now else {}

    @property
    def watched(self) -> float:
        """The chance that any watcher hurts."""
        return either(self.watchers.values())

    @property
    def watchers(self) -> dict[int, float]:
        """The known enemies whose watch this second's part of it would set off, each with its chance to hurt."""
        return {enemy: shot.hurt for enemy, shot in self.watch_shots.items()}

    @cached_property
    def watch_shots(self) -> dict[int, WatchShot]:
        cells = [(cell, index >= len(self.walked)) for index, cell in enumerate(self.now)]
        return _watchers(self.view, self.who, [(self.view.at(self.who), False), *cells] if self.rises else cells)

    @property
    def seconds(self) -> int:
        stance, left = self.view.stance[self.who], movement.run_left(self.view, self.who)
        return 1 + ceil_div(max(0, self.cost - left), max(1, left + stance.spent - stance.carry))
