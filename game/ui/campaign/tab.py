"""One of the pages of the campaign's hub."""

from collections.abc import Sequence
from typing import Protocol

from textual.app import App

from game.campaign.run import CampaignRun
from game.campaign.state import Campaign, Chapter, Errand, Grave, Happening, Incident, Member
from game.explain.text import Row
from game.ui.toolkit.keys import Action
from game.ui.toolkit.scrolling import ScrollList


class TabHost(Protocol):
    """What a tab or a box may ask of the hub."""

    run: CampaignRun

    @property
    def app(self) -> App[object]: ...

    def click(self, name: str) -> None: ...
    def carry_out(self, errand: Errand) -> list[Happening]: ...
    def do(self, errand: Errand, chooser: Member | None = None) -> None: ...
    def action(self, name: str, errand: Errand, brief: str = "", *keys: str) -> Action: ...
    def choose(self, title: str, errands: Sequence[Errand]) -> None: ...
    def show_member(self, index: int) -> None: ...
    def show_holder(self, site: int) -> None: ...
    def show_offer(self, index: int) -> None: ...
    def show_lieutenant(self, index: int) -> None: ...
    def shop_for(self, index: int) -> None: ...
    def tell_opening(self) -> None: ...
    def tell_chapter(self, chapter: Chapter) -> None: ...
    def brief(self) -> None: ...
    def set_out(self, errand: Errand) -> None: ...
    def replay(self, chapter: Chapter, moment: Incident | None = None) -> None: ...
    def mourn(self, grave: Grave) -> None: ...
    def ask(self, member: Member | None = None) -> None: ...
    def decide(self, errand: Errand) -> None: ...


class Tab:
    TITLE = ""

    def __init__(self, hub: TabHost) -> None:
        self.hub = hub
        self.list = ScrollList(self.length)

    @property
    def campaign(self) -> Campaign:
        return self.hub.run.campaign

    @property
    def index(self) -> int:
        """The index of the chosen row. It stays in range if the list shrinks."""
        return self.list.index

    def length(self) -> int:
        raise NotImplementedError

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return []

    def select(self, index: int) -> None:
        self.list.index = index

    def move(self, across: int, down: int) -> None:
        self.select(self.index + down)

    def pick(self, kind: str, number: int) -> None:
        """A click on a row chooses it, and another does what Enter would."""
        if kind == "row" and number == self.index:
            self.hub.click("confirm")
        elif kind == "row":
            self.select(number)
