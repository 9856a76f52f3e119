"""What came of a roll, held up until it has been read."""

from collections.abc import Callable, Sequence

from game.explain.falls import is_attack
from game.explain.narrator import Narrator
from game.explain.text import Line, Row, Span, row
from game.explain.why import known_working
from game.model.events import Rolled
from game.model.geometry import Cell
from game.model.log import Step
from game.ui.map.marks import Marks
from game.ui.referee.tool import Tool, ToolHost
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action
from game.world.apply import apply

MOST_ROWS = 15
"""The rows that fit in the smallest window.

If the working needs more, only that of attack rolls is shown, and failing that none.
"""


def _clauses(line: Line) -> list[Row]:
    """A line of the log, broken so that each roll, and what comes of it, begins a row."""
    clauses: list[Row] = [[]]
    for span in line.spans:
        if span.text in ("; ", ": "):
            clauses.append([])
        else:
            clauses[-1].append(span)
    return clauses


def result_rows(lines: Sequence[Line], width: int, title: str | Span) -> list[Row]:
    told = [[part for clause in _clauses(line) for part in layout.wrap(clause, width, 1)] for line in lines]
    worked = [[part for text in known_working(line) for part in layout.prose(text, width, "dim")] for line in lines]
    if sum(map(len, told + worked)) > MOST_ROWS:
        first = (line.working[0] if is_attack(line.events) and not line.unseen else "" for line in lines)
        worked = [layout.prose(text, width, "dim") if text else [] for text in first]
    if sum(map(len, told + worked)) > MOST_ROWS:
        worked = [[] for _ in lines]
    rows = [part for words, working in zip(told, worked, strict=True) for part in (*words, *working)]
    return [layout.heading(title, width), *rows]


class RollResult(Tool):
    def __init__(self, screen: ToolHost, step: Step, go_on: Callable[[], object]) -> None:
        """The stage must be just before the step. It is told whole, since the referee threw its dice."""
        super().__init__(screen)
        self.go_on = go_on
        world, narrator = screen.stage.world.copy(), Narrator(screen.stage.home)
        for event in step.events:
            apply(world, event)
            narrator.tell(world.truth, event)
        self._lines = [line for line in narrator.lines if line.working or not line.minor]
        rolls = (event for event in step.events if isinstance(event, Rolled))
        self._cast = [who for roll in rolls for who in (roll.target, roll.who) if who is not None]

    def actions(self) -> list[Action]:
        return [Action("confirm", "Go on", self.go_on, brief="go on"), Action("back", "Pause", self.screen.hold)]

    def take(self, key: str) -> bool:
        """Swallow digits. They were meant for a die that the step did not need, and must not be read as moves."""
        return key.isdigit()

    def point(self, cell: Cell, button: int) -> None:
        if button:
            self.go_on()

    def focus(self) -> Sequence[Cell]:
        stage = self.screen.stage
        return [stage.scene.at(who) for who in self._cast if stage.shows(who)]

    def marks(self) -> Marks:
        return {}

    def panel(self, width: int) -> list[Row]:
        return [
            *result_rows(self._lines, width, Span(" Result ", "ground bold on accent")),
            row(*keys.button("confirm", "go on", "dim")),
        ]
