"""Bots that deck, rig, guard a body and work a panel."""

import pytest
from msgspec.structs import replace

from game.content.scenario import load
from game.model import orders as o
from game.model.events import Alerted, Balked, Changed
from game.model.ruleset import STANDARD
from game.record.reader import read
from game.rules.core import rolls
from game.rules.jobs import response
from game.rules.net import decking, decks
from game.session.fight import Fight
from game.session.verify import verify
from game.world.apply import apply
from tests import kit
from tests.bench import programs as bench
from tests.kit import crew, events_of, every, foe

ROOMS = """
    ..........#.........
    .=........#.........
    ..........#.........
    ..........#.........
    ....................
"""
DRONE = {"level": 3, "size": 0, "armour": 0, "width": 1, "length": 1, "seats": 0, "medium": "hover", "receiver": 3}
DATA = {"kind": "data", "name": "Files"}
STEAL = [{"kind": "steal", "who": ["Files"]}]
FAR = foe("Bo", (19, 0), traits=["dummy"])


class Bout(kit.Bout):
    def __getitem__(self, name):
        """A decker's name stands for its body, which comes before its avatar."""
        return [recruit.parts[0].name for recruit in self.fight.header.setup.recruits].index(name)


def decker(at=(0, 1), programs=(), shots=(), software=55, **keys):
    deck = {"level": 4, "programs": programs, "one-shots": shots}
    return crew("Ada", at, deck=deck, stats={"INT": 16}, skills={"software": software}, weapons=["Pistol"], **keys)


def net(*units, ice=(), device=(DATA,), **top):
    return Bout(*units, **{"map": ROOMS, "node": [{"name": "Core", "ice": ice, "device": device}], **top})


def inside(*units, **keys):
    bout = net(*units, **keys)
    bout.do("Ada", o.JackIn(bout["Core"]))
    return bout


def advice(bout, name="Ada"):
    bout.turn(name, resist=1)
    return bout.fight.advice().order


def set_mind(bout, **changes):
    bout.turn("Ada", resist=1)
    mind = decking.avatar_id(bout.scene, bout["Ada"])
    apply(bout.fight.world, Changed(mind, (replace(bout.scene.avatar[mind], **changes),)))


def follow(bout, name, turns):
    """The orders that a veteran gives one fighter, while everyone else waits."""
    orders, last = [], bout.scene.clock.second + turns
    while bout.scene.clock.second < last and not bout.ended:
        if bout.fight.actor == bout[name]:
            orders.append(bout.fight.play(bout.fight.advice()).decision.order)
        elif bout.fight.actor is None:
            bout.fight.step()
        else:
            bout.fight.give(o.Wait())
    return orders


def kinds(orders):
    return [type(order) for order in orders]


def test_a_decker_leaves_a_dead_zone_lies_down_and_steals_the_data():
    bout = net(decker(), FAR, objective=STEAL, **{"dead zone": [{"area": (0, 0, 1, 4)}]})
    assert kinds(follow(bout, "Ada", 5)) == [o.Go, o.Drop, o.Wait, o.JackIn, o.Use]
    assert bout.ended == ("crew", "objective")


def test_it_explores_empty_nodes_once_each_and_breaks_the_barrier():
    nodes = [
        {"name": "Gate", "links": ["Spur", "Hall"]},
        {"name": "Spur"},
        {"name": "Hall", "links": ["Core"]},
        {"name": "Core", "ice": [{"kind": "barrier", "level": 1}], "device": [DATA]},
    ]
    bout = net(decker(), FAR, node=nodes, objective=STEAL, rules={"net": {"directory": False}})
    orders = follow(bout, "Ada", 15)
    hops = [order.node for order in orders if isinstance(order, o.Hop)]
    assert hops == [bout[name] for name in ("Spur", "Gate", "Hall", "Core")]
    assert o.Hack in kinds(orders)
    assert bout.ended == ("crew", "objective")


