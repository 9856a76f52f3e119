"""What a screen may ask of the application.

The application imports the screens, so they know it only by this base. A screen that leads back to one that opened it
goes by way of the application too.
"""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.screen import Screen

from game.model.errors import BadInput
from game.model.log import Header, Step
from game.model.ruleset import Ruleset
from game.model.setup import Setup
from game.ui.settings import Settings
from game.ui.toolkit.keys import Action
from game.ui.toolkit.palette import Palette

if TYPE_CHECKING:
    from game.campaign.run import CampaignRun


class Host(App[None], inherit_bindings=False):
    settings: Settings
    last_key: str
    lost: list[str]
    typed: deque[events.Key | events.Paste]
    """What has been typed, and is waiting for whichever screen is on top when its turn comes."""

    @property
    def palette(self) -> Palette:
        raise NotImplementedError

    @property
    def full_colour(self) -> bool:
        raise NotImplementedError

    @property
    def pace(self) -> float:
        raise NotImplementedError

    @property
    def rules_in_force(self) -> Ruleset:
        """Those of the topmost screen that has any of its own."""
        raise NotImplementedError

    def common_actions(self) -> list[Action]:
        raise NotImplementedError

    def change_setting(self, name: str, by: int = 1) -> None:
        raise NotImplementedError

    def explain(self) -> None:
        raise NotImplementedError

    def keep_settings(self) -> None:
        raise NotImplementedError

    def complain(self, error: BadInput | str, title: str = "That cannot be done") -> None:
        raise NotImplementedError

    def leave(self, then: Callable[[], object]) -> None:
        raise NotImplementedError

    def quit(self) -> None:
        raise NotImplementedError

    def go_to(self, page: Screen[None]) -> None:
        raise NotImplementedError

    def to_menu(self, chosen: str = "") -> None:
        raise NotImplementedError

    def to_lessons(self, chosen: str = "") -> None:
        raise NotImplementedError

    def to_campaign(self, run: "CampaignRun") -> None:
        raise NotImplementedError

    def choose_campaign(self) -> None:
        raise NotImplementedError

    def play(self, setup: Setup, seed: int | None = None) -> None:
        raise NotImplementedError

    def referee(self, setup: Setup) -> None:
        raise NotImplementedError

    def resume(self, path: Path) -> None:
        raise NotImplementedError

    def watch_fight(self, header: Header, steps: Sequence[Step]) -> None:
        raise NotImplementedError

    def watch_file(self, path: Path) -> None:
        raise NotImplementedError
