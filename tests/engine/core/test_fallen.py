import pytest

from game.ai.bots import commander
from game.explain.deciding import what_decided
from game.explain.describe import conditions
from game.explain.export import as_text
from game.model.core.orders import CoreRefusal
from game.model.orders import (
    Aim,
    Alight,
    Board,
    Discard,
    Drag,
    Fire,
    Go,
    Release,
    Reload,
    Staunch,
    Stim,
    Strike,
    Wait,
    Withdraw,
)
from game.model.refusal import Refusal
from game.record import ties
from game.record.reader import read
from game.rules.core import fallen
from game.rules.space import movement, paths
from game.rules.vehicles import riding
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import Bout, crew, deeds, east, events_of, foe, rolls_for, setup_of

GUN = {"skill": "pistol", "damage": "d10", "calibre": "light", "magazine": 9}
STATS = {"STR": 12, "CON": 12, "SIZ": 12, "DEX": 12, "POW": 12}
WALLED = " ".join(["." * 70] * 3 + ["#" * 9 + "." * 61] + ["." * 70] * 5)


def felled(damage=5, gun=GUN, medic=(), rules=(), **top):
    """Bo shoots Cy in the chest. Ada stands next to Cy."""
    numbers = {"fallen": {"longest_bleed": 10, "shortest_bleed": 5, "drag_percent": 50, "stim_drain": 3}}
    bout = Bout(
        crew(**{"at": (3, 1), "stats": STATS, "weapon": "Pistol", "items": ["stim"], **dict(medic)}),
        crew("Cy", (2, 0), stats=STATS),
        foe(at=(40, 0), weapon=gun | {"range": 100}, stats={"DEX": 18}),
        rules=dict(rules) or numbers,
        **top,
    )
    bout.do("Bo", Fire(bout["Cy"]), attack=40, damage=damage)
    assert bout.scene.out[bout["Cy"]].fate == "out"
    return bout, bout["Cy"]


@pytest.mark.parametrize(("damage", "seconds"), [(5, 8), (9, 7)])
def test_the_fallen_die_when_the_clock_runs_out(damage, seconds):
    bout, cy = felled(damage)
    assert conditions(bout.view(), cy) == [f"dies in {seconds} s"]
    bout.until(seconds)
    assert fallen.seconds_left(bout.scene, cy) == 1
    assert "bleeds out" in deeds(bout.until(seconds + 1))
    assert conditions(bout.view(), cy) == ["dead"]


def test_stun_and_tabletop_do_not_bleed():
    assert not felled(gun=GUN | {"tags": ["stun"]})[0].scene.bleeding
    bout, cy = felled(rules={"base": "tabletop"})
    assert not bout.scene.bleeding
    assert bout.refusal("Ada", Drag(cy)) is bout.refusal("Ada", Stim(cy)) is Refusal.NOT_IN_RULES


def test_staunching_can_be_tried_again_and_stops_the_clock():
    bout, cy = felled()
    bout.do("Ada", Staunch(cy), first_aid=95)
    assert cy in bout.scene.bleeding
    bout.do("Ada", Staunch(cy), first_aid=20)
    bout.until(15)
    assert conditions(bout.scene, cy) == ["out"]


def test_bleeding_to_death_loses_a_bloodless_job():
    bout, _ = felled(objective=[{"side": "foes", "kind": "defeat", "bloodless": True}])
    bout.until(20)
    assert bout.ended == ("crew", "objective failed")
    assert what_decided(bout.fight.header, bout.fight.steps).startswith("Cy bled to death at 0:08")


def test_one_who_is_dragged_follows_and_letting_go_wins_no_time():
    bout, cy = felled()
    bout.do("Ada", Drag(cy))
    assert movement.run_left(bout.scene, bout["Ada"]) == 300
    bout.do("Ada", east((3, 1), 2), Release())
    assert bout.at("Cy") == (4, 1)
    assert movement.run_left(bout.scene, bout["Ada"]) == 200


