import pytest

from game.model.events import Damaged
from game.model.net import Deck
from game.model.net.orders import NetRefusal
from game.model.orders import (
    Board,
    Drive,
    Fire,
    Hack,
    Hijack,
    Hop,
    JackIn,
    JackOut,
    Rest,
    Rig,
    Run,
    Tamper,
    Use,
    Wait,
    Watch,
)
from game.model.refusal import Refusal
from game.rules.net import decking, decks, rigging
from tests.kit import PLAIN_HITS, Bout, crew, deeds, east, every, foe, only, rolls_for
from tests.worlds import DRONE, PISTOL, aboard

HOLDS, FAILS = 1, 99
NO_TRACE = {"net": {"trace_mark": 0}}
WALLED = "....X..... ....#..... ....#....."


def decker(side=crew, programs=(), level=3, one_shots=(), **keys):
    deck = {"level": level, "programs": programs, "one-shots": one_shots}
    return side(**{"deck": deck, "skills": {"software": 60, "improvise": 0}, "stats": {"DEX": 18, "INT": 12}, **keys})


def run(ada=None, *others, ice=(), device=(), core=(), **top):
    """Ada, jacked in at Gate, which links to Core and that to Vault."""
    nodes = [
        {"name": "Gate", "links": "Core", "ice": ice, "device": device},
        {"name": "Core", "links": "Vault", **dict(core)},
        {"name": "Vault", "device": {"kind": "data", "name": "Plans", "work": 2}},
    ]
    bout = Bout(ada or decker(), *(others or [foe(at=(9, 0), weapon=PISTOL)]), node=nodes, **top)
    bout.do("Ada", JackIn(bout["Gate"]))
    return bout


def mind(bout):
    return decking.avatar_of(bout.scene, 0)


def known(bout, side="crew"):
    view = bout.view(side)
    return {view.identity[who].name for rows in (view.node, view.ice, view.device, view.avatar) for who in rows}


@pytest.mark.parametrize(
    ("level", "form", "slots", "one_shots", "price"),
    [(1, "deck", 1, 1, 20), (3, "deck", 3, 1, 2000), (4, "deck", 4, 2, 20_000), (6, "deck", 6, 2, 2_000_000),
     (7, "deck", 7, 3, None), (3, "desktop", 4, 2, 2000), (3, "mainframe", 5, 2, 2000)],
)  # fmt: skip
def test_a_decks_slots_and_price(level, form, slots, one_shots, price):
    deck = Deck("Deck", level, form)
    assert (decks.slots(deck), decks.one_shot_slots(deck), decks.price(level)) == (slots, one_shots, price)


def test_deckers_and_ice_act_in_the_same_order_as_everyone():
    bout = run(ice={"kind": "watchdog", "DEX": 14})
    assert bout.scene.clock.order == (0, bout["Watchdog"], 1)
    assert len(rolls_for(bout.until(3, resist=HOLDS), "resist")) == 2


@pytest.mark.parametrize(
    ("keys", "push", "left"), [({}, False, 9), ({"traits": "decker"}, False, 10), ({"traits": "decker"}, True, 8)]
)
def test_a_program_costs_its_tier_and_one_less_edge(keys, push, left):
    bout = run(decker(programs="spike 2", **keys), ice={"kind": "barrier", "level": 3})
    events = bout.do("Ada", Run("spike", bout["Barrier"], push=push), damage=1)
    assert (mind(bout).intellect, only(events, Damaged).amount) == (left, 5 + 3 * push)
    assert rolls_for(events, "hack")[0].chance.total == 60 + 15 * push


def test_a_dumped_decker_loses_a_turn_is_dazed_and_gets_back_in_at_1_intellect():
    bout = run(decker(stats={"DEX": 18, "INT": 3}), ice="watchdog")
    assert "stunned" in deeds(bout.turn("Ada", resist=FAILS))
    assert (bout.scene.clock.second, bout.scene.nerves[0].dazed, mind(bout).node) == (3, 3, None)
    assert bout.refusal("Ada", JackIn(bout["Gate"])) is NetRefusal.NO_INTELLECT
    bout.do("Ada", Rest(), rest=1)
    assert bout.refusal("Ada", Rest()) is NetRefusal.RESTED
    bout.do("Ada", JackIn(bout["Gate"]))
    assert (mind(bout).intellect, mind(bout).node) == (1, bout["Gate"])


