"""Whom a piece of news concerns, and in whose turn it is worth telling."""

from collections.abc import Mapping
from functools import partial
from math import prod

from game.analysis import hush
from game.analysis.default_action import Choices, at_the_wheel
from game.analysis.journey import Journey
from game.analysis.threat import Exposure, Threat
from game.model.base import replace
from game.model.geometry import METRE, distance
from game.model.scene import View
from game.rules.core import fallen
from game.rules.core.wounds import crawling
from game.rules.space import movement
from game.session.plans import conduct, runner
from game.session.plans import steps as s
from game.session.plans.lookout import FALLEN, News
from game.session.plans.safety import MUCH_RISKIER, SERIOUS

GOOD_SHOT = 25
"""The chance to hurt, in percent, from which a shot at a new enemy is worth halting a plan for."""


def is_overtaken(view: View, news: News) -> bool:
    """Whether the news is of a wound to one who has since fallen, and so is no longer worth telling."""
    return news.cause == "wound" and any(who in view.out and view.out[who].fate in FALLEN for who in news.about)


def rank(news: News) -> tuple[bool, bool]:
    """The order of telling: falls, then objectives, then the rest."""
    return not news.fall, not news.met


def concerned(view: View, news: News) -> list[int]:
    """Those of the crew whom a piece of news concerns. News of a vehicle concerns its riders and its rigger."""
    squad = view.squads[view.side]
    users = [who for who in squad if (mount := view.mount(who)) and mount.vehicle in news.about]
    return [who for who in squad if not news.about or who in news.about or who in users]


def is_helpless(view: View, who: int) -> bool:
    nerves = view.nerves[who]
    pinned = nerves.pinned and at_the_wheel(view, who) is None
    return bool(pinned or nerves.stunned or conduct.is_passenger(view, who))


def able(view: View, news: News) -> list[int]:
    """Those whom it is about who can act on it themselves."""
    return [who for who in concerned(view, news) if news.about and not is_helpless(view, who)]


def is_anothers(view: View, who: int, news: News) -> bool:
    """Whether news that has not halted a fighter's plan can wait for the turn of one whom it concerns more."""
    if news.about:
        return news.cause is not None and who not in concerned(view, news)
    return news.cause in ("enemy", "noticed")


def has_no_say(view: View, who: int, news: News, going: bool) -> bool:
    """Whether a fighter could do nothing about some news. `going` is whether it has a plan that is not halted.

    One who has run can still change its way for news of its own, and a threat is worth dropping a reload for.
    """
    if news.cause is not None and conduct.is_stranded(view, who):
        return True
    if news.is_declared and who in able(view, news):
        return conduct.is_spent(view, who)
    return conduct.forced(view, who) is not None or (going and movement.has_run(view, who) and who not in news.about)


def left_for_others(view: View, news: News, who: int) -> News | None:
    """The part of a threat or a wound that friends of this fighter will have their own turns to answer."""
    others = [other for other in able(view, news) if other != who and not conduct.is_stranded(view, other)]
    if not (others and (news.is_declared or news.cause == "wound")):
        return None
    about = tuple(each for each in news.about if each != who) if who in concerned(view, news) else news.about
    return None if who in concerned(view, news) and about == news.about else news._replace(about=about)


def without(news: News, who: int) -> News | None:
    """What is left to tell, once a fighter has dealt with its own part."""
    if who not in news.about or news.cause == "wound":
        return news
    about = tuple(each for each in news.about if each != who)
    return news._replace(about=about) if about else None


def why_ask(view: View, told: list[News], who: int) -> str:
    """Why a stop asks a fighter whom none of its news is about."""
    if not told or any(news.about and who in concerned(view, news) for news in told):
        return ""
    name = view.identity[who].name
    if not any(who in helpers(view, news) for news in told):
        return f"{name} is next to act"
    return f"{name} can {'fire back' if conduct.targets_in_line(view, who) else 'help'}"


def minding(view: View, news: News, plans: Mapping[int, s.Plan], *, spares_prompts: bool) -> list[int]:
    """Those whose plans a piece of news may halt.

    Among guards it spares those who lie up unseen, unless that would leave no one to be told of a guard's suspicion.
    """
    crew = [who for who in concerned(view, news) if not (news.met or conduct.is_passenger(view, who))]
    live = [who for who in crew if who in plans and not (plans[who].halted or s.is_casual(plans[who]))]
    if news.cause in ("enemy", "noticed") and hush.is_hushed(view):
        rest = [who for who in live if not _lies_up(view, who, plans[who])]
        asked = any(who not in plans or plans[who].halted for who in crew)
        live = rest if rest or asked or news.cause == "enemy" else live[:1]
    if news.cause == "wound" and not news.about:
        return [who for who in live if _minds_a_fall(view, who, plans[who])]
    if news.cause == "noticed" and not news.about and spares_prompts:
        return [who for who in live if _minds_an_alarm(view, who, plans[who])]
    return live


