"""A turn goes unasked only if one course outdoes the rest, and it carries on an order or is housekeeping."""

import pytest

from game.analysis.alternatives import Alternative
from game.analysis.risks import Risk
from game.model import orders as o
from game.model.base import replace
from game.session.plans import errands, quick, runner
from game.session.plans.foregone import outdoes
from game.session.plans.planner import Planner
from game.session.plans.steps import GoTo
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, unasked
from tests.session.plans.test_discretion import BRAWLER, MARKSMAN, SHOOTER, load

WALL = " ".join([".=" + "." * 28] * 3)
DOWN_BEHIND = crew(at=(0, 1), weapon="Assault rifle", stats={"DEX": 16})
WAY_OUT = {"kind": "extract", "area": [30, 0, 33, 8]}


def option(kind, chance, risk):
    return Alternative(kind, Risk(risk), chance)


@pytest.mark.parametrize(
    ("one", "rival", "plain"),
    [
        (("aim", 0.87, 0.2), ("fire", 0.13, 0.19), True),
        (("aim", 0.72, 0.2), ("fire", 0.42, 0.2), False),
        (("fire", 0.8, 0), ("aim", 0.95, 0), True),
        (("fire", 0.8, 0.4), ("duck", 0, 0), False),
        (("fire", 0.8, 0), ("spoil", 0.6, 0), False),
        (("leave", 0, 0), ("fire", 0.6, 0.9), True),
        (("leave", 0, 0), ("duck", 0, 0), False),
    ],
)
def test_a_course_must_be_better_on_one_count_and_no_worse_on_the_other(one, rival, plain):
    assert outdoes(option(*one), option(*rival)) == plain


def test_one_who_was_told_to_fire_goes_on_to_the_next_target():
    bout, planner = (
        Bout(
            SHOOTER,
            foe(at=(30, 2), weapon="Katana", stats={"CON": 3, "SIZ": 3}),
            BRAWLER | {"name": "Ed", "at": (32, 8)},
        ),
        Planner(),
    )
    bout.dice.force(attack=1)
    order(bout, planner, "Ada", o.Fire(bout["Bo"], "double"))
    assert bout["Bo"] in bout.scene.out
    assert [each.target for each in unasked(bout, planner, "Ada")] == [bout["Ed"]]
    assert planner.discretion.done == {0: "fired at Ed"}


def test_one_who_was_not_told_to_fire_does_not_begin():
    bout, planner = Bout(SHOOTER, BRAWLER), Planner()
    order(bout, planner, "Ada", o.Wait())
    assert unasked(bout, planner, "Ada") == []


def test_one_who_aimed_and_missed_aims_again_if_a_snap_shot_is_poor():
    ours = crew(at=(0, 1), weapon="Assault rifle", skills={"rifle": 45}, stats={"DEX": 16})
    theirs = BO | {"at": (25, 1), "weapon": "Pistol", "skills": {"pistol": 1}, "armour": "Army kit"}
    bout, planner = Bout(ours, theirs, map=" ".join(["." * 24 + "=" + "." * 5] * 3)), Planner()
    order(bout, planner, "Ada", o.Aim(1))
    bout.dice.force(attack=90)
    assert unasked(bout, planner, "Ada") == [o.Fire(1)]
    assert unasked(bout, planner, "Ada") == [o.Aim(1)]
    assert unasked(bout, planner, "Ada") == [o.Fire(1)]


@pytest.mark.parametrize(
    ("skill", "by_choice", "spotted", "rises"),
    [(10, False, True, True), (10, False, False, False), (10, True, True, False), (99, False, True, False)],
)
def test_one_who_was_knocked_down_gets_up_unless_that_is_risky_and_is_then_asked(skill, by_choice, spotted, rises):
    """Those whom no one sees may be on watch."""
    gun, spotter = MARKSMAN | {"skills": {"rifle": skill}}, [CY | {"at": (28, 0)}] * spotted
    bout, planner = Bout(DOWN_BEHIND, foe(at=(12, 1), **gun), foe("Ed", (12, 2), **gun), *spotter, map=WALL), Planner()
    if by_choice:
        order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    befall(bout, lambda table: table.amend(0, replace(bout.scene.stance[0], down=True)))
    assert (unasked(bout, planner, "Ada") == [o.Rise()]) == rises


