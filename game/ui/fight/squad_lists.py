"""The foot of the side panel: as many of the squads as fit, and above them what is still to come."""

from game.explain.text import Row
from game.session.plans.planner import Planner
from game.ui.fight import cards, job_rows, plan_words
from game.ui.map.stage import Stage


def squad_lists(stage: Stage, planner: Planner, width: int, room: int, most: int, *, coming: bool) -> list[Row]:
    """Exactly `room` rows, with no more than `most` to a squad. Once the fight is over, every fate is known."""
    scene, home = stage.world.truth if stage.world.ended else stage.scene, stage.home
    busy = {who: plan_words.doing(planner, who) for who in scene.squads[home]}
    rows: list[Row] = []
    for side in sorted(scene.squads, key=lambda side: side != home):
        squad = cards.squad(scene, side, home, width, busy, stage.tells(), yours=stage.yours)[:most]
        if len(rows) + len(squad) > room:
            break
        rows = squad * (len(squad) > 1) + rows
    if coming and (left := room - len(rows)) > 1:
        rows = job_rows.coming_rows(stage.header.setup, scene, home, width)[:left] + rows
    return [[]] * (room - len(rows)) + rows
