from game.explain.describe import conditions
from game.explain.tally import Tally, fate
from game.model.orders import Drag
from tests.engine.jobs.test_jobs import PUBLIC, RESCUE, hostage, west
from tests.kit import Bout, crew, foe


def test_a_hostage_is_a_captive_until_it_is_brought_out():
    bout = Bout(crew(at=(3, 0)), foe(), hostage(), side=PUBLIC, objective=[RESCUE])
    hal = bout["Hal"]
    bout.do("Ada", Drag(hal))
    assert [fate(bout.scene, hal, Tally())] == conditions(bout.scene, hal) == ["captive"]
    bout.do("Ada", west((3, 0), 2))
    assert [fate(bout.scene, hal, Tally())] == conditions(bout.scene, hal) == ["rescued"]
