import pytest

from game.model.terrain import Cover
from game.rules.space.cover import cover_from
from tests.kit import Bout, crew


@pytest.mark.parametrize(
    ("beside", "shooter", "cover"),
    [
        ({(1, 0): "="}, (6, 0), Cover.LOW),
        ({(1, 0): "%"}, (6, 5), Cover.HIGH),
        ({(1, 0): "%"}, (6, 6), Cover.NONE),
        ({(1, 0): "%"}, (2, 1), Cover.NONE),
        ({(1, 1): "#"}, (8, -2), Cover.HIGH),
        ({(1, 1): "#"}, (7, -2), Cover.NONE),
        ({(1, 1): "%"}, (8, 0), Cover.NONE),
        ({(1, 0): "=", (1, 1): "%"}, (8, 2), Cover.HIGH),
    ],
)
def test_cover_by_bearing(beside, shooter, cover):
    rows = ("".join(beside.get((x, y - 2), ".") for x in range(9)) for y in range(9))
    scene = Bout(crew(at=(0, 2)), map=" ".join(rows)).scene
    assert cover_from(scene, (0, 2), (shooter[0], shooter[1] + 2)) == cover
