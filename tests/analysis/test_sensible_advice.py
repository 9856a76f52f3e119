"""Enter and the panel advise nothing that a friend has in hand, or that rests on a marker long out of date."""

from game.analysis.default_action import default_action
from game.model import orders as o
from tests.kit import Bout, crew, foe
from tests.session.plans.test_discretion import load

GUNMAN = crew(at=(5, 2), weapon="Assault rifle", skills={"rifle": 90}, stats={"DEX": 16})


def enter(bout, name="Ada"):
    bout.turn(name)
    return default_action(bout.view(), bout[name])


def test_enter_shoots_another_enemy_rather_than_club_one_with_a_friend_behind_it():
    bout = Bout(GUNMAN, crew("Cy", (8, 2)), foe(at=(6, 2), weapon="Katana"), foe("Ed", (15, 7), weapon="Katana"))
    found = enter(bout)
    assert isinstance(found.order, o.Fire) and found.enemy == bout["Ed"]


def test_enter_reloads_rather_than_charge_with_an_empty_gun():
    bout = Bout(GUNMAN, foe(at=(9, 2), weapon="Katana"))
    load(bout, rounds=0)
    assert enter(bout).order == o.Reload()


def test_enter_leaves_a_charge_to_the_friend_who_is_planting_it():
    job = [{"kind": "sabotage", "at": [6, 2], "seconds": 4}]
    bout = Bout(GUNMAN, GUNMAN | {"name": "Cy", "at": (6, 3)}, foe(at=(20, 7), weapon="Katana"), objective=job)
    assert enter(bout, "Cy").verb == "plants the charge"
    bout.do("Ada", o.Handle((6, 2)))
    assert enter(bout, "Cy").enemy == bout["Bo"]
    assert enter(bout, "Ada").verb == "plants the charge"
