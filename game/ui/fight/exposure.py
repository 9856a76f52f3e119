"""The rows that list who could hurt a fighter at a place."""

from game.analysis.answers import is_perch
from game.analysis.risks import Risks
from game.analysis.threat import Exposure, Threat
from game.explain import describe, hints
from game.explain.chores import odds_of
from game.explain.text import Row, Span, percent, row
from game.model.geometry import Cell
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.gunfire.shooting import Pose
from game.rules.space.cover import in_hull, shelters
from game.ui.fight.alternative_rows import flanker_rows
from game.ui.toolkit import keys, layout

MOST_LISTED = 6


def threat_row(view: View, threat: Threat, width: int) -> Row:
    how = {"shot": describe.COVER[threat.cover], "notice": "to notice", "called shot": "aiming"}.get(
        threat.kind, threat.kind
    )
    how = "fire" if threat.kind == "grenade" and threat.who in view.chassis else how
    watching = threat.who in view.trigger and view.trigger[threat.who].watch > 0
    badge = "*" * watching if view.perceives(threat.who) else "?"
    odds = percent(threat.hurt) + "?" * threat.guessed
    if threat.kind == "notice" and threat.chance:
        odds = odds_of(view.rules, threat.chance)
    tone = (
        "accent" if threat.kind == "notice" else "good" if threat.cover and threat.kind != "called shot" else "foe bold"
    )
    name = row(Span(view.identity[threat.who].name, "foe"), Span(badge, "accent bold"))
    own = f"you: {how}"
    if threat.kind == "shot" and layout.width_of(name) + len(f" {odds} {own}") <= width:
        how = own
    return layout.clickable(layout.spread(name, row(f"{odds} ", Span(f"{how:>10}", tone)), width), f"unit:{threat.who}")


def perch_rows(view: View, who: int, cell: Cell, lead: str, width: int) -> list[Row]:
    perched = is_perch(view, cell) and not view.mount(who) and who not in view.hull
    return layout.prose(f"{lead} top of the {view.ground[cell].name}", width, "accent") if perched else []


def exposure_rows(exposure: Exposure, pose: Pose, width: int, title: str = "Exposed") -> list[Row]:
    """The threats to a pose. Their heading gives the whole risk, and a click on it shows the danger overlay."""
    risk = Risks(exposure).at(pose)
    figure = f"{percent(risk.hurt)}{risk.sign} hurt  "
    note = row(Span(figure, "bold", "danger", hints.of_risk(risk)), *keys.button("danger", "map", "dim"))
    flanked = flanker_rows(exposure.view, exposure.flanker(pose), width)
    perch = perch_rows(exposure.view, exposure.who, pose.at, "On", width)
    return [layout.heading(title, width, note), *flanked, *perch, *_rows(exposure, pose, width)]


def _rows(exposure: Exposure, pose: Pose, width: int) -> list[Row]:
    view, who, found = exposure.view, exposure.who, exposure.at(pose)
    if len(found) > MOST_LISTED:
        rest = row(Span(f"and {len(found) - MOST_LISTED + 1} more", "foe"))
        return [*(threat_row(view, threat, width) for threat in found[: MOST_LISTED - 1]), rest]
    if found:
        return [threat_row(view, threat, width) for threat in found]
    if in_hull(view, who):
        return [row(Span("Safe while the hull lasts.", "good"))]
    cover = max((shelter.cover for shelter in shelters(view, pose.at)), default=Cover.NONE)
    return [
        row(Span("No known enemy has a shot.", "dim")),
        *([row(Span(f"Beside {describe.COVER[cover]}.", "dim"))] if cover else []),
    ]
