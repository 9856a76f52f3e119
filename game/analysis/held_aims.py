"""The aims that a step, getting up or a throw would set off, and the hidden enemies on whom one can be held."""

from collections.abc import Iterable
from math import prod

from game.analysis.supposing import AnyScene, supposing
from game.model import orders as o
from game.model.base import replace
from game.model.components import Place
from game.model.geometry import distance
from game.model.scene import Scene, View
from game.rules import check
from game.rules.core import odds
from game.rules.gunfire import recoil, shooting
from game.rules.space import movement


def risen(scene: AnyScene, who: int) -> AnyScene:
    """The scene as a fighter gets up. It is not pinned, since it could not get up if it were.

    An enemy who is known only by its marker stands there, on foot if the side has lost the vehicle that it was in.
    """
    parts = replace(scene.stance[who], down=False, carry=0), replace(scene.nerves[who], pinned=False)
    if not (isinstance(scene, View) and who in scene.contacts):
        return supposing(scene, who, *parts)
    lost = who in scene.seat and scene.seat[who].vehicle not in scene.place
    return supposing(scene, who, *parts, Place(scene.contacts[who].at), afoot=lost)


def lowered(view: View, who: int) -> View:
    """The view with a fighter lying down."""
    return supposing(view, who, replace(view.stance[who], down=True, carry=0))


def drawn_shot(scene: Scene, aimer: int, who: int) -> odds.Forecast | None:
    """What an aim would do if it went off at a fighter as things stand. None if it could not."""
    order = o.Fire(who)
    return None if shooting.check_fire(scene, aimer, order) else odds.forecast(scene, aimer, who, order)


def drawn(view: View, who: int, *, rising: bool = False) -> dict[int, float]:
    """The known enemies who would fire as a fighter took a step, or got up, each with its chance to hurt."""
    aimers = shooting.aiming_at(view, who)
    scene = risen(view, who) if aimers and rising else view
    return {aimer: max(0.0, shot.wound) for aimer in aimers if (shot := drawn_shot(scene, aimer, who))}


def shots_at_a_throw(view: View, who: int) -> dict[int, odds.Forecast]:
    """The known enemies who would fire as a fighter threw a grenade, each with what its shot would do."""
    aimers = (aimer for aimer in shooting.aiming_at(view, who) if shooting.fires_at_a_throw(view, aimer, who))
    return {aimer: odds.forecast(view, aimer, who, o.Fire(who)) for aimer in aimers}


def throw_goes(view: View, who: int) -> float:
    """The chance that no shot which a throw draws stops it."""
    spoils = view.rules.shooting.wounds_spoil
    return prod(1 - max(0.0, shot.wound if spoils else shot.out) for shot in shots_at_a_throw(view, who).values())


def spent(view: View, aimers: Iterable[int]) -> View:
    """The view once these have fired their aimed singles."""
    for aimer in aimers:
        trigger, weapon = view.trigger[aimer], view.weapon(aimer)
        assert weapon is not None
        kick = trigger.recoil + sum(recoil.kicks(view.rules, weapon, "single"))
        view = supposing(view, aimer, replace(trigger, aim=0, aim_at=None, recoil=kick, fired=True))
    return view


def drawn_by(view: View, who: int, order: o.AnyOrder) -> dict[int, float]:
    """The aims that an order would set off. A move whose first step does not fit into this second sets off none."""
    if isinstance(order, o.Rise):
        return drawn(view, who, rising=True)
    if isinstance(order, o.Lob):
        return {aimer: max(0.0, shot.wound) for aimer, shot in shots_at_a_throw(view, who).items()}
    if isinstance(order, o.Go) and shooting.aiming_at(view, who):
        sets_off = movement.affordable(movement.hops(view, who, order.path), movement.run_left(view, who))
        return drawn(view, who) if sets_off else {}
    return {}


def is_free_to_rise(view: View, who: int) -> bool:
    """Whether a fighter can get up, and would draw no aimed shot by it."""
    return not (check.refusal(view, who, o.Rise()) or drawn(view, who, rising=True))


def can_hold(view: View, who: int, enemy: int) -> bool:
    """Whether a fighter could aim now at the cover behind which it cannot see an enemy."""
    hidden = shooting.hiding_place(view, who, enemy) and shooting.check_target(view, who, enemy)
    return bool(hidden) and check.refusal(view, who, o.Aim(enemy)) is None


def hidden_targets(view: View, who: int) -> list[int]:
    """The hidden enemies whom a held aim could hit as they rose: its present target first, and then the nearest."""
    found = {}
    for enemy in (*view.enemies(view.side), *sorted(view.contacts)):
        at = shooting.hiding_place(view, who, enemy)
        if at and can_hold(view, who, enemy) and not shooting.check_fire(risen(view, enemy), who, o.Fire(enemy)):
            found[enemy] = enemy != view.trigger[who].aim_at, distance(view.at(who), at)
    return sorted(found, key=found.__getitem__)
