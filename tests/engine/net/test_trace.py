"""The trace, and the devices and programs that bear on it."""

import pytest

from game.engine.core.morale import leave_fight
from game.engine.space.perception import reshape
from game.model.base import replace
from game.model.errors import BadInput
from game.model.net.orders import NetRefusal
from game.model.orders import Drag, Hack, Hop, JackIn, JackOut, Rig, Run, Tamper, Use, Withdraw
from game.model.refusal import Refusal
from game.model.terrain import RUBBLE
from game.rules.net import decking, tracing
from tests.engine.net.test_net import FAILS, WALLED, decker, known, mind, run
from tests.kit import Bout, befall, crew, deeds, foe, rolls_for
from tests.worlds import PISTOL

TABLETOP = {"base": "tabletop"}
LOOT = {"kind": "paydata", "name": "Loot", "worth": 700}


def walled(ada=None, *others, **keys):
    return run(ada, *(others or [foe(at=(9, 0))]), map=WALLED, **keys)


@pytest.mark.parametrize("roll", [1, FAILS])
@pytest.mark.parametrize(("device", "points"), [({"kind": "door", "at": (4, 0)}, 1), (LOOT, 2)])
def test_a_try_adds_its_price_whether_or_not_it_works(device, points, roll):
    bout = walled(device=device | {"name": "It"})
    assert tracing.price(bout.view(), 0, Use(bout["It"])) == points
    bout.do("Ada", Use(bout["It"]), hack=roll)
    assert mind(bout).trace == points


def test_a_device_that_is_held_is_worked_for_nothing():
    bout = walled(device={"kind": "door", "at": (4, 0)})
    bout.do("Ada", Use(bout["Door"]))
    bout.do("Ada", Use(bout["Door"], on=True))
    assert mind(bout).trace == 1


def test_each_mark_raises_the_owners_alert_and_jacking_out_sheds_nothing():
    bout, levels = walled(core={"trace": 6}), []
    for _ in range(3):
        for order in (Hop(bout["Core"]), JackOut(), JackIn(bout["Gate"])):
            bout.do("Ada", order)
        levels.append(bout.scene.alerts["foes"].level)
    assert levels == ["suspicious", "searching", "alarm"]
    assert bout.view("foes").contacts[0].at == (0, 0)


def test_a_ghost_passes_a_watched_node_for_nothing():
    bout = walled(decker(programs="ghost"), core={"trace": 6})
    bout.do("Ada", Run("ghost"))
    bout.do("Ada", Hop(bout["Core"]))
    assert mind(bout).trace == 0


def test_breaking_ice_is_loud_and_freezing_it_is_not():
    bout = walled(decker(programs="freeze", one_shots="firewall bomb"), ice={"kind": "barrier", "level": 9})
    orders = (Run("freeze", bout["Barrier"]), Hack(bout["Barrier"]), Run("firewall bomb"))
    assert [bout.do("Ada", order) and mind(bout).trace for order in orders] == [0, 2, 6]


def test_a_watchdogs_hit_adds_to_the_trace_or_under_tabletop_traces_at_once():
    standard, tabletop = walled(ice="watchdog"), walled(ice="watchdog", rules=TABLETOP)
    assert "is traced" not in deeds(standard.until(2, resist=FAILS))
    assert "is traced" in deeds(tabletop.until(2, resist=FAILS))
    assert (mind(standard).trace, mind(tabletop).trace) == (3, 0)


def test_nothing_is_traced_in_ones_own_net():
    bout = walled(core={"trace": 18}, net_side="crew")
    bout.do("Ada", Hop(bout["Core"]))
    assert mind(bout).trace == 0


@pytest.mark.parametrize(("locked", "holder"), [(False, "foes"), (True, "crew")])
def test_when_traced_the_loot_is_wiped_and_all_is_lost_that_is_not_locked_down(locked, holder):
    gun = foe("Gun", (9, 2), weapon=PISTOL, hull=10, traits="fixed")
    link = {"kind": "turret", "name": "Link", "unit": "Gun"}
    bout = walled(decker(programs="lockdown"), foe(at=(9, 0)), gun, device=link, core={"trace": 18, "device": LOOT})
    bout.do("Ada", Use(bout["Link"]))
    if locked:
        bout.do("Ada", Run("lockdown", bout["Link"]))
    assert "is wiped" in deeds(bout.do("Ada", Hop(bout["Core"])))
    assert bout.scene.side_of(bout["Gun"]) == holder
    bout.turn("Ada")
    assert bout.refusal("Ada", Use(bout["Loot"])) is Refusal.NO_USE
    assert decking.hack_chance(bout.scene, 0, Use(bout["Plans"])).total == 60 - 15


def test_the_copy_that_fills_the_trace_is_kept():
    bout = walled(core={"trace": 17, "device": LOOT})
    bout.do("Ada", Hop(bout["Core"]))
    assert "is traced" in deeds(bout.do("Ada", Use(bout["Loot"])))
    assert bout.scene.side_of(bout["Loot"]) == "crew"


def test_the_trace_program_wins_some_back_once():
    bout = walled(decker(programs="trace 2"), core={"trace": 8})
    bout.do("Ada", Hop(bout["Core"]))
    assert [bout.do("Ada", Run("trace")) and mind(bout).trace for _ in range(2)] == [5, 5]


def test_the_directory_lists_nodes_and_devices_but_no_ice():
    assert known(walled(core={"ice": "barrier"})) == {"Ada", "Gate", "Core", "Vault", "Plans"}