@pytest.mark.parametrize(
    ("mine", "jacks", "total"),
    [(2, "", 60), (3, "", 60), (4, "", 75), (5, "", 75), (6, "", 90), (3, "Ada", 75), (3, "Bo", 75)],
)
def test_decker_against_decker(mine, jacks, total):
    items = {name: ["datajack"] * (name == jacks) for name in ("Ada", "Bo")}
    bout = run(decker(level=mine, items=items["Ada"]), decker(foe, items=items["Bo"]))
    bout.do("Bo", JackIn(bout["Gate"]))
    assert rolls_for(bout.do("Ada", Hack(bout.scene.deck[1].avatar)), "hack")[0].chance.total == total


@pytest.mark.parametrize(("items", "total"), [([], 45), (["datajack"], 30)])
def test_a_defence_is_the_undamaged_int(items, total):
    bout = run(decker(items=items), ice={"kind": "watchdog", "level": 4})
    assert [roll.chance.total for roll in rolls_for(bout.until(3, resist=FAILS), "resist")] == [total, total]
    assert mind(bout).intellect == 4


@pytest.mark.parametrize(
    ("software", "improvise", "tier", "total"),
    [(59, 0, 1, None), (60, 0, 1, 45), (79, 0, 2, None), (80, 0, 2, 50), (80, 40, 2, 60), (80, 0, 3, None)],
)
def test_improvising(software, improvise, tier, total):
    bout, order = run(decker(skills={"software": software, "improvise": improvise})), Run("ward", improvise=tier)
    assert bout.refusal("Ada", Run("ward")) is NetRefusal.NO_PROGRAM
    assert bout.refusal("Ada", order) is (None if total else NetRefusal.UNTRAINED)
    assert not total or decking.hack_chance(bout.scene, 0, order).total == total


def test_a_dead_zone_keeps_a_decker_out():
    bout = Bout(decker(), foe(), node={"name": "Gate"}, dead_zone={"area": (0, 0, 1, 1)})
    assert bout.refusal("Ada", JackIn(bout["Gate"])) is NetRefusal.DEAD_ZONE
    bout.do("Ada", east((0, 0), 2), JackIn(bout["Gate"]))
    assert mind(bout).node == bout["Gate"]


def black(level=2, **keys):
    return run(decker(**keys), ice={"kind": "black", "level": level, "DEX": 1})


@pytest.mark.parametrize(
    ("defences", "intellect", "infection"),
    [([HOLDS], 12, 0), ([FAILS, HOLDS], 10, 0), ([FAILS, FAILS, HOLDS], 10, 0), ([FAILS, FAILS, FAILS], 8, 2)],
)
def test_black_ice_infects_on_a_second_failure_and_one_success_ends_it(defences, intellect, infection):
    bout = black()
    bout.until(2, resist=defences)
    assert (mind(bout).intellect, mind(bout).infection) == (intellect, infection)


def test_each_further_hit_raises_an_infection_that_no_ward_reduces():
    bout = black(programs="ward")
    bout.until(2, resist=FAILS)
    bout.do("Ada", Run("ward"))
    assert [hit.amount for hit in every(bout.until(3, resist=FAILS), Damaged)] == [1, 3]
    assert mind(bout).infection == 3


def test_a_dumped_decker_keeps_the_infection_which_eats_con_and_then_dex():
    bout = black(6, stats={"DEX": 12, "INT": 8, "CON": 9, "SIZ": 20})
    bout.do("Bo", Wait())
    hits = every(bout.until(3, resist=FAILS), Damaged)
    assert [(hit.location, hit.amount) for hit in hits] == [
        ("Intellect", 6),
        ("Intellect", 2),
        ("CON", 4),
        ("CON", 5),
        ("DEX", 1),
    ]
    assert bout.scene.out[0].fate == "out"


@pytest.mark.parametrize(("intellect", "infection"), [(6, 0), (5, 2)])
def test_jacking_out_ends_an_infection_only_with_more_than_one_intellect(intellect, infection):
    bout = black(stats={"DEX": 18, "INT": intellect})
    bout.until(2, resist=FAILS)
    bout.do("Ada", JackOut())
    assert mind(bout).infection == infection


