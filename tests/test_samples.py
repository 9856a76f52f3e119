"""The demonstrations' notes are pinned only where they are true."""

from pathlib import Path
from runpy import run_path

import pytest

from game.model.orders import Fire, Wait
from tests.kit import Bout, crew, foe

SAMPLES = run_path(str(Path(__file__).parent.parent / "docs" / "record_sample.py"))


@pytest.mark.parametrize(("second_hit", "noted"), [("left leg", True), ("chest", False)])
def test_cover_is_said_to_take_a_hit_only_if_nothing_else_gets_through(second_hit, noted):
    bout = Bout(crew(weapon="Pistol"), foe(at=(10, 0), stats={"CON": 30}), map=".........=..")
    bout.do("Ada", Fire(1, "double"), attack=30, location=["left leg", second_hit], damage=4)
    bout.do("Bo", Wait())
    notes = SAMPLES["annotate"](bout.fight, SAMPLES["FIGHTS"]["gunfight"][1]).values()
    assert any("the cover takes it" in note for note in notes) == noted
