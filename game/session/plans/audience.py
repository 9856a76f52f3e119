"""Whom a piece of news concerns, and in whose turn it is worth telling."""

from game.analysis.default_action import at_the_wheel
from game.model.geometry import distance
from game.model.scene import View
from game.rules.space import movement
from game.session.plans import conduct
from game.session.plans.lookout import FALLEN, News


def is_overtaken(view: View, news: News) -> bool:
    """That a fighter was hit is not worth saying beside its fall."""
    return news.cause == "wound" and any(who in view.out and view.out[who].fate in FALLEN for who in news.about)


def concerned(view: View, news: News) -> list[int]:
    """News about a vehicle concerns those who sit in it or rig it."""
    squad = view.squads[view.side]
    users = [who for who in squad if (mount := view.mount(who)) and mount.vehicle in news.about]
    return [who for who in squad if not news.about or who in news.about or who in users]


def is_helpless(view: View, who: int) -> bool:
    nerves = view.nerves[who]
    pinned = nerves.pinned and at_the_wheel(view, who) is None
    return bool(pinned or nerves.stunned or conduct.is_passenger(view, who))


def able(view: View, news: News) -> list[int]:
    """Those whom it is about who can act on it themselves."""
    return [who for who in news.about if view.fighting(who) and not is_helpless(view, who)]


def is_anothers(view: View, news: News, who: int) -> bool:
    """Whether it is of a gun or a blade that a friend of this fighter will have its own turn to answer."""
    friends = [other for other in able(view, news) if conduct.forced(view, other) is None]
    declared = news.cause == "threat" and news.source is not None and not news.blast
    return declared and who not in news.about and any(other in view.squads[view.side] for other in friends)


def helpers(view: View, news: News) -> list[int]:
    """Those who could shoot at the source of a threat, or after a wound, shoot back or run to the fallen."""
    if news.cause not in ("threat", "wound") or news.blast:
        return []
    free = [who for who in view.squads[view.side] if not is_helpless(view, who) and conduct.forced(view, who) is None]
    if news.source is not None:
        return [who for who in free if news.source in conduct.targets_in_line(view, who)]
    lying = [view.at(who) for who in view.out if view.out[who].fate == "out" and _lies_among_us(view, who)]
    near = [who for who in free if any(distance(view.at(who), at) <= movement.full_move(view, who) for at in lying)]
    return [who for who in free if who in near or conduct.targets_in_line(view, who)]


def _lies_among_us(view: View, who: int) -> bool:
    return who in view.place and view.side_of(who) == view.side
