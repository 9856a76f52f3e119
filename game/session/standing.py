"""Standing orders: they carry on by themselves, turn after turn, and stop when something new happens."""

from dataclasses import InitVar, dataclass
from typing import ClassVar

from game.ai.vehicles import steering
from game.analysis.attacks import best_watch
from game.analysis.flanking import bare
from game.analysis.suggestion import DUCKING, Suggestion, runs_low
from game.analysis.threat import known_enemies
from game.analysis.ways import Path
from game.model import orders as o
from game.model import term_keys
from game.model.geometry import Cell, within
from game.model.scene import View
from game.rules import check
from game.rules.core.wounds import crawling
from game.rules.gunfire import shooting
from game.rules.space import movement, paths, sight
from game.rules.vehicles import driving

PATIENCE = 10
"""The seconds after which an order to hold or keep watching lapses."""
AT_HEEL = 3
"""How near a follower keeps to its leader, in metres."""
RUINOUS_RECOIL = -30
UNLIMITED = 10**9
COLD_TRAIL = 8
"""The seconds after which a lost enemy no longer counts as contact."""


def in_contact(view: View) -> bool:
    fresh = (contact for contact in view.contacts.values() if view.clock.second - contact.second < COLD_TRAIL)
    return any(not view.nerves[who].fleeing for who in view.enemies(view.side)) or any(fresh)


def _marks(view: View, who: int) -> set[int]:
    return {enemy for enemy in view.enemies(view.side) if shooting.check_target(view, who, enemy) is None}


@dataclass
class Standing:
    """`next` gives the order for now, or None once the standing order is over."""

    WORD: ClassVar[str]
    """What the list of the crew says of a fighter under it."""
    STOPS: ClassVar[str] = "stops"
    """What the fighter is said to do when news cuts it short."""

    view: InitVar[View]
    who: int

    def __post_init__(self, view: View) -> None:
        self.since = view.clock.second
        self._health = self._health_in(view)
        self._familiar = self.familiar(view)

    def _health_in(self, view: View) -> object:
        """A rigger is hit when its drone is."""
        return view.body[self.who], view.hull.get(view.vantage(self.who))

    def next(self, view: View) -> o.AnyOrder | None:
        raise NotImplementedError

    def ends_turn(self, view: View) -> bool:
        """Whether, once it is over, what is left of the turn is not worth asking about."""
        return False

    def sequel(self, view: View) -> "Standing | None":
        """The standing order that takes its place, once it is over."""
        return None

    def familiar(self, view: View) -> set[int]:
        """The enemies whose coming into sight is no news."""
        return set(view.enemies(view.side))

    def news(self, view: View) -> str | None:
        """Why the player should have this fighter back."""
        if self._health_in(view) != self._health:
            return "hit"
        if view.nerves[self.who].pinned:
            return "pinned"
        if strangers := [enemy for enemy in view.enemies(view.side) if enemy not in self._familiar]:
            return f"{view.identity[strangers[0]].name} is in sight"
        self._familiar = self.familiar(view)
        return None


@dataclass
class GoThere(Standing):
    WORD = "going"
    goal: Cell
    way: Path = ()
    """The way that was shown. It is kept to for as long as it is open."""

    def next(self, view: View) -> o.AnyOrder | None:
        here = view.at(self.who)
        rest = self.way[self.way.index(here) + 1 :] if here in self.way else self.way
        if check.refusal(view, self.who, o.Go(rest)) is None:
            return o.Go(rest)
        path = paths.route(view, self.who, self.goal)
        return o.Go(path) if path else None

    def ends_turn(self, view: View) -> bool:
        return movement.walk_left(view, self.who) < 0 and not in_contact(view)


@dataclass
class Advance(GoThere):
    """To a place with a shot at an enemy. Those who are known of may bob up and down behind their cover."""

    quarry: int = 0

    def sequel(self, view: View) -> Standing | None:
        return _watch_on(view, self.who)

    def ends_turn(self, view: View) -> bool:
        return movement.walk_left(view, self.who) < 0

    def familiar(self, view: View) -> set[int]:
        return set(known_enemies(view))

    def news(self, view: View) -> str | None:
        here, at = view.at(self.who), known_enemies(view).get(self.quarry)
        fresh = not view.stance[self.who].spent
        if fresh and (easy := [enemy for enemy in _marks(view, self.who) if bare(view, view.at(enemy), here)]):
            return f"{view.identity[min(easy)].name} has no cover"
        lost = at is None or not sight.clear(view, self.goal, at)
        return super().news(view) or ("the enemy is no longer there" if lost else None)


@dataclass
class DriveThere(Standing):
    WORD = "driving"
    STOPS = "hands you the wheel"
    goal: Cell

    def familiar(self, view: View) -> set[int]:
        return set(view.identity)

    def news(self, view: View) -> str | None:
        """A pinned driver drives on."""
        news = super().news(view)
        return None if news == "pinned" else news

    def next(self, view: View) -> o.AnyOrder | None:
        """Held up by traffic, it hands the wheel back."""
        order, vehicle = steering.drive_to(view, self.who, self.goal), driving.driven_by(view, self.who)
        return None if vehicle is None or (order == o.Drive(0) and not view.motion[vehicle].speed) else order


