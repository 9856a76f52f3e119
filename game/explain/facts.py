"""What a scenario works out to, as plain data."""

from typing import Any

from game.model.components import LOCATIONS, Body, Chassis, Hull, Identity, Kit, Motion, Place, Seat, Sheet, Swarm
from game.model.geometry import COMPASS, METRE
from game.model.net import Deck, Device, Ice, Node, Wire
from game.model.setup import Recruit, Setup
from game.rules.net.decks import counts_as
from game.rules.space.movement import move_of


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
        "perks": sheet.perks,
        "quirks": sheet.quirks,
        "bonds": sheet.bonds,
        "move": move_of(setup.rules, sheet, kit.armour) / METRE,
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
        "difficulty": recruit.difficulties,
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


def setup_facts(setup: Setup) -> dict[str, Any]:
    return {
        "title": setup.title,
        "width": setup.ground.width,
        "height": setup.ground.height,
        "seconds": setup.seconds,
        "dark": setup.dark,
        "units": [_unit(setup, recruit) for recruit in setup.recruits if recruit.has(Body)],
        "vehicles": [_vehicle(setup, recruit) for recruit in setup.recruits if recruit.has(Chassis)],
        "nodes": [_node(setup, who) for who, recruit in enumerate(setup.recruits) if recruit.has(Node)],
        "objectives": [{"side": aim.side, "kind": aim.kind, "text": aim.text} for aim in setup.objectives],
        "sides": [
            {"name": side, "neutral": side in setup.neutrals, "enemies": list(setup.foes[side])} for side in setup.sides
        ],
        "prizes": [{"name": prize.name, "at": prize.at, "value": prize.value} for prize in setup.prizes],
    }
