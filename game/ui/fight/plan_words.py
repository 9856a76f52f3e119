"""A plan's steps and times, in few words."""

from game.explain.names import lowered
from game.explain.text import Row, Span, row
from game.model import orders as o
from game.model.geometry import COMPASS, Cell, bearing
from game.model.scene import View
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.timetable import Slot, When

_ORDERS: dict[type[o.Order], str] = {
    o.Drop: "get down",
    o.Rise: "get up",
    o.Door: "work the door",
    o.Breach: "set a wall charge",
    o.Aid: "give first aid",
    o.Pick: "pick the lock",
    o.Force: "force the door",
    o.Ready: "change weapon",
    o.Man: "change weapon",
    o.Tamper: "work the panel",
    o.Hotwire: "hot-wire",
    o.JackIn: "jack in",
    o.JackOut: "jack out",
    o.Take: "pick up a weapon",
    o.Release: "let go",
    o.Grab: "pick it up",
    o.Handle: "work on it",
    o.HoldUp: "hold them up",
}
_DOINGS: dict[type[s.PlanStep], str] = {
    s.GoTo: "going",
    s.DriveTo: "driving",
    s.Follow: "following",
    s.KeepWatch: "watching",
    s.HoldAim: "aiming",
    s.Engage: "fighting",
    s.FireAtWill: "at will",
    s.Stay: "holding",
    s.Suppress: "spraying",
    s.Repeat: "firing",
    s.Seize: "hacking",
}


def time_of(when: When) -> str:
    """The seconds of the clock, or those after a go-code."""
    text = f"{when.code}+{when.second}" if when.code else f":{when.second % 60:02}"
    return text if when.sure else f"{text}?"


def _towards(origin: Cell, cell: Cell | None) -> str:
    return "" if cell is None or cell == origin else f" {COMPASS[bearing(origin, cell)]}"


def words(view: View, who: int, slot: Slot) -> str:
    match step := slot.step:
        case s.GoTo():
            return f"{step.pace} {len(slot.path)} m{', covered' * step.covered}"
        case s.DriveTo():
            return "drive there"
        case s.Follow():
            return f"follow {view.identity[step.leader].name}"
        case s.KeepWatch():
            return f"watch{_towards(slot.at, step.toward)}"
        case s.HoldAim():
            return f"{'hold aim on' if step.odds is None else 'aim and fire at'} {view.identity[step.target].name}"
        case s.Engage():
            return f"fight {view.identity[step.order.target].name}"
        case s.FireAtWill():
            return f"fire at {step.odds}% or more"
        case s.Stay():
            return "ride quietly" if who in view.seat else "hold fire"
        case s.Suppress():
            return f"suppress{_towards(slot.at, step.at)}"
        case s.OpenDoor() if view.ground[step.at].locked:
            return "pick the lock" if step.quietly else "force the door"
        case s.OpenDoor():
            return "open the door"
        case s.TakeCover():
            return "take cover"
        case s.Embark():
            return f"{'drive' if step.drives else 'ride in'} {view.identity[step.vehicle].name}"
        case s.Disembark():
            return "get out"
        case s.Tend():
            return f"aid {view.identity[step.patient].name}"
        case s.Seize():
            return "search the net" if step.device is None else f"hack {view.identity[step.device].name}"
        case s.Repeat():
            return "keep attacking"
        case s.AwaitCode():
            return f"wait for go-code {step.code}" if step.released is None else f"go on {step.code}"
        case s.Perform(order=o.Lob(weapon=weapon)) if weapon < len(view.kit[who].weapons):
            return f"throw {lowered(view.kit[who].weapons[weapon].name)}"
        case _:
            return _ORDERS.get(type(step.order), type(step.order).__name__.lower())


def slot_row(view: View, who: int, slot: Slot, tone: str = "") -> Row:
    return row(Span(f"{time_of(slot.when):<5}", tone or "accent"), Span(words(view, who, slot), tone))


def doing(planner: Planner, who: int) -> str:
    """What the list of the crew says of a fighter."""
    steps = planner.steps(who)
    if who in planner.delegated:
        return "bot"
    if not steps:
        return "at will" * planner.running
    if planner.plans[who].halted:
        return "halted"
    wait = s.current_wait(steps)
    return f"awaits {wait.code}" if wait else _DOINGS.get(type(steps[0]), "busy")
