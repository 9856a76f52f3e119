"""Who could hurt a fighter at a place: guns, spells, charges and armed vehicles."""

from typing import NamedTuple

from game.analysis.threat import Threat, threats
from game.explain import describe
from game.explain.text import Row, Span, percent, row
from game.model.chance import Chance
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.core import rolls
from game.rules.gunfire.shooting import Pose
from game.rules.space.cover import in_hull, shelters
from game.ui.toolkit import layout

MOST_LISTED = 6


class Danger(NamedTuple):
    who: int
    chance: Chance | None
    """None for a vehicle's gunner, whose skill is not known."""
    how: str
    """The cover against a shot, or else the kind of attack."""
    cover: Cover
    badge: str


def _danger(view: View, threat: Threat) -> Danger:
    how = {"shot": describe.COVER[threat.cover], "notice": "to notice"}.get(threat.kind, threat.kind)
    watching = threat.who in view.trigger and view.trigger[threat.who].watch > 0
    return Danger(threat.who, threat.chance, how, threat.cover, "*" * watching if threat.who in view.sighted else "?")


def dangers(view: View, who: int, pose: Pose) -> list[Danger]:
    """The worst first."""
    found = (_danger(view, threat) for threat in threats(view, who, pose))
    return sorted(found, key=lambda danger: (danger.cover, -danger.chance.total if danger.chance else -100))


def _row(view: View, danger: Danger, width: int) -> Row:
    odds = percent(rolls.likelihood(view.rules, danger.chance) / 10_000) if danger.chance else ""
    tone = "accent" if danger.how == "to notice" else "good" if danger.cover else "foe bold"
    name = row(Span(view.identity[danger.who].name, "foe"), Span(danger.badge, "accent bold"))
    return layout.clickable(
        layout.spread(name, row(f"{odds} ", Span(f"{danger.how:>10}", tone)), width), f"unit:{danger.who}"
    )


def exposure_rows(view: View, who: int, pose: Pose, width: int) -> list[Row]:
    found = dangers(view, who, pose)
    if len(found) > MOST_LISTED:
        rest = row(Span(f"and {len(found) - MOST_LISTED + 1} more", "foe"))
        return [*(_row(view, danger, width) for danger in found[: MOST_LISTED - 1]), rest]
    if found:
        return [_row(view, danger, width) for danger in found]
    if in_hull(view, who):
        return [row(Span("Safe while the hull lasts.", "good"))]
    cover = max((shelter.cover for shelter in shelters(view, pose.at)), default=Cover.NONE)
    return [
        row(Span("No known enemy has a shot.", "good")),
        *([row(Span(f"Beside {describe.COVER[cover]}.", "dim"))] if cover else []),
    ]
