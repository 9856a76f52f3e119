"""The roles and tools of generated fights."""

from game.content.catalogue import fighter
from game.content.generator import DIFFICULTIES, Brief, generate
from game.explain.roles import ROLES
from game.model.components import Sheet


def with_roles(difficulty):
    units = (
        unit for seed in range(4) for unit in generate(Brief(seed, mission="assault", difficulty=difficulty))["unit"]
    )
    sheets = (part for unit in units if unit["side"] != "crew" for part in fighter(unit) if isinstance(part, Sheet))
    return sum(not ROLES.keys().isdisjoint(sheet.traits) for sheet in sheets)


def test_a_harder_fight_has_more_roles():
    easy, normal, hard = map(with_roles, DIFFICULTIES)
    assert 0 < easy < normal < hard
