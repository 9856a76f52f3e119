import pytest

from game.explain.narrator import story
from game.model.errors import BadInput
from game.model.events import Blasted, Damaged, Fired, Shielded
from game.model.orders import Alight, Board, Drive, Fire, Hotwire, Launch, Lift, Man, Scan, Spray, Stow, Wait, Watch
from game.model.refusal import Refusal, Refused
from game.model.ruleset import STANDARD
from game.model.vehicles.orders import VehicleRefusal
from game.rules.gunfire import shooting
from game.rules.stealth import noticing
from game.rules.vehicles import driving, riding
from tests.kit import Bout, crew, deeds, every, foe, only, rolls_for
from tests.worlds import PISTOL, SMG, aboard

ROAD = " ".join(["." * 70] * 24)
CAR = 2
"""Its id, after Ada's and Bo's."""


def drive(*others, bo=(), ada=(), map=ROAD, **car):
    """Ada at the wheel of a sedan whose back row is at [2, 4] and [2, 5]."""
    mine = aboard(crew(**{"weapon": PISTOL, "skills": {"drive": 60, "pistol": 60, "heavy": 60}, **dict(ada)}), "Car")
    theirs = foe(**{"at": (60, 0), "weapon": SMG, **dict(bo)})
    return Bout(mine, theirs, map=map, vehicle=[{"name": "Car", "type": "sedan", "at": (2, 4), **car}, *others])


def barred(char, x=12):
    return " ".join(["." * x + char + "." * (69 - x)] * 24)


def hurt(events):
    return [(hit.who, hit.amount) for hit in every(events, Damaged)]


@pytest.mark.parametrize(
    ("speed", "order", "refusal"),
    [
        (0, Drive(4), None),
        (0, Drive(5), VehicleRefusal.SPEED),
        (20, Drive(12), None),
        (20, Drive(11), VehicleRefusal.SPEED),
        (2, Drive(-1), VehicleRefusal.SPEED),
        (5, Drive(5, 2), None),
        (5, Drive(6, 2), VehicleRefusal.SHARP_TURN),
        (0, Drive(0, 1), VehicleRefusal.NOT_ROLLING),
        (0, Lift(), VehicleRefusal.NO_LIFT),
        (0, Hotwire(), VehicleRefusal.HAS_KEYS),
        (0, Man(0), VehicleRefusal.NO_MOUNT),
        (0, Launch(), VehicleRefusal.EMPTY_BAY),
        (0, Scan((9, 9)), VehicleRefusal.NO_SCANNER),
        (0, Alight((30, 4)), VehicleRefusal.NO_ROOM),
    ],
)
def test_what_a_driver_may_do(speed, order, refusal):
    assert drive(speed=speed).refusal("Ada", order) is refusal


def test_an_impossible_order_costs_nothing():
    bout = drive()
    before, steps = bout.fight.world.copy(), len(bout.fight.steps)
    with pytest.raises(Refused, match="cannot reach that speed"):
        bout.do("Ada", Drive(30))
    assert (bout.fight.world, len(bout.fight.steps), bout.fight.actor) == (before, steps, 0)


def test_a_car_carries_its_rider_and_coasts_when_not_driven():
    bout = drive(speed=8)
    seat = bout.at("Ada")
    bout.do("Ada", Drive(10))
    bout.until(3)
    assert (bout.at("Car"), bout.at("Ada"), bout.scene.motion[CAR].speed) == ((20, 4), (seat[0] + 18, seat[1]), 8)


@pytest.mark.parametrize(
    ("speed", "roll", "chances", "heading", "after"),
    [(12, 99, [], 3, 12), (16, 52, [52], 3, 16), (16, 53, [52], 2, 12)],
)
def test_a_fast_turn_needs_a_test_and_failure_skids(speed, roll, chances, heading, after):
    bout = drive(speed=speed)
    assert [test.chance.total for test in rolls_for(bout.do("Ada", Drive(speed, 1), drive=roll), "drive")] == chances
    assert (bout.scene.motion[CAR].heading, bout.scene.motion[CAR].speed) == (heading, after)


def test_a_hard_hit_makes_the_driver_hold_the_road():
    bout = drive(speed=10, bo={"at": (30, 0)})
    bout.do("Ada", Drive(10))
    assert driving.drive_chance(bout.scene, 0, Drive(10)) is None
    bout.do("Bo", Fire(CAR), attack=20, damage=9)
    assert deeds(bout.do("Ada", Drive(10), drive=61)) == ["skids"]


@pytest.mark.parametrize(("kind", "car", "rider"), [("sedan", 7, 3), ("luxury sedan", 4, 2)])
def test_a_crash_is_a_d6_for_each_four_metres_a_second(kind, car, rider):
    bout = drive(type=kind, speed=16, map=barred("#"))
    assert hurt(bout.do("Ada", Drive(16), collision=3)) == [(CAR, car), (0, rider)]
    assert (bout.at("Car"), bout.scene.motion[CAR].speed) == ((8, 4), 0)


