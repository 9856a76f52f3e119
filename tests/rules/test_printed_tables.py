"""The rulebook's tables of modifiers and vehicles, held to the game's own."""

from game.content.stock import stock
from game.model.components import Machine
from game.rules.fighters import damage_modifier
from tests.content.test_rulebook import numbers, table


def test_damage_modifiers():
    printed = {stat: int(row[0]) for stats, row in table("fighters", "Stat").items() for stat in numbers(stats)}
    assert printed == {stat: damage_modifier(stat) for stat in range(3, 21)}


def test_vehicles():
    machines = (thing for thing in stock() if isinstance(thing, Machine))
    assert {name: list(map(int, row)) for name, row in table("vehicles", "Vehicle").items()} == {
        chassis.model: [chassis.level, hull.most, hull.size, hull.armour] for hull, chassis, _ in machines
    }
