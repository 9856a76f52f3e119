"""The overlay that gives each cell's chance of being hurt."""

from game.analysis.threat import Exposure
from game.model.geometry import Area
from game.rules.space import movement, paths
from game.ui.map.marks import Mark, Marks

_TONES = ("good", "good", "accent", "accent", "bad", "bad", "bad", "foe", "foe", "foe")
"""By tens of percent."""
IN_REACH, BEYOND = 25, 9


def danger_marks(exposure: Exposure, window: Area) -> Marks:
    """Each cell's risk in tens of percent, brighter within this second's reach. A cell with no risk has no mark."""
    view, who, marks = exposure.view, exposure.who, {}
    reach = paths.Reach(view, who, movement.run_left(view, who)).costs
    for cell in window.cells():
        if cell not in view.ground or view.ground[cell].wall or cell in view.occupant or cell in view.hulls:
            continue
        pose, strength = exposure.standing_at(cell), IN_REACH if cell in reach else BEYOND
        if hurt := exposure.hurt(pose):
            tens = min(99, round(100 * hurt)) // 10
            marks[cell] = Mark(str(tens), _TONES[tens], _TONES[tens], strength, faint=True)
    return marks
