"""The rows that tell a decker in the net, or a rigger, how its body is, and what threatens it."""

from collections.abc import Sequence

from game.analysis.risks import Risks
from game.analysis.tells import Tell, against
from game.analysis.threat import Exposure
from game.explain.text import Row, Span, percent
from game.ui.fight import alarm, cards
from game.ui.fight.alternative_rows import doubt_rows
from game.ui.fight.exposure import threat_row
from game.ui.toolkit import layout


def _banner(exposure: Exposure, tell: Tell, width: int) -> Row:
    odds = f" {percent(tell.victims[exposure.who].hurt)}"
    words = layout.fit(f"! {alarm.named(exposure.view, tell)}", width - len(odds))
    return [Span(words + odds, "ground bold on foe", f"unit:{tell.who}")]


def body_rows(exposure: Exposure, tells: Sequence[Tell], width: int, most: int, *, wounds: bool = True) -> list[Row]:
    """The body's wounds, and up to `most` dangers: first what is set up against it, then the worst of the rest."""
    view, who, pose = exposure.view, exposure.who, exposure.staying
    set_up = against(tells, who)
    others = [threat for threat in exposure.at(pose) if all(threat.who != tell.who for tell in set_up)]
    dangers = [
        *(_banner(exposure, tell, width) for tell in set_up),
        *(threat_row(view, each, width) for each in others),
    ]
    more = f", {len(dangers) - most} more" * (len(dangers) > most)
    risk = Risks(exposure).at(pose)
    state = f"{percent(risk.hurt)}{risk.sign} hurt{more}" if dangers else "no known danger"
    return [
        layout.heading(Span("Body", "dim bold"), width, [Span(state, "foe bold" if dangers else "good")]),
        *([cards.total(view, who, width), *cards.hurt_parts(view, who, width)] if wounds else []),
        *dangers[:most],
        *(doubt_rows(view, risk.doubt, width) if dangers else []),
    ]
