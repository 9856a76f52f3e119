"""What a guard notices, and what it does about it."""

from random import Random

import pytest

from game.content.scenario import from_text
from game.explain.narrator import story
from game.explain.text import plain
from game.explain.why import worked
from game.model.components import Beat
from game.model.events import Noticed, Rolled
from game.model.geometry import COMPASS, within
from game.model.orders import Decision, Drop, Go, Rise, Wait
from game.rules.space import movement, paths, sight
from game.rules.stealth import cones, suspicion
from game.session.fight import Fight
from tests.kit import Bout, crew, deeds, east, every, only, scenario
from tests.stealth import SNEAK, guard, seconds

BELL = [{"name": "Gate", "device": [{"name": "Bell", "kind": "alarm", "at": (40, 4)}]}]


def test_a_glimpse_is_a_sum_of_named_terms_and_throws_no_die():
    bout = Bout(crew(at=(7, 4), **SNEAK), guard())
    events = bout.do("Ada", east((7, 4), 3))
    noticed = only(events, Noticed)
    assert noticed.terms == {"in its cone": 40, "nearness": 10, "guard's Spot": 10, "stealth": -30}
    assert (noticed.suspicion, every(events, Rolled)) == (30, [])
    line = story(bout.fight.header, bout.fight.steps, "crew")[-1]
    assert plain(line.spans) == "Bo glimpses Ada: suspicion +30, to 30"
    assert all(entry.note for entry in worked(bout.scene.rules, line)[0].entries)


def test_a_soft_step_is_two_steps_less_suspicious():
    bout = Bout(crew(at=(7, 4), perks=["soft step"], **SNEAK), guard())
    assert only(bout.do("Ada", east((7, 4), 3)), Noticed).terms["soft step"] == -30


def test_only_the_worst_glimpse_of_a_second_counts_and_a_quiet_one_calms():
    bout = Bout(crew(at=(7, 4), **SNEAK), guard())
    bout.do("Ada", east((7, 4), 1), east((8, 4), 1), Go(((8, 4), (7, 4))))
    levels = [bout.scene.vigil[1].suspicion]
    for _ in range(3):
        seconds(bout, 1)
        levels.append(bout.scene.vigil[1].suspicion)
    assert levels == [25, 25, 15, 5]


@pytest.mark.parametrize(("start", "wall", "heard"), [(26, ".", False), (30, ".", True), (30, "#", False)])
def test_a_run_behind_a_guard_is_heard_unless_a_wall_is_between_and_a_walk_never(start, wall, heard):
    ground = " ".join([("." * 21 + wall).ljust(40, ".")] * 9)
    bout = Bout(crew(at=(start, 4), **SNEAK), guard(), map=ground)
    assert bool(every(bout.do("Ada", Go(tuple((x, 4) for x in range(start - 1, 22, -1)))), Noticed)) == heard


@pytest.mark.parametrize(("lights", "seen"), [([], False), ([{"at": (12, 4), "radius": 2}], True)])
def test_in_the_dark_a_cone_reaches_far_only_into_lamplight(lights, seen):
    bout = Bout(crew(at=(12, 4), **SNEAK), guard(), dark=True, light=lights)
    assert bool(every(seconds(bout, 1), Noticed)) == seen


def test_a_stirred_guard_turns_to_the_place_before_it_moves():
    bout = Bout(crew(at=(28, 4), skills={"stealth": 20}), guard())
    assert "suspects" in deeds(bout.do("Ada", Go(tuple((x, 4) for x in range(27, 22, -1)))))
    assert bout.scene.alerts["foes"].level == "suspicious"
    assert bout.scene.vigil[1].ahead[:2] == (Beat((20, 4), COMPASS.index("east")), Beat((22, 4), COMPASS.index("east")))


def test_a_guard_does_just_what_was_shown():
    bout = Bout(crew(at=(69, 8)), guard(patrol=[(20, 4), (27, 1), (14, 7)], facing=["north", "south"]))
    shown, went = [], []
    for _ in range(24):
        shown.append(bout.view().vigil[1].ahead)
        seconds(bout, 1)
        went.append(cones.beat_of(bout.scene, 1))
    assert len(set(went)) > 12
    assert shown[:20] == [tuple(went[start : start + 4]) for start in range(20)]


def test_a_guard_given_no_facing_has_its_back_to_the_wall():
    bout = Bout(crew(at=(0, 0)), guard(at=(69, 4), facing=[]))
    assert COMPASS[bout.scene.vigil[1].facing] == "west"


def found(**top):
    """Bo has just woken to Ada, who is too tough to be put out."""
    bout = Bout(crew(at=(18, 4), stats={"CON": 30, "SIZ": 30, "DEX": 18}), guard(), guard("Cy", (69, 0), "east"), **top)
    assert "wakes" in deeds(bout.do("Ada", east((18, 4), 1)))
    return bout


