"""Shots that tell, acts that take a second to set up, and what spoils them."""

import pytest

from game.model.events import Blasted, Damaged, Did, Fired
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Aim, Drop, Fire, Lob, Prime, Rise, Watch
from game.model.refusal import Refusal
from tests.kit import Bout, crew, deeds, east, every, foe, only, rolls_for
from tests.worlds import FLASH, FRAG, ROCKET, SMOKE

RULES = {
    "shooting": {"close_fire": 10, "telling": 4, "watch_arc": 60},
    "blasts": {"direct_hit": 4, "cook_drift": 2},
    "morale": {"further_loss": 15, "shaken_percent": 50},
}
TABLETOP = {"base": "tabletop"}
GUN = {"skill": "rifle", "damage": "d6", "calibre": "light", "magazine": 60, "range": 50, "tags": ["auto"]}
TOUGH = {"CON": 30, "SIZ": 30}


def duel(metres=20, ground="", rules=RULES, weapon=GUN, **bo):
    """Bo stands behind whatever `ground` is."""
    row = (ground.rjust(metres, ".")).ljust(40, ".")
    target = foe(at=(metres, 0), stats=TOUGH, **{"weapon": GUN} | bo)
    return Bout(crew(weapon=weapon, stats=TOUGH), target, map=" ".join([row] * 9), rules=rules)


def hits(bout, *orders):
    for order in orders:
        events = bout.do("Ada", order, attack=40, damage=2, location="left leg", nerve=1, wear=95)
    return [(hit.location, hit.amount, hit.bonus) for hit in every(events, Damaged)]


@pytest.mark.parametrize(("ground", "where"), [("", "chest"), ("=", "chest"), ("%", "head")])
def test_a_single_after_aim_goes_to_the_chest_or_over_cover_to_the_head(ground, where):
    assert hits(duel(ground=ground), Aim(1), Fire(1)) == [(where, 6, {"called shot": 4})]


@pytest.mark.parametrize("orders", [[Fire(1)], [Aim(1), Fire(1, "double")], [Aim(1), Fire(1, "burst", 3)]])
def test_no_other_shot_is_called(orders):
    assert all(hit == ("left leg", 2, {}) for hit in hits(duel(), *orders) or [None])


def test_an_explosive_cannot_be_called():
    assert hits(duel(weapon=ROCKET), Aim(1), Fire(1)) == [("left leg", 4, {})]


@pytest.mark.parametrize(
    ("metres", "order", "amounts"),
    [(10, Fire(1), [6]), (10, Fire(1, "double"), [6, 6]), (11, Fire(1), [2]), (10, Fire(1, "burst", 3), [2, 2])],
)
def test_close_fire_is_for_singles_and_doubles_within_ten_metres(metres, order, amounts):
    assert [amount for _, amount, _ in hits(duel(metres), order)] == amounts


def test_any_cover_keeps_close_fire_off():
    assert only(duel(8, "=").do("Ada", Fire(1), attack=40, damage=2, location="head"), Damaged).amount == 2


def test_a_called_shot_gains_nothing_more_by_being_close():
    assert hits(duel(8), Aim(1), Fire(1)) == [("chest", 6, {"called shot": 4})]


def test_the_tabletop_has_neither():
    assert hits(duel(8, rules=TABLETOP), Aim(1), Fire(1)) == [("left leg", 2, {})]


@pytest.mark.parametrize(
    ("rules", "toward", "fires"),
    [(RULES, (20, 8), True), (RULES, (5, 8), False), (RULES, None, True), (TABLETOP, (0, 8), True)],
)
def test_a_watch_covers_thirty_degrees_each_way(rules, toward, fires):
    bout = duel(rules=rules)
    bout.do("Ada", Watch(1, toward))
    assert bool(every(bout.do("Bo", east((20, 0), 2), attack=90), Fired)) == fires


def watched_crowd(rules, **ada):
    """How many shots each of four enemies draws, as they cross Ada's watch one after another."""
    names = ["Bo", "Cy", "Di", "Ed"]
    crowd = [foe(name, (20, row), weapon=GUN) for row, name in enumerate(names)]
    bout = Bout(crew(**{"weapon": GUN} | ada), *crowd, map=" ".join(["." * 40] * 9), rules=rules)
    bout.do("Ada", Watch(1, (20, 2)))
    moves = [bout.do(name, east((20, row), 3), attack=90, flinch=1, nerve=1) for row, name in enumerate(names)]
    return [len(every(events, Fired)) for events in moves]


def test_a_watch_fires_once_at_each_of_three_enemies():
    assert watched_crowd(RULES) == [1, 1, 1, 0]
    assert watched_crowd(TABLETOP) == [1, 0, 0, 0]


def test_a_watch_ends_with_the_last_round():
    assert watched_crowd(RULES, weapon=GUN | {"magazine": 2}) == [1, 1, 0, 0]


def test_a_hair_triggers_first_shot_is_not_one_of_the_three():
    assert watched_crowd(RULES, perks="hair trigger") == [2, 1, 1, 0]


def test_a_watch_that_names_no_place_faces_the_nearest_enemy():
    bout = Bout(crew(weapon=GUN), foe(at=(20, 0)), foe("Cy", (0, 8)), rules=RULES)
    bout.do("Ada", Watch())
    assert bout.scene.trigger[0].toward == (0, 8)


