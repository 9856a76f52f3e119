"""The habits that the shipped scenarios' problems call for, each on a tiny map."""

import pytest

from game.model.events import Balked
from game.model.orders import Aim, Alight, Drive, Fire, Release, Strike, Wait
from game.rules.gunfire import shields
from game.session.fight import Fight
from tests.kit import Bout, crew, events_of, every, foe, setup_of

YARD = "\n".join(["." * 60] * 21)
STILL = {"script": ["wait"], "traits": ["fearless"]}


def started(*units, bot="elite", **top):
    return Fight.start(setup_of(*units, **{"map": YARD, "seconds": 30, **top}), 1, {"crew": bot}, as_player=("crew",))


def fought(*units, **top):
    fight = started(*units, **top)
    fight.run()
    assert every(events_of(fight.steps), Balked) == []
    return fight


def named(fight, name):
    return next(who for who, identity in fight.world.truth.identity.items() if identity.name == name)


def decisions(fight):
    """Those of the crew: the other side's are scripted, and only wait or drive."""
    return [step.decision for step in fight.steps if step.decision and not isinstance(step.decision.order, Wait)]


def aboard(name, vehicle, side="crew", **keys):
    return {"name": name, "side": side, "aboard": vehicle, "skills": {"drive": 70, "heavy": 70}, **keys}


def test_rockets_are_kept_for_the_vehicle_that_is_to_be_wrecked():
    def struck(bot):
        fight = fought(
            crew(at=(2, 10), weapons=["Rocket launcher"], skills={"heavy": 70}),
            aboard("Bo", "Escort", "foes", **STILL),
            aboard("Cy", "Carrier", "foes", **STILL),
            vehicle=[
                {"name": "Escort", "type": "Pickup", "at": (25, 3)},
                {"name": "Carrier", "type": "Personnel carrier", "at": (25, 15), "arrives": 6},
            ],
            objective=[{"kind": "defeat", "who": ["Carrier"]}],
            bot=bot,
            seconds=12,
        )
        shots = (each.order for each in decisions(fight) if isinstance(each.order, Fire | Aim))
        return {fight.world.truth.identity[order.target].name for order in shots}

    assert struck("elite") == {"Carrier"}
    assert struck("rookie") - {"Carrier"}


def tanks(at, *rivals, **top):
    crews = [aboard(f"Bo {n}", f"Rival {n}", "foes", **STILL) for n in range(len(rivals))]
    hulls = [{"name": f"Rival {n}", "type": "Battle tank", "at": at, "heading": "west"} for n, at in enumerate(rivals)]
    mule = {"name": "Mule", "type": "Battle tank", "at": at}
    driver = aboard("Ada", "Mule", stats={"DEX": 18})
    return fought(driver, aboard("Cy", "Mule"), *crews, vehicle=[mule, *hulls], **top)


def test_a_tank_stays_for_one_rival_and_backs_away_from_two():
    assert not any(isinstance(each.order, Drive) for each in decisions(tanks((10, 10), (55, 4), seconds=1)))
    first = decisions(tanks((10, 10), (55, 4), (55, 16), seconds=1))[0]
    assert (first.order.speed < 0, first.why) == (True, "getting out of their crossfire")


def test_one_passenger_fetches_the_prize_while_the_driver_waits():
    rows = ["." * 90] * 9 + ["#" * 50 + "/" + "#" * 39] + ["." * 90] * 2
    fight = fought(
        *(aboard(name, "Cab") for name in ("Ada", "Cy", "Di")),
        aboard("Bo", "Patrol", "foes", **STILL),
        vehicle=[{"name": "Cab", "type": "Sedan", "at": (12, 4)}, {"name": "Patrol", "type": "Sedan", "at": (1, 1)}],
        objective=[{"kind": "fetch", "at": (50, 11), "area": [84, 0, 89, 8]}],
        map="\n".join(rows),
    )
    assert fight.world.ended.winner == "crew"
    assert sum(isinstance(each.order, Alight) for each in decisions(fight)) == 1


