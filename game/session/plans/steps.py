"""A plan, and the steps that it is made of."""

from typing import Literal, get_args

from game.analysis.ways import Path
from game.model.base import Data
from game.model.geometry import Cell
from game.model.orders import AnyOrder, Strike

Pace = Literal["run", "walk", "crawl"]
GoCode = Literal["A", "B", "C"]
PACES: tuple[Pace, ...] = get_args(Pace)
GO_CODES: tuple[GoCode, ...] = get_args(GoCode)
USUAL_ODDS = 10
"""The chance to hurt, in percent, from which a fighter fires unless it is told another."""


class PlanStep(Data, frozen=True, tag=str.lower, tag_field="step"):
    pass


class GoTo(PlanStep, frozen=True):
    """At a walk, the fighter fires or watches at the end of each second."""

    goal: Cell
    pace: Pace = "run"
    covered: bool = False
    way: Path = ()
    """The way that was shown. It is kept to for as long as it is open."""
    quarry: int | None = None
    """The enemy whom the move is to get a shot at. The plan ends when there is a clear one, or the enemy has gone."""


class DriveTo(PlanStep, frozen=True):
    goal: Cell


class Follow(PlanStep, frozen=True):
    leader: int
    casual: bool = False
    """The fighter fell in unasked, and drops out at the first contact."""


class KeepWatch(PlanStep, frozen=True):
    """With no `seconds`, it also fires at whoever shows in its arc. With them, any new opening ends it."""

    toward: Cell | None = None
    seconds: int | None = None
    passed_over: tuple[int, ...] = ()
    """The targets that are not new."""


class HoldAim(PlanStep, frozen=True):
    """Keep an aim on an enemy, and fire when there is a shot, unless something new needs deciding."""

    target: int
    seconds: int
    passed_over: tuple[int, ...] = ()
    """The enemies whose threats are not new."""
    rival: int = 0
    """The chance to hurt another target, in percent, that was passed over."""
    odds: int | None = None
    """The chance to hurt that the aim promised. With none, the shot is left to the player."""


class Engage(PlanStep, frozen=True):
    """Go for an enemy and strike, until it is down or something new needs deciding."""

    order: Strike
    passed_over: tuple[int, ...] = ()
    rival: int = 0


class FireAtWill(PlanStep, frozen=True):
    odds: int = USUAL_ODDS


class Stay(PlanStep, frozen=True):
    """Hold fire where it is, on foot or aboard."""

    seconds: int | None = None
    under_aim: bool = False
    """It ends as soon as no aim is held on the fighter's cover."""


class Suppress(PlanStep, frozen=True):
    """Spray a place until the gun is dry."""

    at: Cell


class OpenDoor(PlanStep, frozen=True):
    """A locked one is forced, or picked, until it gives."""

    at: Cell
    quietly: bool = False


class TakeCover(PlanStep, frozen=True):
    """Get down, at the best place within a run."""


class Embark(PlanStep, frozen=True):
    """Go to a vehicle, wherever it is by then, and get in."""

    vehicle: int
    drives: bool = False


class Disembark(PlanStep, frozen=True):
    """Get out, once the vehicle is slow enough for that to do no harm."""


class Tend(PlanStep, frozen=True):
    """Go to a friend, wherever it is by then, and give first aid or stop its bleeding."""

    patient: int


class Seize(PlanStep, frozen=True):
    """Jack in, go to a device and use it. With none, search until a new one is found."""

    device: int | None = None
    on: bool = False
    searched: tuple[int, ...] = ()
    """The nodes that the search has been to."""


class Perform(PlanStep, frozen=True):
    """One order, seen through if it takes more than a turn."""

    order: AnyOrder
    begun: bool = False


class Repeat(PlanStep, frozen=True):
    """One attack, for as long as it can be made and recoil has not ruined it."""

    order: AnyOrder


class AwaitCode(PlanStep, frozen=True):
    code: GoCode = "A"
    released: int | None = None
    """The second from which the fighter may go on, once the code has been given."""


AnyStep = (
    GoTo | DriveTo | Follow | KeepWatch | FireAtWill | Stay | Suppress | OpenDoor | TakeCover | Embark | Tend | Seize
    | Disembark | HoldAim | Engage | Perform | Repeat | AwaitCode
)  # fmt: skip
Steps = tuple[AnyStep, ...]
ENDING = Stay(0)
"""A last step that holds back the end of a plan until its fighter can do something else."""


class Plan(Data, frozen=True):
    steps: Steps
    """Those still to come, with the one under way first."""
    drawn: bool = False
    """One that is not drawn only sees an order through, and the next order takes its place."""
    halted: bool = False
    """Its fighter is asked for orders, until the clock is run or the plan is edited."""


def is_endless(step: AnyStep) -> bool:
    """Such a step lasts for good if it is the last, until the go-code if a wait is next, and otherwise for a turn."""
    return isinstance(step, FireAtWill | Follow) or (isinstance(step, KeepWatch | Stay) and step.seconds is None)


def is_idle(steps: Steps) -> bool:
    """Whether a fighter with these steps has nothing to do for now but wait, watch, follow or fire at will."""
    return not steps or isinstance(steps[0], Stay | KeepWatch | FireAtWill | Follow | AwaitCode)


def current_wait(steps: Steps) -> AwaitCode | None:
    """The wait that a fighter has come to."""
    first = next((step for step in steps[:2] if not is_endless(step)), None)
    return first if isinstance(first, AwaitCode) else None


def is_unbidden(step: AnyStep) -> bool:
    """Whether it sees through an order that might have been meant for one turn."""
    return isinstance(step, Engage) or (isinstance(step, HoldAim) and step.odds is not None)


def is_more_than_a_chore(step: AnyStep) -> bool:
    return not (isinstance(step, Perform) and step.begun)


def asks_back(step: AnyStep) -> bool:
    """Whether a step ends early because something needs deciding, and not because it cannot be done."""
    return isinstance(step, HoldAim) or is_unbidden(step)


def name_of(plan: Plan) -> str:
    """What the player knows it as. Only one that was drawn is a plan."""
    names = {HoldAim: "aim", KeepWatch: "watch", Stay: "hold", GoTo: "move", Engage: "attack", Repeat: "attack"}
    return "plan" if plan.drawn else names.get(type(plan.steps[0]), "order")


def is_casual(plan: Plan) -> bool:
    return isinstance(step := plan.steps[0], Follow) and step.casual
