"""The lists of squads at the foot of an onlooker's side panel."""

from game.explain.text import Row
from game.ui.fight import cards
from game.ui.map.stage import Stage


def with_squads(stage: Stage, rows: list[Row], width: int, height: int) -> list[Row]:
    """These rows, and under them each squad that fits whole. The home side's is fitted first, at the foot."""
    squads: list[Row] = []
    for side in sorted(stage.scene.squads, key=lambda side: side != stage.home):
        if (room := height - len(rows) - len(squads)) >= 2:
            squad = cards.squad(stage.scene, side, stage.home, width, tells=stage.tells())
            squads = squad * (1 < len(squad) <= room) + squads
    return rows + [[]] * (height - len(rows) - len(squads)) + squads