def test_a_barrier_bars_the_way_until_it_is_broken():
    bout = run(ice={"kind": "barrier", "level": 2}, device={"kind": "alarm"})
    assert bout.refusal("Ada", Hop(bout["Core"])) is bout.refusal("Ada", Use(bout["Alarm"])) is NetRefusal.BARRIER
    assert deeds(bout.do("Ada", Hack(bout["Barrier"]), damage=4)) == ["is destroyed", "leaves a trace"]
    assert bout.refusal("Ada", Hop(bout["Core"])) is None
    assert bout.refusal("Ada", Hop(bout["Vault"])) is Refusal.NO_LINK


@pytest.mark.parametrize("program", ["ghost", "freeze"])
def test_a_barrier_can_be_slipped(program):
    bout = run(decker(programs=program), ice="barrier")
    bout.do("Ada", Run(program, bout["Barrier"] if program == "freeze" else None))
    assert bout.refusal("Ada", Hop(bout["Core"])) is None


def test_a_watchdog_traces_the_body_raises_the_alarm_and_follows():
    relief = foe("Cy", (9, 2), arrives=2, on_alarm=True)
    bout = run(None, foe(at=(9, 0)), relief, ice="watchdog", device={"kind": "alarm"}, map=WALLED, rules=NO_TRACE)
    assert deeds(bout.until(2, resist=FAILS)) == ["is traced", "sounds"]
    assert bout.view("foes").contacts[0].at == (0, 0)
    bout.do("Ada", Hop(bout["Core"]))
    assert deeds(bout.until(3)) == ["prowls", "arrives"]


def test_a_silenced_alarm_brings_no_one():
    bout = run(None, foe(), foe("Cy", (9, 2), arrives=3, on_alarm=True), device={"kind": "alarm"})
    assert deeds(bout.do("Ada", Use(bout["Alarm"]))) == ["is taken", "falls silent", "leaves a trace"]
    bout.until(9)
    assert 2 not in bout.scene.identity


def test_a_door_is_unlocked_and_locked_again():
    bout = run(device={"kind": "door", "at": (4, 0)}, map=WALLED)
    bout.do("Ada", Use(bout["Door"]))
    assert not bout.scene.ground[4, 0].locked
    assert not rolls_for(bout.do("Ada", Use(bout["Door"], on=True)), "hack")
    assert bout.scene.ground[4, 0].locked


def test_a_panel_is_the_slow_way():
    node = {"name": "Gate", "device": {"kind": "door", "at": (4, 0), "panel": (1, 0)}}
    bout = Bout(crew(skills={"electronics": 60}), foe(at=(9, 0)), node=node, map=WALLED)
    locked = [bout.do("Ada", Tamper(bout["Door panel"])) and bout.scene.ground[4, 0].locked for _ in range(5)]
    assert locked == [True] * 4 + [False]


@pytest.mark.parametrize(("roll", "holder"), [(45, "crew"), (46, "foes")])
def test_a_safe_is_opened_with_larceny(roll, holder):
    node = {"name": "Office", "device": {"kind": "data", "level": 4, "panel": (1, 0), "safe": True}}
    bout = Bout(crew(skills={"larceny": 60}), foe(at=(9, 0)), node=node, map=WALLED)
    for _ in range(5):
        bout.do("Ada", Tamper(bout["Data safe"]), larceny=roll)
    assert bout.scene.side_of(bout["Data"]) == holder


def test_a_held_camera_shows_what_is_in_its_range_and_no_more():
    bout = run(None, foe(at=(7, 0)), foe("Cy", (9, 2)), device={"kind": "camera", "at": (5, 0), "range": 3}, map=WALLED)
    assert bout.view().body.keys() == {0}
    bout.do("Ada", Use(bout["Camera"]))
    assert bout.view().body.keys() == {0, 1}


def test_lights_go_out():
    bout = run(device={"kind": "lights"}, dark=True, light={"at": (9, 0)})
    bout.do("Ada", Use(bout["Lights"]))
    assert bout.scene.lights == ()


def test_a_held_turret_fires_for_its_new_side():
    turret = foe("Turret", (5, 0), weapon=PISTOL, hull=10, traits="fixed")
    bout = run(None, foe(), turret, device={"kind": "turret", "unit": "Turret"})
    bout.do("Ada", Use(bout["Turret control"]))
    assert only(bout.do("Turret", Fire(1)), Damaged).who == 1


