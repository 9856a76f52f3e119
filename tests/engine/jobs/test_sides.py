import pytest

from game.model.errors import BadInput
from game.model.events import Damaged, Fired
from game.model.orders import Fire, HoldUp
from game.model.refusal import Refusal
from game.session.fight import Fight
from tests.kit import Bout, crew, east, events_of, every, foe, setup_of

NEUTRAL = {"name": "public", "neutral": True}
SURE = {"skill": "pistol", "damage": "10d10"}


def passer_by(at=(5, 0), **keys):
    return foe("Cy", at, side="public", **keys)


def test_a_neutral_need_not_be_beaten():
    bout = Bout(crew(weapon=SURE), foe(at=(10, 5)), passer_by(), side=[NEUTRAL])
    bout.do("Ada", Fire(bout["Bo"]), attack=30, damage=10)
    assert bout.ended == ("crew", "last side standing")


@pytest.mark.parametrize("bot", ["elite", "charge", "reflex"])
def test_no_bot_attacks_a_neutral_and_a_neutral_attacks_no_one(bot):
    units = crew(weapon="SMG"), foe(at=(20, 8), weapon="SMG"), passer_by((3, 0), weapon="SMG")
    fight = Fight.start(setup_of(*units, side=[NEUTRAL], seconds=30), 1, dict.fromkeys(("crew", "foes", "public"), bot))
    fight.run()
    shots = every(events_of(fight.steps), Fired)
    assert shots and not [shot for shot in shots if 2 in (shot.who, shot.target)]


@pytest.mark.parametrize("weapons", [["Frag grenade"], ["SMG"]])
def test_blasts_and_sprays_are_kept_off_a_neutral(weapons):
    def hurt_at(place):
        rock = {"traits": ["dummy"]}
        units = crew(weapons=weapons), foe(at=(14, 4), script=["wait"]), passer_by(place, **rock)
        fight = Fight.start(setup_of(*units, side=[NEUTRAL], seconds=8), 1, {"crew": "elite"})
        fight.run()
        events = events_of(fight.steps)
        return [shot.mode for shot in every(events, Fired)], {hit.who for hit in every(events, Damaged)}

    modes, hurt = hurt_at((14, 5))
    assert 2 not in hurt and not {"lob", "spray"} & set(modes)
    assert hurt_at((0, 8))[0]


def test_a_neutral_can_be_walked_past_and_leaves_no_marker():
    bout = Bout(crew(), foe(at=(60, 8)), passer_by((1, 0), script=["wait"]), side=[NEUTRAL])
    bout.do("Ada", east((0, 0), 2))
    assert bout.at("Ada") == (2, 0) and bout["Cy"] not in bout.view().contacts


def in_the_lobby(at):
    guard = foe(at=(60, 8), traits=["unaware"])
    return Bout(crew(weapon="Pistol"), guard, passer_by(at), side=[NEUTRAL])


def test_a_witness_takes_fright_only_up_close_and_then_raises_the_alarm():
    bout = in_the_lobby((5, 0))
    bout.until(8)
    assert bout.scene.nerves[bout["Cy"]].unaware
    bout.do("Ada", east((0, 0), 1))
    bout.until(12)
    assert bout.scene.alerts["foes"].level == "calm"
    bout.until(13)
    assert bout.scene.alerts["foes"].level == "alarm"


def test_a_witness_who_is_held_up_never_phones():
    bout = in_the_lobby((3, 0))
    bout.until(2)
    bout.do("Ada", HoldUp())
    bout.until(10)
    assert bout.scene.alerts["foes"].level == "calm"


def test_a_frightened_neutral_runs_away_from_the_gun():
    units = crew(weapon="Pistol", script=[]), foe(at=(60, 8), traits=["unaware"]), passer_by((3, 0))
    fight = Fight.start(setup_of(*units, side=[NEUTRAL], seconds=3), 1, {})
    fight.run()
    assert fight.world.truth.at(2)[0] > 15


def test_allies_cannot_attack_each_other_and_win_together():
    police = foe("Cy", (12, 2), side="police", weapon=SURE)
    bout = Bout(crew(), foe(), police, side=[{"name": "police", "allies": "foes"}])
    assert bout.refusal("Cy", Fire(bout["Bo"])) is Refusal.NO_TARGET
    bout.do("Cy", Fire(bout["Ada"]), attack=30, damage=10)
    assert bout.ended == ("foes", "last side standing")


@pytest.mark.parametrize(("wired", "level"), [(True, "alarm"), (False, "calm")])
def test_meeting_a_wired_objective_raises_the_alarm(wired, level):
    stages = [{"kind": "reach", "at": [0, 0], "alarm": wired}, {"kind": "reach", "at": [0, 3]}]
    bout = Bout(crew(), foe(at=(40, 0), traits=["unaware"], facing="east"), objective=stages)
    bout.until(2)
    assert bout.scene.alerts["foes"].level == level


def test_allies_do_not_finish_a_job_for_a_side_that_is_gone():
    job = {"kind": "reach", "at": [30, 0], "required": True}
    sides = [{"name": "friends", "allies": "crew"}]
    bout = Bout(crew(), foe(weapon=SURE), crew("Cy", (0, 3), side="friends"), side=sides, objective=[job])
    bout.do("Bo", Fire(bout["Ada"]), attack=30, damage=10)
    assert bout.ended == ("foes", "objective failed")


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ([NEUTRAL | {"allies": ["foes"]}], "'public' is neutral"),
        ([NEUTRAL, {"name": "foes", "allies": ["public"]}], "'public' is neutral"),
        ([NEUTRAL, NEUTRAL], "'public' is described twice"),
        ([{"name": "crew", "neutral": True}], "'crew' is the player's side"),
        ([{"name": "foes", "allies": ["foes"]}], "'foes' cannot be its own ally"),
        ([{"name": "foes", "allies": ["publik"]}], "did you mean 'public'"),
        ([{"name": "foes", "allies": ["public"]}, {"name": "public", "allies": []}], "'public' says that it has none"),
        ([{"name": "public", "allies": ["crew", "foes"]}], "both 'crew' and 'foes'"),
        ([NEUTRAL, {"name": "crew", "allies": ["foes"]}], "no one to fight"),
    ],
)
def test_sides_that_contradict_each_other_are_refused_by_name(sides, cause):
    with pytest.raises(BadInput, match=cause):
        setup_of(crew(), foe(), passer_by(), side=sides)
