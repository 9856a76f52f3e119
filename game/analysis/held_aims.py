"""The aims that a step or getting up would set off, and the enemies behind cover on whom one can be held."""

from copy import copy
from typing import TypeVar

from game.model import orders as o
from game.model.base import replace
from game.model.components import Place
from game.model.geometry import distance
from game.model.scene import Scene, View
from game.rules import check
from game.rules.core import odds
from game.rules.gunfire import shooting
from game.rules.space import movement

AnyScene = TypeVar("AnyScene", bound=Scene)


def risen(scene: AnyScene, who: int) -> AnyScene:
    """The scene with a fighter on its feet. One that is known only by its marker stands there, in sight."""
    up = copy(scene)
    up.stance = scene.stance | {who: replace(scene.stance[who], down=False, carry=0)}
    if isinstance(up, View) and who in up.contacts:
        up.place, up.sighted = up.place | {who: Place(up.contacts[who].at)}, up.sighted | {who}
    return up


def drawn_shot(scene: Scene, aimer: int, who: int) -> odds.Forecast | None:
    """What an aim would do if it went off at a fighter as things stand. None if it could not."""
    order = o.Fire(who)
    return None if shooting.check_fire(scene, aimer, order) else odds.forecast(scene, aimer, who, order)


def drawn(view: View, who: int, *, rising: bool = False) -> dict[int, float]:
    """The known enemies who would fire as a fighter took a step, or got up, each with its chance to hurt."""
    aimers = shooting.aiming_at(view, who)
    scene = risen(view, who) if aimers and rising else view
    return {aimer: max(0.0, shot.wound) for aimer in aimers if (shot := drawn_shot(scene, aimer, who))}


def drawn_by(view: View, who: int, order: o.AnyOrder) -> dict[int, float]:
    """The aims that an order would set off. A move whose first step does not fit into this second sets off none."""
    if isinstance(order, o.Rise):
        return drawn(view, who, rising=True)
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
