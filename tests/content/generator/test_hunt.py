import pytest

from game.content.generator.brief import Brief
from game.content.generator.missions import generate


@pytest.mark.parametrize("seed", range(3))
def test_the_target_of_a_hunt_cannot_be_lost_to_a_roll_of_nerve(seed):
    job = generate(Brief(seed=seed, mission="hunt"))
    (target,) = (unit for unit in job["unit"] if unit["name"] in job["objective"][0]["who"])
    assert {"fearless", "unaware"} <= set(target["traits"])