@pytest.mark.parametrize(("roll", "mine"), [(90, 7), (10, 1)])
def test_a_ram_goes_by_closing_speed_and_a_good_one_spares_the_rammer(roll, mine):
    bout = drive({"name": "Van", "type": "sedan", "at": (10, 4), "speed": 4}, speed=16)
    hits = dict(hurt(bout.do("Ada", Drive(16), collision=4, drive=roll)))
    assert (hits[CAR], hits[3], bout.scene.motion[CAR].speed) == (mine, 7, 4)


@pytest.mark.parametrize(("dodge", "hits"), [(1, []), (90, [(1, 3), (CAR, 0)])])
def test_someone_in_the_road_dodges_or_is_run_down(dodge, hits):
    bout = drive(speed=12, bo={"at": (10, 4)})
    assert hurt(bout.do("Ada", Drive(12), dodge=dodge)) == hits
    assert (bout.at("Car"), bout.at("Bo")) == ((14, 4), (10, 3))


@pytest.mark.parametrize(
    ("kind", "char", "passes"),
    [
        ("sedan", "o", True),
        ("sedan", "=", False),
        ("sedan", "~", False),
        ("battle tank", "%", True),
        ("battle tank", "#", False),
    ],
)
def test_what_can_be_driven_through(kind, char, passes):
    bout = drive(type=kind, speed=12, map=barred(char))
    bout.do("Ada", Drive(12))
    assert (bout.at("Car") == (14, 4), bout.scene.ground[12, 4].name == "rubble") == (passes, passes)


def test_a_watcher_fires_at_a_passing_driver():
    bout = drive(bo={"at": (20, 0)})
    bout.do("Bo", Watch())
    shot = only(bout.do("Ada", Drive(4)), Fired)
    assert (shot.who, shot.target, shot.on_watch) == (1, 0, True)


@pytest.mark.parametrize(("kind", "event"), [("sedan", Shielded), ("sport motorcycle", Damaged)])
def test_a_cab_is_high_cover_and_a_saddle_none(kind, event):
    assert only(drive(type=kind, bo={"at": (20, 4)}).do("Bo", Fire(0)), event).location == "chest"


def test_a_hull_is_full_cover_both_ways():
    bout = drive(type="battle tank")
    assert bout.refusal("Ada", Fire(1)) is bout.refusal("Bo", Fire(0)) is Refusal.IN_HULL
    assert only(bout.do("Ada", Man(0), Fire(1), damage=1), Damaged).rolled == 15


def test_firing_from_a_moving_car_is_harder():
    assert shooting.shot_chances(drive(speed=1).scene, 0, Fire(1))[0].terms["on the move"] == -15


@pytest.mark.parametrize(("size", "seen"), [(2, True), (3, False)])
def test_a_parked_vehicle_is_cover_and_a_big_one_a_screen(size, seen):
    bout = Bout(crew(at=(0, 4), weapon=PISTOL), foe(at=(12, 4)), vehicle={"name": "Van", "at": (8, 4), "size": size})
    assert (1 in bout.view().sighted) == seen
    assert not seen or only(bout.do("Ada", Fire(1), location="abdomen"), Shielded).cover == (11, 4)


@pytest.mark.parametrize(("speed", "hits"), [(3, []), (12, [(0, 2)])])
def test_getting_out_at_speed_hurts(speed, hits):
    bout = drive(speed=speed)
    assert hurt(bout.do("Ada", Alight((4, 3)))) == hits
    assert (bout.at("Ada"), 0 in bout.scene.seat, bout.scene.stance[0].down) == ((4, 3), False, bool(hits))


@pytest.mark.parametrize("skill", ["electronics", "larceny"])
def test_a_parked_car_is_hot_wired_by_either_skill(skill):
    bout = Bout(crew(at=(2, 3), skills={skill: 80}), foe(), vehicle={"name": "Car", "type": "sedan", "at": (2, 4)})
    bout.do("Ada", Board(CAR, 0))
    assert bout.refusal("Ada", Drive(1)) is Refusal.NO_KEYS
    work = [event for _ in range(3) for event in bout.do("Ada", Hotwire())]
    assert rolls_for(work, "hot-wire")[0].chance.total == 65
    assert bout.refusal("Ada", Drive(1)) is None


