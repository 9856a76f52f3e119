"""Takedowns, lures, peeks, lamps, bodies and hidden things."""

import pytest

from game.engine.core.morale import leave_fight
from game.engine.stealth.tricks import takedown
from game.model.errors import BadInput
from game.model.events import Did, Rolled
from game.model.orders import Drag, Fire, Go, Lure, Peek, Release, Smash, Stim, Takedown, Tamper
from game.model.refusal import Refusal
from game.model.stealth.orders import StealthRefusal
from game.rules.stealth import cones
from tests.kit import Bout, befall, crew, deeds, east, every, foe, setup_of
from tests.stealth import SNEAK, guard, seconds
from tests.worlds import aboard

FAR = guard("Far", (69, 0), "east")


def walled(thing):
    return " ".join(("." * 16 + (thing if y == 4 else "#")).ljust(70, ".") for y in range(9))


@pytest.mark.parametrize(
    ("at", "keys", "refusal"),
    [
        ((21, 4), {}, None),
        ((20, 5), {}, None),
        ((19, 5), {}, StealthRefusal.IN_FRONT),
        ((22, 4), {}, Refusal.NOT_ADJACENT),
        ((21, 4), {"hull": 10}, StealthRefusal.NO_TAKEDOWN),
    ],
)
def test_a_takedown_is_from_behind_or_beside(at, keys, refusal):
    assert Bout(crew(at=at, **SNEAK), guard(**keys), FAR).refusal("Ada", Takedown(1)) is refusal


def test_a_takedown_is_sure_silent_and_bloodless():
    bout = Bout(crew(at=(21, 4), **SNEAK), guard(), guard("Cy", (22, 4), "east"))
    assert every(bout.do("Ada", Takedown(1)), Rolled) == []
    assert "wakes" not in deeds(seconds(bout, 5))
    assert (bout.scene.out[1].fate, bout.scene.body[1].total.real, bout.scene.bleeding) == ("out", 0, {})
    assert bout.scene.alerts["foes"].level == "calm"


def rounds_past_a_body(*others):
    """Cy walks into sight of Bo's post in the sixth second."""
    return Bout(crew(at=(21, 4), **SNEAK), guard(), guard("Cy", (44, 4), [], patrol=[(30, 4)]), *others)


def test_a_body_that_is_found_starts_a_search():
    bout = rounds_past_a_body()
    bout.do("Ada", Takedown(1))
    for x in (21, 17, 13):
        bout.do("Ada", Go(tuple((step, 4) for step in range(x - 1, x - 5, -1))))
        seconds(bout, 1)
    assert deeds(seconds(bout, 5)) == ["calls a search"]
    assert (bout.scene.alerts["foes"].level, bout.scene.out[1].found) == ("searching", True)


def test_a_body_dragged_off_is_not_found():
    bout = rounds_past_a_body()
    bout.do("Ada", Takedown(1))
    bout.do("Ada", Drag(1))
    for x in (21, 18):
        bout.do("Ada", Go(((x - 1, 4), (x - 2, 4), (x - 3, 4))))
        seconds(bout, 1)
    bout.do("Ada", Release())
    assert (bout.at("Bo"), deeds(seconds(bout, 10))) == ((16, 4), [])


def test_a_second_body_wakes_its_finder():
    guards = guard(), guard("Di", (21, 5), "south"), guard("Cy", (2, 4), "east", patrol=[(9, 4)])
    bout = Bout(crew(at=(21, 4), **SNEAK), *guards, dark=True, light=[{"at": (20, 5), "radius": 1}])
    bout.do("Ada", Takedown(1))
    bout.do("Ada", Takedown(2))
    assert deeds(seconds(bout, 8))[:2] == ["calls a search", "wakes"]


