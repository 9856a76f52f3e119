"""The clock runs past nothing that the player would have acted on, and what it says at a stop is true."""

from collections import Counter
from random import Random

import pytest

from game.model import events as e
from game.model import orders as o
from game.model.base import replace
from game.model.components import Bleeding
from game.model.log import PLAYER
from game.session.fight import Fight
from game.session.plans import quick
from game.session.plans import steps as s
from game.session.plans.planner import CAUSES, LULL, Planner
from game.ui.fight.clock import stop_row, waiting_row
from tests.kit import Bout, befall, crew, east, events_of, every, foe, setup_of
from tests.planning import meddle
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, unasked
from tests.session.plans.test_decisions_kept import keep_watching
from tests.session.plans.test_foregone_turns import WAY_OUT, sent_home
from tests.session.plans.test_no_surprises import holding_an_aim, said
from tests.session.plans.test_on_the_way_out import fall
from tests.session.plans.test_the_clock import TOUGH, WALL, run
from tests.stealth import SNEAK, guard
from tests.ui.driver import on_screen, playing

UNSEEN = foe(at=(31, 0), **TOUGH)
LULLED = f"nothing has come of the last {LULL} seconds"


def bleeding(at, seconds, *others, enemy=UNSEEN):
    """Cy has fallen, and the player has been told."""
    bout, planner = Bout(crew(weapon="Pistol"), crew("Cy", at), *others, enemy, map=WALL), Planner()
    unasked(bout, planner, "Ada")
    clock = Bleeding(bout.scene.clock.second + seconds - 1)
    fall(bout, "Cy", "out")
    befall(bout, lambda table: table.set(1, clock))
    assert (unasked(bout, planner, "Ada"), planner.reasons[0]) == ([], "Cy is out")
    return bout, planner


def test_one_who_is_beside_a_bleeding_friend_keeps_trying_while_the_clock_runs():
    bout, planner = bleeding((1, 0), 6)
    bout.dice.force(first_aid=[95, 95, 2])
    assert run(bout, planner) == [LULLED]
    assert [step.decision.order for step in bout.fight.steps if step.decision].count(o.Staunch(1)) == 3
    assert bout.scene.out[1].fate == "out" and not bout.scene.bleeding


@pytest.mark.parametrize(("at", "enemy"), [((3, 0), UNSEEN), ((1, 0), BO)])
def test_one_who_would_have_to_walk_or_to_pass_up_a_shot_is_asked_in_every_turn(at, enemy):
    bout, planner = bleeding(at, 4, enemy=enemy)
    for left in (3, 2, 1):
        assert run(bout, planner) == [f"Ada could still save Cy, who has {left} s to live"]
    assert run(bout, planner) == ["Cy is dead"]


def test_a_hold_does_not_outlast_a_bleeding_friend():
    bout, planner = bleeding((3, 0), 4)
    order(bout, planner, "Ada", o.Wait(), quick.holding())
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Ada could still save Cy, who has 3 s to live"])


def test_the_stop_says_where_a_distant_friend_lies():
    bout, planner = bleeding((15, 0), 6)
    assert run(bout, planner) == ["Ada could still save Cy, 15 m east, who has 5 s to live"]


def test_no_one_is_asked_about_a_friend_who_is_too_far_to_save():
    bout, planner = bleeding((29, 4), 2)
    assert run(bout, planner) == ["Cy is dead"]


def test_no_one_is_asked_about_a_friend_to_whom_another_is_on_the_way():
    bout, planner = bleeding((3, 0), 8, crew("Di", (20, 0)))
    bout.dice.force(first_aid=2)
    planner.draw(bout["Di"], (s.Tend(1),))
    assert run(bout, planner) == ["Di's plan is done"]


def test_a_lull_is_counted_from_the_last_harm_to_the_crew():
    bout, planner = Bout(crew(), UNSEEN, map=WALL), Planner()
    planner.stops_for = ()
    planner.run()
    for _ in range(6):
        assert unasked(bout, planner, "Ada")
    hurt(bout, 0)
    second = bout.scene.clock.second
    assert run(bout, planner) == [LULLED] and bout.scene.clock.second - second >= LULL


def hurt(bout, who):
    body = bout.scene.body[who]
    befall(bout, lambda table: table.amend(who, replace(body, total=replace(body.total, real=1))))


def test_a_finished_charge_stops_the_clock_and_the_stop_says_to_leave():
    job = {"kind": "sabotage", "at": [1, 0], "text": "Plant the charge"}
    way_out = {"kind": "extract", "area": [27, 0, 29, 4]}
    bout, planner = Bout(crew(), crew("Cy", (5, 4)), UNSEEN, map=WALL, objective=[job, way_out]), Planner()
    order(bout, planner, "Ada", plant := o.Handle((1, 0)), quick.finishing(plant))
    assert run(bout, planner) == ["done: Plant the charge"]
    assert every(bout.fight.steps[-2].events, e.Progressed)[-1].met
    assert "E sends everyone to the way out" in said(stop_row(planner, bout.view()))


