"""The job on the map: prizes and loot where they lie, and where the next wave comes in."""

from game.model.scene import Scene
from game.model.setup import Setup
from game.rules.jobs import prizes
from game.rules.jobs.response import timetable
from game.ui.map.marks import Mark, Marks


def prize_marks(scene: Scene) -> Marks:
    return {
        holding.at: Mark("$ ", "accent", "accent", 25, "bold")
        if prizes.is_loot(scene, index)
        else Mark("◈ ", "ground", "good", 100, "bold")
        for index, holding in enumerate(scene.holdings)
        if holding.by is None
    }


def wave_marks(setup: Setup, scene: Scene, home: str) -> Marks:
    """A count of the last nine seconds."""
    due = (coming for coming in reversed(timetable(setup, scene, home)) if not coming.waiting and coming.seconds <= 9)
    return {coming.at: Mark(f"{coming.seconds}«", "foe", "foe", 30, "bold") for coming in due if coming.at}