def test_a_taken_dispatch_delays_those_who_come_at_the_alarm():
    relief = foe("Cy", (9, 2), arrives=3, on_alarm=True)
    bout = run(None, foe(), relief, crew("Di", (0, 2)), device=[{"kind": "alarm"}, {"kind": "dispatch"}])
    bout.do("Ada", Use(bout["Dispatch"]))
    assert "arrives" not in deeds(bout.until(18))
    assert "arrives" in deeds(bout.until(19))


def test_a_breaker_is_cut_only_by_hand_and_destroys_its_nodes_ice():
    ice, breaker = {"kind": "black", "level": 1}, {"kind": "breaker", "at": (1, 2)}
    bout = walled(None, foe(at=(9, 0)), crew("Cy", (0, 2), skills={"electronics": 60}), ice=ice, device=breaker)
    bout.turn("Ada")
    assert bout.refusal("Ada", Use(bout["Breaker"])) is NetRefusal.BY_HAND
    for _ in range(5):
        bout.do("Cy", Tamper(bout["Breaker panel"]))
    assert bout.scene.ice[bout["Black ICE"]].health == 0


def test_a_breaker_needs_a_place():
    with pytest.raises(BadInput, match="needs 'at' or 'panel'"):
        Bout(decker(), foe(), node={"name": "Gate", "device": {"kind": "breaker"}})


def test_a_purge_blocks_an_infection_for_each_tier():
    bout = walled(decker(programs="purge"), core={"ice": {"kind": "black", "level": 1, "DEX": 1}})
    bout.do("Ada", Run("purge"))
    bout.do("Ada", Hop(bout["Core"]))
    assert deeds(bout.until(5, resist=FAILS)) == ["blocks an infection", "is infected"]


@pytest.mark.parametrize("intellect", [3, 5], ids=["by the hit", "by the infection"])
def test_a_panic_button_goes_off_in_place_of_a_dumping(intellect):
    ada = decker(one_shots="panic button", stats={"DEX": 18, "INT": intellect})
    bout = walled(ada, ice={"kind": "black", "level": 4, "DEX": 1})
    bout.until(2, resist=FAILS)
    assert (mind(bout).node, mind(bout).intellect, mind(bout).infection, mind(bout).dumped) == (None, 1, 0, False)
    assert (bout.scene.deck[0].one_shots, bout.scene.sheet[0].stats["CON"]) == ((), 11)


@pytest.mark.parametrize(("copied", "loot"), [(True, 700), (False, 0)])
def test_copied_paydata_is_in_the_result(copied, loot):
    devices = [LOOT, {"kind": "data", "name": "Job"}]
    bout = walled(device=devices, objective={"kind": "steal", "who": "Job"})
    bout.do("Ada", Use(bout["Loot"]), hack=1 if copied else FAILS)
    bout.do("Ada", Use(bout["Job"]))
    assert bout.fight.world.ended.loot == loot


def test_paydata_that_the_job_needs_is_not_wiped():
    bout = walled(core={"trace": 18, "device": LOOT}, objective={"kind": "steal", "who": "Loot"})
    bout.do("Ada", Hop(bout["Core"]))
    bout.do("Ada", Use(bout["Loot"]), hack=1)
    assert bout.ended == ("crew", "objective")


def test_a_door_that_has_been_blown_away_cannot_be_locked():
    bout = walled(device={"kind": "door", "at": (4, 0)})
    befall(bout, lambda table: reshape(table, ((4, 0), RUBBLE.char)))
    bout.do("Ada", Use(bout["Door"], on=True), hack=1)
    assert bout.scene.ground[4, 0] == RUBBLE


def test_an_infection_ends_for_a_decker_who_is_carried_off_the_map():
    bout = walled(None, foe(at=(9, 0)), crew("Cy", (1, 0)), crew("Di", (0, 2)))
    befall(bout, lambda table: leave_fight(table, 0, "out"))
    befall(bout, lambda table: table.set(decking.avatar_id(table.scene, 0), replace(mind(bout), infection=9)))
    bout.do("Cy", Drag(0), Withdraw())
    assert 0 not in bout.scene.place and not rolls_for(bout.until(5, resist=FAILS), "resist")


@pytest.mark.parametrize(("roll", "holder"), [(1, "crew"), (FAILS, "foes")])
def test_a_rigger_defends_a_drone_that_the_owners_would_take_back(roll, holder):
    drone = {"name": "Drone", "type": "gun drone", "at": (7, 2), "side": "foes"}
    link = {"kind": "drone", "name": "Link", "unit": "Drone"}
    bout = walled(None, foe(at=(9, 0)), decker(name="Cy", at=(0, 2)), device=link, core={"trace": 18}, vehicle=[drone])
    bout.do("Ada", Use(bout["Link"]), hack=1)
    bout.do("Cy", Rig(bout["Drone"]))
    bout.do("Ada", Hop(bout["Core"]), resist=roll)
    assert bout.scene.side_of(bout["Drone"]) == bout.scene.side_of(bout["Link"]) == holder


def test_a_glitch_jams_the_gun_that_a_rigger_is_seen_with_and_not_its_drones():
    drone = {"name": "Drone", "type": "gun drone", "at": (60, 8), "side": "foes"}
    bout = run(decker(programs="glitch"), decker(foe, at=(5, 0), weapon=PISTOL), crew("Cy", (0, 2)), vehicle=[drone])
    bout.do("Bo", Rig(bout["Drone"]))
    bout.do("Ada", Run("glitch", bout["Bo"]), hack=1)
    assert [bout.scene.arms[bout[name]].loads[0].jammed for name in ("Bo", "Drone")] == [True, False]