def test_an_objective_does_not_break_into_a_plan_that_goes_on_from_it():
    jobs = [{"kind": "reach", "area": [5, 0, 6, 4], "text": "Look in"}, {"kind": "extract", "area": [27, 0, 29, 4]}]
    bout, planner = Bout(crew(), UNSEEN, map=WALL, objective=jobs), Planner()
    planner.draw(0, (s.GoTo((5, 0), "walk"), s.GoTo((20, 0))))
    assert (run(bout, planner), bout.at("Ada")) == (["done: Look in"], (20, 0))


def test_the_run_that_the_player_ordered_is_not_called_unasked():
    bout, planner = sent_home(BO | {"at": (60, 8), "weapon": "Katana"})
    assert isinstance(planner.next(bout.view(), 0), o.Go)
    assert "Unasked" not in said(waiting_row(planner, bout.view(), None))


def test_a_hit_that_is_told_in_a_later_second_is_told_as_past():
    bout, planner = Bout(ADA, CY, BO), Planner()
    planner.run()
    unasked(bout, planner, "Ada")
    hurt(bout, 0)
    assert run(bout, planner) == ["Ada was hit earlier"]


def aiming_at_a_guard(**keys):
    bout, planner = Bout(crew(at=(0, 4), weapon="Pistol", **SNEAK), guard(at=(8, 4), facing="east"), **keys), Planner()
    order(bout, planner, "Ada", o.Aim(1))
    return bout, planner


@pytest.mark.parametrize("running", [False, True])
def test_an_aim_among_guards_promises_no_shot_and_says_why_it_asks(running):
    bout, planner = aiming_at_a_guard()
    bout.turn("Ada")
    assert "Ada will aim at Bo, and ask before it fires" in said(waiting_row(planner, bout.view(), 0))
    planner.running = running
    assert unasked(bout, planner, "Ada") == []
    assert planner.reasons[0].endswith("shot, which could give the crew away")


def test_an_aim_is_not_kept_on_a_guard_who_has_walked_off():
    rows = ["." * 20] * 3 + ["#" * 9 + "." * 11, ".......=" + "." * 12]
    bout, planner = aiming_at_a_guard(map=" ".join(rows))
    bout.do("Bo", o.Go(((9, 4), (9, 3), (9, 2), (8, 2))))
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Ada asks: Bo has walked out of sight"])


def test_an_aim_that_lapses_says_so():
    bout, planner = holding_an_aim()
    planner.plans[0] = s.Plan((replace(planner.steps(0)[0], seconds=0),))
    assert unasked(bout, planner, "Ada") == []
    assert "Ada has not fired: it has waited long enough for Bo." in said(waiting_row(planner, bout.view(), 0))


@pytest.mark.parametrize(("wall", "asks"), [("#" * 6, True), ("#.....", False)])
def test_a_move_whose_way_is_shut_asks_once_if_the_way_round_is_long(wall, asks):
    rows = ["." * 30, *("." * 12 + cell + "." * 17 for cell in wall), "." * 30]
    bout, planner = Bout(crew(), foe(at=(29, 7), stats={"DEX": 3}, traits=["dummy"]), map=" ".join(rows)), Planner()
    order(bout, planner, "Ada", east((0, 0), 1), (s.GoTo((14, 0), way=east((0, 0), 14).path),))
    befall(bout, lambda table: table.emit(e.Moved(1, ((12, 0),))))
    assert (unasked(bout, planner, "Ada") == []) == asks
    if asks:
        assert planner.reasons == ["Ada asks: it must go another way, of 19 m"]
        planner.carry_on(bout.view(), 0)
        assert isinstance(planner.next(bout.view(), 0), o.Go)


def test_a_way_round_that_is_no_longer_asks_if_it_is_riskier():
    rows = ["." * 9, "#.#######", "." * 9]
    gunman = foe(at=(8, 0), weapon="Assault rifle", skills={"rifle": 90}, stats={"DEX": 3})
    bout, planner = Bout(crew(at=(0, 2)), crew("Cy", (0, 0)), gunman, map=" ".join(rows)), Planner()
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    planner.draw(0, (s.GoTo((2, 0), way=((1, 2), (2, 2), (2, 1), (2, 0))),))
    assert unasked(bout, planner, "Ada") == []
    assert "it must go another way" in planner.reasons[0] and "which risks" in planner.reasons[0]


