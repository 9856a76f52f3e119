"""Who commands each side, and how alert it is."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.model.log import PLAYER
from game.model.rulings import AnyRuling, Appoint, Forewarn
from game.model.scene import ALERT_LEVELS, Scene
from game.ui.toolkit.forms import Form, turned
from game.ui.toolkit.menu import Item, dial

_NOTE = "A side that the table commands never breaks."
_ALERT = "The alarm wakes the side, and starts the count to its response and to any lockdown."


def sides_form(
    scene: Scene, commanders: Mapping[str, str], choices: Sequence[str], then: Callable[[list[AnyRuling]], object]
) -> Form:
    """`then` is given the rulings for whatever has changed, if anything has."""
    chosen = dict(commanders)
    levels = {side: alert.level for side, alert in scene.alerts.items() if side not in scene.neutrals}

    def turn(side: str, by: int) -> None:
        chosen[side] = turned(choices, chosen[side], by)

    def stir(side: str, by: int) -> None:
        levels[side] = turned(ALERT_LEVELS, levels[side], by)

    def items(_: Form) -> list[Item]:
        return [
            *(
                dial(side, _NOTE, "the table" if name == PLAYER else f"{name} bot", partial(turn, side))
                for side, name in chosen.items()
            ),
            *(dial(f"alert of {side}", _ALERT, level, partial(stir, side)) for side, level in levels.items()),
        ]

    def keep() -> None:
        rulings: list[AnyRuling] = [Appoint(side, name) for side, name in chosen.items() if name != commanders[side]]
        rulings += [Forewarn(side, level) for side, level in levels.items() if level != scene.alerts[side].level]
        if rulings:
            then(rulings)

    return Form("Who commands", items, keep=keep)
