"""A quick look at TOML text before it is parsed, as parsing 4 MB takes seconds and a refusal should not."""

import re

from game.model.setup import MOST_CELLS_A_SIDE, MOST_UNITS

MOST_BRACKETS = 25_000
MOST_VALUES = 300_000
MOST_DOTS = 20

PROSE = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
"""Matches a string or a comment, in which brackets and commas mean nothing."""


def map_too_big(width: int, height: int) -> str | None:
    if max(width, height) > MOST_CELLS_A_SIDE:
        return f"is {width} x {height}; the limit is {MOST_CELLS_A_SIDE} x {MOST_CELLS_A_SIDE}"
    return None


def too_many_units(count: int) -> str | None:
    return f"there are {count} units, and the limit is {MOST_UNITS}" if count > MOST_UNITS else None


def _huge_map(text: str) -> str | None:
    """Only a map with far more cells than the limit. One near it is quick to parse, and is measured exactly."""
    opening = re.search(r"""^[ \t]*+map[ \t]*+=[ \t]*+('''|\"\"\")""", text, re.I | re.M)
    drawn = text[opening.end() : text.find(opening[1], opening.end())].strip() if opening else ""
    if len(drawn) - sum(map(drawn.count, " \t\r\n")) <= 2 * MOST_CELLS_A_SIDE**2:
        return None
    return map_too_big(len(drawn.partition("\n")[0].strip()), drawn.count("\n") + 1)


def excess(text: str) -> str | None:
    """The place and cause of whatever makes a text too much to parse."""
    if cause := _huge_map(text):
        return f"map: {cause}"
    bones = re.sub(PROSE, "_", text)
    if cause := too_many_units(len(re.findall(r"\[\[[ \t]*+unit[ \t]*+\]\]", bones, re.I))):
        return f"unit: {cause}"
    for what, marks, most in (("lists and tables", "[{", MOST_BRACKETS), ("values", ",=", MOST_VALUES)):
        if sum(map(bones.count, marks)) > most:
            return f"top level: there are over {most:,} {what}; a scenario may have at most {MOST_UNITS} units"
    if re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DOTS}}}", bones):
        return f"top level: a key has over {MOST_DOTS} dotted parts"
    return None
