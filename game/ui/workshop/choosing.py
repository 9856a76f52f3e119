"""Choosing a saved squad to take into a fight."""

from pathlib import Path

from game.content import squads
from game.content.entry import printable
from game.content.squads import Squad
from game.model.errors import BadInput
from game.model.ruleset import Ruleset
from game.model.setup import Setup
from game.ui.toolkit.menu import Item, dial


def described(path: Path) -> tuple[str, str]:
    """A squad's name and its members, or else its file's name and its mistakes."""
    try:
        squad = squads.load_squad(path)
    except BadInput as error:
        return f"{printable(path.stem)} (broken)", printable(str(error))
    return squad.name, "\n".join(
        ", ".join(member[key] for key in ("name", "speciality") if key in member) for member in squad.members
    )


class SquadChoice:
    def __init__(self) -> None:
        self.path: Path | None = None

    def _turn(self, by: int) -> None:
        choices = [None, *squads.saved()]
        self.path = choices[((choices.index(self.path) if self.path in choices else 0) + by) % len(choices)]

    def dial(self) -> Item:
        """A squad that has been disbanded since it was chosen is dropped."""
        self.path = self.path if self.path and self.path in squads.saved() else None
        usual = ("the fight's own", "The fight's own squad, or one of yours. The workshop builds them.")
        name, note = described(self.path) if self.path else usual
        return dial("Squad", note, name, self._turn)

    def squad(self) -> Squad | None:
        return squads.load_squad(self.path) if self.path else None

    def setup(self, scenario: Path, rules: Ruleset | None = None) -> Setup:
        return squads.take_into(scenario, self.squad(), rules)
