"""How each kind of highlight looks on a timeline: its glyph and its tone."""

from collections.abc import Sequence
from itertools import chain, cycle

from game.session.reel import Kind

LOOKS: dict[Kind, tuple[str, str]] = {
    "wound": ("•", "bad"),
    "contact": ("!", "accent bold"),
    "fall": ("†", "foe bold"),
    "wreck": ("☼", "amber bold"),
    "job": ("◈", "good bold"),
    "note": ("◆", "friend bold"),
}
"""If several marks fall in one column, the one that is listed last here is shown."""
MEANINGS: dict[Kind, str] = {
    "wound": "a wound",
    "contact": "first contact",
    "fall": "a fall",
    "wreck": "a wreck",
    "job": "the job",
    "note": "a note",
}


def side_tones(sides: Sequence[str]) -> dict[str, str]:
    """The colour of each side's line in a graph. The first side is the player's."""
    return dict(zip(sides, chain(["friend"], cycle(["foe", "amber", "violet", "green"])), strict=False))
