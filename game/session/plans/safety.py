"""What a fighter who acts unasked risks, and keeping it out of a blast."""

from game.analysis import answers, held_aims
from game.analysis.declared import declared_by
from game.analysis.journey import Journey, watched_rising
from game.analysis.remembered import recalled
from game.analysis.risks import Risks
from game.analysis.tells import IN_PLAY, Tell, against, burning
from game.analysis.threat import Exposure, either
from game.analysis.ways import Path
from game.model import orders as o
from game.model.geometry import Cell
from game.model.scene import View
from game.rules import check
from game.rules.space import paths

SERIOUS = 0.15
"""The chance to hurt from which a threat is news. In a brawl, everyone is under a lesser one all the time."""
NO_RISK = 0.02
MUCH_RISKIER = 0.3
"""How far a fighter's risk must rise for an order that carries on to be handed back."""
BLASTS = ("cook", "grenade")


def known_tells(view: View) -> list[Tell]:
    """All that the side knows to be set up, whether it is in sight or remembered."""
    return IN_PLAY.of(view)


def is_watched(view: View, who: int) -> bool:
    """Whether a fighter is in the arc of a known enemy watch, which getting up would set off."""
    watches = (tell for tell in known_tells(view) if tell.act == "watch" and view.at(who) in tell.cells)
    return any(view.hostile(view.side, tell.who) for tell in watches)


def risk(view: View, who: int, order: o.AnyOrder | None = None, but_for: int | None = None) -> float:
    """The chance of a wound from all known enemies but one, in this second's part of an order and after it."""
    exposure = Exposure(view, who)
    pose, watched = exposure.staying, 0.0
    if isinstance(order, o.Go):
        journey = Journey(view, who, order.path[-1], order.path)
        pose, watched = journey.pose, journey.watched
    elif isinstance(order, o.Rise | o.Drop):
        pose = pose._replace(down=isinstance(order, o.Drop))
        watched = 0.0 if pose.down else watched_rising(view, who)
    return either([exposure.hurt(pose, None if but_for is None else {but_for: 1.0}), watched])


def risk_of_the_way(exposure: Exposure, path: Path) -> float:
    """The chance of a wound in all the seconds of a move, as the panel gives it."""
    return Risks(exposure).of_move(Journey(exposure.view, exposure.who, path[-1], path)).hurt


def risk_words(view: View, who: int, order: o.AnyOrder) -> str:
    """The risk of an order, in words. For a long move it says that the figure is for only the first second."""
    chance = f"{risk(view, who, order):.0%}"
    if not isinstance(order, o.Go):
        return f"its risk {'on its feet would be' if isinstance(order, o.Rise) else 'here is'} {chance}"
    whole = Journey(view, who, order.path[-1], order.path).now == order.path
    return f"going on would risk {chance}{'' if whole else ' in 1 s'}"


def _any_grenade(view: View) -> bool:
    then, unseen = recalled(view)
    declared = (declared_by(then, who) for squad in (*view.squads.values(), unseen) for who in squad)
    return bool(view.fuse or burning(view)) or any(each and each.act == "cook" for each in declared)


def in_blast(view: View, who: int, cell: Cell | None = None) -> bool:
    """Whether a known grenade may well hurt a fighter on foot, where it is or in another cell."""
    if who in view.seat or who in view.hull or not _any_grenade(view):
        return False
    exposure = Exposure(view, who)
    threats = exposure.at(exposure.staying._replace(at=cell or view.at(who)))
    return any(threat.kind == "grenade" and threat.hurt >= SERIOUS for threat in threats)


def _blasts_on(view: View, who: int) -> list[Tell]:
    return [tell for tell in against(known_tells(view), who) if tell.act in BLASTS]


def blast_words(view: View, who: int) -> str:
    """What a fighter in a blast is under."""
    worst = _blasts_on(view, who)[:1]
    return "a wreck's blast" if worst and worst[0].who in view.chassis else "a grenade"


def escape(view: View, who: int) -> o.AnyOrder | None:
    """The next thing to do to get out of a blast: go, get up to go, or lie down behind cover. None if nothing helps."""
    if not in_blast(view, who):
        return None
    blasts, exposure = _blasts_on(view, who), Exposure(view, who)
    if (way := answers.way_out(exposure, blasts)) and (path := paths.route(view, who, way.at)):
        return None if check.refusal(view, who, o.Go(path)) else o.Go(path)
    if held_aims.is_free_to_rise(view, who) and answers.way_out(Exposure(held_aims.risen(view, who), who), blasts):
        return o.Rise()
    return o.Drop() if blasts and answers.hides_by_dropping(exposure, blasts[0]) else None


def is_trapped(view: View, who: int) -> bool:
    """Whether a fighter in a blast has no way out of it that is safer than staying."""
    if not in_blast(view, who):
        return False
    order = escape(view, who)
    return order is None or risk(view, who, order) > risk(view, who) - answers.NEGLIGIBLE


def can_only_wait(view: View, who: int) -> bool:
    """Whether one in a blast is pinned, with no crawl that helps at all and no friend to save."""
    if not view.nerves[who].pinned or escape(view, who) or answers.edge_away(Exposure(view, who)):
        return False
    return all(check.refusal(view, who, o.Staunch(other)) for other in view.bleeding)


def ends_in_blast(view: View, who: int, order: o.AnyOrder) -> bool:
    """Whether this second's part of an order leaves the fighter in one."""
    if not _any_grenade(view):
        return False
    steps = Journey(view, who, order.path[-1], order.path).now if isinstance(order, o.Go) else ()
    return in_blast(view, who, steps[-1] if steps else None)
