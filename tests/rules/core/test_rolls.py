import pytest

from game.model.chance import Chance
from game.model.ruleset import STANDARD
from game.rules.core import rolls


@pytest.mark.parametrize(
    ("chance", "wins", "criticals", "first_fumble"),
    [(-30, 1, 0, 96), (20, 20, 1, 96), (62, 62, 4, 99), (140, 95, 7, 100)],
)
def test_the_faces_of_a_d100(chance, wins, criticals, first_fumble):
    faces = range(1, 101)
    assert sum(rolls.succeeds(STANDARD, face, chance) for face in faces) == wins
    assert sum(rolls.is_critical(STANDARD, face, chance) for face in faces) == criticals
    assert [face for face in faces if rolls.is_fumble(STANDARD, face, chance)] == list(range(first_fumble, 101))


@pytest.mark.parametrize(
    ("good", "bad", "expected"), [(("a",), (), 8400), ((), ("b",), 3600), (("a", "c"), ("b",), 6000)]
)
def test_advantage_and_disadvantage(good, bad, expected):
    assert rolls.likelihood(STANDARD, Chance({"skill": 60}, good, bad)) == expected


def test_levels_are_a_step_apart():
    assert [rolls.against(STANDARD, level) for level in (1, 3, 6)] == [30, 0, -45]
