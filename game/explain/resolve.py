"""How near a side is to breaking, from what is known of it."""

from collections.abc import Mapping
from typing import NamedTuple

from game.model.geometry import ceil_div
from game.model.scene import Scene
from game.rules.core import morale
from game.rules.core.wounds import crawling


class Strain(NamedTuple):
    side: str
    gone: int
    known: int
    shaken: bool
    """Whether the side is shaken. If it is not, it is wavering, which means that one more loss would shake it."""


def known_of(scene: Scene, side: str) -> list[int]:
    """The fighters who count towards a side's morale. A view holds those whom it has ever seen."""
    return [who for who in scene.body if scene.side_of(who) == side and who not in scene.hull]


def is_gone(scene: Scene, who: int) -> bool:
    return who in scene.out or scene.nerves[who].fleeing or crawling(scene.body[who])


def strain(scene: Scene, side: str, seen_shaken: Mapping[str, int]) -> Strain | None:
    """None for a side that is steady, or has no one left who could break.

    It may have more fighters than are known, so it is called shaken only once one of them was seen to test for that.
    `seen_shaken` has how many were then known of each side, as reinforcements may steady it again.
    """
    known = known_of(scene, side)
    left = [who for who in known if not is_gone(scene, who)]
    gone, limit = len(known) - len(left), ceil_div(len(known) * scene.rules.morale.shaken_percent, 100)
    if not any(morale.can_break(scene, who) for who in left):
        return None
    shaken = side in seen_shaken and (gone >= limit or seen_shaken[side] == len(known))
    return Strain(side, gone, len(known), shaken) if shaken or gone >= max(1, limit - 1) else None
