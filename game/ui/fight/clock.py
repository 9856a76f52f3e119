"""Running the clock, giving go-codes, and saying why the clock stopped."""

from functools import partial

from game.analysis import hush
from game.explain.text import Row, Span, row, sentence
from game.model.orders import Watch
from game.model.scene import View
from game.session.plans import conduct, safety
from game.session.plans import steps as s
from game.session.plans.lookout import listed
from game.session.plans.planner import Planner
from game.session.plans.steps import GoCode
from game.ui.fight.jobs.actions import can_run_on, reminder, run_on
from game.ui.fight.modes.base import ModeHost
from game.ui.fight.modes.plan import PlanMode
from game.ui.toolkit import keys
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action

MOST_REASONS = 4


def _run(screen: ModeHost) -> None:
    planner, view = screen.planner, screen.fight.view
    idle = [who for who in view.squads[view.side] if not planner.steps(who) and who not in planner.delegated]
    default = f" With no plan, {listed(view, idle)} will stay and fire at will." if idle else ""
    planner.run()
    screen.say(f"The clock runs.{default}")
    screen.proceed()


def _give_code(screen: ModeHost, code: GoCode) -> None:
    screen.planner.release(screen.fight.view, code)
    screen.planner.run()
    screen.say(f"Go-code {code}!")
    screen.proceed()


def _carry_on(screen: ModeHost, who: int) -> None:
    screen.planner.carry_on(screen.fight.view, who)
    screen.proceed()


def _go_code(screen: ModeHost) -> Action:
    """It asks first, unless there is one code for which everyone is in place."""
    planner, view = screen.planner, screen.fight.view
    choices, ready = list[Action](), list[Action]()
    for code, fighters in planner.awaited(view).items():
        label, give = f"Go-code {code}: {listed(view, fighters)}", partial(_give_code, screen, code)
        if late := [who for who in fighters if not planner.is_waiting(who, code)]:
            label += f" (not there yet: {listed(view, late)})"
        else:
            ready.append(Action("go-code", label, give, brief=f"go-code {code}"))
        choices.append(Action("", label, give))

    def ask() -> None:
        screen.app.push_screen(Chooser("Give a go-code", choices, screen.perform))

    none = None if choices else "no plan waits for one"
    return ready[0] if len(ready) == 1 else Action("go-code", "Give a go-code", ask, none, "go-code")


def _actions(screen: ModeHost) -> list[Action]:
    who = screen.fight.actor
    assert who is not None
    idle = None if screen.planner.steps(who) else "this fighter has no plan, and a new order ends a halted move"
    carry_on = Action("carry on", "Carry on with this fighter's plan", partial(_carry_on, screen, who), idle)
    if idle and screen.planner.discretion.is_sent(screen.fight.view, who):
        carry_on = Action("carry on", "Run on to the objective", partial(run_on, screen, who))
    return [
        _go_code(screen),
        Action("plan", "Draw the crew's plans", lambda: screen.enter(PlanMode(screen)), brief="plan"),
        Action("run clock", "Run the clock until there is news", partial(_run, screen), brief="clock"),
        carry_on,
    ]


def with_actions(screen: ModeHost, own: list[Action], *, on_bar: bool) -> list[Action]:
    """A mode's own actions, and the clock's for which it has no other use."""
    taken = {action.name for action in own} - {""}
    offered = [action if on_bar else action._replace(brief="") for action in _actions(screen)]
    return [*own[:2], *(action for action in offered if action.name not in taken), *own[2:]]


def following(screen: ModeHost) -> Action:
    planner = screen.planner

    def toggle() -> None:
        planner.crew_follows = not planner.crew_follows
        planner.disband()
        on, off = "Out of contact, the crew follows the leader.", "Each fighter waits for orders."
        screen.say(on if planner.crew_follows else off)

    state = "on" if planner.crew_follows else "off"
    return Action("follow", f"Out of contact the crew follows the leader: {state}", toggle)


