"""What the bots do in and around vehicles."""

import pytest

from game.content.scenario import load
from game.model.events import Balked, Moved
from game.model.orders import Fire, Man
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import crew, deeds, events_of, every, foe, rolls_for, setup_of

ROAD = "\n".join(["." * 120] * 15)
EXIT = {"kind": "extract", "area": [112, 0, 119, 14]}
DUMMY = foe("Post", (0, 14), traits=["dummy"])
POST = foe("Post", (60, 7), script=["wait"], traits=["fearless"], stats={"CON": 30, "SIZ": 30})


def rider(name, vehicle="Ride", side="crew", **keys):
    return {"name": name, "side": side, "aboard": vehicle, "skills": {"drive": 70, "heavy": 70, "rifle": 70}, **keys}


def ride(model, at=(3, 7), name="Ride", **keys):
    return {"name": name, "type": model, "at": at, **keys}


def fought(*units, bot="veteran", **top):
    fight = Fight.start(setup_of(*units, **{"map": ROAD, "seconds": 40, **top}), 1, {"crew": bot})
    fight.run()
    assert every(events_of(fight.steps), Balked) == []
    return fight


def done(fight):
    return deeds(events_of(fight.steps))


def orders(fight, kind):
    return [step.decision.order for step in fight.steps if step.decision and isinstance(step.decision.order, kind)]


def test_the_best_driver_takes_the_wheel_and_waits_for_the_rest():
    squad = crew("Ada", (12, 5)), crew("Cy", (0, 0), skills={"drive": 80}), crew("Di", (0, 12))
    fight = fought(*squad, DUMMY, vehicle=[ride("Sedan", (14, 7), side="crew")], objective=[EXIT])
    seats = fight.world.truth.seat
    assert (fight.world.ended.reason, seats[1].number, sorted(seats)) == ("objective", 0, [0, 1, 2])


@pytest.mark.parametrize(("larceny", "steals"), [(90, True), (10, False)])
def test_only_a_thief_tries_a_strangers_car(larceny, steals):
    thief = crew(at=(5, 5), skills={"larceny": larceny})
    fight = fought(thief, DUMMY, vehicle=[ride("Sedan", (8, 7))], objective=[EXIT])
    assert (fight.world.ended.reason, "hot-wires" in done(fight)) == ("objective", steals)


def test_a_passenger_takes_the_wheel_that_its_driver_has_left():
    squad = rider("Ada", script=["alight 5 6"]), rider("Cy")
    fight = fought(*squad, DUMMY, vehicle=[ride("Sedan")], objective=[EXIT | {"who": ["Cy"]}])
    assert (fight.world.ended.reason, fight.world.truth.seat[1].number) == ("objective", 0)


def test_it_drives_up_to_a_building_and_goes_in_on_foot():
    rows = ["." * 100 + ("+" if y == 7 else "#") + "." * 19 for y in range(15)]
    goal = EXIT | {"kind": "reach"}
    fight = fought(rider("Ada"), rider("Cy"), DUMMY, vehicle=[ride("Sedan")], objective=[goal], map="\n".join(rows))
    assert (fight.world.ended.reason, done(fight).count("alights")) == ("objective", 2)
    assert fight.world.truth.at(3)[0] > 80


def test_a_helicopter_lands_for_an_objective_under_a_roof():
    room = ["############", "#..........#", "+..........#", "#..........#", "############"]
    rows = ["." * 100 + line + "." * 8 for line in ["." * 12] * 5 + room + ["." * 12] * 5]
    goal = {"kind": "reach", "area": [108, 6, 110, 8]}
    fight = fought(rider("Ada"), DUMMY, vehicle=[ride("Transport helicopter")], objective=[goal], map="\n".join(rows))
    assert [deed for deed in done(fight) if deed in ("takes off", "lands", "alights")] == [
        "takes off",
        "lands",
        "alights",
    ]
    assert fight.world.ended.reason == "objective"


def test_a_submarine_makes_its_way_under_water():
    rows = "\n".join(["~" * 30] * 14 + ["." * 30])
    goal = {"kind": "reach", "area": [25, 0, 29, 13]}
    fight = fought(rider("Ada"), DUMMY, vehicle=[ride("Research submarine")], objective=[goal], map=rows)
    assert (fight.world.ended.reason, done(fight)) == ("objective", ["submerges"])


