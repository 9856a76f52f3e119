"""The bots by name."""

from collections.abc import Callable

from game.model.errors import BadInput
from game.model.orders import Decision, Fire, Go, Reload, Wait
from game.model.scene import View
from game.rules import check, paths

Commander = Callable[[View, int], Decision]


def _charge(view: View, who: int) -> Decision:
    orders: list[Fire | Reload] = [*(Fire(enemy, "double") for enemy in view.enemies(view.side)), Reload()]
    for order in orders:
        if check.refusal(view, who, order) is None:
            return Decision(order)
    goals = [view.at(enemy) for enemy in view.enemies(view.side)] + [c.at for c in view.contacts.values()]
    path = paths.route(view, who, goals[0]) if goals else None
    return Decision(Go(path) if path and not view.stance[who].spent else Wait())


DEFAULT_BOT = "veteran"
BOTS: dict[str, Commander] = dict.fromkeys(("rookie", "veteran", "elite", "stand", "charge"), _charge)


def commander(name: str) -> Commander:
    if name not in BOTS:
        raise BadInput(f"there is no bot '{name}'; the bots are {', '.join(BOTS)}")
    return BOTS[name]
