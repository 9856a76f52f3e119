from game.engine.core.morale import leave_fight
from game.model import orders as o
from game.model.base import replace
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.steps import ENDING
from game.ui.fight.clock import stop_row
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_the_clock import TOUGH, run

WALLED_OFF = " ".join(["." * 30, "#" * 30, "." * 30, "." * 30])


def started(*units, **top):
    """At the turn of Ada, with everyone staying put and nothing left to tell."""
    bout, planner = Bout(*units, **top), Planner()
    bout.turn("Ada")
    for who in bout.view().squads["crew"]:
        planner.draw(who, (s.Stay(),))
    planner.next(bout.view(), bout["Ada"])
    return bout, planner


def gunman(name, at, dex):
    return foe(name, at, weapon="Assault rifle", stats={"DEX": dex}, script=["wait"])


def test_two_who_are_aimed_at_are_each_asked_in_their_own_turn():
    ours = crew(stats={"DEX": 12}), crew("Cy", (0, 3), stats={"DEX": 10})
    bout, planner = started(*ours, gunman("Bo", (20, 0), 16), gunman("Ed", (20, 3), 15))
    bout.do("Bo", o.Aim(bout["Ada"]))
    bout.do("Ed", o.Aim(bout["Cy"]))
    assert (run(bout, planner), bout.fight.actor) == (["Bo aims at Ada"], bout["Ada"])
    assert (run(bout, planner), bout.fight.actor) == (["Ed aims at Cy"], bout["Cy"])


def behind_a_wall_and_in_the_open():
    ours = crew(stats={"DEX": 16}), crew("Cy", (0, 2), stats={"DEX": 12}, weapon="Pistol")
    return started(*ours, crew("Di", (20, 3), stats={"DEX": 8}), gunman("Bo", (28, 2), 3), map=WALLED_OFF)


def test_a_fall_is_told_to_one_who_can_shoot_back():
    bout, planner = behind_a_wall_and_in_the_open()
    befall(bout, lambda table: leave_fight(table, bout["Di"], "dead"))
    assert (run(bout, planner), bout.fight.actor) == (["Di is dead"], bout["Cy"])
    assert "Di is dead. Cy can fire back." in "".join(span.text for span in stop_row(planner, bout.view()))


def test_an_aim_at_the_pinned_is_told_to_one_who_can_spoil_it():
    bout, planner = behind_a_wall_and_in_the_open()
    bout.do("Bo", o.Aim(di := bout["Di"]))
    befall(bout, lambda table: table.amend(di, replace(bout.scene.nerves[di], pinned=True)))
    assert (run(bout, planner), bout.fight.actor) == (["Bo aims at Di"], bout["Cy"])


def test_the_clock_does_not_stop_again_for_the_end_of_a_plan_whose_fighter_was_just_asked():
    bout, planner = started(crew(), crew("Cy", (0, 3)), foe(at=(20, 0), **TOUGH))
    planner.draw(bout["Ada"], (ENDING,))
    planner.pause()
    assert planner.next(bout.view(), bout["Ada"]) is None
    planner.run()
    assert planner.next(bout.view(), bout["Ada"]) is not None


def test_a_stop_names_once_the_enemies_who_fell():
    bout, planner = started(crew(), foe(at=(20, 0), **TOUGH), foe("Ed", (20, 3), **TOUGH))
    befall(bout, lambda table: leave_fight(table, bout["Ed"], "dead"))
    run(bout, planner)
    assert "; Ed fell." in "".join(span.text for span in stop_row(planner, bout.view()))
    run(bout, planner)
    assert planner.felled == ""
