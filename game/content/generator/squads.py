"""The player's squad: a stock one for a mission, and swapping another into any scenario."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from game.content.entry import evened, listed, plain
from game.content.generator.brief import Toml
from game.content.generator.muster import Muster
from game.content.generator.rolls import Rolls
from game.content.scenario import from_text
from game.content.shipped import shelf
from game.content.writing import to_toml
from game.model.assets import asset
from game.model.components import Body, Chassis, Hull, Identity, Motion, Place, Seat
from game.model.errors import BadInput
from game.model.footprint import footprint
from game.model.setup import Setup

CREW = "crew"


def added(kind: str, key: str, word: str) -> list[str]:
    """A type's own traits or items and one more, since a unit's list replaces its type's."""
    own: Any = shelf("fighter")[kind].get(key, [])
    return list(dict.fromkeys([*own, word]))


def stock_squad(rolls: Rolls, mission: str, *, dark: bool = False) -> list[Toml]:
    stock = asset("factions.toml")["crew"]
    squad: list[Toml] = []
    for name, kind in zip(rolls.shuffled(stock["names"]), stock["types"][mission], strict=False):
        squad.append({"name": name, "type": kind})
        if dark:
            squad[-1]["items"] = added(kind, "items", "night goggles")
    return squad


def _without(setup: Setup, leavers: Sequence[str]) -> Muster:
    """The cells and names that are in use once some fighters have gone."""
    muster = Muster(setup.ground)
    for recruit in setup.recruits:
        name = plain(recruit.part(Identity).name)
        if name in leavers:
            continue
        muster.names.add(name)
        if recruit.has(Place) and recruit.has(Chassis):
            chassis, heading = recruit.part(Chassis), recruit.part(Motion).heading
            muster.taken.update(footprint(recruit.part(Place).at, chassis.width, chassis.length, heading))
        elif recruit.has(Place) and recruit.has(Body):
            muster.taken.add(recruit.part(Place).at)
    return muster


def place_squad(table: Mapping[str, Any], squad: Sequence[Mapping[str, Any]]) -> Toml:
    """A scenario with a squad in the places and seats of its first side.

    Those of the side whom an objective, a device or a script names stay, as do turrets and any who come later.
    """
    if not squad:
        raise BadInput("squad: it has no one in it")
    setup, table = from_text(to_toml(table)), evened(deepcopy(table))
    side, units = setup.sides[0], [evened(unit) for unit in listed(table["unit"])]
    ours = [unit for unit in units if plain(unit["side"]) == plain(side)]
    named = [name for goal in listed(table.get("objective")) for name in listed(evened(goal).get("who"))]
    devices = (device for node in listed(table.get("node")) for device in listed(evened(node).get("device")))
    named += [evened(device).get("unit", "") for device in devices]
    named += [recruit.part(Identity).name for recruit in setup.recruits if recruit.has(Body) and recruit.has(Hull)]

    def stays(unit: Toml) -> bool:
        needed = any(f" {plain(unit['name'])} " in f" {plain(text)} " for text in named)
        return needed or unit.get("arrives", 1) > 1 or bool(unit.get("on alarm"))

    kept: list[Toml] = []
    while kept != (staying := [unit for unit in units if unit not in ours or stays(unit)]):
        kept = staying
        named += [line for unit in kept for line in listed(unit.get("script"))]
    leavers = [
        plain(f"{unit['name']} {number + 1}" if unit.get("count", 1) > 1 else unit["name"])
        for unit in units
        if unit not in kept
        for number in range(unit.get("count", 1))
    ]
    muster = _without(setup, leavers)
    fighters = [recruit for recruit in setup.recruits if recruit.has(Body) and recruit.part(Identity).side == side]
    places = [recruit for recruit in fighters if plain(recruit.part(Identity).name) in leavers] or fighters
    spare = {
        who: recruit.part(Chassis).seats
        - sum(unit.get("count", 1) for unit in kept if plain(unit.get("aboard", "")) == name)
        for who, recruit in enumerate(setup.recruits)
        if recruit.has(Chassis) and (name := plain(recruit.part(Identity).name))
    }
    for index, unit in enumerate(squad):
        place = places[index % len(places)]
        if place.has(Seat) and spare[vehicle := place.part(Seat).vehicle]:
            spare[vehicle] -= 1
            muster.seat(unit, side, {"name": setup.recruits[vehicle].part(Identity).name})
        else:
            muster.stand(unit, side, place.part(Place).at)
    return table | {"unit": [*muster.units, *kept]}
