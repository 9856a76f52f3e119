"""A turn with nothing to decide plays itself, and an order that carries on is handed back when it turns risky."""

import pytest

from game.analysis.default_action import Choices
from game.model import events as e
from game.model import orders as o
from game.model.base import replace
from game.rules.gunfire import shooting
from game.session.plans import audience, quick, safety
from game.session.plans import steps as s
from game.session.plans.courses import Courses, Told
from game.session.plans.planner import Planner
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, unasked

SHOOTER = ADA | {"skills": {"rifle": 90}}
BRAWLER = BO | {"weapon": "Katana", "at": (30, 2)}
MARKSMAN = {"weapon": "Assault rifle", "skills": {"rifle": 95}, "stats": {"DEX": 3}}


def load(bout, **changes):
    arms = bout.scene.arms[0]
    befall(
        bout, lambda table: table.amend(0, replace(arms, loads=(replace(arms.loads[0], **changes), *arms.loads[1:])))
    )


def firing(*others, **planning):
    bout, planner = Bout(SHOOTER, BRAWLER, *others), Planner(**planning)
    bout.dice.force(attack=99)
    order(bout, planner, "Ada", o.Fire(bout["Bo"]))
    return bout, planner


def test_one_who_fires_at_no_risk_keeps_firing_until_it_is_told_to_stop():
    bout, planner = firing()
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Fire]
    planner.halt()
    assert unasked(bout, planner, "Ada") == []


def test_in_a_lesson_a_shot_takes_one_turn():
    assert unasked(*firing(spares_prompts=False), "Ada") == []


def test_one_who_fires_at_some_risk_is_asked_again():
    assert unasked(*firing(foe("Ed", (20, 6), **MARKSMAN)), "Ada") == []


def test_the_last_rounds_are_the_players_to_spend():
    bout, planner = firing()
    load(bout, rounds=-(-bout.scene.weapon(0).magazine // 3), spare=0)
    assert unasked(bout, planner, "Ada") == []


@pytest.mark.parametrize(("fault", "cure"), [({"rounds": 0}, o.Reload()), ({"jammed": True}, o.Unjam())])
@pytest.mark.parametrize("safe", [True, False])
def test_a_gun_is_seen_to_unasked_only_at_no_risk(fault, cure, safe):
    bout, planner = Bout(SHOOTER, BRAWLER if safe else foe(at=(20, 2), **MARKSMAN)), Planner()
    order(bout, planner, "Ada", o.Wait())
    load(bout, **fault)
    assert unasked(bout, planner, "Ada")[:1] == [cure] * safe


def test_a_hold_is_handed_back_when_a_known_enemy_comes_round_and_can_be_carried_on():
    yard = " ".join(["." * 14, "#" * 12 + ".#", "." * 14, "." * 14])
    ours = crew(at=(0, 0), stats={"DEX": 16}), CY | {"at": (0, 3)}
    bout, planner = Bout(*ours, foe(at=(12, 2), **MARKSMAN), map=yard), Planner()
    order(bout, planner, "Ada", o.Wait(), quick.holding())
    assert unasked(bout, planner, "Ada") == [o.Wait()]
    bout.do("Bo", o.Go(((12, 1), (12, 0))))
    assert unasked(bout, planner, "Ada") == [] and planner.reasons[0].startswith("Ada asks: its risk here is")
    planner.carry_on(bout.view(), 0)
    assert unasked(bout, planner, "Ada") == [o.Wait()]


def test_a_run_is_handed_back_before_it_ends_beside_a_known_enemy():
    blade = foe(at=(40, 1), weapon="Katana", skills={"melee": 95}, stats={"DEX": 3})
    bout, planner = Bout(ADA, blade), Planner()
    way = tuple((x, 2) for x in range(1, 50))
    order(bout, planner, "Ada", o.Go(way), (s.GoTo(way[-1], way=way),))
    while not planner.reasons and bout.at("Ada") != way[-1]:
        unasked(bout, planner, "Ada")
    assert planner.reasons[0].startswith("Ada asks: going on would risk") and safety.risk(bout.view(), 0) < 0.3


def lying_on_a_grenade(planner, steps=()):
    thrower = foe(at=(14, 4), weapon="Frag grenade", skills={"throw": 99}, stats={"DEX": 3})
    bout = Bout(crew(at=(3, 4), weapon="Katana", stats={"DEX": 12, "SIZ": 12}), thrower)
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait(), steps)
    bout.do("Bo", o.Lob(0, (3, 4)), attack=5)
    return bout


def test_one_who_can_only_run_from_a_grenade_goes_unasked():
    bout = lying_on_a_grenade(planner := Planner())
    assert unasked(bout, planner, "Ada")[0] == o.Rise()
    assert not safety.in_blast(bout.view(), 0) and bout.fight.actor != 0
    assert planner.discretion.done == {0: "ran clear of a grenade"}


def test_carrying_on_gets_one_clear_whose_plan_has_run_out():
    bout = lying_on_a_grenade(planner := Planner(spares_prompts=False), (s.Stay(0),))
    assert unasked(bout, planner, "Ada") == []
    planner.carry_on(bout.view(), 0)
    unasked(bout, planner, "Ada")
    assert not safety.in_blast(bout.view(), 0)


def test_a_friends_death_does_not_stop_a_runner():
    bout, planner = Bout(ADA, CY, BRAWLER | {"at": (60, 8)}), Planner()
    way = tuple((x, 2) for x in range(1, 30))
    order(bout, planner, "Ada", o.Go(way), (s.GoTo(way[-1], way=way),))
    unasked(bout, planner, "Ada")
    befall(bout, lambda table: table.emit(e.Fell(bout["Cy"], "dead")))
    assert isinstance(unasked(bout, planner, "Ada")[0], o.Go)


def test_one_with_nothing_to_do_in_smoke_watches_unasked():
    bout, planner = Bout(ADA, BO, map=" ".join(["#" * 22] * 2 + ["." * 22])), Planner()
    bout.do("Ada", o.Lob(1, (3, 2)), attack=5)
    order(bout, planner, "Ada", o.Wait())
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Watch]


