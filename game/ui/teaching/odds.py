"""The full odds of an attack, over the aim panel."""

from typing import Any

from textual.app import App

from game.analysis import attacks, prospects
from game.explain import odds_charts
from game.explain.text import Row
from game.model.orders import Strike
from game.model.scene import View
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Reader
from game.ui.toolkit.keys import KEYS

ODDS_KEY = KEYS["odds"][0]


def show_odds(app: App[Any], view: View, who: int, target: int, order: prospects.Attack) -> None:
    blows = attacks.blows(view, who, target) if isinstance(order, Strike) else []
    charging = any(blow.charging for blow in blows)
    study = prospects.study(view, who, target, order, charging=charging)

    def rows(width: int) -> list[Row]:
        needed = layout.prose("\n".join(odds_charts.rolls_needed(study)), width)
        return needed + odds_charts.charts(study, width)

    app.push_screen(Reader(f"The odds against {view.identity[target].name}, {study.metres} m off", rows))
