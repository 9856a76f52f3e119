"""The card of the player's fighter, which in a short window gives up its room to the panel under it."""

from game.explain.text import Row
from game.ui.fight import cards
from game.ui.fight.modes.base import Mode
from game.ui.map.stage import Stage


def own_card(stage: Stage, who: int | None, mode: Mode | None, width: int, *, short: bool, briefing: bool) -> list[Row]:
    if who is None or (mode and mode.hides_card):
        return []
    scene, home = stage.scene, stage.home
    threatened = any(scene.side_of(each) == home for tell in stage.tells() for each in tell.victims)
    sums_up = short and not briefing and mode is not None and mode.needs_room
    tight = short and mode is not None and (mode.brief_card or briefing or threatened)
    return cards.card(scene, who, home, width, brief=tight or sums_up, summed=sums_up) + [[]] * (not short)