@pytest.mark.parametrize("home", [True, False])
def test_one_who_has_reached_the_way_out_stays_unasked(home):
    way_out = {"kind": "extract", "area": [0, 0, 3, 3] if home else [10, 0, 13, 3]}
    bout, planner = Bout(SHOOTER, CY | {"at": (8, 8)}, BRAWLER, objective=[way_out]), Planner()
    order(bout, planner, "Ada", o.Wait())
    assert bool(unasked(bout, planner, "Ada")) == home


@pytest.mark.parametrize(("skill", "stays"), [(99, True), (5, False)])
def test_one_who_lies_behind_cover_stays_down_unasked_only_if_getting_up_is_near_certain_harm(skill, stays):
    gun = MARKSMAN | {"skills": {"rifle": skill}}
    guns = (foe(name, (9, row), **gun) for row, name in enumerate(("Bo", "Ed", "Flo")))
    ours = crew(at=(0, 1), weapon="Pistol", stats={"DEX": 16})
    bout, planner = Bout(ours, *guns, map=" ".join([".=" + "." * 9] * 3)), Planner()
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    assert unasked(bout, planner, "Ada") == [o.Wait()] * stays


def test_a_grenade_that_was_seen_cooking_is_still_a_blast_once_smoke_hides_its_thrower():
    thrower = foe(at=(14, 2), weapon="Frag grenade", skills={"throw": 99}, stats={"DEX": 3})
    bout = Bout(ADA, thrower)
    bout.do("Bo", o.Prime((0, 2)))
    bout.do("Ada", o.Lob(1, (6, 2)), attack=5)
    assert bout["Bo"] not in bout.view().sighted and safety.escape(bout.view(), 0)


@pytest.mark.parametrize(("goal", "halted"), [((30, 2), False), ((25, 2), True)])
def test_a_good_shot_at_a_new_enemy_halts_a_mover_unless_it_runs_for_the_objective(goal, halted):
    bout = Bout(
        SHOOTER, BRAWLER | {"at": (20, 8), "traits": ["dummy"]}, objective=[{"kind": "extract", "area": [29, 0, 32, 4]}]
    )
    bout.turn("Ada")
    assert audience.matters(bout.view(), 0, (s.GoTo(goal),), (bout["Bo"],)) == halted


@pytest.mark.parametrize(("skill", "watches"), [(1, True), (90, False)])
def test_getting_up_to_watch_asks_again_only_if_it_shows_a_shot_worth_taking(skill, watches):
    ours = crew(at=(0, 1), weapon="Pistol", skills={"pistol": skill}, stats={"DEX": 16})
    bout, planner = (
        Bout(ours, BO | {"at": (19, 1), "traits": ["dummy"]}, map=" ".join([".=" + "." * 18] * 3)),
        Planner(),
    )
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    bout.turn("Ada")
    order(bout, planner, "Ada", o.Rise(), quick.watching(bout.view(), 0, o.Rise()))
    assert isinstance(planner.next(bout.view(), 0), o.Watch) == watches


def at_a_pack(given, skill):
    pack = [BRAWLER | {"name": f"Bo {y}", "at": (35, y)} for y in range(1, 5)]
    bout = Bout(ADA | {"weapons": ["Assault rifle"], "skills": {"rifle": skill}}, *pack)
    bout.turn("Ada")
    deed = Courses(bout.view(), 0, Told(0, given)).plain()
    return Choices(bout.view(), 0).best.order, deed and deed.order


def test_a_shot_does_not_carry_on_as_a_spray():
    best, fired = at_a_pack(o.Fire(1), 70)
    assert isinstance(best, o.Spray) and isinstance(fired, o.Fire) and shooting.rounds_of(fired) <= 3


@pytest.mark.parametrize("given", [o.Fire(1), o.Spray((35, 2), 10)])
def test_no_fire_carries_on_at_poor_odds(given):
    best, fired = at_a_pack(given, 10)
    assert isinstance(best, o.Spray) and fired is None
