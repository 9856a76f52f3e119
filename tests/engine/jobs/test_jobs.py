import pytest

from game.engine.stealth.alarm import set_alert
from game.explain.export import as_json, as_text
from game.model.errors import BadInput
from game.model.events import Blasted, Fell, Sealed
from game.model.geometry import Area
from game.model.jobs.orders import JobRefusal
from game.model.orders import Board, Drag, Fire, Go, Grab, Handle, HoldUp, Strike, Withdraw
from game.record.reader import read
from game.rules.jobs.response import timetable
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import Bout, befall, crew, east, every, foe, setup_of
from tests.monkey import monkey_fight

SURE = {"skill": "pistol", "damage": "10d10"}
KILL = {"attack": 30, "damage": 10}
HOME = [0, 0, 1, 2]
FETCH = {"kind": "fetch", "name": "case", "at": [3, 0], "area": HOME}
RESCUE = {"kind": "rescue", "who": "Hal", "area": HOME}
CAPTURE = {"kind": "capture", "who": "Bo", "area": HOME}
PUBLIC = [{"name": "public", "neutral": True}]
ROOMS = "....#.... ....+.... ....#...."
WALLED = "....#.... ....#.... ....#...."


def hostage(at=(4, 0)):
    return foe("Hal", at, side="public")


def west(start, metres):
    return Go(tuple((start[0] - step, start[1]) for step in range(1, metres + 1)))


def sound_alarm(bout):
    befall(bout, lambda table: set_alert(table, "foes", "alarm"))


def test_a_prize_is_picked_up_in_passing_and_wins_when_it_is_carried_home():
    bout = Bout(crew(), foe(), objective=[FETCH])
    assert bout.view().objective("crew")[1].area == Area(3, 0, 3, 0)
    bout.do("Ada", east((0, 0), 4))
    assert bout.view().objective("crew")[1].area == Area(*HOME) and not bout.ended
    bout.until(2)
    bout.do("Ada", west((4, 0), 3))
    assert bout.ended == ("crew", "objective")


def test_whoever_falls_drops_the_prize_and_a_friend_must_come_for_it():
    bout = Bout(crew(), crew("Cy", (0, 1)), foe(weapon=SURE), objective=[FETCH])
    bout.do("Ada", east((0, 0), 4))
    bout.do("Bo", Fire(bout["Ada"]), **KILL)
    assert not bout.ended and bout.scene.holdings[0][:2] == ((4, 0), None)
    bout.do("Cy", east((0, 1), 3), Grab((4, 0)), west((3, 1), 2))
    assert bout.ended == ("crew", "objective")


def test_one_who_withdraws_leaves_the_prize_behind():
    bout = Bout(crew(at=(2, 0)), crew("Cy", (0, 2)), foe(at=(8, 0)), objective=[FETCH], map=ROOMS)
    bout.do("Ada", Grab((3, 0)), Withdraw())
    assert bout.scene.holdings[0][:2] == ((2, 0), None)


def test_a_bearer_who_falls_in_a_car_leaves_the_prize_to_a_friend_in_it():
    car = {"name": "Cab", "type": "sedan", "at": [20, 4]}
    units = crew(at=(19, 4)), crew("Cy", aboard="Cab"), foe(weapon=SURE)
    bout = Bout(*units, vehicle=[car], objective=[FETCH | {"at": [18, 4]}])
    bout.do("Ada", Grab((18, 4)), Board(bout["Cab"], 1))
    bout.do("Bo", Fire(bout["Ada"]), attack=2, damage=10, location="head")
    assert bout["Ada"] in bout.scene.out and bout.scene.holdings[0].by == bout["Cy"]


def test_two_sides_that_fetch_from_one_cell_are_after_the_same_thing():
    theirs = FETCH | {"side": "foes", "area": [20, 0, 20, 0]}
    bout = Bout(crew(), foe(at=(4, 0)), objective=[FETCH, theirs])
    bout.do("Bo", Grab((3, 0)))
    assert bout.refusal("Ada", Grab((1, 0))) is JobRefusal.NO_PRIZE
    assert bout.view().objective("crew")[1].area == Area(4, 0, 4, 0)


