"""A turn that holds a real decision is the player's."""

import pytest

from game.analysis import attacks
from game.analysis.default_action import Choices
from game.model import orders as o
from game.session.plans import conduct, engaging, quick
from game.session.plans.lookout import News
from game.session.plans.planner import Planner
from game.ui.fight.jobs.actions import reminder
from tests.kit import Bout, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, lame, order, pin, unasked
from tests.session.plans.test_discretion import BRAWLER, MARKSMAN, SHOOTER, load
from tests.session.plans.test_foregone_turns import DOWN_BEHIND, WALL, WAY_OUT, sent_home


def keep_watching(bout, planner, name):
    bout.turn(name)
    steps = quick.watching(bout.view(), bout[name], o.Watch())
    order(bout, planner, name, quick.discreet(bout.view(), o.Watch(), steps), steps)


@pytest.mark.parametrize("running", [False, True])
def test_one_who_lies_under_a_held_aim_is_asked_before_it_finds_a_gap(running):
    bout, planner = Bout(DOWN_BEHIND, CY | {"at": (5, 2)}, foe(at=(12, 1), **MARKSMAN), map=WALL), Planner()
    bout.do("Ada", o.Drop())
    keep_watching(bout, planner, "Ada")
    bout.do("Bo", o.Aim(0))
    if running:
        planner.run()
    assert unasked(bout, planner, "Ada") == []
    assert planner.reasons == ["Bo holds an aim on Ada"]
    planner.carry_on(bout.view(), 0)
    assert isinstance(planner.next(bout.view(), 0), o.Watch)


@pytest.mark.parametrize(("weapons", "asked"), [(["Pistol"], False), (["Pistol", "Frag grenade"], True)])
def test_a_watcher_is_asked_each_second_if_it_could_answer_an_aim_on_a_pinned_friend(weapons, asked):
    yard = " ".join(["." * 20] * 2 + ["#" * 12 + "." * 8] + ["." * 20] * 2)
    yard = yard if not asked else " ".join(["." * 20] * 5)
    ada = crew(at=(0, 0), weapons=weapons, stats={"DEX": 16})
    bout, planner = Bout(ada, CY | {"at": (0, 4)}, foe(at=(8, 4), **MARKSMAN), map=yard), Planner()
    keep_watching(bout, planner, "Ada")
    for _ in range(2):
        bout.do("Bo", o.Aim(1))
        pin(bout, "Cy")
        assert (unasked(bout, planner, "Ada") == []) == asked
        if asked:
            assert planner.reasons[-1].endswith(" Cy, and Ada may be able to help")
            keep_watching(bout, planner, "Ada")


@pytest.mark.parametrize("spare", [None, 20])
def test_counted_rounds_are_never_sprayed_unasked(spare):
    pack = [BRAWLER | {"name": f"Bo {n}", "at": (25 + n % 2, 2 + n // 2)} for n in range(4)]
    bout = Bout(SHOOTER | {"weapons": ["Assault rifle"], "skills": {"rifle": 20}}, *pack)
    bout.turn("Ada")
    load(bout, spare=spare)
    view, spray = bout.view(), o.Spray((25, 2), 10)
    assert isinstance(Choices(view, 0).best.order, o.Spray)
    assert isinstance(conduct.shot(Choices(view, 0), 0), o.Spray) == (spare is None)
    assert (engaging.thrifty_shot(view, 0, 1, spray) is None) == (spare is not None)
    long_burst = next(each for each in attacks.options(view, 0, 1) if each.order == o.Fire(1, "burst", 10))
    assert conduct.is_wasteful(view, 0, long_burst) == (spare is not None)


@pytest.mark.parametrize(("grenades", "seconds"), [([], 1), (["Frag grenade"], 0)])
def test_one_who_was_left_lying_is_soon_asked_again(grenades, seconds):
    ada = crew(at=(0, 1), weapons=["Carbine", *grenades], stats={"DEX": 16})
    bout, planner = Bout(ada, foe(at=(12, 1), **MARKSMAN), foe("Ed", (12, 2), **MARKSMAN), map=WALL), Planner()
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    for _ in range(seconds):
        assert unasked(bout, planner, "Ada") == [o.Wait()]
    assert unasked(bout, planner, "Ada") == []


def test_one_who_was_sent_does_not_run_from_an_enemy_beside_it_unasked():
    bout, planner = sent_home(BO | {"at": (1, 2), "weapon": "Knife", "traits": ["dummy"]}, BRAWLER | {"name": "Ed"})
    assert unasked(bout, planner, "Ada") == []
    assert "Ada asks: Bo is beside it" in planner.reasons


def test_one_who_asks_says_so_once():
    bout, planner = sent_home(foe(at=(20, 2), **MARKSMAN))
    unasked(bout, planner, "Ada")
    assert len(planner.discretion.hitches(bout.view(), 0, [])) == 1
    asking = News(None, "Ada asks: its risk would be 32%", (0,), asks=True)
    assert planner.discretion.hitches(bout.view(), 0, [asking]) == []
    assert len(planner.discretion.hitches(bout.view(), 0, [asking._replace(about=(1,))])) == 1


@pytest.mark.parametrize(("x", "asked"), [(0, False), (25, True)])
def test_a_crawler_far_from_the_way_out_is_not_asked_but_can_be_sent(x, asked):
    bout, planner = (
        Bout(crew(at=(x, 2), stats={"DEX": 16}), CY, BRAWLER | {"at": (60, 8)}, objective=[WAY_OUT]),
        Planner(),
    )
    lame(bout, "Ada")
    assert (unasked(bout, planner, "Ada") == []) == asked
    bout.turn("Ada")
    planner.send(bout.view(), [0])
    assert isinstance(planner.next(bout.view(), 0), o.Go)


@pytest.mark.parametrize("worked", [False, True])
def test_it_is_time_to_go_only_once_something_has_been_done(worked):
    jobs = [{"kind": "reach", "area": [0, 0, 3, 8]}] * worked + [WAY_OUT]
    bout = Bout(ADA, CY, BRAWLER, objective=jobs)
    bout.until(3)
    assert bool(reminder(Planner(), bout.view())) == worked
