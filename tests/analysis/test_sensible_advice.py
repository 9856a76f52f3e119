"""Enter and the panel advise nothing that a friend has in hand, or that rests on a marker long out of date."""

import pytest

from game.analysis import held_aims
from game.analysis.alternatives import Alternatives
from game.analysis.default_action import Choices, default_action
from game.analysis.remembered import COLD, LATELY
from game.analysis.tells import live_grenades
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.base import replace
from game.model.scene import Contact
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_discretion import load
from tests.worlds import FRAG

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


def lost_for(seconds, *, fleeing=False, **top):
    """Bo has dropped behind a low wall."""
    ours = crew(at=(5, 2), weapons=["Assault rifle", "Frag grenade"], skills={"rifle": 90, "throw": 90})
    bout = Bout(ours, foe(at=(15, 2), weapon="Assault rifle"), map=" ".join(["." * 14 + "=" + "." * 5] * 5), **top)
    bout.turn("Ada")
    if fleeing:
        befall(bout, lambda table: table.amend(1, replace(bout.scene.nerves[1], fleeing=True)))
    befall(bout, lambda table: table.amend(1, replace(bout.scene.stance[1], down=True)))
    view = bout.view()
    view.sighted.discard(1)
    view.contacts[1] = Contact((15, 2), view.clock.second - seconds)
    return view


@pytest.mark.parametrize(
    ("seconds", "fleeing", "throws", "heeded"),
    [(LATELY, False, True, True), (COLD - 1, False, False, True), (COLD, False, False, False), (0, True, False, False)],
)
def test_a_marker_draws_advice_only_while_its_enemy_may_be_there(seconds, fleeing, throws, heeded):
    view = lost_for(seconds, fleeing=fleeing)
    panel = Alternatives(Choices(view, 0), Exposure(view, 0), [])
    assert bool(panel.first("grenade")) == throws
    assert bool(panel.offered) == (panel.risks.at().hurt > 0) == heeded


def test_enter_looks_for_an_old_marker_only_with_nowhere_else_to_go():
    way_out = [{"kind": "extract", "area": [0, 0, 1, 4]}]
    assert default_action(lost_for(COLD), 0).enemy == 1
    assert default_action(lost_for(COLD, objective=way_out), 0).verb == "heads for the way out"


def grenade_at(cell, *more, **top):
    """Bo has thrown a grenade, which goes off after Ada's turn."""
    bout = Bout(GUNMAN, foe(at=(20, 2), weapons=[FRAG, "Pistol"], stats={"DEX": 3}), *more, **top)
    return bout, lambda: bout.do("Bo", o.Lob(0, cell), throw=1)


@pytest.mark.parametrize("down", [False, True])
def test_enter_leaves_a_blast_before_it_shoots(down):
    bout, throw = grenade_at((5, 2))
    bout.do("Ada", o.Drop() if down else o.Wait())
    throw()
    if down:
        assert enter(bout).order == o.Rise()
        bout.do("Ada", o.Rise())
    bout.do("Ada", enter(bout).order)
    assert bout.at("Ada") not in next(iter(live_grenades(bout.scene).values())).cells


def test_enter_shoots_from_a_blast_that_it_cannot_leave():
    cell = "." * 22, "...#####" + "." * 14, "...#...|" + "." * 14, "...#####" + "." * 14
    bout, throw = grenade_at((5, 2), map=" ".join(cell), rules={"movement": {"climb": 8}})
    throw()
    assert isinstance(enter(bout).order, o.Fire)


@pytest.mark.parametrize(("guns", "moves"), [(1, True), (4, False)])
def test_enter_does_not_leave_safety_for_a_reckless_advance(guns, moves):
    yard = [".." + "." * 30] * 4 + [".." + "#" * 30] + ["." * 32] * 4
    enemies = (foe(name, (24, y), weapon="Assault rifle", skills={"rifle": 75}) for y, name in enumerate("BCDE"[:guns]))
    bout = Bout(GUNMAN | {"at": (6, 6)}, crew("Cy", (0, 0)), *enemies, map=" ".join(yard))
    assert isinstance(enter(bout).order, o.Go if moves else o.Watch)


def test_enter_runs_from_a_blast_even_through_a_poor_aim():
    bout, throw = grenade_at((5, 2), foe("Ed", (25, 6), weapon="Pistol", skills={"pistol": 25}, stats={"DEX": 4}))
    bout.do("Ed", o.Aim(0))
    throw()
    assert held_aims.drawn_by(bout.view(), 0, order := enter(bout).order)
    assert isinstance(order, o.Go)
