from game.analysis.attacks import is_to_live
from tests.kit import Bout, crew, east, foe


def test_the_screen_stops_sparing_lives_once_the_objective_is_met():
    bout = Bout(crew(), foe(), objective=[{"kind": "reach", "at": (2, 0), "bloodless": True}, {"kind": "defeat"}])
    assert is_to_live(bout.view(), bout["Bo"])
    bout.do("Ada", east((0, 0), 2))
    assert not is_to_live(bout.view(), bout["Bo"])
