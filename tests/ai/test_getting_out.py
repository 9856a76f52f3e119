"""Enter's way through a job, and bringing out a friend who can only crawl."""

from game.ai.bots import BOTS
from game.ai.space import travel
from game.analysis.default_action import default_action
from game.model.base import replace
from game.model.components import Track
from game.model.core.orders import CoreRefusal
from game.model.orders import Board, Drag, Go, Release
from game.rules.core import wounds
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from tests.kit import Bout, crew, east, foe

YARD = "\n".join(["_" * 70] * 5 + ["#" * 70, "." * 70])
SHED = "\n".join(["#####" + "_" * 65, "#...X" + "_" * 65, "#####" + "_" * 65, *["_" * 70] * 2, "#" * 70, "." * 70])
WALLED_OFF = foe(at=(0, 6), traits=["dummy"])
CAR = {"name": "Cab", "type": "sedan", "side": "crew", "at": (20, 3)}
LEAVE = {"kind": "extract", "area": (64, 0, 69, 4), "required": True}


def entered(bout, turns):
    """What Enter said, with no repeats, while it gave every order of the crew's."""
    said = []
    while not bout.fight.over and bout.scene.clock.second < turns:
        if (who := bout.fight.actor) is None:
            bout.fight.step()
            continue
        decision = BOTS["reflex"](bout.fight.view, who)
        said += [decision.why.removeprefix("Enter: ")] * (bout.scene.side_of(who) == "crew")
        bout.fight.play(decision)
    return list(dict.fromkeys(said))


def cripple(bout, name):
    for scene in (bout.scene, *bout.fight.world.views.values()):
        if body := scene.body.get(bout[name]):
            legs = (
                replace(body, parts=(*body.parts[:n], Track(p.boxes, p.boxes), *body.parts[n + 1 :]))
                for n, p in enumerate(body.parts)
            )
            scene.body[bout[name]] = next(
                hurt for hurt in legs if wounds.crawling(hurt) and not wounds.fate(scene.rules, hurt)
            )


def test_enter_opens_the_lock_cracks_the_prize_and_carries_it_out():
    fetch = {"kind": "fetch", "at": (1, 1), "seconds": 2, "area": (24, 0, 26, 4)}
    ada = crew(at=(15, 1), skills={"larceny": 95}, items=["lockpicks"])
    bout = Bout(ada, WALLED_OFF, map=SHED, objective=[fetch])
    said = [words for words in entered(bout, 60) if words != "ends the turn"]
    assert said == ["heads for the job", "picks the lock", "cracks it open", "heads for the way out"]
    assert bout.ended == ("crew", "objective")


def test_enter_takes_the_car_only_for_a_distant_way_out():
    def verb(area):
        bout = Bout(crew(at=(10, 0)), WALLED_OFF, map=YARD, vehicle=[CAR], objective=[LEAVE | {"area": area}])
        bout.turn("Ada")
        return default_action(bout.view(), bout["Ada"]).verb

    assert (verb((64, 0, 69, 4)), verb((30, 0, 32, 4))) == ("heads for the car", "heads for the way out")


def test_only_a_friend_who_cannot_walk_is_dragged_and_it_takes_a_seat():
    bout = Bout(crew(at=(15, 1)), crew("Cy", (14, 1)), WALLED_OFF, map=YARD, vehicle=[CAR], objective=[LEAVE])
    assert bout.refusal("Ada", Drag(bout["Cy"])) is CoreRefusal.NO_FALLEN
    cripple(bout, "Cy")
    bout.do("Ada", Drag(bout["Cy"]), east((15, 1), 3))
    assert bout.at("Cy") == (17, 1)
    bout.until(2)
    bout.do("Ada", Go(((19, 2),)))
    bout.until(3)
    bout.do("Ada", Board(bout["Cab"], 0))
    assert bout.scene.seat[bout["Cy"]].number > 0 and not bout.scene.dragging


