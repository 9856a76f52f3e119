"""A scenario's objectives."""

from typing import cast, get_args

from game.content.entry import Entry
from game.content.ground import read_area
from game.content.units import Roster
from game.model.components import Body, Chassis
from game.model.net import Device
from game.model.setup import MOST_SECONDS, NOBODY, Objective, ObjectiveKind


def read_objective(entry: Entry, roster: Roster) -> Objective:
    entry.require("kind")
    sides = list(roster.sides.values())
    kind = cast(ObjectiveKind, entry.word("kind", get_args(ObjectiveKind), "defeat"))
    side = entry.word("side", sides, sides[0])
    names = entry.words("who", roster.ids, "unit") if kind != "hold" else ()
    area = read_area(entry, roster.ground) if kind not in ("defeat", "steal") else None
    seconds = entry.number("seconds", 1, MOST_SECONDS) if kind == "hold" else 0
    if kind == "hold":
        entry.require("seconds")
    elif kind == "steal":
        entry.require("who")
    elif kind != "defeat" and "at" not in entry:
        entry.require("area")
    for name in names:
        draft = roster.drafts[roster.ids[name]]
        theirs, device = draft.identity.side, draft.part(Device)
        if draft.absences:
            entry.complain("who", f"{name} is not there on {draft.absences}; name a unit that always is")
        elif kind == "steal":
            if device is None or theirs == side:
                entry.complain("who", f"{name} is not a device in another side's net")
        elif not (draft.part(Body) or draft.part(Chassis)):
            entry.complain("who", f"{name} is neither a unit nor a vehicle")
        elif theirs != NOBODY and (theirs == side) == (kind == "defeat"):
            entry.complain("who", f"{name} is {'' if kind == 'defeat' else 'not '}on the side '{side}'")
    party = ", ".join(names)
    usual = {
        "defeat": f"Defeat {party or 'the enemy'}",
        "reach": f"Get {party or 'anyone'} to the marked area",
        "hold": f"Hold {'the marked area' if area else 'out'} for {seconds} s",
        "steal": f"Take {party} in the net",
        "extract": f"Get {party or 'everyone'} to the marked area",
    }
    objective = Objective(
        side,
        kind,
        entry.text("text", usual[kind], 80),
        area,
        tuple(roster.ids[n] for n in names),
        seconds,
        entry.flag("bloodless"),
    )
    entry.finish()
    return objective
