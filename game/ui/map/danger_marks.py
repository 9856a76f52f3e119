"""The overlay that gives each cell's chance of being hurt."""

from game.analysis.threat import Exposure
from game.explain.text import percent
from game.model.geometry import Area
from game.ui.map.marks import Mark, Marks

_TONES = ((0.5, "foe", 34), (0.25, "bad", 22), (0.0, "accent", 11))


def danger_marks(exposure: Exposure, window: Area, cell_width: int) -> Marks:
    """In percent, or in narrow cells its tens. A cell that nothing known can hurt is left as it is."""
    view, marks = exposure.view, {}
    for cell in window.cells():
        if cell not in view.ground or view.ground[cell].wall or cell in view.occupant or cell in view.hulls:
            continue
        pose = exposure.standing_at(cell)
        if any(threat.hurt is None for threat in exposure.at(pose)):
            marks[cell] = Mark("‼", "foe", "foe", _TONES[0][2], faint=True)
        elif hurt := exposure.hurt(pose):
            figure = min(99, int(percent(hurt).strip("<%")))
            tone, strength = next((tone, strength) for least, tone, strength in _TONES if hurt >= least)
            marks[cell] = Mark(
                f"{figure:>2}" if cell_width == 2 else str(figure // 10), tone, tone, strength, faint=True
            )
    return marks