@pytest.mark.parametrize(("armoured", "gun"), [(True, 0), (False, 1)])
def test_a_tank_keeps_its_main_gun_for_armour(armoured, gun):
    enemy = rider("Bo", "Theirs", "foes", script=["wait"]) if armoured else foe(at=(30, 7))
    theirs = [ride("Personnel carrier", (30, 7), "Theirs")] * armoured
    fight = fought(rider("Ada"), rider("Cy"), enemy, vehicle=[ride("Battle tank"), *theirs], seconds=3)
    assert orders(fight, Man)[0] == Man(gun)
    assert orders(fight, Fire)


def test_a_pursuer_catches_and_rams_a_slower_car():
    quarry = rider("Bo", "Theirs", "foes", script=["drive 4"] * 20)
    cars = [ride("Pickup"), ride("Used car", (25, 7), "Theirs", speed=4)]
    fight = fought(rider("Ada", weapon="Holdout pistol"), quarry, vehicle=cars, seconds=15)
    assert "rams" in done(fight)


def test_it_runs_down_someone_in_the_road():
    fight = fought(rider("Ada", weapon="Holdout pistol"), POST | {"at": (15, 7)}, vehicle=[ride("Sedan", speed=10)])
    assert rolls_for(events_of(fight.steps), "dodge")


def test_an_unarmed_driver_keeps_away():
    fight = fought(rider("Ada"), POST | {"at": (0, 7)}, vehicle=[ride("Sedan")], seconds=12)
    assert fight.world.truth.at(0)[0] > 90


def test_they_leave_a_burning_car():
    gunner = foe(at=(12, 7), weapon="Assault rifle", skills={"rifle": 120}, script=["single Ride"])
    fight = fought(rider("Ada"), gunner, vehicle=[ride("Sedan", hp=1, might=0, armour=0, size=1)], seconds=8)
    assert "burns" in done(fight)
    assert 0 not in fight.world.truth.seat


def test_a_carrier_puts_out_its_troops_and_its_motorcycle():
    squad = [rider(name, weapon="Carbine") for name in ("Ada", "Cy", "Di", "Ed")]
    bike = {"type": "Sport motorcycle", "side": "crew", "aboard": "Ride"}
    carrier = ride("Personnel carrier", (35, 7), heading="west", weapons=[])
    fight = fought(*squad, POST, vehicle=[carrier, bike], seconds=3)
    assert {"launches", "alights"} <= set(done(fight))


def test_a_gunship_scans_for_an_enemy_it_cannot_see():
    rows = ["." * 30] * 12 + ["." * 20 + line + "." * 7 for line in ("###", "#.#", "###")]
    gunship = ride("Attack helicopter", aloft=True)
    fight = fought(
        rider("Ada"), rider("Cy"), POST | {"at": (21, 13)}, vehicle=[gunship], map="\n".join(rows), seconds=4
    )
    assert list(fight.world.views["crew"].contacts) == [2]


def test_the_stand_yardstick_stays_parked():
    fight = fought(rider("Ada"), DUMMY, vehicle=[ride("Sedan")], objective=[EXIT], bot="stand", seconds=5)
    assert not every(events_of(fight.steps), Moved)


@pytest.mark.parametrize("bot", ["charge", "rookie"])
def test_any_bot_can_drive(bot):
    fight = fought(rider("Ada"), DUMMY, vehicle=[ride("Sedan")], objective=[EXIT], bot=bot)
    assert fight.world.ended.reason == "objective"


@pytest.mark.parametrize("name", ["getaway", "convoy", "harbour"])
def test_a_shipped_fight_is_decided_and_verifies(name, tmp_path):
    fight = Fight.start(load(name), 2, {}, tmp_path / "fight")
    fight.run()
    fight.close()
    events = events_of(fight.steps)
    assert fight.world.ended.winner is not None
    assert every(events, Balked) == []
    assert orders(fight, Fire)
    assert name != "getaway" or rolls_for(events, "drive")
    assert verify(read(tmp_path / "fight")) is None