def test_a_coin_draws_the_nearest_guard_who_looks_goes_back_and_settles():
    bout = Bout(
        crew(at=(8, 4), **SNEAK), guard(facing="east"), guard("Cy", (22, 8), "east"), map=walled("|"), dark=True
    )
    bout.do("Ada", Lure((17, 4)))
    assert (bout.scene.vigil[1].mood, bout.scene.vigil[2].mood) == ("suspicious", "calm")
    seconds(bout, 4)
    assert bout.at("Bo") == (18, 4)
    assert "settles" in deeds(seconds(bout, 9))
    assert (bout.at("Bo"), bout.scene.vigil[1].facing, bout.scene.alerts["foes"].level) == ((20, 4), 2, "calm")


def test_the_third_coin_starts_a_search_and_that_ends_too():
    bout = Bout(crew(at=(8, 4), **SNEAK), guard(facing="east"), map=walled("#"))
    told = []
    for _ in range(3):
        told += deeds(bout.do("Ada", Lure((15, 4))))[1:]
        seconds(bout, 10)
    assert (told, bout.scene.alerts["foes"].level) == (["suspects", "suspects", "calls a search"], "searching")
    seconds(bout, 7)
    assert bout.scene.alerts["foes"].level == "calm"


def test_a_silent_shot_stirs_a_guard_and_a_loud_one_wakes_it():
    for weapon, deed in (("Silenced pistol", "suspects"), ("Pistol", "wakes")):
        bout = Bout(crew(at=(23, 4), weapon=weapon, **SNEAK), guard(), guard("Cy", (69, 4), "east"))
        events = bout.do("Ada", Fire(2), attack=90)
        assert [told.deed for told in events if getattr(told, "deed", "") and told.who == 1] == [deed]


def test_a_peek_leaves_a_marker_with_the_guards_round_and_the_door_shut():
    bout = Bout(crew(at=(15, 4), **SNEAK), guard(at=(25, 4), patrol=[(40, 4)]), map=walled("+"))
    assert cones.known(bout.view()) == {}
    bout.do("Ada", Peek((16, 4)))
    assert (bout.view().sighted, bout.scene.ground[16, 4].name, bout.fight.actor) == (set(), "door", 0)
    seconds(bout, 2)
    bout.turn("Ada")
    assert cones.known(bout.view())[1][0].at == bout.at("Bo") == (29, 4)


def test_a_peek_tells_where_a_bystander_is():
    clerk, staff = {"name": "Clerk", "side": "staff", "at": (21, 4)}, [{"name": "staff", "neutral": True}]
    bout = Bout(crew(at=(15, 4), **SNEAK), FAR, clerk, side=staff, map=walled("+"))
    told = [event.detail for event in every(bout.do("Ada", Peek((16, 4))), Did) if event.deed == "spies"]
    assert told == ["6 m to the east"]


def test_a_guard_lured_from_behind_a_door_is_shown_coming():
    bout = Bout(crew(at=(15, 4), **SNEAK), guard(at=(21, 4)), map=walled("+"))
    bout.do("Ada", Peek((16, 4)), Lure((14, 4)))
    assert [beat.at[0] for beat in cones.known(bout.view())[1]] == [21, 21, 19, 17, 16]


@pytest.mark.parametrize(("spot", "heard"), [(12, False), (24, True)])
def test_a_keen_fighter_makes_out_a_guard_through_a_wall(spot, heard):
    bout = Bout(crew(at=(15, 4), skills={"spot": spot}, stats={"DEX": 18}), guard(), map=walled("#"))
    assert bool(cones.known(bout.view())) == heard


def test_a_lamp_that_is_shot_out_stays_out_whatever_the_switch_does():
    lamps = [{"at": (10, 4), "radius": 3}, {"at": (40, 4), "radius": 3}]
    switch = {"name": "Lamps", "kind": "lights", "area": (0, 0, 69, 8), "panel": (1, 4)}
    ada = crew(at=(0, 4), weapon="Silenced pistol", skills={"electronics": 90})
    bout = Bout(ada, guard(), dark=True, light=lamps, node=[{"name": "Gate", "device": [switch]}])
    assert (10, 4) in cones.cells(bout.scene, 1, cones.beat_of(bout.scene, 1))
    rounds = bout.scene.load(0).rounds
    assert every(bout.do("Ada", Smash((10, 4))), Rolled) == []
    assert (10, 4) not in cones.cells(bout.scene, 1, cones.beat_of(bout.scene, 1))
    assert bout.scene.load(0).rounds == rounds - 1
    for on in (False, True):
        for _ in range(bout.scene.rules.tasks.tamper_seconds):
            bout.do("Ada", Tamper(bout["Lamps"] + 1, on))
    assert [light.at for light in bout.scene.lights] == [(40, 4)]


