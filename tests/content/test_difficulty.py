"""Units that come only at some difficulties."""

import pytest

from game.model.errors import BadInput
from game.model.setup import at_difficulty
from game.record.reader import read
from game.session.fight import Fight
from game.session.trials import Trial
from tests.kit import crew, foe, setup_of

UNITS = (
    crew(),
    foe("Bo", (9, 0), difficulty="Easy"),
    foe("Cy", (9, 0), difficulty=["normal", "hard"]),
    foe("Di", (9, 2), difficulty=["hard"], arrives=2),
)


@pytest.mark.parametrize(
    ("difficulty", "fielded"), [("easy", {0, 1}), (None, {0, 2}), ("normal", {0, 2}), ("hard", {0, 2, 3})]
)
def test_a_trial_fields_the_units_of_its_difficulty(difficulty, fielded):
    assert Trial(setup_of(*UNITS, seconds=3), {}, difficulty=difficulty).run(0).fielded == fielded


def test_a_save_keeps_its_difficulty(tmp_path):
    fight = Fight.start(at_difficulty(setup_of(*UNITS), "hard"), 0, {}, tmp_path / "fight")
    fight.step()
    fight.close()
    assert read(tmp_path / "fight").header.setup.difficulty == "hard"


def test_no_one_waits_for_a_unit_of_another_difficulty():
    weak = foe(at=(2, 0), stats={"CON": 1, "SIZ": 1}, script=["wait"])
    setup = setup_of(crew(weapon="Assault rifle"), weak, foe("Di", (9, 2), difficulty="hard", arrives=40), seconds=60)
    result = Trial(setup, {}).run(0)
    assert (result.winner, result.seconds < 40) == ("crew", True)


@pytest.mark.parametrize(
    ("units", "top", "message"),
    [
        (UNITS, {"objective": [{"kind": "defeat", "who": ["Cy"]}]}, "Cy is not there on easy"),
        ((crew(), foe(difficulty="hard")), {}, "would have no one on easy"),
        ((crew(), foe(difficulty="hrad")), {}, "did you mean 'hard'"),
        ((crew(), foe(), foe("Cy", difficulty="hard")), {}, "is where Bo stands"),
    ],
)
def test_what_cannot_be_played_at_every_difficulty_is_refused(units, top, message):
    with pytest.raises(BadInput, match=message):
        setup_of(*units, **top)
