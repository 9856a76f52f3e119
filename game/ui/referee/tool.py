"""A tool takes over the keys, the map and the side panel while play waits. Unlike a mode, it needs no one's turn."""

from collections.abc import Sequence
from typing import Protocol

from textual.app import App

from game.explain.text import Row
from game.model.geometry import Cell
from game.model.rulings import AnyRuling
from game.model.scene import Scene
from game.session.refereeing import RefereedFight
from game.ui.map.marks import Marks
from game.ui.map.stage import Stage
from game.ui.toolkit import keys
from game.ui.toolkit.keys import Action


class ToolHost(Protocol):
    """What a tool may ask of the referee's screen."""

    session: RefereedFight
    stage: Stage

    @property
    def app(self) -> App[object]: ...

    def use(self, tool: "Tool | None") -> None: ...
    def hold(self) -> None: ...
    def play_on(self) -> None: ...
    def rule(self, ruling: AnyRuling) -> None: ...
    def click(self, name: str) -> None: ...
    def redraw(self) -> None: ...


class Tool:
    def __init__(self, screen: ToolHost) -> None:
        self.screen, self.fight = screen, screen.session

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def panel(self, width: int) -> list[Row]:
        raise NotImplementedError

    def marks(self) -> Marks:
        raise NotImplementedError

    def focus(self) -> Sequence[Cell]:
        raise NotImplementedError

    def take(self, key: str) -> bool:
        """Handle a key or a click that is not an action. Return False if it means nothing to this tool."""
        raise NotImplementedError

    def point(self, cell: Cell, button: int) -> None:
        """The mouse is over a cell; `button` is 0 unless it was clicked."""


class CursorTool(Tool):
    """A tool with a cursor. It shows the whole table, whatever the fog."""

    def __init__(self, screen: ToolHost, cursor: Cell) -> None:
        super().__init__(screen)
        self.cursor = self._keyed = cursor

    @property
    def scene(self) -> Scene:
        return self.fight.world.truth

    def focus(self) -> Sequence[Cell]:
        return [self._keyed]

    def point_at(self, cell: Cell) -> None:
        self.cursor = self._keyed = cell

    def take(self, key: str) -> bool:
        if (step := keys.STEPS.get(key) or keys.STRIDES.get(key)) is None:
            return False
        ground, (x, y) = self.scene.ground, self.cursor
        self.point_at((max(0, min(ground.width - 1, x + step[0])), max(0, min(ground.height - 1, y + step[1]))))
        return True
