"""`check`: what a scenario, a squad or a file of gear works out to."""

from pathlib import Path
from typing import Any

import click

from game.cli.output import print_json, print_table
from game.content.catalogue import KINDS
from game.content.entry import parse_typed, plain, read_text
from game.content.own_gear import gear_in
from game.content.scenario import find_scenario, from_table
from game.content.squads import Squad, read_squad
from game.explain.listing import Listing, listing
from game.explain.text import count
from game.model.components import LOCATIONS, Body, Chassis, Hull, Identity, Kit, Motion, Place, Seat, Sheet, Swarm
from game.model.errors import BadInput
from game.model.geometry import COMPASS, METRE
from game.model.net import Deck, Device, Ice, Node, Wire
from game.model.setup import Recruit, Setup
from game.rules.decks import counts_as
from game.rules.movement import move_of


def _unit(setup: Setup, recruit: Recruit) -> dict[str, Any]:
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
        "hp": recruit.part(Hull).most if recruit.has(Hull) else body.total.boxes,
        "swarm": recruit.part(Swarm).members if recruit.has(Swarm) else None,
        "locations": {location: body.part(location).boxes for location in LOCATIONS},
        "armour": str(kit.armour.die) if kit.armour else None,
        "weapons": [
            {"name": weapon.name, "damage": str(weapon.damage), "skill": weapon.skill} for weapon in kit.weapons
        ],
        "items": kit.items,
        "aboard": _name(setup, recruit.part(Seat).vehicle) if recruit.has(Seat) else None,
        "deck": _deck(recruit.part(Deck)) if recruit.has(Deck) else None,
        "spells": sheet.spells,
    }


def _name(setup: Setup, who: int) -> str:
    return setup.recruits[who].part(Identity).name


def _deck(deck: Deck) -> dict[str, Any]:
    programs = [f"{program.name} {program.tier}" for program in deck.programs]
    return {"name": deck.name, "level": counts_as(deck), "programs": programs, "one_shots": deck.one_shots}


def _vehicle(setup: Setup, recruit: Recruit) -> dict[str, Any]:
    identity, hull, chassis = recruit.part(Identity), recruit.part(Hull), recruit.part(Chassis)
    return {
        "name": identity.name,
        "side": identity.side or None,
        "model": chassis.model,
        "at": recruit.part(Place).at if recruit.has(Place) else None,
        "aboard": _name(setup, recruit.part(Seat).vehicle) if recruit.has(Seat) else None,
        "heading": COMPASS[recruit.part(Motion).heading],
        "arrives": recruit.arrives,
        "level": chassis.level,
        "hp": hull.most,
        "size": hull.size,
        "armour": hull.armour,
        "might": chassis.might,
        "speed": chassis.speed,
        "top": chassis.top,
        "seats": chassis.seats,
        "weapons": [{"name": gun.name, "damage": f"{gun.damage}{gun.rating:+}"} for gun in recruit.part(Kit).weapons],
    }


def _node(setup: Setup, who: int) -> dict[str, Any]:
    def inside(kind: type[Ice] | type[Device]) -> list[dict[str, Any]]:
        held = ((recruit.part(Identity), recruit.part(kind)) for recruit in setup.recruits if recruit.has(kind))
        return [
            {"name": identity.name, "kind": part.kind, "level": part.level}
            for identity, part in held
            if part.node == who
        ]

    node, wires = (
        setup.recruits[who].part(Node),
        (recruit.part(Wire) for recruit in setup.recruits if recruit.has(Wire)),
    )
    return {
        "name": _name(setup, who),
        "level": node.level,
        "entry": node.entry,
        "links": [_name(setup, sum(wire.ends) - who) for wire in wires if who in wire.ends],
        "ice": inside(Ice),
        "devices": inside(Device),
    }


def _check_gear(path: Path, *, json: bool) -> None:
    gear = gear_in(path)
    if gear.troubles:
        raise BadInput(*gear.troubles)
    entries = [listing(thing) for thing in gear.things]
    entries += [Listing(str(table["name"]), "fighter", "", "", {}) for table in gear.shelves["fighter"].values()]
    if json:
        print_json([{"name": entry.name, "kind": entry.kind, **entry.facts} for entry in entries])
    else:
        print_table(("Name", "Kind", "", ""), (entry[:4] for entry in entries))