@pytest.mark.parametrize(("toward", "why"), [((0, 0), GunfireRefusal.TOO_NEAR), ((99, 0), Refusal.NO_LINE)])
def test_a_watch_faces_another_cell_of_the_map(toward, why):
    assert duel().refusal("Ada", Watch(1, toward)) == why


@pytest.mark.parametrize(("rules", "reached"), [(RULES, 21), (TABLETOP, 23)])
def test_a_wound_from_a_watcher_stops_the_mover(rules, reached):
    bout = duel(rules=rules)
    bout.do("Ada", Watch())
    events = bout.do("Bo", east((20, 0), 3), attack=20)
    assert (bout.at("Bo")[0], "is stopped" in deeds(events)) == (reached, rules is RULES)


def test_one_who_is_wounded_in_rising_loses_the_turn():
    bout = duel()
    bout.do("Bo", Drop())
    bout.until(2)
    bout.do("Ada", Watch())
    assert "is stopped" in deeds(bout.do("Bo", Rise(), attack=20))
    assert bout.fight.actor != bout["Bo"]


SET_UP = [(Aim(0), "aim"), (Watch(), "watch"), (Prime((12, 0)), "grenade's timing")]


def lost(events):
    return [deed.detail for deed in every(events, Did) if deed.deed == "is put off"]


@pytest.mark.parametrize(("order", "what"), SET_UP)
@pytest.mark.parametrize(
    ("rules", "dice", "spoilt"),
    [
        (RULES, {"attack": 55, "nerve": 1}, True),
        (RULES, {"attack": 90, "nerve": 99}, True),
        (RULES, {"attack": 90, "nerve": 1}, False),
        (TABLETOP, {"attack": 55, "nerve": 1}, False),
    ],
    ids=["a wound", "a pin", "neither", "a wound on the tabletop"],
)
def test_a_pin_or_a_wound_spoils_what_is_set_up(order, what, rules, dice, spoilt):
    bout = Bout(crew(weapon=GUN), foe(at=(20, 0), stats=TOUGH, weapons=[GUN, FRAG]), rules=rules)
    bout.do("Bo", order)
    events, trigger = bout.do("Ada", Fire(1, "burst", 3), **dice), bout.scene.trigger[1]
    assert lost(events) == [what] * spoilt
    assert bool(trigger.aim or trigger.watch or trigger.primed) != spoilt


def test_a_wound_spins_a_gun_down():
    bout = duel(weapon="Microgun")
    bout.do("Ada", Fire(1, "burst", 50), attack=95, torque=1, nerve=1)
    assert lost(bout.do("Bo", Fire(0), attack=40)) == ["gun's spin"]


@pytest.mark.parametrize(("at", "cooked"), [((12, 0), True), ((14, 0), True), ((15, 0), False)])
def test_a_grenade_is_cooked_for_within_two_metres_of_its_mark(at, cooked):
    bout = duel(weapon=FRAG)
    bout.do("Ada", Prime((12, 0)))
    assert bool(every(bout.do("Ada", Lob(0, at), throw=5), Blasted)) == cooked


def test_no_one_cooks_for_a_mark_lying_down():
    bout = duel(weapon=FRAG)
    bout.do("Ada", Drop())
    assert (bout.refusal("Ada", Prime((12, 0))), bout.refusal("Ada", Prime())) == (Refusal.LYING_DOWN, None)


@pytest.mark.parametrize(
    ("rules", "grenade", "x", "amount"),
    [(RULES, FRAG, 12, 6), (RULES, FRAG, 11, 6), (RULES, FRAG, 10, 2), (RULES, FLASH, 12, 2), (TABLETOP, FRAG, 12, 2)],
)
def test_a_grenade_in_or_beside_a_fighters_cell_is_a_direct_hit(rules, grenade, x, amount):
    bout = duel(12, rules=rules, weapon=grenade | {"damage": "d6"})
    bout.do("Ada", Prime())
    assert only(bout.do("Ada", Lob(0, (x, 0)), throw=5, damage=2), Damaged).amount == amount


@pytest.mark.parametrize("rules", [RULES, TABLETOP])
def test_smoke_billows_as_it_lands(rules):
    assert ("smokes" in deeds(duel(rules=rules, weapon=SMOKE).do("Ada", Lob(0, (9, 0)), throw=5))) == (rules is RULES)


@pytest.mark.parametrize(("rules", "terms"), [(RULES, [0, -15]), (TABLETOP, [0, 0])])
def test_each_who_runs_makes_it_harder_for_the_next_to_stay(rules, terms):
    foes = [foe(name, (30, y)) for y, name in enumerate(("Bo", "Cy", "Di", "Ed"))]
    bout = Bout(crew(weapon=GUN | {"damage": "3d10"}), *foes, breakable=["foes"], rules=rules)
    bout.do("Ada", Fire(1), attack=40, damage=10)
    tests = rolls_for(bout.do("Ada", Fire(2), attack=40, damage=10, nerve=99), "nerve")
    assert [test.chance.terms.get("further losses", 0) for test in tests] == terms
