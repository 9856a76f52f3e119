"""Whether an order can be carried out. It is asked of the side's view, so a refusal betrays nothing hidden."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from game.model import orders as o
from game.model.refusal import Refusal
from game.model.scene import Scene
from game.rules.core import fallen, knacks, morale, pushing, tasks
from game.rules.gunfire import blasts, breaching, shooting
from game.rules.jobs import captives, prizes
from game.rules.magic import spells
from game.rules.melee import striking, throwing
from game.rules.net import decking, rigging
from game.rules.space import movement
from game.rules.stealth import tricks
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


class OrderRule(NamedTuple):
    cost: Cost
    check: Callable[[Scene, int, Any], Refusal | None]
    pinned: bool = False
    """Whether a pinned fighter may do it."""
    afoot: bool = False
    """Whether it cannot be done from a vehicle."""
    mind: tuple[Mind, ...] = BODY


RULES: dict[type[o.Order], OrderRule] = {
    o.Go: OrderRule(Cost.MOVEMENT, movement.check_go, pinned=True, afoot=True),
    o.Drop: OrderRule(Cost.MOVEMENT, movement.check_drop, pinned=True, afoot=True),
    o.Rise: OrderRule(Cost.MOVEMENT, movement.check_rise, afoot=True),
    o.Door: OrderRule(Cost.MOVEMENT, movement.check_door, afoot=True),
    o.Wait: OrderRule(Cost.MOVEMENT, lambda *_: None, pinned=True, mind=HANDS + NET),
    o.Fire: OrderRule(Cost.ACTION, shooting.check_fire, mind=HANDS),
    o.Spray: OrderRule(Cost.ACTION, shooting.check_spray, mind=HANDS),
    o.Aim: OrderRule(Cost.ACTION, shooting.check_aim, mind=HANDS),
    o.Watch: OrderRule(Cost.ACTION, shooting.check_watch, mind=HANDS),
    o.Unjam: OrderRule(Cost.ACTION, tasks.check_unjam, mind=HANDS),
    o.Ready: OrderRule(Cost.ACTION, tasks.check_ready),
    o.Force: OrderRule(Cost.ACTION, tasks.check_lock, afoot=True),
    o.Reload: OrderRule(Cost.TURN, tasks.check_reload, pinned=True, mind=HANDS),
    o.Aid: OrderRule(Cost.TURN, tasks.check_aid, pinned=True),
    o.Staunch: OrderRule(Cost.ACTION, fallen.check_staunch, pinned=True),
    o.Stim: OrderRule(Cost.ACTION, fallen.check_stim, pinned=True),
    o.Hearten: OrderRule(Cost.ACTION, knacks.check_hearten),
    o.PointOut: OrderRule(Cost.ACTION, knacks.check_point_out),
    o.SecondWind: OrderRule(Cost.MOVEMENT, knacks.check_second_wind, pinned=True),
    o.Drag: OrderRule(Cost.MOVEMENT, fallen.check_drag, pinned=True, afoot=True),
    o.Release: OrderRule(Cost.MOVEMENT, fallen.check_release, pinned=True),
    o.Grab: OrderRule(Cost.MOVEMENT, prizes.check_grab, pinned=True),
    o.Handle: OrderRule(Cost.TURN, prizes.check_handle, afoot=True),
    o.HoldUp: OrderRule(Cost.ACTION, captives.check_hold_up),
    o.Pick: OrderRule(Cost.TURN, tasks.check_lock, afoot=True),
    o.Lob: OrderRule(Cost.ACTION, blasts.check_lob),
    o.Prime: OrderRule(Cost.ACTION, blasts.check_prime),
    o.Breach: OrderRule(Cost.ACTION, breaching.check_breach, afoot=True),
    o.Drive: OrderRule(Cost.ACTION, driving.check_drive, pinned=True, mind=HANDS),
    o.Lift: OrderRule(Cost.ACTION, driving.check_lift, pinned=True, mind=HANDS),
    o.Board: OrderRule(Cost.ACTION, riding.check_board),
    o.Alight: OrderRule(Cost.ACTION, riding.check_alight, pinned=True),
    o.Hotwire: OrderRule(Cost.TURN, riding.check_hotwire),
    o.Man: OrderRule(Cost.MOVEMENT, riding.check_man, mind=HANDS),
    o.Launch: OrderRule(Cost.ACTION, riding.check_launch),
    o.Stow: OrderRule(Cost.ACTION, riding.check_stow, mind=HANDS),
    o.Scan: OrderRule(Cost.ACTION, riding.check_scan, mind=HANDS),
    o.JackIn: OrderRule(Cost.ACTION, decking.check_jack_in),
    o.JackOut: OrderRule(Cost.ACTION, lambda *_: None, mind=("net", "rig")),
    o.Hop: OrderRule(Cost.ACTION, decking.check_hop, mind=NET),
    o.Hack: OrderRule(Cost.ACTION, decking.check_hack, mind=NET),
    o.Run: OrderRule(Cost.ACTION, decking.check_run, mind=NET),
    o.Use: OrderRule(Cost.ACTION, decking.check_use, mind=NET),
    o.Rest: OrderRule(Cost.TURN, decking.check_rest),
    o.Tamper: OrderRule(Cost.TURN, decking.check_tamper, afoot=True),
    o.Rig: OrderRule(Cost.ACTION, rigging.check_rig, mind=HANDS),
    o.Hijack: OrderRule(Cost.ACTION, rigging.check_hijack, mind=HANDS),
    o.Strike: OrderRule(Cost.CHARGE, striking.check_strike, afoot=True),
    o.Hurl: OrderRule(Cost.ACTION, throwing.check_hurl, afoot=True),
    o.Take: OrderRule(Cost.ACTION, throwing.check_take, afoot=True),
    o.Discard: OrderRule(Cost.MOVEMENT, throwing.check_discard, afoot=True),
    o.Withdraw: OrderRule(Cost.ACTION, morale.check_withdraw),
    o.Takedown: OrderRule(Cost.ACTION, tricks.check_takedown, afoot=True),
    o.Lure: OrderRule(Cost.ACTION, tricks.check_lure, afoot=True),
    o.Peek: OrderRule(Cost.MOVEMENT, tricks.check_peek, afoot=True),
    o.Smash: OrderRule(Cost.ACTION, tricks.check_smash, afoot=True),
    o.Cast: OrderRule(Cost.ACTION, spells.check_cast),
}


def refusal(scene: Scene, who: int, order: o.Order) -> Refusal | None:
    """Why a fighter cannot do this now; None if it can."""
    kind = type(order)
    return hindrance(scene, who, kind) or RULES[kind].check(scene, who, order) or pushing.check_push(scene, who, order)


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


def ends_turn(scene: Scene, who: int, order: o.Order) -> bool:
    """A stim given to oneself leaves the turn open, and so may smoke."""
    if isinstance(order, o.Lob):
        return not blasts.leaves_action(scene.rules, scene.kit[who].weapons[order.weapon])
    return RULES[type(order)].cost is not Cost.MOVEMENT and order != o.Stim(who)
