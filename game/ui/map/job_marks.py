"""The job on the map: prizes and loot where they lie, who is to be brought out, and where the next wave comes in."""

from game.model.geometry import Area
from game.model.scene import Scene
from game.model.setup import BRINGING, Setup
from game.rules.jobs import prizes
from game.rules.jobs.response import timetable
from game.ui.map.marks import Mark, Marks


def objective_places(scene: Scene, home: str) -> list[tuple[Area, str]]:
    """The places that the side has yet to reach or hold."""
    pairs = zip(scene.objectives, scene.progress, strict=True)
    goals = [goal for goal, progress in pairs if goal.side == home and not progress.met]
    first = [(Area(*at, *at), goal.text) for goal in goals if (at := scene.pick_up(goal))]
    return first + [(goal.area, goal.text) for goal in goals if goal.area]


def prize_marks(scene: Scene) -> Marks:
    return {
        holding.at: Mark("$ ", "accent", "accent", 25, "bold")
        if prizes.is_loot(scene, index)
        else Mark("◈ ", "ground", "good", 100, "bold")
        for index, holding in enumerate(scene.holdings)
        if holding.by is None
    }


def sought_marks(scene: Scene, home: str) -> Marks:
    """Where the briefing puts each person whom the side must bring out, until it learns better."""
    unmet = (goal for goal, progress in zip(scene.objectives, scene.progress, strict=True) if not progress.met)
    sought = (who for goal in unmet if goal.side == home and goal.kind in BRINGING for who in scene.to_collect(goal))
    mark = Mark("◇ ", "ground", "good", 100, "bold")
    return {scene.wanted[home, who]: mark for who in sought if scene.placed(who) is None}


def wave_marks(setup: Setup, scene: Scene, home: str) -> Marks:
    """A countdown where each wave will come in, for its last nine seconds."""
    due = (coming for coming in reversed(timetable(setup, scene, home)) if not coming.waiting and coming.seconds <= 9)
    return {coming.at: Mark(f"{coming.seconds}«", "foe", "foe", 30, "bold") for coming in due if coming.at}
