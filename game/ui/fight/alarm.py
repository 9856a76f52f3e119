"""The rows that tell a fighter what is set up against it."""

from collections.abc import Sequence

from game.analysis import held_aims
from game.analysis.remembered import recalled
from game.analysis.tells import Tell
from game.explain.names import bare, whose
from game.explain.text import Row, Span, percent, row
from game.model.geometry import neighbours
from game.model.scene import View
from game.rules.gunfire import blasts
from game.ui.toolkit import keys, layout

MOST_NAMED = 2
_NOUNS = {"spin": "spinning gun", "cook": "cooked grenade"}


def noun(tell: Tell) -> str:
    """A charge by one who is already at arm's length is a blow."""
    return "blow" if tell.act == "charge" and len(tell.cells) == 1 else _NOUNS.get(tell.act, tell.act)


def named(view: View, tell: Tell) -> str:
    name = view.identity[tell.who].name
    if tell.who in view.chassis:
        return f"ON FIRE: {name}"
    if tell.act != "grenade":
        return f"{name}'s {noun(tell)}"
    return f"{whose(view, tell.who).capitalize()} {bare(name)}"


def alarm_rows(view: View, who: int, threats: Sequence[Tell], width: int) -> list[Row]:
    rows, drawn = list[Row](), held_aims.drawn(recalled(view)[0], who)
    for tell in threats[:MOST_NAMED]:
        hurt, out = tell.victims[who]
        banner = Span(layout.fit(f"! {named(view, tell)}", width), "ground bold on foe", f"unit:{tell.who}")
        odds = "If it rises: {} hurt" if tell.act == "held aim" else "{} to hurt, {} out"
        rows += [[banner], row(Span(f"  {odds.format(percent(hurt), percent(out))}", "foe bold"))]
        if tell.who in view.chassis:
            rows.append(row(Span(f"  It explodes in {view.hull[tell.who].fuse - view.clock.second + 1} s", "foe")))
        elif tell.act in ("cook", "grenade") and any(cell not in tell.cells for cell in neighbours(view.at(who))):
            rows.append(row(Span("  Just inside the blast", "foe")))
        if tell.remembered:
            rows.append(row(Span("  As it was last seen", "foe")))
        elif tell.act == "held aim" and (gap := view.rules.shooting.gap_seconds):
            rows.append(row(Span(f"  It fires anyway in {max(1, gap - view.trigger[tell.who].aim)} s", "foe")))
        if tell.who in drawn and not (view.has(who, "fixed") or view.mount(who)):
            rows.append(row(Span(f"  A step draws it: {percent(drawn[tell.who])}", "foe")))
    if more := threats[MOST_NAMED:]:
        rows.append(row(Span(f"  and {len(more)} more", "foe")))
    return rows


def cooked_rows(view: View, who: int, width: int) -> list[Row]:
    words = layout.fit(f"{keys.shown('grenade')} Throw the cooked grenade", width)
    return [[Span(words, "ground bold on accent", "cooked")]] * blasts.is_cooked(view, who)


def arc_rows(view: View, who: int, found: Sequence[Tell], width: int) -> list[Row]:
    """Warn a fighter who is down of the watches over it. One who is up is warned by the preview of its move."""
    watches = (tell for tell in found if tell.act == "watch" and view.hostile(view.side, tell.who))
    names = ", ".join(view.identity[tell.who].name for tell in watches if view.at(who) in tell.cells)
    return layout.prose(f"Rising draws fire from {names}", width, "foe bold") if names and view.stance[who].down else []