def test_a_camera_is_put_out_by_hand_with_no_gun():
    camera = [{"name": "Gate", "device": [{"name": "Eye", "kind": "camera", "at": (40, 4), "facing": "east"}]}]
    bout = Bout(crew(at=(38, 4), **SNEAK), guard(), node=camera)
    assert bout.refusal("Ada", Smash((40, 4))) is Refusal.NO_GUN
    bout.do("Ada", east((38, 4), 1), Smash((40, 4)))
    assert cones.posted(bout.scene) == [1]


@pytest.mark.parametrize(("spot", "found"), [(12, []), (32, ["uncovers", "uncovers"])])
def test_spot_finds_a_hidden_door_and_a_stash(spot, found):
    hidden = [{"at": (16, 4), "level": 2}, {"at": (12, 8), "weapon": "Knife", "level": 3}]
    bout = Bout(crew(at=(9, 4), skills={"spot": spot}), FAR, map=walled("#"), hidden=hidden)
    assert deeds(bout.do("Ada", east((9, 4), 3))) == found
    view = bout.view()
    assert (view.ground[16, 4].name, len(view.place)) == (("door", 2) if found else ("wall", 1))


@pytest.mark.parametrize(
    ("keys", "top", "message"),
    [
        ({"patrol": [(3, 3)]}, {}, r"unit 2 \(Bo\), patrol: there is no way on foot from \[20, 4\] to \[3, 3\]"),
        ({"facing": "wset"}, {}, "facing: unknown direction 'wset'; did you mean 'west'"),
        ({}, {"hidden": [{"at": (3, 3)}]}, r"hidden 1, at: \[3, 3\] is floor"),
        ({}, {"hidden": [{"at": (16, 3), "weapon": "Knife"}]}, r"hidden 1, at: \[16, 3\] is in a wall"),
    ],
)
def test_bad_keys_are_refused_by_name(keys, top, message):
    with pytest.raises(BadInput, match=message):
        setup_of(crew(), guard(**keys), map=walled("#"), **top)


def test_a_patrol_may_go_by_a_locked_door_and_a_facing_be_typed_loosely():
    assert setup_of(crew(), guard(patrol=[(3, 3)], facing=" North East"), map=walled("X"))


def test_a_prize_may_lie_behind_a_hidden_door():
    objective = [{"kind": "reach", "at": (40, 4)}]
    assert setup_of(crew(), guard(), map=walled("#"), hidden=[{"at": (16, 4)}], objective=objective)


@pytest.mark.parametrize(("cabin", "found"), [("cab", True), ("hull", False)])
def test_a_body_is_hidden_inside_a_hull_as_the_living_are(cabin, found):
    car = {"name": "Car", "type": "sedan", "at": (12, 4), "cabin": cabin}
    bout = Bout(crew(at=(60, 4)), guard(), aboard(foe("Cy", traits="unaware"), "Car"), vehicle=[car])
    befall(bout, lambda table: leave_fight(table, bout["Cy"], "out"))
    seconds(bout, 2)
    assert bout.scene.out[bout["Cy"]].found == found


def test_a_stim_brings_round_a_guard_who_was_taken_down():
    bout = Bout(crew(at=(21, 4), **SNEAK), guard(), foe("Cy", (19, 4), items=["stim"]))
    befall(bout, lambda table: takedown(table, 0, Takedown(1)))
    assert "revives" in deeds(bout.do("Cy", Stim(1)))
    assert bout.scene.fighting(1)