def test_a_wreck_burns_those_inside_and_then_explodes():
    bout = drive(hp=2, might=1, bo={"at": (7, 4)}, ada={"stats": {"CON": 30, "SIZ": 30}})
    assert deeds(bout.do("Bo", Fire(CAR), damage=10, fuse=2)) == ["burns"]
    burning = bout.until(5)
    assert (hurt(burning), every(burning, Blasted)) == ([(0, 1)] * 4, [])
    assert bout.refusal("Ada", Drive(1)) is Refusal.WRECKED
    assert sorted(hurt(bout.until(6))) == [(0, 3), (1, 3)]


@pytest.mark.parametrize(
    "kind", ["supercar", "cruiser motorcycle", "personnel carrier", "walker", "private jet", "narrow-body airliner"]
)
def test_each_land_vehicle_drives(kind):
    bout = drive(type=kind)
    bout.do("Ada", Drive(2))
    assert bout.at("Car") == (4, 4)


@pytest.mark.parametrize("kind", ["speedboat", "yacht"])
def test_a_boat_keeps_to_the_water(kind):
    bout = drive(type=kind, speed=20, map=" ".join(["~" * 20 + "." * 50] * 9))
    bout.do("Ada", Drive(20))
    assert max(bout.scene.cells(CAR))[0] == 19


def test_a_submarine_dives_out_of_sight():
    bout = drive(type="research submarine", map=" ".join(["~" * 20 + "." * 50] * 9))
    assert CAR in bout.view("foes").sighted
    bout.do("Ada", Lift())
    bout.do("Ada", Drive(1))
    assert (bout.at("Car"), bout.view("foes").sighted) == ((3, 4), set())
    assert bout.refusal("Ada", Alight((3, 3))) is Refusal.ALOFT


def test_a_helicopter_takes_off_crosses_a_wall_and_lands():
    bout = drive(type="attack helicopter", map=barred("#"))
    assert bout.refusal("Ada", Drive(1)) is VehicleRefusal.GROUNDED
    bout.do("Ada", Lift())
    assert 1 in bout.view().sighted
    for speed in (2, 3, 3):
        bout.do("Ada", Drive(speed))
    assert bout.refusal("Ada", Lift()) is VehicleRefusal.NO_ROOM
    bout.do("Ada", Drive(3))
    bout.do("Ada", Lift())
    assert (bout.at("Car"), bout.scene.motion[CAR].altitude) == ((13, 4), 0)


def test_a_roof_hides_from_the_air_but_not_from_a_scan():
    rows = ["." * 40] * 9 + ["." * 30 + row + "." * 7 for row in ("###", "#.#", "###", "...")]
    bout = drive(type="attack helicopter", aloft=True, map=" ".join(rows), bo={"at": (31, 10)})
    assert 1 not in bout.view().identity
    bout.do("Ada", Scan((20, 5)))
    assert bout.view().contacts[1].at == (31, 10)


def test_an_attack_helicopters_sensors_help_its_guns():
    bout = drive(type="attack helicopter", aloft=True)
    assert rolls_for(bout.do("Ada", Man(0), Fire(1)), "attack")[0].chance.terms == {"skill": 60, "sensors": 15}


@pytest.mark.parametrize(("at", "tested"), [((0, 4), False), ((8, 4), True)])
def test_fire_along_the_ground_passes_under_an_aircraft(at, tested):
    bout = drive(type="attack helicopter", aloft=True, bo={"at": (20, 4)})
    assert bool(rolls_for(bout.do("Bo", Spray(at, 5)), "nerve")) == tested


def test_a_wrecked_helicopter_falls():
    bout = drive(type="attack helicopter", aloft=True, hp=1, might=0, bo={"at": (20, 4)})
    bout.do("Bo", Fire(CAR), damage=10)
    assert deeds(bout.until(2))[:2] == ["falls", "is thrown about"]
    assert bout.scene.motion[CAR].altitude == 0


def test_a_carrier_puts_out_a_small_vehicle_and_takes_it_back():
    bike = {"name": "Bike", "type": "sport motorcycle", "aboard": "Car", "side": "crew"}
    bout = drive(bike, type="personnel carrier", at=(10, 4))
    bout.do("Ada", Launch())
    assert (driving.driven_by(bout.scene, 0), 3 in bout.scene.place) == (3, True)
    bout.do("Bo", Wait())
    bout.do("Ada", Stow(CAR))
    assert (bout.scene.seat[0].vehicle, bout.scene.seat[3].vehicle, 3 in bout.scene.place) == (CAR, CAR, False)


def test_an_attack_helicopters_sensors_help_its_crew_to_spot():
    scenes = [drive(type=kind).scene for kind in ("attack helicopter", "transport helicopter")]
    assert [noticing.spot_chance(scene, 0, 1).terms.get("sensors") for scene in scenes] == [15, None]


