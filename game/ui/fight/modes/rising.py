"""Getting up by hand."""

from collections.abc import Callable
from functools import partial

from game.analysis import held_aims
from game.analysis.remembered import recalled
from game.analysis.threat import either
from game.explain.text import percent
from game.model.orders import Rise
from game.session.plans.lookout import listed
from game.session.plans.safety import SERIOUS
from game.ui.fight.modes.base import Mode
from game.ui.toolkit.dialogs import Confirmation


def get_up(mode: Mode, then: Callable[[], None] | None = None) -> None:
    """It asks first if that would draw an aimed shot."""
    drawn = held_aims.drawn(recalled(mode.view)[0], mode.who, rising=True)
    rise, hurt = partial(mode.screen.give, Rise(), then=then), either(drawn.values())
    if hurt < SERIOUS:
        rise()
        return
    question = f"Get up into the aim of {listed(mode.view, tuple(drawn))}? {percent(hurt)} to be hurt."
    mode.screen.app.push_screen(Confirmation(question, "Stay down", "Get up", rise))
