"""A review as the web page draws it: lines in a box one unit wide for each second, and 100 high."""

from collections.abc import Iterable
from typing import NamedTuple

from game.session.review import telling
from game.session.review.reviewer import Reviewer
from game.ui.replay.highlights import side_tones


class Curve(NamedTuple):
    side: str
    tone: str
    line: str
    band: str
    """The points of the chance, and of its margin's outline."""
    figures: list[str]
    """The chance at each second, as text."""


class Graph(NamedTuple):
    curves: list[Curve]
    points: list[telling.PointAccount]
    method: str


def _points(shares: Iterable[tuple[int, float]]) -> str:
    return " ".join(f"{second},{100 * (1 - share):.0f}" for second, share in shares)


def graph_of(reviewer: Reviewer) -> Graph | None:
    """A review's graph, or None until every second has at least one playout."""
    chances, curves = reviewer.chances, []
    if not all(chance.runs for chance in chances):
        return None
    for side, tone in side_tones(telling.contenders(reviewer)).items():
        lows, highs = zip(*(chance.bounds(side) for chance in chances), strict=True)
        line = _points(enumerate(chance.share(side) for chance in chances))
        band = _points([*enumerate(lows), *reversed(list(enumerate(highs)))])
        curves.append(Curve(side, tone, line, band, [telling.figure(chance, side) for chance in chances]))
    points = telling.accounts(reviewer)
    method = f"{telling.METHOD} This graph has {telling.depth(reviewer)}."
    return Graph(curves, points, method if points else f"{telling.no_points(reviewer)} {method}")