@pytest.mark.parametrize(
    ("objective", "wins"),
    [
        (FETCH, False),
        (FETCH | {"required": False}, True),
        ({"kind": "reach", "at": [3, 0]}, True),
        ({"kind": "reach", "at": [3, 0], "required": True}, False),
    ],
)
def test_a_rout_wins_only_a_job_that_is_not_required(objective, wins):
    bout = Bout(crew(weapon=SURE), foe(), objective=[objective])
    bout.do("Ada", Fire(bout["Bo"]), **KILL)
    assert bool(bout.ended) == wins


def test_loot_takes_its_seconds_and_counts_only_if_it_is_brought_out(tmp_path):
    loot = [{"at": [2, 0], "value": 700, "seconds": 2}, {"at": [6, 5], "value": 50}]
    units = crew(at=(2, 1)), crew("Cy", (5, 5)), foe()
    bout = Bout(*units, objective=[FETCH], loot=loot, path=tmp_path / "loot.save")
    assert bout.refusal("Ada", Grab((2, 0))) is JobRefusal.SECURED
    bout.do("Ada", Handle((2, 0)))
    bout.do("Cy", east((5, 5), 1))
    bout.do("Ada", Handle((2, 0)))
    bout.do("Ada", Grab((3, 0)), west((2, 1), 1))
    bout.fight.close()
    save = read(tmp_path / "loot.save").whole()
    lines = list(as_json(save.header, save.steps))
    assert lines[-1]["loot"] == 700 and [line["prize"] for line in lines if line["event"] == "carry"][-1] == "case"
    assert "The loot comes to $700" in "".join(as_text(save.header, save.steps))


@pytest.mark.parametrize("base", ["standard", "tabletop"])
def test_a_hostage_is_led_out_at_full_pace(base):
    bout = Bout(crew(at=(3, 0)), foe(), hostage(), side=PUBLIC, objective=[RESCUE], rules={"base": base})
    bout.do("Ada", Drag(bout["Hal"]))
    assert bout.scene.dragging[bout["Ada"]].pace == 100
    bout.do("Ada", west((3, 0), 2))
    assert bout.ended == ("crew", "objective")


def test_a_mark_gives_up_at_gunpoint_only_when_it_has_no_help():
    bout = Bout(crew(weapon=SURE), foe(at=(6, 0)), foe("Cy", (7, 3)), objective=[CAPTURE])
    assert bout.refusal("Ada", HoldUp()) is JobRefusal.NO_ONE_COWED
    bout.do("Ada", Fire(bout["Cy"]), **KILL)
    bout.do("Ada", HoldUp())
    assert bout.scene.out[bout["Bo"]].fate == "surrendered" and not bout.ended


def test_killing_the_mark_loses_and_knocking_it_out_wins():
    bout = Bout(crew(weapon=SURE), foe(), foe("Cy", (20, 3)), objective=[CAPTURE])
    bout.do("Ada", Fire(bout["Bo"]), **KILL)
    assert bout.ended == ("foes", "objective failed")
    club = {"skill": "melee", "damage": "d12", "tags": ["stun"]}
    bout = Bout(crew(weapon=club), foe(at=(1, 0)), foe("Cy", (20, 3)), objective=[{"kind": "capture", "who": "Bo"}])
    bout.do("Ada", Strike(bout["Bo"], stun=True), attack=20, damage=8, location="head", dodge=99)
    assert bout.ended == ("crew", "objective")


def test_a_charge_is_planted_and_goes_off_when_its_fuse_runs_out():
    job = [{"kind": "sabotage", "at": [9, 0], "seconds": 2, "fuse": 3}, {"kind": "extract", "area": HOME}]
    bout = Bout(crew(at=(8, 0), stats={"CON": 30}), foe(at=(40, 0)), objective=job)
    bout.do("Ada", Handle((9, 0)))
    assert not bout.scene.progress[0].met
    bout.do("Ada", Handle((9, 0)))
    assert bout.scene.progress[0].met and not every(bout.until(5), Blasted)
    assert [blast.at for blast in every(bout.until(6), Blasted)] == [(9, 0)]


