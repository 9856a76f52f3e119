"""Where the editor points for each mistake in a scenario."""

import pytest

from game.content.document import Document

MAP = ".....#....\n.....#....\n.........."
ADA = {"name": "Ada", "side": "crew", "type": "runner", "at": [0, 0]}
BO = {"name": "Bo", "side": "foes", "type": "guard", "at": [9, 2]}


@pytest.mark.parametrize(
    ("change", "name", "at"),
    [
        ({"unit": [ADA, BO | {"stats": {"STR": 99}}]}, "Bo", (9, 2)),
        ({"unit": [ADA, BO | {"at": [40, 0]}]}, "Bo", None),
        ({"unit": [ADA, BO | {"patrol": [[5, 1]]}]}, "Bo", (5, 1)),
        ({"unit": [ADA, BO | {"name": "Bo [1, 1]", "colour": 3}]}, "Bo [1, 1]", (9, 2)),
        ({"node": [{"name": "Gate", "device": [{"name": "Eye", "kind": "camera", "at": [5, 0]}]}]}, "Eye", (5, 0)),
        ({"dead zone": [{"area": [1, 1, 2, 2], "size": 3}]}, "dead zone", (1, 1)),
        ({"seconds": [2, 1]}, None, None),
    ],
)
def test_a_mistake_is_placed_at_its_thing_and_its_cell(change, name, at):
    (mistake,) = Document({"map": MAP, "unit": [ADA, BO]} | change).mistakes
    assert (mistake.thing and mistake.thing.name, mistake.at) == (name, at)
