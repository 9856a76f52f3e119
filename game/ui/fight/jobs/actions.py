"""One order that sends the whole crew to the objective, or to the way out."""

from game.analysis import onward
from game.analysis.threat import Exposure
from game.explain.text import Row, Span, percent, row
from game.model.orders import Go, Rise
from game.model.scene import View
from game.rules import check
from game.session.plans import errands, safety
from game.session.plans.lookout import listed
from game.session.plans.planner import Planner
from game.ui.fight.modes.base import ModeHost
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.toolkit import keys
from game.ui.toolkit.dialogs import Confirmation
from game.ui.toolkit.keys import Action


def _place(view: View) -> str:
    return "the way out" if onward.exit_of(view) else "the job"


def _offer_to_move_out(screen: ModeHost) -> None:
    """It asks first if the run of the fighter whose turn it is would take it into serious danger at once."""
    view, who = screen.fight.view, screen.fight.view.clock.actor
    assert who is not None
    step = onward.next_step(view, who) if who in errands.free_to_go(view) else None
    run = step.order if step and isinstance(step.order, Go) and not check.refusal(view, who, step.order) else None
    if step is None or run is None or safety.risk(view, who, run) < safety.SERIOUS:
        _move_out(screen)
        return
    risk = safety.risk_of_the_way(Exposure(view, who), step.path or run.path)
    question = f"{view.identity[who].name} would run now. The way risks {percent(risk)}."
    screen.app.push_screen(Confirmation(question, "Not yet", f"Everyone to {_place(view)}", lambda: _move_out(screen)))


def _move_out(screen: ModeHost) -> None:
    """The fighter whose turn it is goes at once."""
    view, who = screen.fight.view, screen.fight.view.clock.actor
    assert who is not None
    crew = errands.free_to_go(view)
    step = onward.next_step(view, who) if who in crew else None
    screen.planner.send(view, crew)
    screen.say(f"Off to {_place(view)}: {listed(view, crew)}. {keys.shown('back')} takes that back.")
    if step and isinstance(step.order, Go) and not (screen.planner.steps(who) or check.refusal(view, who, step.order)):
        screen.give(step.order, errands.steps_for(view, [who]).get(who, ()))
    else:
        screen.proceed()


def can_run_on(planner: Planner, view: View, who: int) -> bool:
    """Whether one who was sent, and is asked all the same, has a next step to take."""
    if planner.steps(who) or not planner.discretion.is_sent(view, who) or who not in errands.free_to_go(view):
        return False
    step = onward.next_step(view, who)
    return step is not None and isinstance(step.order, Go | Rise)


def run_on(screen: ModeHost, who: int) -> None:
    """Run on to the objective, whatever this second risks. One who is down gets up first."""
    view = screen.fight.view
    step = onward.next_step(view, who) if can_run_on(screen.planner, view, who) else None
    if step is None:
        screen.say("It cannot run on from here.")
    elif isinstance(step.order, Rise):
        screen.give(step.order, then=lambda: run_on(screen, who))
    else:
        screen.give(step.order, errands.steps_for(view, [who])[who])


def _everyone(mode: TurnMode) -> list[Action]:
    """The action that sends everyone. It is not offered where every turn is asked for, as in a lesson."""
    screen, view = mode.screen, mode.view
    if not screen.planner.spares_prompts:
        return []
    refusal = None if errands.free_to_go(view) else "no one has a place to get to"
    leaving = onward.exit_of(view) is not None and refusal is None
    label = f"Everyone to {_place(view)}"
    return [Action("move out", label, lambda: _offer_to_move_out(screen), refusal, "all leave" * leaving, rare=leaving)]


def reminder(planner: Planner, view: View) -> Row:
    """Say that it is time to go, if several have yet to be sent. Nothing is said if leaving was the whole job."""
    first = next((job for job in view.objectives if job.side == view.side), None)
    if not (planner.spares_prompts and onward.exit_of(view)) or (first and first.kind == "extract"):
        return []
    crew = errands.free_to_go(view)
    if sum(not planner.discretion.is_sent(view, who) for who in crew) < 2:
        return []
    return row(Span("Time to go. ", "accent bold"), *keys.button("move out", "sends everyone to the way out", "accent"))


ACTIONS: Actions = {"speciality": _everyone}