def is_bystanding(view: View, who: int, plans: Mapping[int, s.Plan]) -> bool:
    """Whether a fighter waits among guards who have noticed nothing, while others follow drawn plans."""
    planned = [other for other in view.squads[view.side] if other in plans and plans[other].drawn]
    busy = [other for other in planned if plans[other].steps != (s.ENDING,)]
    return bool(busy) and who not in busy and hush.is_hushed(view)


def _lies_up(view: View, who: int, plan: s.Plan) -> bool:
    return isinstance(plan.steps[0], s.Stay | s.KeepWatch) and not hush.stirs(view, who)


def _minds_a_fall(view: View, who: int, plan: s.Plan) -> bool:
    """Whether a friend's fall halts a plan.

    It halts no work that is half done. It takes a fighter from its post only if that one is the nearest to help.
    """
    posted = not plan.drawn and isinstance(plan.steps[0], s.HoldAim | s.Engage | s.KeepWatch | s.Stay | s.GoTo)
    return who not in view.task and (not posted or can_save(view, who))


def _minds_an_alarm(view: View, who: int, plan: s.Plan) -> bool:
    """Whether being noticed halts a plan.

    Once the fight is open, it halts only the move of the one whose turn it is. Other moves end by their own risk.
    """
    return plan.drawn or who == view.clock.actor or conduct.is_quiet(view) or not isinstance(plan.steps[0], s.GoTo)


def can_save(view: View, who: int) -> bool:
    """Whether it is the nearest on its feet to a bleeding friend."""
    free = [other for other in view.squads[view.side] if not (is_helpless(view, other) or crawling(view.body[other]))]
    bleeding = (other for other in view.out if _lies_among_us(view, other) and fallen.seconds_left(view, other))
    return any(who == min(free, key=partial(_apart, view, other), default=None) for other in bleeding)


def _apart(view: View, one: int, other: int) -> int:
    return distance(view.at(one), view.at(other))


def can_weigh(view: View, who: int, steps: s.Steps, news: News) -> bool:
    """Whether a new enemy need halt a plan only if it `matters`. Among guards, and in a vehicle, any does."""
    plain = isinstance(steps[0], s.GoTo | s.KeepWatch | s.Stay | s.HoldAim | s.Engage | s.Perform | s.Tend)
    awake = not (hush.is_hushed(view) or conduct.is_quiet(view))
    return bool(news.strangers) and (plain or s.is_unbidden(steps[0])) and awake and not view.mount(who)


def matters(view: View, who: int, steps: s.Steps, strangers: tuple[int, ...]) -> bool:
    """Whether new enemies give a fighter a shot, or endanger it where this second or its move will leave it.

    One who is already attacking weighs its targets itself, and one who runs for the objective or has work wants none.
    """
    step, exposure = steps[0], Exposure(view, who)
    busy = s.asks_back(step) or conduct.runs_for_the_objective(view, step) or who in view.task
    if not busy and conduct.shot(Choices(view, who), GOOD_SHOT, strangers.__contains__):
        return True
    poses = [exposure.staying]
    if isinstance(step, s.GoTo) and (way := runner.way_of(view, who, step)):
        journey = Journey(view, who, step.goal, way)
        if not journey.watchers.keys().isdisjoint(strangers):
            return True
        stride = max(1, movement.full_move(view, who) // METRE)
        poses = [exposure.standing_at(cell) for cell in (*way[max(0, len(journey.now) - 1) :: stride], way[-1])]
    least = MUCH_RISKIER if isinstance(step, s.GoTo) else SERIOUS
    return any(_added_risk(exposure.at(pose), strangers) >= least for pose in poses)


def _added_risk(threats: list[Threat], strangers: tuple[int, ...]) -> float:
    """How much new enemies add to a risk."""
    old = prod(1 - threat.hurt for threat in threats if threat.who not in strangers)
    new = prod(1 - threat.hurt for threat in threats if threat.who in strangers)
    return old * (1 - new)


def once_up(view: View, who: int, steps: s.Steps) -> s.Steps:
    """For one who has got up to watch, the targets that this shows are not new, unless it has a good shot at one."""
    if steps and isinstance(steps[0], s.KeepWatch) and not conduct.shot(Choices(view, who), GOOD_SHOT):
        return (replace(steps[0], passed_over=conduct.openings(view, who)), *steps[1:])
    return steps


def helpers(view: View, news: News) -> list[int]:
    """Those who could shoot at the source of a threat, or after a wound, shoot back or run to the fallen."""
    if news.cause not in ("threat", "wound") or news.blast:
        return []
    free = [who for who in view.squads[view.side] if not (is_helpless(view, who) or conduct.is_stranded(view, who))]
    if news.source is not None:
        return [who for who in free if news.source in conduct.targets_in_line(view, who)]
    lying = [view.at(who) for who in view.out if view.out[who].fate == "out" and _lies_among_us(view, who)]
    near = [who for who in free if any(distance(view.at(who), at) <= movement.full_move(view, who) for at in lying)]
    return [who for who in free if who in near or conduct.targets_in_line(view, who)]


def _lies_among_us(view: View, who: int) -> bool:
    return who in view.place and view.side_of(who) == view.side