def test_the_alarm_starts_a_clock_that_the_crew_can_read():
    late = foe("Van", (8, 2), on_alarm=True, arrives=5)
    bout = Bout(crew(), foe(at=(8, 0), traits=["unaware"]), late, map=ROOMS, lockdown=[{"after": 2}])

    def table():
        return [each[:3] for each in timetable(bout.fight.header.setup, bout.view(), "crew")]

    assert table() == [(2, True, "Lockdown"), (5, True, "Van")]
    bout.until(4)
    sound_alarm(bout)
    assert not every(bout.until(5), Sealed) and table() == [(1, False, "Lockdown"), (4, False, "Van")]
    assert every(bout.until(6), Sealed) and bout.view().ground[4, 1].locked
    bout.until(8)
    assert bout["Van"] not in bout.scene.place
    bout.until(9)
    assert bout["Van"] in bout.scene.place and table() == []


def test_a_tracked_prize_gives_its_bearer_away_once_the_alarm_is_up():
    bout = Bout(crew(at=(2, 0)), foe(at=(8, 0)), objective=[FETCH | {"tracked": True}], map=ROOMS)
    bout.do("Ada", Grab((3, 0)))
    bout.until(3)
    assert not bout.view("foes").contacts
    sound_alarm(bout)
    bout.until(4)
    assert bout.view("foes").contacts[bout["Ada"]].at == (2, 0)