def _lined_up(squad: Squad) -> dict[str, object]:
    units = [unit | {"side": "crew", "at": [x, 0]} for x, unit in enumerate(squad.units)]
    return {"title": squad.name, "map": "." * len(units), "unit": units}


def check(name: str, *, json: bool) -> None:
    """A file with no map is a squad if it has a format and units, and gear if it has only catalogue entries."""
    path = find_scenario(name)
    table = parse_typed(read_text(path), str(path))
    keys = set(map(plain, table))
    if keys.isdisjoint(("map", "unit")) and not keys.isdisjoint(KINDS):
        _check_gear(path, json=json)
        return
    if "map" not in keys and "format" in keys:
        table = _lined_up(read_squad(table, str(path), path.stem))
    _check_setup(from_table(table, str(path), path.stem), json=json)


def _check_setup(setup: Setup, *, json: bool) -> None:
    units = [_unit(setup, recruit) for recruit in setup.recruits if recruit.has(Body)]
    vehicles = [_vehicle(setup, recruit) for recruit in setup.recruits if recruit.has(Chassis)]
    nodes = [_node(setup, who) for who, recruit in enumerate(setup.recruits) if recruit.has(Node)]
    width, height = setup.ground.width, setup.ground.height
    if json:
        objectives = [{"side": aim.side, "kind": aim.kind, "text": aim.text} for aim in setup.objectives]
        facts = {"title": setup.title, "width": width, "height": height, "seconds": setup.seconds, "dark": setup.dark}
        print_json({**facts, "units": units, "vehicles": vehicles, "nodes": nodes, "objectives": objectives})
        return
    click.echo(
        f"{setup.title}: {width} x {height}, {count(len(units), 'unit')}, {setup.seconds} s{', dark' * setup.dark}"
    )
    for objective in setup.objectives:
        click.echo(f"Objective for {objective.side}: {objective.text}")
    click.echo()
    print_table(("Name", "Side", "At", "Move", "HP", "Armour", "Weapons (die, skill)"), map(_row, units))
    for head, rows in (
        (("Vehicle", "Side", "At", "HP", "Size", "Armour", "Weapons"), list(map(_vehicle_row, vehicles))),
        (("Node", "Level", "Links", "ICE", "Devices"), list(map(_node_row, nodes))),
        (("Deck of", "Level", "Programs"), [_deck_row(unit) for unit in units if unit["deck"]]),
    ):
        if rows:
            click.echo()
            print_table(head, rows)


def _where(thing: dict[str, Any]) -> str:
    place = f"in {thing['aboard']}" if thing["aboard"] else str(list(thing["at"]))
    return place + (f" at {thing['arrives']} s" if thing["arrives"] > 1 else "")


def _vehicle_row(vehicle: dict[str, Any]) -> list[object]:
    weapons = ", ".join(f"{gun['name']} ({gun['damage']})" for gun in vehicle["weapons"])
    figures = (vehicle[key] for key in ("hp", "size", "armour"))
    return [vehicle["name"], vehicle["side"] or "-", _where(vehicle), *figures, weapons or "-"]


def _node_row(node: dict[str, Any]) -> list[object]:
    ice, devices = (", ".join(f"{each['name']} ({each['level']})" for each in node[key]) for key in ("ice", "devices"))
    name = node["name"] + " (entry)" * node["entry"]
    return [name, node["level"], ", ".join(node["links"]) or "-", ice or "-", devices or "-"]


def _deck_row(unit: dict[str, Any]) -> list[object]:
    deck = unit["deck"]
    return [unit["name"], deck["level"], ", ".join([*deck["programs"], *deck["one_shots"]]) or "-"]


def _row(unit: dict[str, Any]) -> list[object]:
    weapons = ", ".join(f"{arm['name']} ({arm['damage']}, {unit['skills'][arm['skill']]})" for arm in unit["weapons"])
    at, hp = _where(unit), f"swarm of {unit['swarm']}" if unit["swarm"] else unit["hp"]
    return [unit["name"], unit["side"], at, f"{unit['move']:g}", hp, unit["armour"] or "-", weapons or "-"]