def test_the_turret_comes_before_the_camera_and_then_the_gun():
    turret = foe("Gun", (19, 1), hull=10, traits=["fixed", "fearless"], weapons=["SMG"])
    devices = [{"kind": "camera", "name": "Eye", "at": (12, 0)}, {"kind": "turret", "name": "Link", "unit": "Gun"}]
    bout = inside(decker(), FAR, turret, device=devices)
    orders = follow(bout, "Ada", 4)
    assert [bout.scene.device[order.device].kind for order in orders[:2]] == ["turret", "camera"]
    assert orders[2] == o.JackOut()


@pytest.mark.parametrize(("items", "kind"), [(["night goggles"], o.Use), ([], o.JackOut)])
def test_lights_go_out_only_for_a_side_with_night_sight(items, kind):
    bout = inside(decker(items=items), FAR, device=[{"kind": "lights"}], dark=True, light=[{"at": (5, 2), "radius": 4}])
    assert isinstance(advice(bout), kind)


@pytest.mark.parametrize(
    ("door", "objective", "lock"), [("X", {"kind": "reach", "at": (8, 0)}, False), ("+", STEAL[0], True)]
)
def test_a_door_is_opened_on_the_way_and_locked_for_a_siege(door, objective, lock):
    nodes = [
        {"name": "Core", "links": ["Deep"], "device": [{"kind": "door", "at": (4, 0)}]},
        {"name": "Deep", "device": [DATA]},
    ]
    ground = f"....{door}....#.. ....#....#.."
    bout = inside(decker(), foe("Bo", (11, 0)), map=ground, node=nodes, objective=[objective])
    order = advice(bout)
    assert (order.device, order.on) == (bout["Door"], lock)


@pytest.mark.parametrize(("level", "push"), [(1, False), (5, True)])
def test_it_pushes_only_when_the_odds_are_poor(level, push):
    bout = inside(decker(traits=["decker"]), FAR, device=[DATA | {"level": level}], objective=STEAL)
    assert advice(bout) == o.Use(bout["Files"], push=push)


def test_a_specialist_improvises_what_it_has_not_loaded():
    ada = decker(software=80, traits=["decker"])
    ada["skills"]["improvise"] = 120
    order = advice(inside(ada, FAR, device=[DATA | {"level": 7}], objective=STEAL))
    assert (order.program, order.improvise) == ("skeleton key", 2)


@pytest.mark.parametrize(
    ("loaded", "intellect", "order"),
    [
        ({}, 12, o.Use),
        ({}, 5, o.JackOut),
        ({"programs": ["purge 1"]}, 12, o.Run),
        ({"shots": ["panic button"]}, 1, o.Use),
    ],
)
def test_an_infected_decker_works_on_until_the_next_second_could_trap_it(loaded, intellect, order):
    bout = inside(decker(**loaded), FAR, objective=STEAL)
    set_mind(bout, infection=4, intellect=intellect, rested=True)
    assert isinstance(advice(bout), order)


def test_a_tired_decker_rests_and_goes_back():
    bout = inside(decker(), FAR, objective=STEAL)
    set_mind(bout, intellect=3)
    assert kinds(follow(bout, "Ada", 3)) == [o.JackOut, o.Rest, o.Drop, o.JackIn]


def test_a_defender_takes_its_turret_back():
    turret = foe("Gun", (19, 0), hull=10, traits=["fixed", "fearless"])
    sysop = foe("Sy", (0, 0), deck="Desktop", skills={"software": 60})
    bout = inside(decker((12, 0)), sysop, turret, device=[{"kind": "turret", "name": "Link", "unit": "Gun"}])
    assert advice(bout, "Sy") == o.Wait()
    bout.do("Ada", o.Use(bout["Link"]))
    assert bout.scene.side_of(bout["Gun"]) == "crew"
    follow(bout, "Sy", 2)
    assert bout.scene.side_of(bout["Gun"]) == "foes"


def test_a_friend_comes_to_guard_the_body():
    bout = inside(decker(), crew("Cy", (9, 0), weapons=["SMG"]), FAR, objective=STEAL)
    assert isinstance(follow(bout, "Cy", 4)[-1], o.Watch)
    assert bout.at("Cy")[0] <= 5