def test_the_hold_ends_with_a_death():
    bout, cy = felled()
    bout.do("Ada", Drag(cy))
    bout.until(10)
    assert not bout.scene.dragging


def test_into_a_vehicle_and_out():
    bout, cy = felled(vehicle=[{"name": "Car", "type": "sedan", "at": (4, 2)}])
    bout.do("Ada", Drag(cy), Board(bout["Car"], 0))
    assert bout.scene.riders(bout["Car"]) == [bout["Ada"], cy]
    bout.turn("Ada")
    bout.do("Ada", Alight(riding.exits(bout.scene, bout["Ada"])[0]))
    bout.do("Ada", Drag(cy))
    assert bout.scene.riders(bout["Car"]) == []
    assert ties.at_rest(bout.scene)


def test_withdrawing_carries_a_friend_to_safety():
    bout, cy = felled(map=WALLED, medic={"stats": STATS | {"STR": 24}})
    bout.do("Ada", Drag(cy))
    while bout.at("Ada") != (1, 4):
        bout.do("Ada", Go(paths.route(bout.view(), bout["Ada"], (1, 4))))
    bout.do("Ada", Wait())
    bout.do("Ada", Withdraw())
    assert cy not in bout.scene.place
    assert not bout.scene.bleeding


def by_bot(bout, name, seconds):
    while not bout.fight.over and bout.scene.clock.second < seconds:
        if bout.fight.actor is None:
            bout.fight.step()
        elif bout.fight.actor == bout[name]:
            bout.fight.play(commander("veteran")(bout.fight.view, bout[name]))
        else:
            bout.fight.give(Wait())


def test_a_bot_drags_a_fallen_client_to_the_exit():
    bout, _ = felled(medic={"items": []}, objective=[{"kind": "extract", "who": ["Cy"], "area": [10, 5, 12, 7]}])
    by_bot(bout, "Ada", 12)
    assert bout.ended == ("crew", "objective")


@pytest.mark.parametrize(("item", "deed"), [("medkit", "staunches"), ("stim", "stims")])
@pytest.mark.parametrize("safe", [True, False])
def test_a_medic_bot_gets_there_in_time_unless_that_is_suicide(item, deed, safe):
    bout, _ = felled(medic={"at": (6, 5), "items": [item]})
    if safe:
        bout.do("Bo", Discard(), Wait())
    bout.dice.force(attack=90)
    by_bot(bout, "Ada", 9)
    assert (deed in deeds(events_of(bout.fight.steps))) == safe


def test_a_medic_bot_drags_its_patient_behind_cover_first():
    rows = ["." * 70] * 2 + ["....=" + "." * 65] * 3
    bout, _ = felled(medic={"items": ["medkit"]}, map=" ".join(rows))
    bout.dice.force(attack=90)
    by_bot(bout, "Ada", 9)
    done = [deed for deed in deeds(events_of(bout.fight.steps)) if deed in ("takes hold", "staunches", "lets go")]
    assert done == ["takes hold", "staunches", "lets go"]


def test_a_stim_rouses_once_for_a_price():
    bout, cy = felled()
    assert "revives" in deeds(bout.do("Ada", Stim(cy)))
    assert (bout.scene.sheet[cy].stats["POW"], bout.scene.body[cy].total.real, bout.scene.bleeding) == (9, 4, {})
    assert bout.refusal("Ada", Stim(cy)) is CoreRefusal.NO_STIM


def rushed(nerve, *, empty=True, **keys):
    bout = Bout(crew(at=(9, 4), stats=STATS, weapon=GUN | {"magazine": 1}, **keys), foe(at=(4, 4), stats=STATS))
    if empty:
        bout.do("Ada", Fire(bout["Bo"]), attack=90)
        bout.do("Ada", Reload())
    return bout, bout.do("Bo", east((4, 4), 4), nerve=nerve)