def test_a_scan_covers_a_30_m_square_within_150_m():
    bout = drive(type="attack helicopter", map=" ".join(["." * 160] * 9))
    x, y = bout.at("Ada")
    assert [bout.refusal("Ada", Scan((x + metres, y))) for metres in (150, 151)] == [None, Refusal.TOO_FAR]
    assert len(list(riding.scanned(STANDARD, (50, 50)).cells())) == 30 * 30


def test_a_mounted_gun_adds_its_vehicles_size():
    bout = drive(size=3, weapon=PISTOL, bo={"at": (12, 4)})
    assert only(bout.do("Ada", Man(0), Fire(1), damage=2), Damaged).bonus["rating"] == 3


def test_a_rocket_pod_fires_six_salvos_that_reach_30_m():
    craft = {"name": "Craft", "type": "transport helicopter", "at": (0, 2), "options": ["Slashing rocket pod"]}
    targets = (foe(name, (x, 2), traits="dummy") for name, x in (("Bo", 45), ("In", 75), ("Out", 76)))
    bout = Bout(aboard(crew(), "Craft"), *targets, vehicle=craft, map=" ".join(["." * 80] * 9))
    salvo = Fire(1, "burst", 3)
    assert {who for who, _ in hurt(bout.do("Ada", Man(0), salvo, attack=2))} == {1, 2}
    assert bout.refusal("Ada", Fire(1)) is Refusal.NO_SINGLE
    for _ in range(5):
        bout.do("Ada", salvo)
    assert bout.refusal("Ada", salvo) is Refusal.EMPTY


def test_a_transport_helicopter_has_three_pairs_of_mounts():
    assert len(drive(type="transport helicopter", options=["Missiles"] * 3).scene.kit[CAR].weapons) == 3
    with pytest.raises(BadInput, match="more than it has mounts for"):
        drive(type="transport helicopter", options=["Missiles"] * 4)


@pytest.mark.parametrize(("size", "beyond"), [(-10, -11), (20, 21)])
def test_size_runs_from_minus_10_to_20(size, beyond):
    assert drive(size=size).scene.hull[CAR].size == size
    with pytest.raises(BadInput, match="from -10 to 20"):
        drive(size=beyond)


@pytest.mark.parametrize("size", [-3, 2])
def test_a_vehicle_adds_its_size_to_its_guns(size):
    armed = drive(size=size, weapons=[{"name": "Gun", "mount": "light"}])
    assert armed.scene.kit[CAR].weapons[0].rating == size


def test_a_luxury_sedan_has_no_more_armour_against_a_bullet():
    hits = [hurt(drive(type=kind).do("Bo", Fire(CAR), attack=10, damage=9)) for kind in ("sedan", "luxury sedan")]
    assert hits == [[(CAR, 4)]] * 2


@pytest.mark.parametrize(("bay", "refusal"), [(1, VehicleRefusal.NO_BAY), (2, None)])
def test_a_bay_takes_nothing_over_its_size(bay, refusal):
    bout = drive({"name": "Lorry", "type": "van", "side": "crew", "at": (2, 7), "bay": bay})
    assert bout.refusal("Ada", Stow(bout["Lorry"])) is refusal


@pytest.mark.parametrize(("armour", "burn"), [("Army kit", 4), ("Firefighter's gear", 2), ("Bomb suit", 2)])
def test_a_burning_wreck_is_fire_to_the_armour_of_those_inside(armour, burn):
    bout = drive(hp=1, might=0, ada={"armour": armour})
    bout.do("Bo", Fire(CAR), attack=10, damage=10)
    assert hurt(bout.until(2, damage=6, armour=2)) == [(0, burn)]


def test_the_wreck_of_a_tiny_vehicle_stays_until_its_rider_is_off():
    bout = drive(size=0, hp=1, might=0, cabin="hull", bo={"at": (20, 4)})
    assert deeds(bout.do("Bo", Fire(CAR), attack=10, damage=10)) == ["is wrecked"]
    bout.until(2)
    assert CAR in bout.scene.place
    bout.do("Ada", Alight(riding.exits(bout.scene, 0)[0]))
    bout.until(3)
    assert CAR not in bout.scene.place


def test_a_scan_tells_its_own_side_what_is_there_and_its_level():
    craft = {"name": "Craft", "type": "attack helicopter", "at": (9, 2)}
    bout = Bout(aboard(crew(), "Craft"), foe(at=(30, 0), level=4), vehicle=[craft, {"type": "Used car", "at": (25, 5)}])
    bout.do("Ada", Scan((28, 4)))
    told = {
        side: [
            text
            for line in story(bout.fight.header, bout.fight.steps, side)
            if "finds" in (text := line.spans[-1].text)
        ]
        for side in ("crew", "foes")
    }
    assert told == {"crew": [" finds Bo, level 4, at [30, 0]", " finds Used car, level 3, at [25, 5]"], "foes": []}
