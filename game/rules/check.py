"""Whether an order can be carried out. It is asked of the side's view, so a refusal betrays nothing hidden."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from game.model import orders as o
from game.model.refusal import Refusal
from game.model.scene import Scene
from game.rules.core import morale, tasks
from game.rules.gunfire import blasts, shooting
from game.rules.magic import spells
from game.rules.melee import striking, throwing
from game.rules.net import decking, rigging
from game.rules.space import movement
from game.rules.vehicles import driving, riding


class Cost(Enum):
    MOVEMENT = auto()
    """Free, or paid for in Move."""
    ACTION = auto()
    """Allowed after a walk; ends the turn."""
    CHARGE = auto()
    """Allowed after a walk or a run; ends the turn."""
    TURN = auto()
    """Allowed only to a fighter that has not moved; ends the turn."""


Mind = Literal["body", "net", "rig"]
"""Where a fighter's mind is."""
BODY: tuple[Mind, ...] = ("body",)
NET: tuple[Mind, ...] = ("net",)
HANDS: tuple[Mind, ...] = ("body", "rig")


class Rule(NamedTuple):
    cost: Cost
    check: Callable[[Scene, int, Any], Refusal | None]
    pinned: bool = False
    """Whether a pinned fighter may do it."""
    afoot: bool = False
    """Whether it cannot be done from a vehicle."""
    mind: tuple[Mind, ...] = BODY


RULES: dict[type[o.Order], Rule] = {
    o.Go: Rule(Cost.MOVEMENT, movement.check_go, pinned=True, afoot=True),
    o.Drop: Rule(Cost.MOVEMENT, movement.check_drop, pinned=True, afoot=True),
    o.Rise: Rule(Cost.MOVEMENT, movement.check_rise, afoot=True),
    o.Door: Rule(Cost.MOVEMENT, movement.check_door, afoot=True),
    o.Wait: Rule(Cost.MOVEMENT, lambda *_: None, pinned=True, mind=HANDS + NET),
    o.Fire: Rule(Cost.ACTION, shooting.check_fire, mind=HANDS),
    o.Spray: Rule(Cost.ACTION, shooting.check_spray, mind=HANDS),
    o.Aim: Rule(Cost.ACTION, shooting.check_aim, mind=HANDS),
    o.Watch: Rule(Cost.ACTION, shooting.check_watch, mind=HANDS),
    o.Unjam: Rule(Cost.ACTION, tasks.check_unjam, mind=HANDS),
    o.Ready: Rule(Cost.ACTION, tasks.check_ready),
    o.Force: Rule(Cost.ACTION, tasks.check_lock, afoot=True),
    o.Reload: Rule(Cost.TURN, tasks.check_reload, pinned=True, mind=HANDS),
    o.Aid: Rule(Cost.TURN, tasks.check_aid, pinned=True),
    o.Pick: Rule(Cost.TURN, tasks.check_lock, afoot=True),
    o.Lob: Rule(Cost.ACTION, blasts.check_lob),
    o.Prime: Rule(Cost.ACTION, blasts.check_prime),
    o.Drive: Rule(Cost.ACTION, driving.check_drive, pinned=True, mind=HANDS),
    o.Lift: Rule(Cost.ACTION, driving.check_lift, pinned=True, mind=HANDS),
    o.Board: Rule(Cost.ACTION, riding.check_board),
    o.Alight: Rule(Cost.ACTION, riding.check_alight, pinned=True),
    o.Hotwire: Rule(Cost.TURN, riding.check_hotwire),
    o.Man: Rule(Cost.MOVEMENT, riding.check_man, mind=HANDS),
    o.Launch: Rule(Cost.ACTION, riding.check_launch),
    o.Stow: Rule(Cost.ACTION, riding.check_stow, mind=HANDS),
    o.Scan: Rule(Cost.ACTION, riding.check_scan, mind=HANDS),
    o.JackIn: Rule(Cost.ACTION, decking.check_jack_in),
    o.JackOut: Rule(Cost.ACTION, lambda *_: None, mind=("net", "rig")),
    o.Hop: Rule(Cost.ACTION, decking.check_hop, mind=NET),
    o.Hack: Rule(Cost.ACTION, decking.check_hack, mind=NET),
    o.Run: Rule(Cost.ACTION, decking.check_run, mind=NET),
    o.Use: Rule(Cost.ACTION, decking.check_use, mind=NET),
    o.Rest: Rule(Cost.TURN, decking.check_rest),
    o.Tamper: Rule(Cost.TURN, decking.check_tamper, afoot=True),
    o.Rig: Rule(Cost.ACTION, rigging.check_rig, mind=HANDS),
    o.Hijack: Rule(Cost.ACTION, rigging.check_hijack, mind=HANDS),
    o.Strike: Rule(Cost.CHARGE, striking.check_strike, afoot=True),
    o.Hurl: Rule(Cost.ACTION, throwing.check_hurl, afoot=True),
    o.Take: Rule(Cost.ACTION, throwing.check_take, afoot=True),
    o.Discard: Rule(Cost.MOVEMENT, throwing.check_discard, afoot=True),
    o.Withdraw: Rule(Cost.ACTION, morale.check_withdraw),
    o.Cast: Rule(Cost.ACTION, spells.check_cast),
}


def refusal(scene: Scene, who: int, order: o.Order) -> Refusal | None:
    """Why a fighter cannot do this now; None if it can."""
    return hindrance(scene, who, type(order)) or RULES[type(order)].check(scene, who, order)


def hindrance(scene: Scene, who: int, kind: type[o.Order]) -> Refusal | None:
    """Why a fighter can give no order of this kind now, whatever its details."""
    rule, nerves = RULES[kind], scene.nerves[who]
    if (("rig" if who in scene.link else "net") if nerves.absent else "body") not in rule.mind:
        return Refusal.ABSENT if "body" in rule.mind else Refusal.OFFLINE
    if nerves.pinned and not rule.pinned:
        return Refusal.PINNED
    if rule.afoot and who in scene.seat:
        return Refusal.ABOARD
    if rule.cost is Cost.MOVEMENT:
        return None
    if nerves.fleeing:
        return Refusal.FLEEING
    if nerves.unaware:
        return Refusal.UNAWARE
    if rule.cost is Cost.TURN and scene.stance[who].spent:
        return Refusal.MOVED
    return Refusal.RAN if rule.cost is not Cost.CHARGE and movement.has_run(scene, who) else None
