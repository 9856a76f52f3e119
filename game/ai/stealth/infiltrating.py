"""A job among guards with cones. The fighter does what it would if no one were about, but quietly."""

from collections.abc import Callable

from game.ai.core import objectives
from game.ai.gunfire import shooting
from game.ai.situation import Situation
from game.ai.stealth import stalking
from game.ai.stealth.creeping import PATIENCE, Creep
from game.analysis import hush
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import Cell, distance, within
from game.rules.check import RULES
from game.rules.core.objectives import quarry
from game.rules.stealth import cones

BOLD = 5
"""The seconds for which one who has waited in vain for a gap goes on without one."""
QUIET_SHARE = 45
"""The percent of the time allowed after which there is none left for creeping."""


def is_on(s: Situation) -> bool:
    """Whether the guards were off their guard to begin with, and none is known to be fighting."""
    view = s.view
    if not (view.off_guard and s.knows("stealth")) or view.side in view.off_guard:
        return False
    if s.nerves.fleeing or s.nerves.pinned or s.who in view.hull or 100 * s.second > QUIET_SHARE * view.limit:
        return False
    return hush.is_hushed(view) and not s.perils


def _prey(creep: Creep) -> int | None:
    """The nearest of those whom the side has come to beat."""
    s = creep.s
    if objectives.errand(s) is not None:
        return None
    named = quarry(s.view, s.view.side)
    wanted = [who for who in creep.guards if who not in s.view.lens and (who in named or not named)]
    return min(wanted, key=lambda who: distance(s.here, creep.guards[who][0].at), default=None)


def _make_for(creep: Creep, goal: Cell, job: o.Decision, prey: int | None) -> o.Decision | None:
    s = creep.s
    guards = stalking.in_the_way(creep, goal)
    close = [who for who, beats in creep.guards.items() if within(s.here, beats[0].at, stalking.CLOSE)]
    if taken := stalking.take_down(creep, [*guards, *close, *([] if prey is None else [prey])]):
        return taken
    sentry = next((who for who in guards if creep.stays(who) and s.view.vigil[who].mood == "calm"), None)
    if sentry is not None and (cleared := stalking.clear_the_way(creep, sentry)):
        return cleared
    plan = job.plan or s.plan
    return creep.towards(goal, f"creeping: {job.why}", aim=plan.aim, goal=plan.goal)


def infiltrate(s: Situation, usual: Callable[[Situation], o.Decision]) -> o.Decision:
    """`usual` is the bot's ordinary way of deciding."""
    alone = Situation(s.view, s.who, s.profile.without("duck"), heeding=[])
    wait = o.Decision(o.Wait(), "waiting for a gap", s.plan)
    if s.nerves.absent or not s.move:
        job = usual(alone)
        return wait if RULES[type(job.order)].loud else job
    if PATIENCE < s.idle <= PATIENCE + BOLD:
        job = usual(s)
        return replace(job, plan=replace(job.plan or s.plan, since=s.plan.since))
    if s.idle > PATIENCE:
        s.plan = replace(s.plan, since=s.second)
        wait = replace(wait, plan=s.plan)
    creep = Creep(s)
    if hiding := stalking.hide_body(creep):
        return hiding
    if (prey := _prey(creep)) is not None:
        return _make_for(creep, creep.guards[prey][0].at, o.Decision(o.Wait(), "stalking"), prey) or wait
    job = usual(alone)
    if isinstance(job.order, o.Go):
        return _make_for(creep, job.order.path[-1], job, None) or wait
    if isinstance(job.order, o.Force):
        job = s.decide(o.Pick(job.order.at), "picking the lock, for quiet", since=s.second) or wait
    if (creep.standing(s.here) or creep.standing(s.here, 2)) and (moved := _make_for(creep, s.here, job, None)):
        return moved
    order = o.Wait() if RULES[type(job.order)].loud else job.order
    return o.Decision(order, job.why, replace(job.plan or s.plan, since=s.second))


def stop_the_word(s: Situation) -> o.Decision | None:
    """Let go of any body, and shoot first at the guard who is about to raise the alarm."""
    view = s.view
    if s.plan.aim == "hide" and (freed := s.decide(o.Release(), "no time to hide it", aim="")):
        return freed
    if not (view.vigil and s.knows("stealth")):
        return None
    woken = [foe for foe in s.targets if foe.who in view.vigil and not cones.is_posted(view, foe.who)]
    raising = [foe for foe in woken if view.vigil[foe.who].mood == "raising"] or woken
    if len(woken) > 2 or not raising or view.alerts[view.side_of(raising[0].who)].level == "alarm":
        return None
    intent = Situation(view, s.who, s.profile, heeding=[foe.who for foe in raising])
    shot = shooting.best_shot(intent)
    return shot and s.decide(shot.order, "stopping the alarm", since=s.second)
