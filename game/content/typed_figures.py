"""A character's stats and skills, as someone copies them from a sheet on to one line."""

import re

from game.content.entry import plain
from game.model.components import STATS
from game.model.errors import BadInput
from game.rules.core.fighters import SKILLS

MOST_STAT, MOST_SKILL = 30, 200
_LONG_NAMES = ("strength", "constitution", "size", "dexterity", "intellect", "power", "charisma")
_NAMES: dict[str, str] = {
    **{plain(name): name for name in (*STATS, *SKILLS)},
    **dict(zip(_LONG_NAMES, STATS, strict=True)),
    "intelligence": "INT",
}
_BETWEEN = " \t\r\n,;:=%/|."


def read_figures(text: str) -> dict[str, int]:
    """Each figure follows its name, as in `DEX 16, rifle 65%`, unless the line starts with the stats in order."""
    *pieces, rest = re.split(r"([0-9]{1,9})", text)
    pairs = [(name.strip(_BETWEEN), int(figure)) for name, figure in zip(pieces[::2], pieces[1::2], strict=True)]
    if rest.strip(_BETWEEN):
        raise BadInput(f"No figure follows '{rest.strip(_BETWEEN)}'.")
    bare = [figure for name, figure in pairs if not name]
    if not pairs or (bare and (len(bare) != len(STATS) or any(name for name, _ in pairs[: len(STATS)]))):
        raise BadInput(f"Name each figure, or start with all {len(STATS)} stats in order: {' '.join(STATS)}.")
    figures: dict[str, int] = {}
    for typed, figure in [*zip(STATS, bare, strict=False), *pairs[len(bare) :]]:
        name = _NAMES.get(plain(typed))
        if name is None:
            raise BadInput(f"'{typed}' is no stat or skill. The skills are {', '.join(SKILLS)}.")
        least, most = (1, MOST_STAT) if name in STATS else (0, MOST_SKILL)
        if not least <= figure <= most:
            raise BadInput(f"{name} is {least} to {most}, not {figure}.")
        if name in figures:
            raise BadInput(f"{name} is given twice.")
        figures[name] = figure
    return figures
