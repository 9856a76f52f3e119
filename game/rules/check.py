"""Whether an order can be carried out. It is asked of the side's view, so a refusal betrays nothing hidden."""

from game.model import orders as o
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene
from game.rules.core import pushing
from game.rules.core.orders import RULES as CORE
from game.rules.gunfire.orders import RULES as GUNFIRE
from game.rules.jobs.orders import RULES as JOBS
from game.rules.magic.orders import RULES as MAGIC
from game.rules.melee.orders import RULES as MELEE
from game.rules.net.orders import RULES as NET
from game.rules.ordering import Cost as Cost
from game.rules.space import movement
from game.rules.space.orders import RULES as SPACE
from game.rules.stealth.orders import RULES as STEALTH
from game.rules.vehicles.orders import RULES as VEHICLES

RULES = CORE | GUNFIRE | JOBS | MAGIC | MELEE | NET | SPACE | STEALTH | VEHICLES


def refusal(scene: Scene, who: int, order: o.Order) -> AnyRefusal | None:
    """Why a fighter cannot do this now; None if it can."""
    kind = type(order)
    return hindrance(scene, who, kind) or RULES[kind].check(scene, who, order) or pushing.check_push(scene, who, order)


def hindrance(scene: Scene, who: int, kind: type[o.Order]) -> AnyRefusal | None:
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
    rule = RULES[type(order)]
    return rule.cost is not Cost.MOVEMENT and not (rule.free and rule.free(scene, who, order))