def test_data_is_stolen_in_as_many_successes_as_its_work():
    bout = run(objective={"kind": "steal", "who": "Plans"})
    for order in (Hop(bout["Core"]), Hop(bout["Vault"]), Use(bout["Plans"])):
        bout.do("Ada", order)
    assert bout.ended is None
    bout.do("Ada", Use(bout["Plans"]))
    assert bout.ended == ("crew", "objective")


def test_a_side_knows_only_what_it_has_found():
    bout = run(decker(programs="scan"), core={"ice": "barrier"}, rules={"base": "tabletop"})
    assert known(bout) == {"Ada", "Gate", "Core"}
    assert "Ada" not in known(bout, "foes") and 0 not in bout.view("foes").deck
    bout.do("Ada", Run("scan"))
    assert known(bout) == {"Ada", "Gate", "Core", "Barrier", "Vault", "Plans"}


def test_the_body_is_blind_and_helpless_and_pain_may_end_the_run():
    bout = run()
    assert bout.view().enemies("crew") == []
    assert bout.refusal("Ada", east((0, 0), 1)) is Refusal.ABSENT
    events = bout.do("Bo", Fire(0), nerve=FAILS)
    assert (rolls_for(events, "attack")[0].chance.edge, mind(bout).node) == (1, None)


def test_one_shots_are_used_up():
    bout = run(decker(level=7, one_shots=list(decks.ONE_SHOTS)), ice=["barrier", "barrier"])
    assert deeds(bout.do("Ada", Run("firewall bomb"), damage=2)).count("is destroyed") == 2
    assert bout.refusal("Ada", Run("firewall bomb")) is NetRefusal.NO_PROGRAM
    bout.do("Ada", Run("back door", bout["Core"]))
    assert mind(bout).node == bout["Core"]
    bout.do("Ada", Run("panic button"))
    assert (mind(bout).node, mind(bout).intellect, bout.scene.deck[0].one_shots) == (None, 12, ())


def test_programs_that_reach_the_map():
    bout = run(decker(programs=["glitch", "static", "trace"]), foe(weapon=PISTOL), crew("Cy", (0, 1)))
    bout.do("Ada", Run("glitch", 1))
    assert bout.refusal("Bo", Fire(0)) is Refusal.JAMMED
    bout.do("Ada", Run("static", 1))
    assert bout.scene.nerves[1].dazed == 5
    hidden = run(decker(programs="trace"), map=WALLED)
    hidden.do("Ada", Run("trace"))
    assert hidden.view().contacts[1].at == (9, 0)


def test_static_spoils_a_watch():
    bout = run(decker(programs="static"), foe(weapon=PISTOL), crew("Cy", (0, 1)))
    bout.do("Bo", Watch(2))
    assert "is put off" in deeds(bout.do("Ada", Run("static", 1)))
    assert not bout.scene.trigger[1].watch


def test_a_skeleton_key_helps_and_a_lockdown_hinders():
    bout = run(decker(programs=["skeleton key 2", "lockdown 2"]), decker(foe), device={"kind": "alarm"})
    bout.do("Bo", JackIn(bout["Gate"]))
    assert rolls_for(bout.do("Ada", Run("skeleton key", bout["Alarm"])), "hack")[0].chance.total == 90
    bout.do("Ada", Run("lockdown", bout["Alarm"]))
    assert rolls_for(bout.do("Bo", Use(bout["Alarm"])), "hack")[0].chance.total == 30


def test_a_lockdown_hinders_others_at_the_panel_too():
    guard = foe(at=(1, 1), skills={"electronics": 60})
    bout = run(decker(programs="lockdown 2"), guard, device={"kind": "alarm", "panel": (1, 0)})
    panel = bout["Alarm panel"]
    bout.do("Ada", Use(bout["Alarm"]))
    own = decking.tamper_chance(bout.scene, 0, panel)
    bout.do("Ada", Run("lockdown", bout["Alarm"]))
    assert decking.tamper_chance(bout.scene, 0, panel) == own
    events = [event for _ in range(5) for event in bout.do("Bo", Tamper(panel))]
    assert rolls_for(events, "electronics")[0].chance.total == 30


def test_a_purge_ends_an_infection():
    bout = black(3, programs="purge")
    bout.until(2, resist=FAILS)
    bout.do("Ada", Run("purge"))
    assert mind(bout).infection == 0