def test_an_enemy_drone_that_comes_into_sight_stops_the_clock():
    drone = {"name": "Shrike", "type": "Gun drone", "side": "foes", "at": (34, 2)}
    rows = " ".join(["." * 30 + "#" + "." * 6] * 5)
    bout, planner = Bout(crew(), UNSEEN, vehicle=drone, map=rows), Planner()
    unasked(bout, planner, "Ada")
    shrike = bout["Shrike"]
    assert shrike not in bout.view().sighted
    befall(bout, lambda table: table.amend(shrike, replace(bout.scene.place[shrike], at=(25, 2))))
    assert run(bout, planner) == ["Shrike is in sight"]


def rigging():
    drone = {"name": "Wasp", "type": "Gun drone", "side": "crew", "at": (9, 2)}
    bout, planner = Bout(crew(deck="Drone controller"), UNSEEN, vehicle=drone, map=WALL), Planner()
    order(bout, planner, "Ada", o.Rig(bout["Wasp"]))
    unasked(bout, planner, "Ada")
    return bout, planner, bout["Wasp"]


def test_a_hit_on_a_riggers_body_stops_the_clock_even_if_it_breaks_the_link():
    bout, planner, _ = rigging()
    befall(bout, lambda table: table.emit(e.Removed(0, ("link",))))
    hurt(bout, 0)
    assert run(bout, planner) == ["Ada is hit"]


def test_the_loss_of_a_machine_to_the_enemy_stops_the_clock():
    bout, planner, wasp = rigging()
    befall(bout, lambda table: table.amend(wasp, replace(bout.scene.identity[wasp], side="foes")))
    assert run(bout, planner) == ["the enemy has taken Wasp"]


def test_a_watch_among_guards_holds_its_fire_and_asks_when_one_walks_into_its_line():
    rows = ["." * 20, "#" * 8 + "." * 12, "." * 20]
    ada, bo = crew(weapon="Pistol", **SNEAK), guard(at=(9, 2), facing="east")
    bout, planner = Bout(ada, bo, map=" ".join(rows)), Planner()
    keep_watching(bout, planner, "Ada")
    assert unasked(bout, planner, "Ada")
    bout.do("Bo", o.Go(((10, 1), (11, 0))))
    assert unasked(bout, planner, "Ada") == [] and not every(events_of(bout.fight.steps), e.Fired)
    assert "Bo" in " ".join((*planner.reasons, planner.lapsed))


@on_screen
async def test_the_key_that_keeps_watch_sets_no_trigger_among_guards():
    async with playing(crew(at=(0, 4), weapon="Pistol", **SNEAK), CY, guard(facing="east")) as player:
        await player.press("W")
        assert "Ada will keep watching, and ask before it fires" in player.text
        assert not player.fight.world.truth.trigger[0].watch


def test_no_fall_death_or_objective_goes_untold_at_the_next_prompt_whatever_the_plans():
    team = [
        crew(name, (1, y), weapon="Pistol", stats={"DEX": 16 - 2 * y})
        for y, name in enumerate(("Ada", "Cy", "Di", "Ed"))
    ]
    foes = [foe(name, (22, y), weapon="Pistol", armour="Kevlar vest") for y, name in ((0, "Bo"), (4, "Flo"))]
    jobs = [{"kind": "hold", "area": [0, 0, 9, 4], "seconds": 2, "text": "Dig in"}, WAY_OUT | {"area": [28, 0, 29, 4]}]
    setup, seen = (
        setup_of(*team, *foes, map=" ".join(["....=......%.......=.........."] * 5), objective=jobs),
        Counter(),
    )
    for seed in range(30):
        fight, planner, dice, told = Fight.start(setup, seed, {"crew": PLAYER}), Planner(), Random(seed), set()
        planner.stops_for = dice.choice((CAUSES, ()))
        fight.run()
        stops = 0
        while not fight.over and fight.view.clock.second < 20:
            view, truth = fight.view, fight.world.truth
            if given := planner.next(view, fight.actor):
                fight.give(given)
                fight.run()
                stops = 0
                continue
            fallen = (who for who in range(len(team)) if who in truth.out and truth.out[who].fate in ("out", "dead"))
            due = {f"{team[who]['name']} is {truth.out[who].fate}" for who in fallen}
            due |= {"one: Dig in"} if truth.progress[0].met else set()
            line = said(stop_row(planner, view)) if planner.reasons else ""
            assert [words for words in due - told if words not in line] == [], seed
            seen.update(words.split()[-1] for words in due - told)
            told, stops = told | due, stops + 1
            assert stops < 12, f"the clock will not run: {planner.reasons}"
            meddle(dice, view, planner) if dice.random() < 0.4 else None
            planner.run()
    assert min(seen["out"], seen["dead"], seen["in"]) >= 3
