"""Who commands each side."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.model.log import PLAYER
from game.ui.toolkit.forms import Form, turned
from game.ui.toolkit.menu import Item, dial

_NOTE = "A side that the table commands never breaks."


def sides_form(commanders: Mapping[str, str], choices: Sequence[str], then: Callable[[dict[str, str]], object]) -> Form:
    """`then` is given the sides that have changed hands, if any have."""
    chosen = dict(commanders)

    def turn(side: str, by: int) -> None:
        chosen[side] = turned(choices, chosen[side], by)

    def items(_: Form) -> list[Item]:
        return [
            dial(side, _NOTE, "the table" if name == PLAYER else f"{name} bot", partial(turn, side))
            for side, name in chosen.items()
        ]

    def keep() -> None:
        if changed := {side: name for side, name in chosen.items() if name != commanders[side]}:
            then(changed)

    return Form("Who commands", items, keep=keep)
