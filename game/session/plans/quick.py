"""The short plans that see an order through, when it is given by hand."""

from game.analysis import hush
from game.analysis.suggestion import DUCKING, Suggestion
from game.analysis.threat import known_enemies
from game.analysis.ways import Path
from game.model.geometry import Cell
from game.model.orders import AnyOrder, Watch
from game.model.scene import View
from game.session.plans import steps as s
from game.session.plans.conduct import targets_in_line
from game.session.plans.steps import Steps

PATIENCE = 10
"""The seconds after which an order to hold or keep watching lapses."""


def holding() -> Steps:
    return (s.Stay(PATIENCE - 1),)


def watching(view: View, who: int, order: AnyOrder, seconds: int = PATIENCE) -> Steps:
    """`order` begins it. If that is a watch, it counts as the first second."""
    return (s.KeepWatch(None, seconds - isinstance(order, Watch), targets_in_line(view, who)),)


def holding_aim(view: View, who: int, target: int) -> Steps:
    return (s.HoldAim(target, PATIENCE - 1, targets_in_line(view, who)),)


def finishing(order: AnyOrder) -> Steps:
    return (s.Perform(order, begun=True),)


def going(view: View, who: int, goal: Cell, way: Path, quarry: int | None = None) -> Steps:
    return (s.GoTo(goal, "crawl" if view.stance[who].down else hush.gait_for(view, who, way), way=way, quarry=quarry),)


def carrying_on(view: View, who: int, suggestion: Suggestion) -> Steps:
    """After what Enter offers."""
    order, path, then_watch = suggestion.order, suggestion.path, s.KeepWatch(seconds=DUCKING)
    match suggestion.then:
        case "hold":
            return holding()
        case "lie low":
            return (s.Stay(PATIENCE - 1, under_aim=True),)
        case "watch":
            return watching(view, who, order, DUCKING)
        case "finish":
            return finishing(order)
        case "finish and watch":
            return (*finishing(order), then_watch)
        case "advance":
            return (*going(view, who, path[-1], path, suggestion.enemy), then_watch)
        case "go" if suggestion.enemy is not None:
            return going(view, who, known_enemies(view)[suggestion.enemy], path)
        case "go":
            return going(view, who, path[-1], path)
    return ()
