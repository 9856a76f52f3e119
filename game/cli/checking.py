"""`check`: what a scenario works out to."""

from typing import Any

import click

from game.cli.output import print_json, print_table
from game.content.scenario import load
from game.explain.text import count
from game.model.components import LOCATIONS, Body, Identity, Kit, Place, Sheet
from game.model.geometry import METRE
from game.model.setup import Recruit
from game.rules.movement import move_of


def _unit(recruit: Recruit) -> dict[str, Any]:
    identity, sheet, body, kit = recruit.part(Identity), recruit.part(Sheet), recruit.part(Body), recruit.part(Kit)
    return {
        "name": identity.name,
        "side": identity.side,
        "at": recruit.part(Place).at,
        "arrives": recruit.arrives,
        "stats": sheet.stats,
        "skills": sheet.skills,
        "traits": sheet.traits,
        "move": move_of(sheet, kit.armour) / METRE,
        "hp": body.total.boxes,
        "locations": {location: body.part(location).boxes for location in LOCATIONS},
        "armour": str(kit.armour.die) if kit.armour else None,
        "weapons": [
            {"name": weapon.name, "damage": str(weapon.damage), "skill": weapon.skill} for weapon in kit.weapons
        ],
        "items": kit.items,
    }


def check(name: str, *, json: bool) -> None:
    setup = load(name)
    units = [_unit(recruit) for recruit in setup.recruits if recruit.has(Body)]
    width, height = setup.ground.width, setup.ground.height
    if json:
        objectives = [{"side": aim.side, "kind": aim.kind, "text": aim.text} for aim in setup.objectives]
        facts = {"title": setup.title, "width": width, "height": height, "seconds": setup.seconds, "dark": setup.dark}
        print_json({**facts, "units": units, "objectives": objectives})
        return
    click.echo(
        f"{setup.title}: {width} x {height}, {count(len(units), 'unit')}, {setup.seconds} s{', dark' * setup.dark}"
    )
    for objective in setup.objectives:
        click.echo(f"Objective for {objective.side}: {objective.text}")
    click.echo()
    print_table(("Name", "Side", "At", "Move", "HP", "Armour", "Weapons (die, skill)"), map(_row, units))


def _row(unit: dict[str, Any]) -> list[object]:
    weapons = ", ".join(f"{arm['name']} ({arm['damage']}, {unit['skills'][arm['skill']]})" for arm in unit["weapons"])
    at = f"{list(unit['at'])}" + (f" at {unit['arrives']} s" if unit["arrives"] > 1 else "")
    return [unit["name"], unit["side"], at, f"{unit['move']:g}", unit["hp"], unit["armour"] or "-", weapons or "-"]