def test_a_woken_guard_takes_three_seconds_to_radio_in():
    bout = found()
    assert "radios" in deeds(seconds(bout, 3))
    assert (bout.scene.alerts["foes"].level, bout.scene.nerves[2].unaware) == ("searching", True)
    assert "raises the alarm" in deeds(seconds(bout, 1))
    assert (bout.scene.alerts["foes"].level, bout.scene.nerves[2].unaware) == ("alarm", False)


def test_near_an_alarm_it_runs_to_that_instead():
    bout = found(node=BELL)
    assert "runs for the alarm" in deeds(seconds(bout, 2))
    assert bout.scene.alerts["foes"].level == "searching"
    assert "sounds" in deeds(seconds(bout, 3))
    assert within(bout.at("Bo"), (40, 4), 8)


def test_a_camera_has_a_cone_and_sees_all_round_only_after_the_alarm():
    camera = [{"name": "Gate", "device": [{"name": "Eye", "kind": "camera", "at": (40, 4), "facing": "east"}]}]
    bout = Bout(crew(at=(38, 4), **SNEAK), guard(), node=camera)
    assert (every(seconds(bout, 3), Noticed), bout.view("foes").sighted) == ([], set())
    bout.do("Ada", east((38, 4), 4))
    seconds(bout, 2)
    assert (bout.scene.alerts["foes"].level, bout.view("foes").sighted) == ("alarm", {0})


def test_tabletop_guards_test_spot():
    bout = Bout(crew(at=(25, 4)), guard(), rules={"base": "tabletop"})
    assert ([roll.test for roll in every(seconds(bout, 1), Rolled)], bout.scene.vigil) == (["spot"], {})


def yard(dice):
    """Walls, doors, windows and cover at random, with lamps on a dark night or else by day."""
    rows = [[dice.choice("." * 30 + "###+|=%") for _ in range(26)] for _ in range(14)]
    rows[7] = ["."] * 26
    xs = dice.sample(range(26), 8)
    guards = [
        guard(f"G{n}", (xs[n], 7), dice.sample(COMPASS, 2), patrol=[(xs[n + 3], 7), (xs[n], 7)]) for n in range(3)
    ]
    lamps = [{"at": (x, 7), "radius": 3} for x in xs[:2]]
    sneak = crew(at=(xs[7], 7), skills={"stealth": 100}, items=["night goggles"])
    rules = {"stealth": {"glimpse": 0, "per_metre": 1, "arc": dice.choice((60, 90, 140))}}
    ground = " ".join(map("".join, rows))
    return scenario(sneak, *guards, map=ground, dark=dice.random() < 0.5, light=lamps, seconds=12, rules=rules)


def wander(seed):
    """An intruder goes at random, a step at a time. Gives how each guard first took it in, each time one did."""
    dice = Random(seed)
    fight, senses = Fight.start(from_text(yard(dice)), seed, {}), []
    fight.step()
    while not fight.over:
        scene, actor = fight.world.truth, fight.actor
        before = {who: (cones.beat_of(scene, who), scene.vigil[who]) for who in cones.posted(scene)}
        order = None
        if actor == 0:
            onward = [cell for cell in paths.Reach(fight.view, 0, 150).costs if not scene.ground[cell].opens_to][1:]
            posture = Rise() if scene.stance[0].down else Drop()
            order = Go((dice.choice(onward),)) if onward and dice.random() < 0.9 else dice.choice((Wait(), posture))
        start = scene.at(0)
        events = (fight.play(Decision(order)) if order else fight.step()).events
        at, noticed = scene.at(0), {event.who: event for event in every(events, Noticed)}
        for who, (beat, vigil) in before.items():
            ended = actor == who != fight.actor
            beat = Beat(scene.at(who), scene.vigil[who].facing) if ended else beat
            drawn = at in cones.cells(scene, who, beat)
            audible = movement.has_run(scene, 0) and within(beat.at, at, 6) and sight.clear(scene, beat.at, at)
            if who in noticed:
                senses.append(next(iter(noticed[who].terms)))
                assert noticed[who].at == at
                assert drawn if suspicion.SEEN in noticed[who].terms else audible and at != start
            elif (ended or at != start) and drawn and not scene.stance[0].down:
                assert vigil.counted, "one who stands in the cone goes unnoticed only if a worse glimpse has counted"
            if who in scene.vigil and who not in noticed and "calls a search" not in deeds(events):
                assert scene.vigil[who].suspicion <= vigil.suspicion
    return senses


def test_a_guard_notices_only_what_its_drawn_cone_and_its_hearing_allow_and_all_that_stands_in_the_cone():
    senses = [sense for seed in range(20) for sense in wander(seed)]
    assert senses.count(suspicion.SEEN) > 100
    assert senses.count(suspicion.HEARD) > 20
