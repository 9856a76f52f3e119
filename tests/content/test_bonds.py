"""A bond finds its partner however the name is typed, and keeps to a partner who is renamed."""

import pytest

from game.content.document import Document
from game.content.reading import parse_typed
from game.content.scenario import from_text
from game.content.squads import read_squad
from game.model.components import Sheet
from tests.kit import crew, foe, scenario


def _bonded(name):
    return scenario(crew("Ada", (0, 0), bonds=[name]), crew("Zoë O'Hara", (1, 0)), foe())


@pytest.mark.parametrize("typed", ["zoë o'hara", "Zoe\u0308 O\u2019Hara", "Zoë_O'Hara\u200b"])
def test_a_bond_is_spelled_as_its_partner_is(typed):
    assert from_text(_bonded(typed)).recruits[0].part(Sheet).bonds == ("Zoë O'Hara",)


def test_a_bond_follows_a_renaming_in_the_editor():
    document = Document(parse_typed(_bonded("zoë o'hara"), ""))
    document.set(document.things("unit")[1].table, {"name": "Cy"})
    assert document.setup.recruits[0].part(Sheet).bonds == ("Cy",)


def test_a_bond_follows_a_renaming_in_a_squad():
    units = [{"name": "Ada", "bonds": "bo"}, {"name": "Bo", "bonds": "Ada"}]
    members = read_squad({"unit": units}, "").renamed("Bo", "Cy").members
    assert [(member["name"], member["bonds"]) for member in members] == [("Ada", ["Cy"]), ("Cy", "Ada")]
