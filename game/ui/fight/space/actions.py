"""Going somewhere, getting down or up, and staying put."""

from collections.abc import Iterator

from game.model import orders as o
from game.rules import check
from game.session.plans import quick
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.fight.space.go import GoMode
from game.ui.toolkit.keys import Action


def _moves(mode: TurnMode) -> Iterator[Action]:
    go = mode.takes_up("leave", otherwise=mode.opens(lambda screen: GoMode(screen, None, mode.turn.offered)))
    yield Action("go", "Go to a place", go, check.hindrance(mode.view, mode.who, o.Go), "go")
    yield mode.offer("end turn", "End the turn", o.Wait(), "end")
    if mode.view.stance[mode.who].down:
        yield mode.offer("stance", "Get up", o.Rise(), "up", mode.get_up)
    else:
        yield mode.offer("stance", "Get down", o.Drop(), "down", mode.get_down)


def _hold(mode: TurnMode) -> Iterator[Action]:
    steps = quick.holding_here(mode.view)
    yield mode.offer("hold", "Hold here", o.Wait(), run=lambda: mode.screen.give(o.Wait(), steps))


ACTIONS: Actions = {"moving": _moves, "seldom": _hold}