def test_with_no_deck_the_panel_is_found_and_worked():
    ada = crew("Ada", (0, 0), skills={"electronics": 70})
    bout = net(ada, foe("Bo", (19, 0), arrives=90), device=[DATA | {"panel": (12, 0)}], objective=STEAL)
    assert kinds(follow(bout, "Ada", 40)).count(o.Tamper) == STANDARD.tasks.tamper_seconds
    assert bout.ended == ("crew", "objective")


@pytest.mark.parametrize("kind", ["data", "paydata", "dispatch"])
def test_a_device_that_was_worked_by_its_panel_can_be_weighed_before_its_node_is_found(kind):
    device = {"kind": kind, "name": "Files", "panel": (1, 0)} | ({} if kind == "dispatch" else {"work": 3})
    nodes = [{"name": "Gate", "entry": True}, {"name": "Core", "links": ["Gate"], "device": [device]}]
    job = STEAL if kind == "data" else []
    bout = net(decker(), crew("Cy", (0, 0), skills={"electronics": 90}), FAR, node=nodes, objective=job)
    (panel,) = bout.view().panel
    for _ in range(STANDARD.tasks.tamper_seconds):
        bout.do("Cy", o.Tamper(panel))
    assert bout["Files"] in bout.view().device
    assert bout["Core"] not in bout.view().identity
    assert o.JackIn in kinds(follow(bout, "Ada", 4))
    assert not decking.is_wiped(bout.view(), bout["Files"])
    assert response.stalled(bout.view(), "crew") == 0


def test_a_decker_with_no_chance_at_a_device_still_gives_an_order():
    device = DATA | {"level": 10}
    bout = inside(decker(software=1), FAR, device=[device], objective=STEAL, rules={"base": "tabletop"})
    chance = decking.hack_chance(bout.view(), bout["Ada"], o.Use(bout["Files"]))
    assert rolls.likelihood(bout.scene.rules, chance) == 0
    assert bout.refusal("Ada", advice(bout)) is None


@pytest.mark.parametrize(("at", "kind"), [((12, 2), o.Fire), ((0, 0), o.Watch)])
def test_a_turret_fires_or_watches(at, kind):
    turret = foe("Gun", (19, 1), hull=10, traits=["fixed", "fearless"], weapons=["SMG"])
    assert isinstance(advice(Bout(crew("Ada", at), FAR, turret, map=ROOMS), "Gun"), kind)


def test_a_rigger_scouts_and_then_changes_to_the_gun():
    drones = [
        DRONE | {"name": "Eye", "side": "crew", "at": (5, 4)},
        DRONE | {"name": "Gun", "side": "crew", "at": (5, 2), "weapons": ["SMG"]},
    ]
    bout = Bout(crew("Ada", (0, 1), deck="Drone controller"), FAR, map=ROOMS, vehicle=drones)
    orders = follow(bout, "Ada", 15)
    assert [order.vehicle for order in orders if isinstance(order, o.Rig)] == [bout["Eye"], bout["Gun"]]
    assert o.Fire in kinds(orders)


@pytest.mark.parametrize("far_edge", [4, 9])
def test_a_drone_is_flown_neither_into_a_dead_zone_nor_across_one(far_edge):
    drone = DRONE | {"name": "Eye", "side": "crew", "at": (2, 4)}
    zone = {"dead zone": [{"area": (4, 0, far_edge, 4)}]}
    bout = Bout(crew("Ada", (0, 1), deck="Drone controller"), FAR, map=ROOMS, vehicle=[drone], **zone)
    assert o.Drive in kinds(follow(bout, "Ada", 3))
    assert not decking.dead_zone(bout.scene, bout.at("Eye"))
    assert "loses the link" not in kit.deeds(events_of(bout.fight.steps))


@pytest.mark.parametrize(("keys", "kind"), [({"deck": "Level 3 deck"}, o.Hijack), ({}, o.Fire)])
def test_an_enemy_drone_is_hijacked_or_shot(keys, kind):
    ada = crew("Ada", (0, 1), weapons=["Pistol"], skills={"software": 60, "pistol": 60}, **keys)
    drone = DRONE | {"name": "Gun", "side": "foes", "at": (6, 1), "weapons": ["SMG"]}
    assert isinstance(advice(Bout(ada, FAR, map=ROOMS, vehicle=[drone])), kind)


