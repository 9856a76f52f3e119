"""The question that is asked before work that could not be saved is left behind."""

from collections.abc import Callable

from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action


class Unsaved(Chooser):
    def __init__(self, reason: str, retry: Callable[[], object], leave: Callable[[], object]) -> None:
        choices = [
            Action("", "Try to save again, and leave if that works", retry),
            Action("", "Stay", lambda: None),
            Action("", "Leave, and lose what is not saved", leave),
        ]
        super().__init__(f"Not saved: {reason}", choices)