def rigged(deck, top=(), **drone):
    vehicle = {"name": "Gnat", "at": (3, 3), "side": "crew", "weapon": PISTOL, **DRONE, **drone}
    return Bout(decker(deck=deck), decker(foe), vehicle=vehicle, node={"name": "Gate"}, **dict(top))


@pytest.mark.parametrize(
    ("deck", "receiver", "refusal"),
    [
        ({"level": 3}, 3, None),
        ({"level": 2}, 3, NetRefusal.WEAK_RIG),
        ({"level": 3}, 2, NetRefusal.NO_RECEIVER),
        ({"level": 1, "form": "controller"}, 3, None),
    ],
)
def test_rigging_takes_a_unit_of_the_vehicles_level_at_each_end(deck, receiver, refusal):
    assert rigged(deck, receiver=receiver).refusal("Ada", Rig(2)) is refusal


def test_a_controller_cannot_enter_the_net():
    bout = rigged({"level": 6, "form": "controller"})
    assert bout.refusal("Ada", JackIn(bout["Gate"])) is NetRefusal.NO_DECK


def test_a_rigger_drives_and_fires_until_a_dead_zone_drops_the_link():
    bout = rigged({"level": 3}, {"dead_zone": {"area": (6, 0, 7, 8)}, "rules": PLAIN_HITS})
    bout.do("Ada", Rig(2))
    assert only(bout.do("Ada", Fire(1), attack=5), Damaged).who == 1
    assert deeds(bout.do("Ada", Drive(3))) == ["loses the link"]
    assert (bout.at("Gnat"), bout.at("Ada"), bout.scene.link) == ((6, 3), (0, 0), {})


@pytest.mark.parametrize(("form", "hold", "side"), [("deck", 60, "crew"), ("controller", 30, "foes")])
def test_a_controller_is_weak_against_a_hijack(form, hold, side):
    bout = rigged({"level": 3, "form": form})
    bout.do("Ada", Rig(2))
    assert rigging.hold_chance(bout.scene, 0).total == hold
    bout.do("Bo", Hijack(2), resist=50)
    assert (bout.scene.side_of(2), [bout.scene.side_of(who) for who in bout.scene.link]) == (side, [side])


def test_an_infection_that_empties_dex_kills():
    bout = run(
        decker(stats={"DEX": 6, "INT": 6, "CON": 6, "SIZ": 20}),
        foe(),
        crew("Cy", (0, 2)),
        ice={"kind": "black", "level": 6, "DEX": 1},
    )
    fates = [bout.until(second, resist=FAILS) and bout.scene.out[0].fate for second in (2, 3)]
    assert fates == ["out", "dead"]


def test_a_decker_who_is_driven_into_a_dead_zone_loses_the_link():
    car = {"name": "Car", "type": "sedan", "at": (2, 4)}
    bout = run(
        aboard(decker(), "Car"), foe(at=(60, 0)), vehicle=car | {"speed": 12}, dead_zone={"area": (10, 0, 30, 8)}
    )
    assert mind(bout).node == bout["Gate"]
    assert "loses the link" in deeds(bout.until(2))
    assert mind(bout).node is None


@pytest.mark.parametrize(("form", "total"), [("deck", 60), ("desktop", 75), ("mainframe", 90)])
def test_a_desktop_and_a_mainframe_count_higher_against_a_decker(form, total):
    bout = run(decker(deck={"level": 2, "form": form}), decker(foe, level=2))
    bout.do("Bo", JackIn(bout["Gate"]))
    assert decking.hack_chance(bout.scene, 0, Hack(bout.scene.deck[1].avatar)).total == total


def test_the_cheapest_slot_runs_the_highest_tier():
    bout = run(decker(level=1, programs="spike 6"), ice={"kind": "barrier", "level": 8})
    assert only(bout.do("Ada", Run("spike", bout["Barrier"]), hack=1, damage=1), Damaged).amount == 13


def test_a_bare_deck_runs_nothing():
    bout = run(decker(level=6))
    refusals = {bout.refusal("Ada", Run(program)) for program in (*decks.PROGRAMS, *decks.ONE_SHOTS)}
    assert refusals == {NetRefusal.NO_PROGRAM}


