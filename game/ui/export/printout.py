"""One HTML page for paper: a sheet for each fighter, a crib of the rules in force, and the map."""

from msgspec.structs import asdict

from game.content.examples import Examples
from game.explain import house_rules
from game.model.setup import Setup
from game.model.terrain import TERRAINS
from game.ui.export.dossiers import dossiers, numbered, on_parade
from game.ui.export.floor_plan import floor_plan
from game.ui.export.materials import rendered


def as_sheets(setup: Setup, side: str | None = None, cell: int | None = None, *, mapped: bool = True) -> str:
    """With a side, nothing of any other is printed. `cell` is the map's scale, in millimetres to the metre."""
    scene, rules = on_parade(setup, side), setup.rules
    counters = [
        {
            "number": number,
            "cells": scene.cells(who),
            "at": scene.at(who),
            "first": scene.side_of(who) == (side or setup.sides[0]),
            "late": setup.recruits[who].arrives > 1 or setup.recruits[who].alarm,
        }
        for who, number in numbered(scene).items()
        if who in scene.place and who not in scene.seat
    ]
    used = set("".join(setup.ground.rows))
    return rendered(
        "sheets.html",
        **asdict(rules),
        step=rules.tests.step,
        worked=Examples(rules),
        ruleset=house_rules.name(rules),
        changes=house_rules.announced(rules, meanings=False)[1:],
        setup=setup,
        home=side or setup.sides[0],
        briefing=setup.briefing_for(side),
        goals=[objective for objective in setup.objectives if side in (None, objective.side)],
        dossiers=dossiers(setup, scene),
        plan=floor_plan(setup.ground, cell) if mapped else None,
        counters=counters,
        prizes=[prize for prize in setup.prizes if side is None or side in prize.takers],
        terrains=[terrain for char, terrain in TERRAINS.items() if char in used],
    )
