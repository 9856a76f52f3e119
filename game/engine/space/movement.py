"""Going places, lying down and getting up, and doors."""

from game.engine.core.resolver import Resolver
from game.engine.gunfire import gauntlet, shooting
from game.engine.jobs import carrying
from game.engine.melee import panic
from game.engine.space import dragging, perception
from game.engine.stealth import tricks, vigil
from game.engine.turns import end_turn
from game.model.base import replace
from game.model.geometry import METRE, Cell
from game.model.orders import Door, Drop, Go, Rise, Wait
from game.rules.gunfire import watching
from game.rules.space import movement


def _pay(resolver: Resolver, who: int, cost: int) -> None:
    resolver.amend(who, movement.after_spending(resolver.scene, who, cost))


class _Move:
    """One fighter on its way: what it has still to spend, and where it has been."""

    def __init__(self, resolver: Resolver, who: int) -> None:
        scene = resolver.scene
        self.resolver, self.who = resolver, who
        self.left, self._owed = movement.run_left(scene, who), 0
        self.exhausted = False
        """It can go no further this second."""
        self._trodden = [scene.at(who)]
        self._trail = self._trodden.copy()
        """The cells in which it may have been all that kept someone in sight."""
        self._watchers = watching.on_watch_for(scene, who)
        self._hold, self._passage = scene.dragging.get(who), vigil.Passage(scene, who)

    def take(self, hop: movement.Stride) -> bool:
        """Make one hop, if it can be paid for. False if the move goes no further."""
        if hop.cost > self.left:
            self.exhausted = True
            return False
        self.left, self._owed = self.left - hop.cost, self._owed + hop.cost
        resolver, scene, view = self.resolver, self.resolver.scene, self.resolver.world.view_of(self.who)
        known = view.sighted.copy()
        self._enter(hop.cells)
        changed = view.sighted != known
        surprised = changed and any(
            scene.hostile(view.side, new) and scene.fighting(new) for new in view.sighted - known
        )
        fired_on = self._watchers and shooting.watchers(resolver, self.who, self._watchers)
        if fired_on or changed:
            self._trail.append(hop.cells[-1])
        if fired_on:
            self._come_under_fire()
        return not (surprised or self.exhausted) and scene.fighting(self.who)

    def _enter(self, cells: tuple[Cell, ...]) -> None:
        resolver, scene, who = self.resolver, self.resolver.scene, self.who
        if doors := [(cell, opened) for cell in cells if (opened := scene.ground[cell].opens_to)]:
            self._trail.append(scene.at(who))
            perception.reshape(resolver, *doors)
        perception.step(resolver, who, cells)
        self._trodden += cells
        carrying.gather(resolver, who, cells)
        if self._passage:
            stance = scene.stance[who]
            running = not stance.down and stance.spent + self._owed > movement.walk_limit(scene, who)
            self._passage.enter(cells, running=running)

    def _come_under_fire(self) -> None:
        """The way so far is paid for first, as the shots depend on whether it ran."""
        _pay(self.resolver, self.who, self._owed)
        self.exhausted = not gauntlet.runs(self.resolver, self.who, shooting.draw_fire)
        self.left, self._owed = 0 if self.exhausted else movement.run_left(self.resolver.scene, self.who), 0

    def halt(self) -> None:
        """It pays and looks round, and those who have seen it come react."""
        resolver, who = self.resolver, self.who
        _pay(resolver, who, self._owed)
        dragging.pull(resolver, self._hold, self._trodden)
        near = perception.crowd_near(resolver.world, resolver.scene.side_of(who), resolver.scene.at(who))
        perception.halt(resolver, who, self._trail, near)
        self._passage.end(resolver)
        if resolver.scene.secret:
            tricks.rummage(resolver, who, self._trodden)
        if resolver.scene.fighting(who):
            panic.rush(resolver, who, self._trodden[0], self._watchers, near)


def go(resolver: Resolver, who: int, order: Go) -> None:
    """Follow the path a hop at a time, until it ends, the second runs out, or a new enemy comes into sight."""
    scene = resolver.scene
    way = movement.hops(scene, who, order.path)
    sets_off = bool(way) and way[0].cost <= movement.run_left(scene, who)
    if sets_off and not gauntlet.runs(resolver, who, shooting.draw_aimed_fire):
        end_turn(resolver, who)
        return
    if not scene.fighting(who):
        return
    move = _Move(resolver, who)
    went_all_the_way = all(map(move.take, way))
    move.halt()
    if move.exhausted:
        end_turn(resolver, who, max(0, move.left))
    elif went_all_the_way and movement.length(way) < len(order.path):
        resolver.tell(who, "bumps")
        end_turn(resolver, who)


def drop(resolver: Resolver, who: int, _: Drop) -> None:
    resolver.tell(who, "drops")
    resolver.amend(who, replace(resolver.scene.stance[who], down=True, carry=0))
    perception.reconsider(resolver, who)


def rise(resolver: Resolver, who: int, _: Rise) -> None:
    resolver.amend(who, replace(resolver.scene.stance[who], down=False, carry=0))
    perception.reconsider(resolver, who)
    resolver.tell(who, "rises")
    if not gauntlet.runs(resolver, who, shooting.draw_aimed_fire, shooting.draw_fire):
        end_turn(resolver, who)


def door(resolver: Resolver, who: int, order: Door) -> None:
    terrain = resolver.scene.ground[order.at]
    _pay(resolver, who, resolver.scene.rules.movement.door * METRE)
    if terrain.locked or order.at in resolver.scene.occupant or order.at in resolver.scene.hulls:
        resolver.tell(who, "bumps")
        return
    resolver.tell(who, "opens" if terrain.opens_to else "shuts")
    perception.reshape(resolver, (order.at, terrain.opens_to or terrain.shuts_to))


def wait(resolver: Resolver, who: int, _: Wait) -> None:
    """A run that has left too little for any step keeps its fraction."""
    left = movement.run_left(resolver.scene, who)
    end_turn(resolver, who, left if resolver.scene.stance[who].spent and 0 < left < METRE else 0)
