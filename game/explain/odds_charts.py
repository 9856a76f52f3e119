"""The odds of an attack as tables and charts of block characters."""

from collections.abc import Iterable

from game.analysis.prospects import Prospect, Study
from game.explain import terms
from game.explain.text import Row, Span, blocks, row
from game.model import term_keys
from game.model.orders import Spray
from game.rules.core.odds import Spread

LABEL = 11
NEGLIGIBLE = 1e-12
TAIL = 0.01
"""The least likely totals share a row once they come to less than this."""


def exact(probability: float) -> str:
    """To a tenth of a percent, but never a false certainty."""
    if NEGLIGIBLE < probability < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= probability < 1 - NEGLIGIBLE else f"{max(0.0, probability):.1%}"


def bar(share: float, cells: int, tone: str) -> Span:
    """Every bar lies on a track whose whole length is 100%."""
    return Span(blocks(share, cells).ljust(cells), f"{tone} on raised")


def _heading(title: str, columns: str, width: int) -> list[Row]:
    rule = "─" * (width - len(title) - len(columns) - 1 - bool(columns))
    return [[], row(Span(f"{title.upper()} ", "dim bold"), Span(rule, "line"), Span(f" {columns}".rstrip(), "dim"))]


def _charted(label: str, share: float, figures: str, width: int, tone: str, *, now: bool = False) -> Row:
    chart = bar(share, width - LABEL - len(figures) - 2, tone)
    return row(Span("▸" if now else " ", "accent"), f"{label:<{LABEL}}", chart, " ", Span(figures, "bold" * now))


def _spread(spread: Spread, width: int, tone: str) -> list[Row]:
    """Each number's chance, and the chance of at least that."""
    rows: list[Row] = []
    onward = 1.0
    for number, chance in sorted(spread.items()):
        if NEGLIGIBLE < onward < TAIL and number < max(spread):
            return [*rows, _charted(f"{number} or more", onward, f"{exact(onward):>17}", width, tone)]
        if chance > NEGLIGIBLE:
            figures = f"{exact(chance):>7}{exact(onward) if number else '':>10}"
            rows.append(_charted(str(number), chance, figures, width, tone))
        onward -= chance
    return rows


def _recoil(prospect: Prospect, spray: bool) -> str:
    """How the recoil climbs in a second, and what it does to each roll."""
    if not prospect.recoil:
        return ""
    term = term_keys.SHOOTERS_RECOIL if spray else term_keys.RECOIL
    costs = (chance.terms.get(term, 0) for chance in prospect.chances)
    return f"{'→'.join(map(str, prospect.recoil)):>11}{','.join(f'{cost:+}' if cost else '0' for cost in costs):>10}"


def _kept_up(study: Study, columns: str, width: int) -> list[Row]:
    spray, first, last = isinstance(study.order, Spray), study.by_second[0], study.by_second[-1]
    control = f"{first.control}" + f" (then {last.control})" * (last.control != first.control)
    does = "adds to its Luck" if spray else "comes off the chance"
    cause = f"Recoil over control {control} {does}." if first.recoil else "Recoil has no effect on this fire."
    heads = f"{'recoil':>6}{'effect':>10}{columns:>29}" if first.recoil else columns
    cases = ((f"second {n}", case, n == 1, _recoil(case, spray)) for n, case in enumerate(study.by_second, 1))
    return [
        *_heading("Kept up, second by second", heads, width),
        *_compared(cases, width),
        row(Span(f" {cause} Bars: to wound.", "dim")),
    ]


def _compared(cases: Iterable[tuple[str, Prospect, bool, str]], width: int) -> list[Row]:
    rows = []
    for label, prospect, now, cause in cases:
        needs, forecast = ",".join(str(chance.total) for chance in prospect.chances), prospect.forecast
        figures = f"{cause}{needs:>9}{exact(forecast.wound):>7}{exact(forecast.out):>7}{prospect.mean_damage:>6.1f}"
        rows.append(_charted(label, forecast.wound, figures, width, "accent" if now else "friend", now=now))
    return rows


def rolls_needed(study: Study) -> list[str]:
    chances = study.now.chances
    lead = "Hit unless its Luck passes" if isinstance(study.order, Spray) else "Needs"
    leads = [lead] if len(chances) == 1 else ["First shot needs", "Second shot needs"]
    return [
        f"{lead} {chance.total}: {', '.join(terms.chance_items(chance))}"
        for lead, chance in zip(leads, chances, strict=True)
    ]


def charts(study: Study, width: int) -> list[Row]:
    forecast = study.now.forecast
    outcomes = {"hit": forecast.hit, "wounded": forecast.wound, "put out": forecast.out, "pinned": forecast.pinned}
    rows = _heading("This second", "", width)
    rows += [_charted(name, chance, f"{exact(chance):>7}", width, "accent") for name, chance in outcomes.items()]
    columns = f"{'luck' if isinstance(study.order, Spray) else 'needs'}  wound    out  mean"
    if study.by_second:
        rows += _kept_up(study, columns, width)
    if study.by_range:
        farthest = max(study.by_range)
        here = min(band for band in study.by_range if band >= min(farthest, study.metres))
        labels = {band: f"to {band} m" for band in study.by_range} | {farthest: "farther"}
        rows += _heading("To wound, by range", columns, width)
        rows += _compared(((labels[band], case, band == here, "") for band, case in study.by_range.items()), width)
    rows += [*_heading("Hits", "exactly  at least", width), *_spread(forecast.hits, width, "friend")]
    title = f"Damage, {study.now.mean_damage:.2f} on average"
    return [*rows, *_heading(title, "exactly  at least", width), *_spread(forecast.damage, width, "bad")]
