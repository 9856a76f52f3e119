"""The covered way: how a fighter gets somewhere while showing itself least to the guns that its side knows of."""

from collections.abc import Iterator
from heapq import heappop, heappush

from game.analysis.remembered import has_fled
from game.analysis.threat import known_enemies, placed_enemies
from game.model.geometry import Cell, distance
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from

Path = tuple[Cell, ...]
SECONDS_AWAY = 8
"""The longest run that is looked for."""
MOST_WEIGHED = 6
"""Only so many of the nearest enemies are considered."""
TOLL = {Cover.NONE: 6, Cover.LOW: 2, Cover.HIGH: 1}
"""The extra steps that it is worth taking to avoid one in a gun's line, by the cover there."""


def _nearest(view: View, who: int, enemies: dict[int, Cell]) -> dict[int, Cell]:
    afoot = ((enemy, at) for enemy, at in enemies.items() if enemy not in view.seat)
    return dict(sorted(afoot, key=lambda pair: distance(view.at(who), pair[1]))[:MOST_WEIGHED])


def nearest_enemies(view: View, who: int) -> dict[int, Cell]:
    """The nearest known enemies who are on foot, with their places."""
    return _nearest(view, who, known_enemies(view))


def leads(view: View, who: int) -> dict[int, Cell]:
    """Where to look for an enemy. An old marker will do for a side with nothing better, and nowhere else to go."""
    current, found = view.objective(view.side), nearest_enemies(view, who)
    if found or (current and current[1].area):
        return found
    return _nearest(view, who, {enemy: at for enemy, at in placed_enemies(view).items() if not has_fled(view, enemy)})


def is_fleeing(view: View, enemy: int) -> bool:
    """Whether an enemy is fleeing, or was when it was last seen."""
    return enemy in view.nerves and view.nerves[enemy].fleeing


def worth_facing(view: View, who: int) -> dict[int, Cell]:
    """The nearest enemies, less those who flee and whom the side is not here to stop."""
    current = view.objective(view.side)
    quarry = current[1].who if current and current[1].kind == "defeat" else ()
    near = nearest_enemies(view, who).items()
    return {enemy: at for enemy, at in near if enemy in quarry or not is_fleeing(view, enemy)}


def _may_shoot(view: View, enemy: int) -> bool:
    """Whether an enemy may shoot. One who has only been heard is taken to have a gun."""
    if enemy not in view.body:
        return True
    weapon = view.weapon(enemy)
    return weapon is not None and weapon.gun and not view.nerves[enemy].fleeing


class Ways:
    """A search outwards from a fighter, by a price that adds danger to distance. It goes only as far as it is asked."""

    def __init__(self, view: View, who: int) -> None:
        self.view, self.who, self._start = view, who, view.at(who)
        self._guns = [at for enemy, at in nearest_enemies(view, who).items() if _may_shoot(view, enemy)]
        self._dangers: dict[Cell, int] = {}
        self._before: dict[Cell, Cell] = {}
        self._prices: dict[Cell, int] = {}
        self._search = self._spread()

    def danger(self, cell: Cell) -> int:
        if cell not in self._dangers:
            view, toll = self.view, 0
            for gun in self._guns:
                if sight.clear(view, gun, cell):
                    toll += TOLL[cover_from(view, cell, gun)]
            self._dangers[cell] = toll
        return self._dangers[cell]

    def _spread(self) -> Iterator[tuple[Cell, int]]:
        view, budget = self.view, SECONDS_AWAY * movement.full_move(self.view, self.who)
        best, frontier, steps = {self._start: 0}, [(0, 0, self._start)], movement.steps(view)
        while frontier:
            price, cost, cell = heappop(frontier)
            other = view.occupant.get(cell, self.who)
            if price > best[cell] or view.hostile(view.side, other):
                continue
            if other == self.who:
                self._prices[cell] = price
                yield cell, price
            for onward, step in steps[cell].items():
                if cost + step > budget or price + step >= (least := best.get(onward, paths.UNREACHABLE)):
                    continue
                total = price + step * (1 + self.danger(onward))
                if total < least:
                    best[onward], self._before[onward] = total, cell
                    heappush(frontier, (total, cost + step, onward))

    def cheapest_first(self) -> Iterator[tuple[Cell, int]]:
        """The cells in which the fighter could stop, with their prices."""
        yield from list(self._prices.items())
        while found := next(self._search, None):
            yield found

    def to(self, goal: Cell) -> Path:
        """The covered way to a cell.

        It is the shortest way if that gets there this second, as only a watcher can fire before then.
        """
        view, who = self.view, self.who
        shortest = paths.route(view, who, goal) or ()
        at_once = movement.affordable(movement.hops(view, who, shortest), movement.run_left(view, who)) == shortest
        if at_once or not self._guns:
            return shortest
        path = [shortest[-1]]
        if path[0] not in self._prices and not any(cell == path[0] for cell, _ in self._search):
            return shortest
        while self._before[path[-1]] != self._start:
            path.append(self._before[path[-1]])
        return tuple(reversed(path))
