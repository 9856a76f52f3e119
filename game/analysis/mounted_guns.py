"""Which of a vehicle's guns a rider should work."""

from game.analysis import attacks
from game.analysis.supposing import supposing
from game.model.base import replace
from game.model.orders import Fire, Man
from game.model.scene import View
from game.rules import check
from game.rules.core import odds
from game.rules.gunfire import blasts, shooting
from game.rules.space.cover import altitude, in_hull, shelter_against
from game.rules.vehicles import riding


def _working(view: View, who: int, gun: int | None) -> View:
    """The view with the rider at that gun, not yet spun up."""
    mount = view.link.get(who) or view.seat[who]
    return supposing(view, who, replace(mount, gun=gun), replace(view.trigger[who], spun=False))


def _harm(view: View, who: int, target: int) -> int:
    """A second's mean damage, scaled down as it nears all that the target can take.

    It is 0 if the blast would catch a friend.
    """
    weapon = view.weapon(who)
    if weapon is None or not weapon.gun or attacks.is_idle_vehicle(view, target):
        return 0
    rounds = min(view.rules.suppression.rounds_for_luck, shooting.longest_burst(view, who))
    shots = (Fire(target), Fire(target, "burst", max(rounds, shooting.shortest_burst(view.rules, weapon))))
    caught = blasts.caught(view, view.at(target), weapon.radius, altitude(view, target)) if weapon.radius else []
    if any(view.spares(view.side, other) for other in caught):
        return 0
    guard = odds.guard_of(view, target, None if weapon.radius else shelter_against(view, target, who))
    harms = (odds.shot_damage(view, who, shot, guard) for shot in shots if check.refusal(view, who, shot) is None)
    harm, left = max(harms, default=0), view.hull[target].hp if target in view.hull else view.body[target].total.boxes
    return harm * 100 * left // max(1, harm + 100 * left)


def _best_harm(view: View, who: int) -> int:
    return max((_harm(view, who, target) for target in attacks.promises(view, who)), default=0)


def better_gun(view: View, who: int) -> Man | None:
    """The free gun that would do most harm now, if that is clearly more than the weapon in hand would.

    A rider who has no weapon that it could fire from where it is takes the heaviest, target or no target.
    In a wreck it goes back to its own.
    """
    mount = view.mount(who)
    if mount is None or check.hindrance(view, who, Fire):
        return None
    if not view.hull[mount.vehicle].hp:
        return Man(None) if who not in view.link and check.refusal(view, who, Man(None)) is None else None
    loads, weapons = view.arms[mount.vehicle].loads, view.kit[mount.vehicle].weapons
    free = [gun for gun in riding.free_guns(view, mount.vehicle) if loads[gun].rounds]
    free = [gun for gun in free if check.refusal(view, who, Man(gun)) is None]
    if not free:
        return None
    harms = {gun: _best_harm(_working(view, who, gun), who) for gun in free}
    best = max(free, key=lambda gun: (harms[gun], weapons[gun].damage.highest))
    unarmed = mount.gun is None and (who in view.link or in_hull(view, who))
    return Man(best) if unarmed or 10 * harms[best] > 11 * _best_harm(view, who) else None
