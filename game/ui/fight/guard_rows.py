"""The rows that tell of guards with cones: how suspicious each is, and what a move would make of that."""

from game.analysis import hush
from game.explain import terms
from game.explain.text import Row, Span, count, row
from game.model.geometry import distance
from game.model.scene import View
from game.rules.stealth import cones, suspicion
from game.ui.toolkit import keys, layout

MOST_LISTED = 4
METER = 5
_MOODS = {"suspicious": "looking", "searching": "searching"}


def _verdict(view: View, stir: hush.Stir) -> Span:
    if stir.after >= suspicion.FULL:
        return Span("ALARM" if stir.guard in view.lens else "FINDS YOU", "foe bold")
    comes = stir.after >= view.rules.stealth.wary and stir.guard not in view.lens
    return Span("comes to look", "bad") if comes else Span("glimpses", "accent")


def shown_stirs(view: View, who: int, path: hush.Route = (), gait: hush.Gait = "run") -> list[hush.Stir]:
    """What a move would do to the suspicion of each guard whose cone is drawn."""
    return [stir for stir in hush.stirs(view, who, path, gait) if not cones.is_outdated(view, stir.guard)]


def door_rows(view: View, path: hush.Route, width: int) -> list[Row]:
    """A warning for a way that opens doors, since no forecast knows who is behind them."""
    doors = sum(bool(view.ground[cell].opens_to) for cell in path)
    if not doors or not hush.is_hushed(view):
        return []
    return layout.prose(f"Opens {count(doors, 'door')}: {keys.shown('use')} peeks first", width, "accent")


def stir_rows(view: View, stirs: list[hush.Stir], width: int) -> list[Row]:
    """A row for each guard who would be stirred. The worst comes first, with its terms under it."""
    rows: list[Row] = []
    for stir in stirs[:MOST_LISTED]:
        name = row(Span(view.identity[stir.guard].name, "foe"))
        rows.append(layout.spread(name, row(_verdict(view, stir), f" {stir.before}→{stir.after}"), width))
        if stir is stirs[0]:
            rows += layout.listed(
                [terms.signed(term, points) for term, points in stir.worst.terms.items()], width, "dim"
            )
    return rows


def _meter_row(view: View, guard: int, width: int) -> Row:
    vigil = view.vigil[guard]
    filled = -(-METER * vigil.suspicion // suspicion.FULL)
    tone = "foe" if vigil.suspicion >= view.rules.stealth.wary else "accent"
    name = row(Span(view.identity[guard].name, "foe"), Span("" if guard in view.sighted else "?", "accent bold"))
    meter = row(Span("█" * filled, tone), Span("░" * (METER - filled), "dim"), f" {vigil.suspicion:>2}")
    mood = row(Span(f"{_MOODS[vigil.mood]} ", "bad")) if vigil.mood in _MOODS else []
    return layout.clickable(layout.spread(name, mood + meter, width), f"unit:{guard}")


def guard_rows(view: View, who: int, width: int) -> list[Row]:
    """Who would notice the fighter if it stayed, and then the most suspicious and the nearest of the rest."""
    stirs, guards = shown_stirs(view, who), cones.trusted(view)
    rest = sorted(
        guards.keys() - {stir.guard for stir in stirs},
        key=lambda guard: (-view.vigil[guard].suspicion, distance(view.at(who), guards[guard][0].at), guard),
    )
    state = Span("seen if you stay", "foe bold") if stirs else Span("unseen here", "good")
    meters = [_meter_row(view, guard, width) for guard in rest[: max(0, MOST_LISTED - len(stirs))]]
    return [layout.heading("Guards", width, row(state)), *stir_rows(view, stirs, width), *meters]
