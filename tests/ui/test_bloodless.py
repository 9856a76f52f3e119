from game.analysis.attacks import bloodless
from tests.kit import Bout, crew, east, foe


def test_the_screen_stops_sparing_lives_once_the_objective_is_met():
    bout = Bout(crew(), foe(), objective=[{"kind": "reach", "at": (2, 0), "bloodless": True}, {"kind": "defeat"}])
    assert bloodless(bout.view())
    bout.do("Ada", east((0, 0), 2))
    assert not bloodless(bout.view())