def test_one_rushed_in_mid_reload_freezes_or_bolts():
    bout, events = rushed(61)
    assert ("panics" in deeds(events), bout.at("Ada"), bout.scene.task) == (True, (9, 4), {})
    assert "stunned" in deeds(bout.until(bout.scene.clock.second + 2))
    bout, events = rushed(95)
    assert ("bolts" in deeds(events), bout.at("Ada")) == (True, (12, 4))


def test_a_loaded_gun_or_no_fear_needs_no_nerve():
    assert not rolls_for(rushed(95, empty=False)[1], "nerve")
    assert not rolls_for(rushed(95, traits=["fearless"])[1], "nerve")


@pytest.mark.parametrize(
    ("ground", "aims", "told"),
    [
        ("............", False, "Ada had no cover from Bo."),
        ("=...........", False, "Ada had no cover from Bo."),
        ("............", True, "Ada stayed in the sights of Bo, whose aim no one spoilt."),
    ],
)
def test_the_debrief_says_how_the_loser_fell(ground, aims, told):
    bout = Bout(crew(at=(1, 0)), foe(weapon=GUN), map=ground)
    assert what_decided(bout.fight.header, bout.fight.steps) == ""
    if aims:
        bout.do("Bo", Aim(bout["Ada"]))
    bout.do("Bo", Fire(bout["Ada"]), attack=40, damage=9)
    assert list(as_text(bout.fight.header, bout.fight.steps))[-1] == f"What decided it: {told}"


def test_the_debrief_calls_it_a_flank_when_the_shooter_came_round_the_cover():
    ground = " ".join(["." * 12, "." * 12, ".=" + "." * 10, *["." * 12] * 6])
    bout = Bout(crew(at=(1, 1), traits=["fearless"]), foe(at=(1, 7), weapon=GUN), map=ground)
    bout.do("Bo", Go(((2, 6), (3, 5), (4, 4))))
    bout.turn("Ada")
    bout.do("Bo", Go(((5, 3), (5, 2), (5, 1))))
    bout.turn("Ada")
    bout.do("Bo", Fire(bout["Ada"]), attack=20, damage=9)
    assert what_decided(bout.fight.header, bout.fight.steps) == "Ada had cover on the wrong side, flanked by Bo."


@pytest.mark.parametrize(
    ("weapon", "told"), [("Pistol", "Ada let Bo get within arm's reach."), ("Katana", "Ada traded blows with Bo")]
)
def test_the_debrief_blames_only_a_gunner_for_letting_a_blade_near(weapon, told):
    bout = Bout(crew(weapon=weapon), foe(at=(1, 0), weapon={"type": "Katana", "damage": "9d10"}))
    bout.do("Bo", Strike(bout["Ada"]), attack=20, parry=95, dodge=95)
    assert what_decided(bout.fight.header, bout.fight.steps).startswith(told)


def test_a_rescue_is_saved_and_runs_again(tmp_path):
    sniper = foe(at=(40, 0), weapon=GUN | {"damage": "d2", "range": 99}, skills={"pistol": 150})
    medic = crew(
        at=(3, 1), items=["stim"], script=["wait"] * 3 + ["drag Cy", "staunch Cy", "go 6 3", "release", "stim Cy"]
    )
    rules = {"shooting": {"telling": 4}}
    units = medic, crew("Cy", (2, 0), script=[]), sniper | {"script": ["aim Cy", "single Cy"]}
    fight = Fight.start(setup_of(*units, seconds=12, rules=rules), 1, {}, tmp_path / "fight.jsonl")
    fight.run()
    assert {"bleeds", "takes hold", "lets go", "stims", "revives"} <= set(deeds(events_of(fight.steps)))
    assert verify(read(tmp_path / "fight.jsonl")) is None


def test_one_who_cannot_move_freezes_however_badly_it_fails():
    bout, events = rushed(95, armour={"material": "heavy modern", "coverage": "immobile"})
    assert ("panics" in deeds(events), bout.at("Ada")) == (True, (9, 4))
