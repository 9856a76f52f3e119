"""The rulebook's tables of modifiers and vehicles, and its figures for gunfire, held to the game's own."""

import pytest

from game.content.stock import stock
from game.model.components import Machine
from game.model.ruleset import STANDARD
from game.rules.core.fighters import damage_modifier
from tests.content.test_rulebook import PAGES, numbers, table


def test_damage_modifiers():
    printed = {stat: int(row[0]) for stats, row in table("fighters", "Stat").items() for stat in numbers(stats)}
    assert printed == {stat: damage_modifier(stat) for stat in range(3, 21)}


def test_vehicles():
    machines = (thing for thing in stock() if isinstance(thing, Machine))
    assert {name: list(map(int, row)) for name, row in table("vehicles", "Vehicle").items()} == {
        chassis.model: [chassis.level, hull.most, hull.size, hull.armour] for hull, chassis, _ in machines
    }


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("suppression", f"at -{STANDARD.suppression.nerve_per_round} for every round fired"),
        ("suppression", f"to -{STANDARD.suppression.most_nerve_penalty} at most"),
        ("shooting", f"a burst of more than {STANDARD.shooting.aimed_burst} rounds"),
        ("shooting", f"a person within {STANDARD.shooting.close_fire} m"),
        ("melee", f"your Melee is {STANDARD.melee.trained_brawler} or more"),
    ],
)
def test_a_figure_in_the_text(page, words):
    assert words in " ".join(PAGES[page].split())