@pytest.mark.parametrize(("lull", "comes", "held"), [({}, 30, 29), ({"lull": 4}, 5, 29)])
def test_a_hold_out_with_a_lull_skips_the_wait_and_counts_it(lull, comes, held):
    bout = Bout(crew(), foe(arrives=30), objective=[{"kind": "hold", "seconds": 60} | lull])
    bout.until(comes - 1)
    assert bout["Bo"] not in bout.scene.place
    bout.until(comes)
    assert bout["Bo"] in bout.scene.place and bout.scene.progress[0].held == held


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ({"objective": [FETCH | {"at": [6, 0]}]}, r"objective 1 \(case\), at: 'case' at \[6, 0\] cannot be reached"),
        ({"objective": [FETCH | {"area": [6, 0, 7, 1]}]}, r"area: \[6, 0, 7, 1\].* cannot be reached"),
        ({"objective": [{"kind": "extract", "at": [6, 0]}]}, r"at: \[6, 0\].* cannot be reached"),
        ({"loot": [{"name": "gold", "at": [6, 0], "value": 5}]}, "'gold' at .* cannot be reached"),
        ({"objective": [RESCUE]}, r"Hal at \[7, 2\] cannot be reached"),
        ({"objective": [RESCUE | {"who": "Bo"}]}, "a hostage's side must be neutral"),
        ({"objective": [{"kind": "defeat", "who": "Hal"}]}, "Hal is on the side 'public', which is neutral"),
        ({"objective": [FETCH | {"side": "public"}]}, "'public' is neutral"),
        ({"objective": [{"kind": "fetch", "at": [1, 1]}]}, "'area' is missing"),
        ({"lockdown": [{"after": 3}]}, "no door"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused_by_name(top, cause):
    with pytest.raises(BadInput, match=cause):
        setup_of(crew(), foe(at=(8, 0)), hostage((7, 2)), side=PUBLIC, map=WALLED, **top)


STREET = " ".join(["_" * 100] * 10)
CAR = {"name": "Cab", "type": "sedan", "at": [14, 6], "side": "crew"}
FAR = [92, 0, 99, 9]


@pytest.mark.parametrize(
    "job",
    [
        [FETCH | {"area": FAR, "seconds": 2}],
        [RESCUE | {"area": FAR}],
        [CAPTURE | {"area": FAR}],
        [{"kind": "sabotage", "at": [3, 0]}, {"kind": "extract", "area": FAR, "required": True}],
    ],
    ids=lambda job: job[0]["kind"],
)
def test_bots_do_the_job_and_drive_away(job, tmp_path):
    team = crew(at=(12, 2), weapon="SMG"), crew("Cy", (12, 3), weapon="SMG")
    setup = setup_of(*team, foe(at=(1, 8)), hostage(), side=PUBLIC, vehicle=[CAR], objective=job, map=STREET)
    fight = Fight.start(setup, 1, {"crew": "elite", "foes": "stand"}, tmp_path / "job.save")
    fight.run()
    fight.close()
    assert (fight.world.ended.winner, fight.world.ended.reason) == ("crew", "objective")
    assert {0, 1} <= fight.world.truth.seat.keys()
    assert verify(read(tmp_path / "job.save").whole()) is None


def everything():
    """A small yard with every part of a job in it."""
    units = [
        crew(at=(2, 1), weapon="Pistol"),
        crew("Cy", (3, 2), weapon="Baton"),
        foe(at=(4, 1), traits=["unaware"]),
        foe("Di", (9, 2), weapon="Pistol", side="police"),
        foe("Ed", (10, 0), on_alarm=True, arrives=3),
        hostage((2, 2)),
        foe("Jo", (7, 0), side="public"),
    ]
    way_out = {"area": [10, 4, 11, 5]}
    return setup_of(
        *units,
        map="......#..... ......+..... ......#..... ............ ............ ............",
        seconds=25,
        side=[*PUBLIC, {"name": "police", "allies": ["foes"]}],
        vehicle=[{"type": "sedan", "at": [1, 3], "side": "crew"}],
        objective=[
            {"kind": "sabotage", "at": [1, 1], "seconds": 1, "fuse": 9},
            FETCH,
            RESCUE | way_out,
            CAPTURE | way_out,
        ],
        loot=[{"at": [3, 1], "value": 5, "seconds": 1, "tracked": True}],
        lockdown=[{"after": 2}],
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_job_played_at_random_saves_and_verifies(seed, tmp_path):
    fight = monkey_fight(everything(), seed, tmp_path / "job.save")
    save = read(tmp_path / "job.save").whole()
    assert (verify(save), save.world) == (None, fight.world)


def test_a_prisoner_in_a_car_that_its_side_has_never_seen_is_still_known_to_be_aboard():
    car = {"name": "Cab", "type": "sedan", "at": [0, 3], "side": "crew"}
    units = crew(at=(1, 2), weapon="Pistol"), foe(at=(1, 1), traits=["unaware"], facing="north"), foe("Cy", (8, 0))
    bout = Bout(*units, vehicle=[car], objective=[CAPTURE | {"area": [5, 0, 5, 0]}], map=" ".join(["......#..."] * 5))
    bout.do("Ada", HoldUp())
    bout.do("Ada", Drag(bout["Bo"]), Board(bout["Cab"], 0))
    assert bout.view("foes").objective("crew")[1].area == Area(5, 0, 5, 0)


def test_a_mark_who_breaks_at_the_first_surrender_gives_up_only_once():
    marks = foe(at=(3, 0)), foe("Cy", (3, 2))
    job = CAPTURE | {"who": ["Bo", "Cy"]}
    bout = Bout(crew(at=(0, 1), weapon=SURE), *marks, map="...... ...#.. ......", objective=[job], breakable=["foes"])
    assert [fell.who for fell in every(bout.do("Ada", HoldUp(), nerve=99), Fell)] == [bout["Bo"], bout["Cy"]]


@pytest.mark.parametrize(
    ("raiser", "come"),
    [("foes", {"Van", "Police", "Backup"}), ("gang", {"Bikes", "Police", "Backup"}), ("crew", {"Police", "Backup"})],
)
def test_a_side_that_keeps_its_own_watch_answers_no_enemys_alarm(raiser, come):
    late = {"Van": "hired", "Bikes": "gang", "Police": "police", "Backup": "crew"}
    bout = Bout(
        crew(),
        foe(at=(60, 0), traits="unaware", facing="east"),
        foe("Cy", (60, 8), side="gang", traits="unaware", facing="south"),
        *(foe(name, (2, row), side=side, on_alarm=True, arrives=3) for row, (name, side) in enumerate(late.items())),
        side=[{"name": "hired", "allies": ["foes"]}],
    )
    befall(bout, lambda table: set_alert(table, raiser, "alarm"))
    table = timetable(bout.fight.header.setup, bout.view(), "crew")
    assert sum(wave.fighters for wave in table if not wave.waiting) == len(come) - 1
    bout.until(4)
    assert {name for name in late if bout[name] in bout.scene.place} == come
