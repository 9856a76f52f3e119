"""Whether one of a turn's alternatives so outdoes the rest that there is nothing to decide."""

from collections.abc import Callable, Iterable, Sequence

from game.analysis.alternatives import CLEARLY, Alternative, Kind

LEAD = 0.1
"""By how much one gain must exceed another to be plainly the greater."""
RECKLESS = 0.5
"""The added risk that no gain repays."""
_GAINS: dict[Kind, tuple[float, float]] = {
    "fire": (0, 1),
    "post": (0, 1),
    "flank": (0, 1),
    "spoil": (0.5, 1),
    "screen": (0, 0.5),
    "aim": (0, 0.5),
    "hold aim": (0, 0.5),
    "pin": (0, 0.5),
    "spray": (0, 0.5),
    "aid": (1, 1),
    "reach": (1, 1),
    "shift": (0.3, 0),
    "look up": (0.3, 0),
    "watch": (0.2, 0),
}
"""What each kind gains in any case, and the weight of its chance. An aim takes two seconds, and a pin hurts no one."""
EACH_CAUGHT = 0.3
"""The weight of each enemy under a throw, most of whom will run from it."""


def gain(one: Alternative) -> float:
    """What an alternative gains, on a scale on which a sure wound is 1. Merely keeping safe gains nothing."""
    if one.kind == "grenade":
        return EACH_CAUGHT * one.chance * len(one.others)
    fixed, weight = _GAINS.get(one.kind, (0, 0))
    return fixed + weight * one.chance


def outdoes(one: Alternative, rival: Alternative) -> bool:
    """Whether one is plainly better in gain or risk and about as good in the other, or its rival is reckless."""
    lead, saved = gain(one) - gain(rival), rival.risk.hurt - one.risk.hurt
    return saved >= RECKLESS or (lead >= LEAD and saved > -CLEARLY) or (lead >= 0 and saved >= CLEARLY)


def foregone(
    courses: Iterable[Alternative], offered: Sequence[Alternative], declined: Callable[[Alternative, Alternative], bool]
) -> Alternative | None:
    """The course that outdoes every other kind on offer, except those that the player has `declined` for its like."""
    for one in courses:
        if all(rival.kind == one.kind or outdoes(one, rival) or declined(one, rival) for rival in offered):
            return one
    return None
