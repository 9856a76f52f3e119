from game.session.fight import Fight
from tests.kit import crew, foe, setup_of


def test_a_bot_goes_round_a_car_that_is_parked_on_the_edge_of_its_exit():
    setup = setup_of(
        crew(at=(9, 3)),
        foe(at=(13, 0), traits=["dummy"]),
        map=" ".join(["............#."] * 8),
        seconds=10,
        vehicle=[{"type": "sedan", "at": [2, 3]}],
        objective=[{"kind": "extract", "area": [0, 1, 4, 6]}],
    )
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, "veteran"))
    fight.run()
    assert fight.world.ended.reason == "objective"
