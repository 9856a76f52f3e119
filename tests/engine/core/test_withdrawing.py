from game.model.core.orders import CoreRefusal
from game.model.orders import Withdraw
from tests.kit import Bout, crew, foe, rolls_for

WALLED = "...#... ...#..."


def test_a_guard_who_has_noticed_nothing_does_not_stop_it():
    assert Bout(crew(), foe()).refusal("Ada", Withdraw()) is CoreRefusal.IN_SIGHT
    assert Bout(crew(), foe(traits="unaware")).refusal("Ada", Withdraw()) is None


def test_no_friend_tests_nerve_and_the_last_to_go_loses_the_fight():
    bout = Bout(crew(), crew("Cy", (0, 1)), foe(at=(6, 0)), map=WALLED, breakable=["crew"])
    assert rolls_for(bout.do("Ada", Withdraw()), "nerve") == []
    assert (bout.scene.out[0].fate, 0 in bout.scene.place, bout.ended) == ("fled", False, None)
    bout.do("Cy", Withdraw())
    assert bout.ended == ("foes", "broken")


def test_one_who_must_be_extracted_cannot_be_withdrawn_instead():
    way_out = {"side": "crew", "kind": "extract", "who": ["Ada"], "area": [2, 0, 2, 1]}
    bout = Bout(crew(), crew("Cy", (0, 1)), foe(at=(6, 0)), map=WALLED, objective=[way_out])
    bout.do("Ada", Withdraw())
    assert bout.ended == ("foes", "objective failed")
