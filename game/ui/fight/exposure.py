"""The rows that list who could hurt a fighter at a place."""

from game.analysis.threat import Threat, threats
from game.explain import describe
from game.explain.chores import odds_of
from game.explain.text import Row, Span, row
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.gunfire.shooting import Pose
from game.rules.space.cover import in_hull, shelters
from game.ui.toolkit import layout

MOST_LISTED = 6


def _row(view: View, threat: Threat, width: int) -> Row:
    how = {"shot": describe.COVER[threat.cover], "notice": "to notice"}.get(threat.kind, threat.kind)
    watching = threat.who in view.trigger and view.trigger[threat.who].watch > 0
    badge = "*" * watching if threat.who in view.sighted else "?"
    odds = odds_of(view.rules, threat.chance) if threat.chance else ""
    tone = "accent" if threat.kind == "notice" else "good" if threat.cover else "foe bold"
    name = row(Span(view.identity[threat.who].name, "foe"), Span(badge, "accent bold"))
    return layout.clickable(layout.spread(name, row(f"{odds} ", Span(f"{how:>10}", tone)), width), f"unit:{threat.who}")


def exposure_rows(view: View, who: int, pose: Pose, width: int) -> list[Row]:
    found = threats(view, who, pose)
    if len(found) > MOST_LISTED:
        rest = row(Span(f"and {len(found) - MOST_LISTED + 1} more", "foe"))
        return [*(_row(view, threat, width) for threat in found[: MOST_LISTED - 1]), rest]
    if found:
        return [_row(view, threat, width) for threat in found]
    if in_hull(view, who):
        return [row(Span("Safe while the hull lasts.", "good"))]
    cover = max((shelter.cover for shelter in shelters(view, pose.at)), default=Cover.NONE)
    return [
        row(Span("No known enemy has a shot.", "good")),
        *([row(Span(f"Beside {describe.COVER[cover]}.", "dim"))] if cover else []),
    ]