def _ways_on(planner: Planner, view: View) -> Row:
    """The button that lets play go on: it gives a go-code, carries on this fighter's plan, or runs the clock."""
    who = view.clock.actor
    if any(all(planner.is_waiting(each, code) for each in crew) for code, crew in planner.awaited(view).items()):
        return keys.button("go-code", "gives it", "dim")
    if who is not None and planner.is_halted(who):
        words = "gets {} clear" if safety.escape(view, who) else f"carries on {{}}'s {s.name_of(planner.plans[who])}"
        return keys.button("carry on", words.format(view.identity[who].name), "dim")
    if who is not None and can_run_on(planner, view, who):
        return keys.button("carry on", "runs on", "accent")
    return reminder(planner, view) or keys.button("run clock", "plays all turns to the next stop", "dim")


def _unasked(planner: Planner, view: View) -> str:
    """Who has done what since the player was last told. Those who have fallen since are left to the log."""
    doers: dict[str, list[int]] = {}
    for who, words in planner.discretion.done.items():
        if view.fighting(who):
            doers.setdefault(words, []).append(who)
    planner.discretion.done.clear()
    deeds = "; ".join(f"{listed(view, those)} {words}" for words, those in doers.items())
    return f"Unasked: {deeds}. " if deeds else ""


def stop_row(planner: Planner, view: View) -> Row:
    """Why the clock has stopped, why for this fighter, and the key that goes on."""
    reasons = planner.reasons
    told = "; ".join(reasons[:MOST_REASONS]) + f"; and {len(reasons) - MOST_REASONS} more" * (
        len(reasons) > MOST_REASONS
    )
    told += "".join(f"; {words}" for words in (planner.felled, planner.routed) if words)
    told += f". {planner.why_asked}" * bool(planner.why_asked)
    stop = Span(" STOP ", "ground bold on accent")
    return row(
        stop, Span(f" {sentence(told)}. ", "accent"), Span(_unasked(planner, view), "dim"), *_ways_on(planner, view)
    )


def waiting_row(planner: Planner, view: View, ordered: int | None) -> Row:
    """The message at an ordinary prompt: what was done unasked, a key that saves turns, or what will be done next."""
    who = view.clock.actor
    assert who is not None
    rout, planner.routed = f"{planner.routed}. " * bool(planner.routed), ""
    unasked = _unasked(planner, view)
    lapse = f"{planner.lapsed}. " * bool(planner.lapsed)
    deeds = lapse + rout + unasked
    if planner.is_halted(who):
        return row(Span(f"{deeds}This {s.name_of(planner.plans[who])} is halted. ", "accent"), *_ways_on(planner, view))
    if leave := reminder(planner, view):
        return row(Span(deeds, "accent"), *leave)
    if deeds:
        return row(Span(deeds + f"{keys.shown('back')} stops that." * bool(unasked), "accent"))
    can_wait = planner.spares_prompts and conduct.possible(view, who, Watch()) and not safety.in_blast(view, who)
    if can_wait and view.clock.second >= planner.smoke_told and (seconds := conduct.smoke_left(view, who)):
        planner.smoke_told = view.clock.second + seconds
        wait = keys.button("keep watching", f"watches until it clears, in {seconds} s", "dim")
        return row(Span("Smoke blocks the view. ", "accent"), *wait)
    if ordered is not None and ordered != who and not planner.steps(ordered) and planner.discretion.ran(view, ordered):
        return row(Span(f"{view.identity[ordered].name} ran, and that ended its turn.", "accent"))
    return [] if ordered is None or planner.is_halted(ordered) else _promise(planner, view, ordered)


def _promise(planner: Planner, view: View, who: int) -> Row:
    """What a fighter will do unasked to see an order through."""
    match planner.steps(who) if who in view.squads[view.side] else ():
        case (s.HoldAim(target=target, odds=int()),) if view.trigger[who].aim_at == target:
            name, asks = view.identity[target].name, hush.is_hushed(view)
            deed = f"aim at {name}, and ask before it fires" if asks else f"fire at {name} when it has the shot"
        case (s.Engage(order=order),):
            deed = f"keep at {view.identity[order.target].name}"
        case (s.KeepWatch(seconds=int()),) if hush.is_hushed(view):
            deed = f"keep watching, and ask before it fires. {keys.shown('watch')} fires at any guard who moves"
        case (s.Stay(seconds=None),) if not planner.plans[who].drawn:
            deed = "hold here until there is news"
        case () if who in view.squads[view.side] and planner.discretion.keeps_firing(view, who):
            deed = "keep firing while that is plainly best"
        case _:
            return []
    return row(Span(f"{view.identity[who].name} will {deed}. {keys.shown('back')} takes that back.", "accent"))
