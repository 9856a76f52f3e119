"""The lists of squads at the foot of an onlooker's side panel."""

from collections import Counter

from game.explain.text import Row
from game.ui.fight import cards
from game.ui.map.stage import Stage


def with_squads(stage: Stage, rows: list[Row], width: int, height: int) -> list[Row]:
    """These rows, and under them each squad that fits whole. The home side's is fitted first, at the foot."""
    scene, squads = stage.scene, list[Row]()
    known = Counter(map(scene.side_of, scene.body))
    for side in sorted(scene.squads, key=lambda side: side != stage.home):
        listed = 1 if known[side] > cards.CROWD else known[side]
        if 0 < listed < height - len(rows) - len(squads):
            squads = cards.squad(scene, side, stage.home, width, tells=stage.tells()) + squads
    return rows + [[]] * (height - len(rows) - len(squads)) + squads
