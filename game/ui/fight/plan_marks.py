"""Plans on the map: their ways, their waypoints, and the second at which each is reached."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from game.model import orders as o
from game.model.geometry import Cell
from game.model.scene import View
from game.rules.space.lines import line
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.steps import is_casual
from game.session.plans.timetable import Slot, Timetable
from game.ui.fight.plan_words import time_of
from game.ui.map.marks import Mark, Marks

WAYPOINT, WAY, TARGET = "◆", "∙", "◎"
POINTER = 3
"""The cells that show which way a watch faces."""


def _target(step: s.AnyStep) -> Cell | None:
    match step:
        case s.Suppress(at=at) | s.Perform(order=o.Lob(at=at) | o.Breach(at=at)):
            return at
    return None


def _label(slots: Sequence[Slot]) -> str:
    """When the fighter gets to a place, and any go-code that it waits for there."""
    codes = (slot.step.code for slot in slots if isinstance(slot.step, s.AwaitCode) and slot.step.released is None)
    return time_of(slots[0].when) + "".join(f"›{code}" for code in codes)


def _places(at: Cell, length: int) -> Iterator[list[Cell]]:
    x, y = at
    starts = ((x + 1, y), (x - length, y), *((x + dx, y + dy) for dx in (0, 1 - length, -1) for dy in (-1, 1)))
    for left, top in starts:
        yield [(left + index, top) for index in range(length)]


def _written(view: View, at: Cell, text: str, taken: Marks, columns: int, tone: str) -> Marks:
    """Marks that write a text beside a cell, in the place where it hides the least."""
    pieces = [text[index : index + columns].ljust(columns) for index in range(0, len(text), columns)]
    filled = {place.at for place in view.place.values()}

    def clutter(cells: list[Cell]) -> int:
        return sum(9 * (cell in filled) + 2 * bool(view.ground[cell].cover) + (cell in taken) for cell in cells)

    fitting = (cells for cells in _places(at, len(pieces)) if cells[0] in view.ground and cells[-1] in view.ground)
    cells = min(fitting, key=clutter, default=[])
    return {cell: Mark(piece, tone, tone, 12, "bold") for cell, piece in zip(cells, pieces, strict=False)}


def marks_of(view: View, who: int, slots: Sequence[Slot], columns: int, tone: str) -> Marks:
    """`columns` is the width of a cell."""
    marks, here, way = Marks(), view.at(view.vantage(who)), Mark(WAY, tone, tone, 12, "bold", faint=True)
    start = here
    for slot in slots:
        marks |= dict.fromkeys(line(here, slot.at)[::2] if isinstance(slot.step, s.DriveTo) else slot.path, way)
        if target := _target(slot.step):
            marks[target] = Mark(TARGET, tone, tone, 20, "bold")
        if isinstance(slot.step, s.KeepWatch) and slot.step.toward:
            facing = line(slot.at, slot.step.toward)[1 : 1 + POINTER]
            marks |= dict.fromkeys(facing, way._replace(glyph="°"))
        here = slot.at
    stops = [(at, list(group)) for at, group in groupby(slots, key=lambda slot: slot.at)]
    marks |= {at: Mark(WAYPOINT, tone, tone, 25, "bold") for at, _ in stops if at != start}
    for at, group in stops:
        if text := _label(group) if at != start else _label(group).removeprefix(time_of(group[0].when)):
            marks |= _written(view, at, text, marks, columns, tone)
    return marks


class PlanMarks:
    """Keeps the marks of a side's plans while nothing changes, since a screen asks at every frame."""

    def __init__(self) -> None:
        self._state: object = None
        self._marks: Marks = {}

    def of(self, view: View, planner: Planner, steps_taken: int, columns: int, but: int | None) -> Marks:
        state = (view.side, dict(planner.plans), steps_taken, columns, but)
        if state != self._state:
            self._state, self._marks = state, {}
            for who in view.squads[view.side]:
                if who != but and (steps := planner.steps(who)) and not is_casual(planner.plans[who]):
                    self._marks |= marks_of(view, who, Timetable(view, who, steps).slots, columns, "violet")
        return self._marks
