"""A scenario's objectives."""

from typing import cast, get_args

from game.content.entry import Entry
from game.content.ground import read_area
from game.content.units import Roster
from game.model.setup import MOST_SECONDS, NOBODY, Objective, ObjectiveKind


def read_objective(entry: Entry, roster: Roster) -> Objective:
    entry.require("kind")
    sides = list(roster.sides.values())
    kind = cast(ObjectiveKind, entry.word("kind", get_args(ObjectiveKind), "defeat"))
    side = entry.word("side", sides, sides[0])
    names = entry.words("who", roster.ids, "unit") if kind != "hold" else ()
    area = read_area(entry, roster.ground) if kind != "defeat" else None
    seconds = entry.number("seconds", 1, MOST_SECONDS) if kind == "hold" else 0
    if kind == "hold":
        entry.require("seconds")
    elif kind != "defeat" and "at" not in entry:
        entry.require("area")
    for name in names:
        theirs = roster.drafts[roster.ids[name]].identity.side
        if theirs != NOBODY and (theirs == side) == (kind == "defeat"):
            entry.complain("who", f"{name} is {'' if kind == 'defeat' else 'not '}on the side '{side}'")
    party = ", ".join(names)
    usual = {
        "defeat": f"Defeat {party or 'the enemy'}",
        "reach": f"Get {party or 'anyone'} to the marked area",
        "hold": f"Hold {'the marked area' if area else 'out'} for {seconds} s",
        "extract": f"Get {party or 'everyone'} to the marked area",
    }
    objective = Objective(
        side, kind, entry.text("text", usual[kind], 80), area, tuple(roster.ids[n] for n in names), seconds
    )
    entry.finish()
    return objective
