"""When a side begins to break, and what a broken fighter does."""

from game.model import term_keys
from game.model.chance import Chance
from game.model.core.orders import CoreRefusal
from game.model.geometry import ceil_div, within
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene
from game.rules.core.fighters import nerve
from game.rules.core.rolls import telling
from game.rules.core.wounds import crawling
from game.rules.space import sight


def standing(scene: Scene, side: str) -> list[int]:
    """A side's fighters who are neither out nor fleeing. Turrets do not count."""
    return [who for who in scene.squads[side] if not scene.nerves[who].fleeing and who not in scene.hull]


def _losses_past_shaken(scene: Scene, side: str) -> int:
    """How many more losses a side has had than it takes to shake it. It is below 0 until the side is shaken.

    Anyone who is out, running or crawling is a loss. Reinforcements count only once they have arrived.
    """
    own = [who for who, identity in scene.identity.items() if identity.side == side]
    fielded = sum(who in scene.body and who not in scene.hull for who in own)
    able = sum(not crawling(scene.body[who]) for who in standing(scene, side))
    return fielded - able - ceil_div(fielded * scene.rules.morale.shaken_percent, 100)


def shaken(scene: Scene, side: str) -> bool:
    return _losses_past_shaken(scene, side) >= 0


def stay_chance(scene: Scene, who: int) -> Chance:
    """The Nerve test of one whose side is shaken or leaderless. Each who runs makes it harder for the next to stay."""
    if (losses := _losses_past_shaken(scene, scene.side_of(who))) < 0:
        return nerve(scene, who, {term_keys.LEADER_LOST: scene.rules.tests.step})
    further = scene.rules.morale.further_loss * losses
    return nerve(scene, who, {term_keys.SIDE_HALF_GONE: 0} | telling({"further losses": -further}))


def is_missed(scene: Scene, who: int) -> bool:
    """Whether the loss of this fighter shakes its side by itself."""
    return scene.rules.roles.leader_shakes and scene.has(who, "leader") and bool(standing(scene, scene.side_of(who)))


def can_break(scene: Scene, who: int) -> bool:
    """Those who never break are the fearless, neutrals, and those who do not yet know of the fight."""
    if scene.side_of(who) in scene.neutrals:
        return False
    return not (scene.has(who, "fearless") or scene.has(who, "dummy") or scene.nerves[who].unaware)


def surrenders(scene: Scene, who: int) -> bool:
    """A broken fighter flees, unless it cannot run, is aboard or in the net, is wanted alive, or sees a foe close."""
    here = scene.at(who)
    near = (
        enemy
        for enemy in scene.enemies(scene.side_of(who))
        if within(here, scene.at(enemy), scene.rules.morale.surrender_range)
    )
    return (
        crawling(scene.body[who])
        or who in scene.seat
        or any(wanted == who for _, wanted in scene.wanted)
        or scene.nerves[who].absent
        or any(sight.sees(scene, who, enemy) for enemy in near)
    )


def check_withdraw(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    """A fighter may slip away when none of the enemies in its side's sight can see it."""
    if who in scene.hull:
        return Refusal.NO_MOVE
    onlookers = [enemy for enemy in scene.enemies(scene.side_of(who)) if sight.is_eye(scene, enemy)]
    return CoreRefusal.IN_SIGHT if sight.seen_by(scene, onlookers, who) else None
