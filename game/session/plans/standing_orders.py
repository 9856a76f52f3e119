"""Reads the standing orders that release 0.1.0 kept beside a save, as plans."""

import msgspec

from game.analysis.suggestion import DUCKING
from game.analysis.ways import Path
from game.model.geometry import Cell
from game.model.orders import AnyOrder, Wait
from game.model.scene import View
from game.session.fight import Fight
from game.session.plans import quick
from game.session.plans import steps as s
from game.session.plans.conduct import openings
from game.session.plans.planner import Planner


class StandingOrder(msgspec.Struct, frozen=True):
    """The fields of every kind."""

    who: int
    goal: Cell = (0, 0)
    way: Path = ()
    quarry: int = 0
    leader: int = 0
    order: AnyOrder = Wait()
    seconds: int = quick.PATIENCE


class StandingOrders(msgspec.Struct, frozen=True):
    standing: tuple[tuple[str, int, StandingOrder], ...] = ()
    """Each with its kind, and the second in which it was given."""
    delegated: tuple[int, ...] = ()
    leader: int | None = None
    crew_follows: bool | None = None


def _steps(view: View, kind: str, since: int, given: StandingOrder) -> s.Steps:
    who, then_watch = given.who, s.KeepWatch(seconds=DUCKING)
    second, order, turn, actor = view.clock
    left = max(0, since + given.seconds - second - (who != actor and who in order[: turn + 1]))
    kinds: dict[str, s.Steps] = {
        "GoThere": quick.going(view, who, given.goal, given.way),
        "Advance": (*quick.going(view, who, given.goal, given.way, given.quarry), then_watch),
        "DriveThere": (s.DriveTo(given.goal),),
        "Follow": (s.Follow(given.leader),),
        "KeepFiring": (s.Repeat(given.order),),
        "Hold": (s.Stay(left),),
        "KeepWatching": (s.KeepWatch(None, left, openings(view, who)),),
        "Finish": quick.finishing(given.order),
        "ReloadAndWatch": (*quick.finishing(given.order), then_watch),
    }
    return kinds[kind]


def adopt(text: str, fight: Fight, planner: Planner) -> None:
    kept = msgspec.json.decode(text, type=StandingOrders)
    planner.plans = {
        given.who: s.Plan(_steps(fight.world.view_of(given.who), kind, since, given))
        for kind, since, given in kept.standing
    }
    planner.delegated = set(kept.delegated)
    planner.crew_follows = planner.crew_follows if kept.crew_follows is None else kept.crew_follows
    if kept.leader is not None:
        planner.lead(fight.world.view_of(kept.leader), kept.leader)