def test_it_steps_round_a_shield_before_it_fires():
    bout = Bout(crew(at=(5, 5), weapon="SMG"), foe(at=(7, 5), type="shield bearer"), map=YARD)
    bout.turn("Bo")
    bout.turn("Ada")
    assert shields.term(bout.scene, bout["Bo"], bout["Ada"])
    bout.fight.play(bout.fight.advice())
    assert not shields.term(bout.scene, bout["Bo"], bout["Ada"])
    assert isinstance(bout.fight.advice().order, Fire)


def test_it_walks_and_fires_its_way_out_through_a_crowd():
    fight = fought(
        crew(at=(30, 10), weapon="SMG"),
        foe(at=(20, 10), type="rusher", count=8, script=["wait"]),
        objective=[{"kind": "extract", "area": [0, 0, 2, 20], "required": True}],
        seconds=2,
    )
    assert "firing on the move" in {each.why for each in decisions(fight)}
    assert fight.world.truth.at(named(fight, "Ada"))[0] < 27


def test_a_brawler_goes_past_the_nearest_to_the_one_who_is_to_be_beaten():
    fight = fought(
        crew(at=(5, 10), type="brawler"),
        foe(at=(7, 11), **STILL),
        foe("Boss", (16, 10), **STILL),
        objective=[{"kind": "defeat", "who": ["Boss"]}],
    )
    assert {each.order.target for each in decisions(fight) if isinstance(each.order, Strike)} == {named(fight, "Boss")}


def test_a_leader_with_no_gun_sends_the_others_in():
    gang = [crew(name, (5, y), type="brawler") for name, y in (("Cy", 8), ("Di", 12))]
    fight = fought(crew(at=(5, 10), type="brawler", traits=["leader"]), *gang, foe(at=(30, 10), **STILL), seconds=2)
    assert [fight.world.truth.at(named(fight, name))[0] > 5 for name in ("Ada", "Cy", "Di")] == [False, True, True]


@pytest.mark.parametrize("walled_in", [False, True])
def test_one_who_must_be_brought_is_dragged_to_the_car_and_is_not_let_go_where_there_is_no_way(walled_in):
    rows = ["." * 12 + ("#" if walled_in else ".") + "." * 57] * 5
    way_out = {"kind": "extract", "area": [64, 0, 69, 4], "required": True}
    bout = Bout(
        crew("Cy", (3, 1), stats={"CON": 18}),
        crew(at=(5, 2), skills={"first aid": 90}, weapons=["SMG", "Wall charge"]),
        foe(
            at=(2, 1), weapon={"type": "Stun pistol", "magazine": 30}, traits=["fearless"], stats={"CON": 30, "SIZ": 30}
        ),
        vehicle=[{"name": "Cab", "type": "Sedan", "side": "crew", "at": (16, 2)}],
        objective=[way_out, way_out | {"who": ["Cy"]}],
        map="\n".join(rows),
    )
    while bout["Cy"] not in bout.scene.out:
        bout.do("Bo", Fire(bout["Cy"]), attack=30)
    for _ in range(400):
        if not bout.fight.over and bout.scene.clock.second < 40:
            bout.turn("Ada")
            bout.fight.play(bout.fight.advice())
    assert not any(isinstance(each.order, Release) for each in decisions(bout.fight))
    assert walled_in or (bout.ended[0] == "crew" and bout["Cy"] in bout.scene.seat)


def test_a_rocketeer_whose_quarry_is_a_person_and_a_vehicle_keeps_its_rockets_for_the_vehicle():
    fight = fought(
        crew(at=(2, 10), weapons=["Rocket launcher"], skills={"heavy": 70}),
        foe("Bo", (25, 3), **STILL),
        vehicle=[{"name": "Truck", "type": "Pickup", "at": (25, 15), "side": "foes"}],
        objective=[{"kind": "defeat", "who": ["Bo", "Truck"]}],
        seconds=3,
    )
    first = next(each.order for each in decisions(fight) if isinstance(each.order, Fire | Aim))
    assert fight.world.truth.identity[first.target].name == "Truck"