@pytest.mark.parametrize("receiver", [3, 12])
def test_what_the_drone_carries_makes_no_odds_to_a_hijack(receiver):
    bouts = [rigged({"level": 3, "form": form}, receiver=receiver) for form in ("deck", "controller")]
    for bout in bouts:
        bout.do("Ada", Rig(2))
    assert [rolls_for(bout.do("Bo", Hijack(2)), "resist")[0].chance.total for bout in bouts] == [60, 30]


@pytest.mark.parametrize(("level", "refusal"), [(4, None), (5, NetRefusal.WEAK_RIG)])
def test_a_controller_counts_exactly_two_levels_higher(level, refusal):
    assert rigged({"level": 2, "form": "controller"}, level=level, receiver=level).refusal("Ada", Rig(2)) is refusal


@pytest.mark.parametrize(("form", "refusal"), [("deck", NetRefusal.WEAK_RIG), ("desktop", None)])
def test_a_desktop_counts_higher_for_rigging_too(form, refusal):
    assert rigged({"level": 2, "form": form}).refusal("Ada", Rig(2)) is refusal


@pytest.mark.parametrize("end", [(0, 0), (3, 3)])
def test_no_link_is_made_with_either_end_in_a_dead_zone(end):
    bout = rigged({"level": 3}, {"dead_zone": {"area": (*end, *end)}})
    assert bout.refusal("Ada", Rig(2)) is NetRefusal.DEAD_ZONE


def test_a_further_hit_allows_no_second_defence_and_makes_the_infection_harder_to_end():
    bout = black(4, stats={"DEX": 18, "INT": 18})
    bout.until(2, resist=FAILS)
    defences = rolls_for(bout.until(3, resist=FAILS), "resist")
    assert [roll.chance.total for roll in defences] == [90 - 15, 90 - 30]


def test_a_decker_dumped_before_its_turn_loses_that_one_and_is_dazed_for_only_the_next():
    bout = run(decker(stats={"DEX": 5, "INT": 3}), ice="watchdog")
    bout.turn("Ada", resist=FAILS)
    assert (bout.scene.clock.second, bout.scene.nerves[0].dazed) == (3, 3)


def test_dex_lost_to_an_infection_is_lost_from_the_order_of_turns():
    bout = black(6, stats={"DEX": 12, "INT": 8, "CON": 9, "SIZ": 20})
    bout.until(3, resist=FAILS)
    assert bout.scene.initiative[0].rank == bout.scene.sheet[0].stats["DEX"] == 11


@pytest.mark.parametrize(("level", "edge"), [(0, 0), (1, 1)])
def test_a_decker_by_trade_has_no_edge_at_level_0(level, edge):
    assert decking.edge(Bout(crew(traits="decker", level=level)).scene, 0) == edge


def test_a_ward_saves_intellect():
    bout = run(decker(programs="ward"), core={"ice": {"kind": "watchdog", "level": 3, "DEX": 1}})
    bout.do("Ada", Run("ward"))
    bout.do("Ada", Hop(bout["Core"]))
    before = mind(bout).intellect
    bout.turn("Ada", resist=FAILS)
    assert before - mind(bout).intellect == 2


@pytest.mark.parametrize(("form", "side"), [("deck", "foes"), ("controller", "crew")])
@pytest.mark.parametrize("route", ["net", "door"])
def test_a_rigger_defends_its_drone_by_whatever_route(route, form, side):
    drone = {"name": "Gnat", "at": (1, 0), "side": "foes", **DRONE, "seats": 1}
    gate = {"name": "Gate", "device": {"kind": "drone", "name": "Link", "unit": "Gnat"}}
    bout = Bout(decker(), decker(foe, deck={"level": 3, "form": form}), vehicle=drone, node=gate)
    bout.do("Bo", Rig(2))
    if route == "net":
        bout.do("Ada", JackIn(bout["Gate"]))
    bout.do("Ada", Use(bout["Link"]) if route == "net" else Board(2, 0), hack=5, resist=50)
    assert (bout.scene.side_of(2), 1 in bout.scene.link) == (side, side == "foes")


@pytest.mark.parametrize(("level", "refusal"), [(3, None), (4, NetRefusal.NO_RECEIVER)])
def test_a_controller_can_be_the_drones_own_unit(level, refusal):
    assert rigged({"level": 6}, level=level, controller=1).refusal("Ada", Rig(2)) is refusal
