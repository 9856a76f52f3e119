"""A watch carries on, a run ends its turn, and nothing costly is done or suffered unasked."""

import pytest

from game.analysis.attacks import best_watch
from game.explain.text import plain
from game.model import orders as o
from game.model.base import replace
from game.model.components import Place
from game.session.plans import conduct, quick
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.ui.fight.clock import waiting_row
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, CY, order, unasked
from tests.session.plans.test_decisions_kept import keep_watching
from tests.session.plans.test_discretion import BRAWLER, MARKSMAN, load
from tests.session.plans.test_foregone_turns import DOWN_BEHIND, WALL, WAY_OUT, sent_home

SCREENED = " ".join(["." * 40] * 3 + ["#" * 30 + "." * 10] + ["." * 40] * 3)
"""A wall parts the top rows from the bottom ones."""


def watchers():
    """Only Cy sees Bo."""
    ours = ADA | {"at": (0, 0)}, crew("Di", (0, 1), weapon="Carbine", stats={"DEX": 14}), CY | {"at": (0, 5)}
    return Bout(*ours, BRAWLER | {"at": (25, 5)}, map=SCREENED), Planner()


def test_a_watch_keeps_its_arc_for_as_long_as_another_is_given_orders():
    bout, planner = watchers()
    order(bout, planner, "Ada", o.Watch(toward=(9, 0)))
    for _ in range(2 * quick.LONGEST_UNASKED):
        order(bout, planner, "Cy", o.Wait())
        assert [each.toward for each in unasked(bout, planner, "Ada")] == [(9, 0)]
    assert planner.discretion.done[0] == "kept watching"


def test_when_all_watch_one_is_asked_every_few_seconds():
    bout, planner = watchers()
    asked = []
    for second in range(9):
        for name in ("Ada", "Di"):
            if not unasked(bout, planner, name):
                asked.append((second, name))
                keep_watching(bout, planner, name)
    assert asked == [(0, "Ada"), (0, "Di"), (4, "Ada"), (8, "Ada")]


@pytest.mark.parametrize("news", ["target", "taken back"])
def test_a_watch_that_carries_on_is_handed_back(news):
    bout, planner = watchers()
    order(bout, planner, "Ada", o.Watch())
    order(bout, planner, "Cy", o.Wait())
    if news == "target":
        befall(bout, lambda table: table.set(bout["Bo"], Place((25, 0))))
    else:
        planner.halt()
    assert unasked(bout, planner, "Ada") == []


def test_a_duck_never_ends_the_turn_by_itself():
    bout, planner = Bout(crew(at=(0, 1), stats={"DEX": 16}), foe(at=(20, 1), **MARKSMAN), map=WALL), Planner()
    bout.do("Bo", o.Aim(0))
    order(bout, planner, "Ada", o.Drop())
    assert unasked(bout, planner, "Ada") == []


def test_a_run_into_a_charge_that_was_shown_ends_the_turn():
    bout, planner = Bout(ADA, BRAWLER | {"at": (9, 2)}), Planner()
    bout.turn("Ada")
    way = tuple((x, 2) for x in range(1, 5))
    order(bout, planner, "Ada", o.Go(way), quick.going(bout.view(), 0, way[-1], way))
    assert unasked(bout, planner, "Ada") == [o.Wait()]


@pytest.mark.parametrize(("at", "resumes"), [((26, 2), False), ((60, 8), True)])
def test_one_who_was_turned_aside_runs_on_only_if_the_whole_way_is_safe(at, resumes):
    bout, planner = sent_home(BRAWLER | {"at": at, "skills": {"melee": 90}})
    bout.dice.force(attack=99)
    order(bout, planner, "Ada", o.Fire(bout["Bo"]))
    assert bool(unasked(bout, planner, "Ada")) == resumes
    assert resumes or planner.reasons[0].startswith("Ada asks: the rest of the way would risk")


@pytest.mark.parametrize(("spare", "fires"), [(0, False), (1000, True)])
def test_a_gunner_at_the_way_out_keeps_its_last_burst(spare, fires):
    gunner = crew(at=(31, 2), weapon="Microgun", stats={"DEX": 16, "STR": 18})
    bout, planner = Bout(gunner, CY, BRAWLER | {"at": (50, 2)}, objective=[WAY_OUT]), Planner()
    bout.turn("Ada")
    load(bout, rounds=50, spare=spare)
    planner.send(bout.view(), [0])
    (given,) = unasked(bout, planner, "Ada")
    assert isinstance(given, o.Fire | o.Spray) == fires