def test_one_who_lies_hidden_tops_up_its_gun():
    bout, planner = Bout(DOWN_BEHIND, foe(at=(25, 1), **MARKSMAN), map=WALL), Planner()
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    load(bout, rounds=4)
    assert unasked(bout, planner, "Ada") == [o.Reload()]


@pytest.mark.parametrize("listed", [True, False])
def test_one_who_throws_smoke_is_asked_for_the_rest_of_the_turn(listed):
    bout, planner = Bout(ADA, BO), Planner()
    bout.turn("Ada")
    if listed:
        planner.discretion.entrust(bout.view(), 0)
    bout.dice.force(attack=5)
    order(bout, planner, "Ada", o.Lob(1, (3, 2)))
    assert planner.next(bout.view(), 0) is None


def test_a_watch_for_a_known_enemy_asks_again_within_a_few_seconds():
    bout, planner = Bout(ADA, BO | {"traits": ["dummy"]}), Planner()
    bout.turn("Ada")
    order(bout, planner, "Ada", o.Watch(), quick.watching(bout.view(), 0, o.Watch()))
    turns = 1
    while unasked(bout, planner, "Ada"):
        turns += 1
    assert turns == quick.LONGEST_UNASKED


def sent_home(*others, **top):
    bout, planner = Bout(ADA, CY, *others, objective=[WAY_OUT], **top), Planner()
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    planner.send(bout.view(), errands.free_to_go(bout.view()))
    return bout, planner


def test_one_order_takes_the_whole_crew_out():
    bout, planner = sent_home(BRAWLER | {"at": (60, 8)})
    while not bout.fight.over and bout.scene.clock.second < 9:
        who = bout.fight.actor
        bout.fight.step() if who is None else bout.fight.give(o.Wait() if who == 2 else planner.next(bout.view(), who))
    assert bout.ended[0] == "crew"


def test_one_who_was_sent_is_asked_before_it_runs_into_danger():
    bout, planner = sent_home(foe(at=(20, 2), **MARKSMAN))
    assert unasked(bout, planner, "Ada") == []


def test_taking_back_command_ends_the_errand():
    bout, planner = sent_home(BRAWLER | {"at": (60, 8)})
    planner.halt()
    assert unasked(bout, planner, "Ada") == []


@pytest.mark.parametrize(("row", "watches"), [(1, True), (5, False)])
def test_one_who_is_blind_in_smoke_is_asked_only_if_it_stands_in_the_open(row, watches):
    yard = " ".join([".=" + "." * 28] * 3 + ["." * 30] * 4 + ["." * 9 + "=" + "." * 20] * 2)
    bout, planner = Bout(ADA | {"at": (0, row)}, BO | {"at": (20, row)}, map=yard), Planner()
    bout.do("Ada", o.Lob(1, (4, row)), attack=5)
    order(bout, planner, "Ada", o.Wait())
    assert bool(unasked(bout, planner, "Ada")) == watches


def test_one_who_queues_behind_friends_for_the_job_stops_nothing():
    queue = [CY | {"name": name, "at": (x, 2)} for x, name in enumerate(("Cy", "Di", "Ed", "Fay", "Gus"), 1)]
    job = [{"kind": "sabotage", "at": [5, 2], "seconds": 9}]
    bout, planner = Bout(ADA, *queue, BRAWLER | {"at": (60, 8)}, objective=job), Planner()
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    planner.send(bout.view(), [0])
    assert (planner.next(bout.view(), 0), planner.reasons) == (None, [])
    assert not runner.next_order(bout.view(), 0, (GoTo((5, 2)),)).trouble