def test_a_decker_jacks_out_when_an_enemy_reaches_the_body():
    bout = inside(decker((5, 2)), crew("Cy", (0, 0)), foe("Bo", (8, 2)), objective=STEAL)
    assert advice(bout) == o.JackOut()


@pytest.mark.parametrize("name", ["black-ice", "hold-the-line", "dogfight"])
def test_the_net_scenarios_end_and_verify(name, tmp_path):
    fight = Fight.start(load(name), 1, {}, tmp_path / "fight")
    fight.run()
    fight.close()
    assert every(events_of(fight.steps), Balked) == []
    assert fight.world.ended.winner is not None
    assert {o.JackIn, o.Rig} & {type(step.decision.order) for step in fight.steps if step.decision}
    assert verify(read(tmp_path / "fight")) is None


def test_with_nothing_to_take_and_no_enemy_placed_it_traces_once():
    bout = inside(decker(programs=["trace 1"]), FAR, device=())
    bout.turn("Ada")
    assert bout.fight.play(bout.fight.advice()).decision.order == o.Run("trace")
    assert advice(bout) == o.JackOut()


TWO_WAYS = [
    {"name": "Gate", "links": ["Trunk", "Hall"]},
    {"name": "Trunk", "trace": 3, "links": ["Core"]},
    {"name": "Hall", "links": ["Stair"]},
    {"name": "Stair", "links": ["Core"]},
    {"name": "Core", "device": [DATA]},
]


@pytest.mark.parametrize(("alert", "way"), [("calm", "Hall"), ("alarm", "Trunk")])
def test_it_goes_the_quiet_way_until_the_alarm_and_then_the_fast_one(alert, way):
    bout = net(decker(), FAR, node=TWO_WAYS, objective=STEAL)
    bout.do("Ada", o.JackIn(bout["Gate"]))
    apply(bout.fight.world, Alerted("foes", alert))
    assert advice(bout) == o.Hop(bout[way])


@pytest.mark.parametrize(("alert", "trace", "choice"), [("calm", 10, "Loot"), ("alarm", 10, "Line"), ("calm", 15, "")])
def test_with_trace_for_one_it_takes_loot_while_all_is_quiet_and_else_helps_the_crew(alert, trace, choice):
    bout = inside(decker(), FAR, device=[{"kind": "paydata", "name": "Loot"}, {"kind": "dispatch", "name": "Line"}])
    apply(bout.fight.world, Alerted("foes", alert))
    set_mind(bout, trace=trace)
    taken = [order.device for order in follow(bout, "Ada", 3) if isinstance(order, o.Use)]
    assert taken == ([bout[choice]] if choice else [])


def test_the_decker_waits_while_a_friend_cuts_the_breaker():
    nodes = [
        {"name": "Gate", "links": ["Core"]},
        {"name": "Core", "ice": [{"kind": "black", "level": 9}], "device": [DATA, {"kind": "breaker", "at": (13, 4)}]},
    ]
    cy = crew("Cy", (0, 4), skills={"electronics": 70})
    bout = net(decker(), cy, foe("Bo", (19, 0), arrives=90), node=nodes, objective=STEAL)
    while not bout.ended:
        bout.fight.step() if bout.fight.actor is None else bout.fight.play(bout.fight.advice())
    assert bout.ended == ("crew", "objective")
    assert not kit.rolls_for(events_of(bout.fight.steps), "resist")


@pytest.mark.parametrize("name", [*decks.PROGRAMS, *decks.ONE_SHOTS])
def test_an_elite_has_a_use_for_every_program(name):
    assert bench.play(name, 3, loaded=True).used


def test_a_guard_with_nothing_to_watch_with_stays_by_the_body():
    bout = inside(decker(), crew("Cy", (9, 0), weapons=["Knife"]), FAR, objective=STEAL)
    follow(bout, "Cy", 4)
    assert kinds(follow(bout, "Cy", 3)) == [o.Wait] * 3 and bout.at("Cy")[0] <= 5