def test_a_dragged_friend_is_never_pulled_into_another_s_cell():
    bout = Bout(crew(at=(5, 1)), crew("Cy", (4, 1)), crew("Di", (6, 1)), WALLED_OFF, map=YARD)
    cripple(bout, "Cy")
    bout.do("Ada", Drag(bout["Cy"]), east((5, 1), 2))
    assert [bout.at(name) for name in ("Cy", "Di", "Ada")] == [(5, 1), (6, 1), (7, 1)]


def test_a_bot_goes_back_for_a_crippled_friend_and_drives_it_away():
    bout = Bout(crew(at=(12, 1)), crew("Cy", (2, 1)), WALLED_OFF, map=YARD, vehicle=[CAR], objective=[LEAVE])
    cripple(bout, "Cy")
    reasons = set()
    while not bout.fight.over:
        if (who := bout.fight.actor) is None:
            bout.fight.step()
            continue
        decision = BOTS["elite"](bout.fight.view, who)
        reasons.add(decision.why)
        bout.fight.play(decision)
    assert bout.ended == ("crew", "objective") and bout["Cy"] in bout.scene.seat
    assert {"going back for a friend", "being dragged"} <= reasons


def test_a_bot_that_cannot_get_on_keeps_hold_of_a_crippled_friend(monkeypatch):
    monkeypatch.setattr(travel, "head_for", lambda *_, **__: None)
    bout = Bout(crew(at=(3, 1)), crew("Cy", (2, 1)), WALLED_OFF, map=YARD, objective=[LEAVE])
    cripple(bout, "Cy")
    for _ in range(12):
        if (who := bout.fight.actor) is None:
            bout.fight.step()
            continue
        decision = BOTS["veteran"](bout.fight.view, who)
        assert not isinstance(decision.order, Release)
        bout.fight.play(decision)


def test_a_friend_is_dragged_right_in_when_a_car_stands_on_the_middle_of_the_way_out():
    leave = LEAVE | {"area": (18, 0, 22, 4)}
    car = CAR | {"at": (20, 2)}
    bout = Bout(crew(at=(25, 2)), crew("Cy", (26, 2)), WALLED_OFF, map=YARD, vehicle=[car], objective=[leave])
    cripple(bout, "Cy")
    bout.do("Ada", Drag(bout["Cy"]))
    while not bout.fight.over and bout.scene.clock.second < 10:
        if (who := bout.fight.actor) is None:
            bout.fight.step()
        else:
            bout.fight.play(BOTS["veteran"](bout.fight.view, who))
    assert bout.fight.over and bout.ended == ("crew", "objective")


def test_one_who_can_only_crawl_can_still_lead_a_hostage():
    held, sides = {"name": "Mo", "side": "held", "at": (6, 1)}, [{"name": "held", "neutral": True}]
    rescue = {"kind": "rescue", "who": ["Mo"], "area": LEAVE["area"]}
    bout = Bout(crew(at=(5, 1)), held, WALLED_OFF, map=YARD, side=sides, objective=[rescue])
    cripple(bout, "Ada")
    assert bout.refusal("Ada", Drag(bout["Mo"])) is None


def followers(bout, planner):
    planner.lead(bout.view(), bout["Ada"])
    return [name for name in ("Cy", "Di") if planner.steps(bout[name])]


def test_one_who_has_gone_ahead_to_the_car_does_not_run_back_to_the_leader():
    people = crew(at=(5, 1)), crew("Cy", (19, 1)), crew("Di", (2, 1)), WALLED_OFF
    assert followers(Bout(*people, map=YARD, vehicle=[CAR], objective=[LEAVE]), Planner()) == ["Di"]
    assert followers(Bout(*people, map=YARD, vehicle=[CAR]), Planner()) == ["Cy", "Di"]


def test_one_whose_drawn_plan_is_done_stays_where_it_was_put():
    bout, planner = Bout(crew(at=(5, 1)), crew("Cy", (19, 1)), crew("Di", (2, 1)), WALLED_OFF, map=YARD), Planner()
    planner.draw(bout["Cy"], (s.GoTo((19, 1)),))
    bout.turn("Cy")
    assert planner.next(bout.view(), bout["Cy"]) is None and not planner.steps(bout["Cy"])
    assert followers(bout, planner) == ["Di"]