@dataclass
class Follow(Standing):
    WORD = "following"
    leader: int

    def next(self, view: View) -> o.AnyOrder | None:
        if not view.fighting(self.leader) or view.nerves[self.who].absent:
            return None
        who, there = self.who, view.at(self.leader)
        if who in view.hull:
            return o.Wait()
        current = view.objective(view.side)
        area = current[1].area if current and current[1].area and there in current[1].area else None
        if area and view.at(who) not in area:
            goal = paths.first_free(view, (cell for cell in area.cells() if not view.ground[cell].wall))
            path = paths.route(view, who, goal) if goal else None
        else:
            path = None if within(view.at(who), there, AT_HEEL - 1) else paths.route(view, who, there)
            path = path and movement.affordable(movement.hops(view, who, path[: 1 - AT_HEEL]), UNLIMITED)
        if not path or view.stance[who].spent:
            return o.Wait()
        return o.Rise() if view.stance[who].down and not crawling(view.body[who]) else o.Go(path)


@dataclass
class KeepFiring(Standing):
    WORD = "firing"
    order: o.AnyOrder

    def familiar(self, view: View) -> set[int]:
        return set(known_enemies(view))

    def next(self, view: View) -> o.AnyOrder | None:
        """Stops rather than fire a shot that recoil has ruined."""
        order = self.order
        if not isinstance(order, o.Fire) or check.refusal(view, self.who, order):
            return order
        first = shooting.shot_chances(view, self.who, order)[0]
        return order if first.terms.get(term_keys.RECOIL, 0) > RUINOUS_RECOIL else None


@dataclass
class Hold(Standing):
    WORD = "holding"

    def next(self, view: View) -> o.AnyOrder | None:
        return None if view.clock.second - self.since >= PATIENCE else o.Wait()


@dataclass
class KeepWatching(Standing):
    """A known enemy that shows itself is news only to a watcher who can shoot at it."""

    WORD = "watching"
    seconds: int = PATIENCE

    def familiar(self, view: View) -> set[int]:
        self._passed_over = _marks(view, self.who)
        return set(known_enemies(view))

    def news(self, view: View) -> str | None:
        fresh = _marks(view, self.who) - self._passed_over
        return super().news(view) or (f"{view.identity[min(fresh)].name} is in sight" if fresh else None)

    def next(self, view: View) -> o.AnyOrder | None:
        lapsed = view.clock.second - self.since >= self.seconds
        engaged = view.trigger[self.who].recoil and _marks(view, self.who)
        if lapsed or engaged:
            return None
        return o.Wait() if movement.walk_left(view, self.who) < 0 else best_watch(view, self.who)


def _watch_on(view: View, who: int) -> KeepWatching | None:
    """For a fighter who is ready, and still has no shot."""
    return None if _marks(view, who) or view.nerves[who].pinned else KeepWatching(view, who, DUCKING)


@dataclass
class Finish(Standing):
    """See a longer action through."""

    WORD = ""
    order: o.AnyOrder

    def news(self, view: View) -> str | None:
        return None if isinstance(self.order, o.Reload) else super().news(view)

    def next(self, view: View) -> o.AnyOrder | None:
        return self.order if self.who in view.task else None


@dataclass
class ReloadAndWatch(Finish):
    def sequel(self, view: View) -> Standing | None:
        return _watch_on(view, self.who)


def routine(view: View, who: int) -> o.AnyOrder | None:
    """What needs no asking: a turret or a passenger on the move, helpless or with no target, waits.

    First it sees to a gun that is jammed or runs low.
    """
    seat = view.seat.get(who)
    riding = seat is not None and seat.number > 0 and view.motion[seat.vehicle].speed and view.hull[seat.vehicle].hp
    driven = riding and seat is not None and driving.driver_of(view, seat.vehicle) is not None
    if not (driven or who in view.hull) or view.nerves[who].absent or view.sheet[who].spells:
        return None
    marks = (other for other in view.sighted if view.side_of(other) in view.squads)
    helpless = view.nerves[who].pinned or (who in view.hull and shooting.check_gun(view, who))
    if not helpless and any(shooting.check_target(view, who, other) is None for other in marks):
        return None
    reload = [o.Reload()] * runs_low(view, who)
    orders: tuple[o.AnyOrder, ...] = (o.Unjam(), *reload, *[o.Watch()] * (who in view.hull), o.Wait())
    return next(order for order in orders if check.refusal(view, who, order) is None)


def carrying_on(view: View, who: int, suggestion: Suggestion) -> Standing | None:
    """The standing order that sees a suggestion through."""
    order, path = suggestion.order, suggestion.path
    match suggestion.then:
        case "hold":
            return Hold(view, who)
        case "watch":
            return KeepWatching(view, who, DUCKING)
        case "finish":
            return Finish(view, who, order)
        case "finish and watch":
            return ReloadAndWatch(view, who, order)
        case "advance" if suggestion.enemy is not None:
            return Advance(view, who, path[-1], path, suggestion.enemy)
        case "go" if suggestion.enemy is not None:
            return GoThere(view, who, known_enemies(view)[suggestion.enemy], path)
    return None
