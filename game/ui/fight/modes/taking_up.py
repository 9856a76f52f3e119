"""Taking up one of the alternatives on the turn's panel."""

from collections.abc import Sequence

from game.analysis.alternatives import Alternative
from game.analysis.attacks import best_watch
from game.analysis.suggestion import watches_blind
from game.model.scene import View
from game.ui.fight.alternative_rows import KEYS
from game.ui.fight.modes.aim import AimMode
from game.ui.fight.modes.base import ModeHost
from game.ui.fight.modes.go import GoMode
from game.ui.fight.modes.lob import LobMode
from game.ui.fight.modes.spray import SprayMode


def is_final(view: View, who: int, one: Alternative) -> bool:
    """Whether taking it up gives an order at once."""
    if one.kind == "watch":
        return best_watch(view, who).toward is None or watches_blind(view, who)
    return one.kind in ("stay down", "duck", "rise", "look up", "aid")


def take_up(screen: ModeHost, one: Alternative, offered: Sequence[Alternative]) -> None:
    """Open an alternative's mode, with its cell or attack chosen. With nothing to choose, do what its key does."""
    if one.attack:
        screen.enter(AimMode(screen, one.attack.target, way=one.attack.name))
    elif one.throw:
        screen.enter(LobMode(screen, one.throw, ducks=one.ducks))
    elif one.kind == "spray":
        screen.enter(SprayMode(screen, one.at))
    elif one.at and one.kind not in ("rise", "aid"):
        screen.enter(GoMode(screen, one.at, offered))
    else:
        screen.click(KEYS[one.kind][0])
