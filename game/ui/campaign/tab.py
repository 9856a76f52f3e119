"""One of the pages of the campaign's hub."""

from typing import TYPE_CHECKING

from game.campaign.state import Campaign
from game.explain.text import Row
from game.ui.toolkit.keys import Action

if TYPE_CHECKING:
    from game.ui.campaign.hub import Hub


class Tab:
    TITLE = ""

    def __init__(self, hub: "Hub") -> None:
        self.hub = hub
        self._index = 0

    @property
    def campaign(self) -> Campaign:
        return self.hub.run.campaign

    @property
    def index(self) -> int:
        """Of the chosen row, however the list has changed."""
        return max(0, min(self._index, self.length() - 1))

    def length(self) -> int:
        raise NotImplementedError

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return []

    def select(self, index: int) -> None:
        self._index = index

    def move(self, across: int, down: int) -> None:
        self.select(self.index + down)

    def pick(self, kind: str, number: int) -> None:
        """A click on a row chooses it, and another does what Enter would."""
        if kind == "row" and number == self.index:
            self.hub.click("confirm")
        elif kind == "row":
            self.select(number)
