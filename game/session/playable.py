"""The checks that a save must pass before it is played, and not only watched."""

from collections.abc import Iterable
from pathlib import Path

from game.ai.roster import OPPONENTS
from game.model.components import Kit, Sheet
from game.model.errors import BadInput
from game.model.events import Changed
from game.model.log import PLAYER, Header, Step
from game.model.net import Deck
from game.model.rulings import Amend, Appoint, Enlist
from game.record.reader import Save
from game.rules.core.fighters import SKILLS
from game.rules.magic.spells import SPELLS
from game.rules.net.decks import ONE_SHOTS, PROGRAMS


def check_commander(name: str) -> None:
    if name != PLAYER and name not in OPPONENTS.values():
        from game.ai.bots import commander

        commander(name)


def check_playable(save: Save) -> None:
    """A save can be watched whatever bots and skills it names, but played only with those that this game has."""
    named = [(1, name) for name in save.header.commanders.values()]
    rulings = zip(save.lines, (step.ruling for step in save.steps), strict=True)
    for line, name in named + [(line, ruling.commander) for line, ruling in rulings if isinstance(ruling, Appoint)]:
        try:
            check_commander(name)
        except BadInput as error:
            raise BadInput(f"{save.path}: line {line}: {error}") from None
    check_skills(save.path, save.header, zip(save.lines, save.steps, strict=True))


def check_skills(path: Path, header: Header, lines: Iterable[tuple[int, Step]]) -> None:
    parts = [(1, part) for recruit in header.setup.recruits for part in recruit.parts]
    for line, step in lines:
        parts += [(line, part) for event in step.events if isinstance(event, Changed) for part in event.parts]
        ruled = step.ruling.recruits if isinstance(step.ruling, Enlist) else ()
        parts += [(line, part) for recruit in ruled for part in recruit.parts]
        parts += [(line, part) for part in step.ruling.parts] if isinstance(step.ruling, Amend) else []
    for line, part in parts:
        if isinstance(part, Sheet) and (missing := [skill for skill in SKILLS if skill not in part.skills]):
            raise BadInput(f"{path}: line {line}: a unit lacks the skill '{missing[0]}'")
        if isinstance(part, Sheet) and not SPELLS.keys() >= set(part.spells):
            raise BadInput(f"{path}: line {line}: a unit has a spell that this game does not")
        if isinstance(part, Deck) and not (
            PROGRAMS.keys() >= {program.name for program in part.programs} and ONE_SHOTS.keys() >= set(part.one_shots)
        ):
            raise BadInput(f"{path}: line {line}: a deck has a program that this game does not")
        if isinstance(part, Kit) and any(weapon.skill not in SKILLS for weapon in part.weapons):
            raise BadInput(f"{path}: line {line}: a weapon needs a skill that this game does not have")