def test_a_friend_is_not_asked_to_help_by_a_step_that_the_panel_does_not_offer():
    walled = " ".join(["." * 20] * 2 + ["###" + "." * 17] + ["." * 20] * 2)
    ada = crew(at=(0, 0), weapon="Pistol", skills={"pistol": 5}, stats={"DEX": 16})
    bout, planner = Bout(ada, CY | {"at": (0, 4)}, foe(at=(3, 4), armour="Army kit", **MARKSMAN), map=walled), Planner()
    keep_watching(bout, planner, "Ada")
    assert conduct.openings(bout.view(), 0) and not conduct.targets_in_line(bout.view(), 0)
    bout.do("Bo", o.Aim(1))
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Watch]


def test_a_halted_aim_is_not_called_a_plan():
    bout, planner = Bout(DOWN_BEHIND, BRAWLER), Planner()
    order(bout, planner, "Ada", o.Aim(1))
    bout.turn("Ada")
    planner.plans[0] = replace(planner.plans[0], halted=True)
    assert plain(waiting_row(planner, bout.view(), None)) == "This aim is halted. @ carries on Ada's aim"
    assert s.name_of(replace(planner.plans[0], drawn=True)) == "plan"


@pytest.mark.parametrize("passed_over", [True, False])
def test_a_shot_after_a_walk_ends_a_watch_only_if_it_is_new(passed_over):
    walled = " ".join(["." * 20] * 2 + ["###" + "." * 17] + ["." * 20] * 2)
    bo = foe(at=(3 if passed_over else 0, 4), weapon="Knife", stats={"DEX": 3})
    bout, planner = Bout(ADA | {"at": (0, 0)}, CY | {"at": (19, 4)}, bo, map=walled), Planner()
    order(bout, planner, "Ada", o.Watch())
    order(bout, planner, "Cy", o.Wait())
    befall(bout, lambda table: table.set(bout["Bo"], Place((3, 4))))
    assert bool(unasked(bout, planner, "Ada")) == passed_over


@pytest.mark.parametrize(("calibre", "shots"), [("light", 2), ("heavy", 1)])
def test_an_unasked_watch_fires_singles_if_one_double_would_ruin_the_next(calibre, shots):
    gun = {"name": "Gun", "skill": "rifle", "damage": "d6", "magazine": 20, "calibre": calibre}
    bout = Bout(crew(weapon=gun, stats={"STR": 12}), foe())
    assert (best_watch(bout.view(), 0).shots, conduct.watch(bout.view(), 0).shots) == (2, shots)


@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize("lasting", [False, True])
def test_a_watcher_is_asked_when_an_enemy_in_its_line_is_pinned(pinned, lasting):
    fence = " ".join(["." * 24 + "=" + "." * 15] * 8)
    bout, planner = Bout(ADA, CY, BRAWLER | {"at": (25, 2), "stats": {"DEX": 14}}, map=fence), Planner()
    bout.turn("Ada")
    order(bout, planner, "Ada", o.Watch(), quick.watching(bout.view(), 0, o.Watch()) if lasting else ())
    order(bout, planner, "Cy", o.Wait())
    bout.turn("Ada")
    dived = replace(bout.scene.nerves[2], pinned=pinned), replace(bout.scene.stance[2], down=True)
    befall(bout, lambda table: [table.amend(2, part) for part in dived])
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Watch] * (not pinned)


def test_a_pin_that_was_seen_some_seconds_ago_no_longer_ends_a_watch():
    fence = " ".join(["." * 24 + "=" + "." * 15] * 8)
    bout = Bout(ADA, BRAWLER | {"at": (25, 2), "stats": {"DEX": 14}}, map=fence)
    bout.turn("Ada")
    dived = replace(bout.scene.nerves[1], pinned=True), replace(bout.scene.stance[1], down=True)
    befall(bout, lambda table: [table.amend(1, part) for part in dived])
    assert conduct.faces_the_pinned(bout.view(), 0)
    bout.until(3)
    bout.turn("Ada")
    assert bout.view().nerves[1].pinned and not conduct.faces_the_pinned(bout.view(), 0)
