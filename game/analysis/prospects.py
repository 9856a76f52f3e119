"""The odds of one attack in full: as things stand, from other ranges, and kept up for some seconds."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from game.analysis.supposing import supposing
from game.model.base import replace
from game.model.chance import Chance
from game.model.geometry import METRE, ceil_div, distance
from game.model.orders import Fire, Hurl, Spray, Strike
from game.model.scene import Scene
from game.rules.core import odds
from game.rules.gunfire import recoil, shooting, suppression
from game.rules.melee import striking, throwing

Attack = Fire | Spray | Strike | Hurl
SECONDS = 6


class Prospect(NamedTuple):
    chances: list[Chance]
    """The chance of each attack roll, or for a spray, that of the target's Luck."""
    forecast: odds.Forecast
    recoil: tuple[int, ...] = ()
    """For fire that is kept up, if recoil tells on it: the shooter's recoil before the first roll, and after each."""
    control: int = 0

    @property
    def mean_damage(self) -> float:
        return sum(points * chance for points, chance in self.forecast.damage.items())


class Study(NamedTuple):
    order: Attack
    metres: int
    now: Prospect
    by_range: dict[int, Prospect]
    """The prospect in each band of range, keyed by the band's farthest whole metre."""
    by_second: list[Prospect]


def _shot(scene: Scene, who: int, target: int, order: Fire | Spray) -> Prospect:
    spray = isinstance(order, Spray)
    chances = shooting.shot_chances(scene, who, order) if isinstance(order, Fire) else []
    forecast = odds.forecast(scene, who, target, order)
    return Prospect([suppression.luck_chance(scene, target, who)] if spray else chances, forecast)


def _from_range(scene: Scene, who: int, order: Fire, metres: int) -> Prospect:
    """The same shot from so many metres, with aim, light and cover as they are now. Pinning is left out."""
    weapon, (x, y) = scene.weapon(who), shooting.target_pose(scene, who, order.target).at
    assert weapon is not None
    pose = shooting.firing_pose(scene, who)._replace(at=(x + metres, y))
    chances = shooting.shot_chances(scene, who, order, pose, keep_aim=True)
    return Prospect(chances, odds.aimed(scene, who, weapon, order, chances, pose.at))


def _kept_up(scene: Scene, who: int, target: int, order: Fire | Spray) -> Iterator[Prospect]:
    """The same attack in each of the next seconds, as recoil builds up.

    The shooter stands still and never runs out of rounds, and the target stays as it is now.
    """
    weapon, later = scene.weapon(who), scene
    assert weapon is not None
    kicks = recoil.kicks(scene.rules, weapon, order.mode if isinstance(order, Fire) else "spray")
    felt = any(kicks) and (isinstance(order, Fire) or scene.rules.suppression.wild_fire)
    for _ in range(SECONDS):
        trigger, shot = later.trigger[who], _shot(later, who, target, order)
        levels = tuple(accumulate(kicks, initial=trigger.recoil))
        yield shot._replace(recoil=levels, control=recoil.control(later, who, weapon)) if felt else shot
        trigger = replace(trigger, recoil=levels[-1], aim=0, aim_at=None, spun=bool(weapon.rotary))
        later = supposing(scene, who, trigger, replace(scene.stance[who], spent=0))


def study(scene: Scene, who: int, target: int, order: Attack, *, charging: bool | None = None) -> Study:
    there = shooting.target_pose(scene, who, target).at
    metres = ceil_div(distance(scene.at(scene.vantage(who)), there), METRE)
    if isinstance(order, Strike):
        chance = striking.strike_chance(scene, who, order, charging=charging)
        return Study(order, metres, Prospect([chance], striking.forecast(scene, who, order, charging=charging)), {}, [])
    if isinstance(order, Hurl):
        thrown = Prospect([throwing.hurl_chance(scene, who, order)], throwing.forecast(scene, who, order))
        return Study(order, metres, thrown, {}, [])
    weapon, seconds = scene.weapon(who), list(_kept_up(scene, who, target, order))
    assert weapon is not None
    rules = scene.rules.shooting
    close = [rules.close_fire] if rules.close_fire and rules.telling else []
    bands = sorted({rules.point_blank, *close, *(weapon.range * (n + 1) for n in range(rules.most_range_steps + 1))})
    ranges = {band: _from_range(scene, who, order, band) for band in bands} if isinstance(order, Fire) else {}
    return Study(order, metres, seconds[0], ranges, seconds)
