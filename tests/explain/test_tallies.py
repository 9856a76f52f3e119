"""The debrief's figures add up, whoever comes to hold a machine."""

import re
from collections import Counter
from functools import cache

import pytest

from game.content.scenario import load
from game.explain.deciding import Inquest, what_decided
from game.explain.tally import parties, tally, total
from game.model.events import Damaged, Fired
from game.model.orders import Fire, Use
from game.model.rulings import Dismiss
from game.session.fight import Fight
from game.world.apply import apply
from game.world.state import World
from tests.engine.net.test_net import decker, run
from tests.kit import PLAIN_HITS, Bout, crew, foe

FIGHTS = [(name, seed) for name in ("black-ice", "dogfight") for seed in range(1, 7)]
GUN = {"skill": "pistol", "damage": "d20"}


@cache
def fought(name, seed):
    setup = load(name)
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, "elite"))
    fight.run()
    return fight


def counted(fight):
    """Each side's rounds, damage dealt and damage taken; and who fired or was hit under more than one side."""
    world, figures, held = World(fight.header.setup), Counter(), set()
    side_of = world.truth.side_of
    for event in (event for step in fight.steps for event in step.events):
        apply(world, event)
        if isinstance(event, Fired) and event.mode != "lob":
            figures[side_of(event.who), "rounds"] += max(1, event.rounds)
        elif isinstance(event, Damaged) and event.by is not None:
            figures[side_of(event.by), "dealt"] += event.amount
            figures[side_of(event.who), "taken"] += event.amount
        if isinstance(event, Fired | Damaged):
            held.add((event.who, side_of(event.who)))
    return figures, {who for who, side in held if side != side_of(who)}


@pytest.mark.parametrize(("name", "seed"), FIGHTS)
def test_the_rows_of_each_side_add_up_to_what_it_did_at_the_time(name, seed):
    fight = fought(name, seed)
    scene, tallies, (figures, _) = fight.world.truth, tally(fight), counted(fight)
    dealt = taken = 0
    for side in scene.squads:
        harm = sum(tallies.harm_by_second(side, scene.clock.second))
        for most in (1, 3, 99):
            rows = total(party.did(tallies.under(side)) for party in parties(scene, tallies, side, most))
            assert (rows.rounds, rows.damage, harm) == tuple(figures[side, key] for key in ("rounds", "dealt", "taken"))
            assert (rows.hits, rows.due) == (tallies.of_side(side).hits, tallies.of_side(side).due)
        if hits := re.search(rf"Of (\d+) hits by {side}", what_decided(fight.header, fight.steps)):
            assert int(hits[1]) == rows.hits
        dealt, taken = dealt + rows.damage, taken + harm
    assert dealt == taken


@pytest.mark.parametrize("name", ["black-ice", "dogfight"])
def test_machines_do_change_sides_in_those_fights(name):
    assert any(counted(fought(*each))[1] for each in FIGHTS if each[0] == name)


def test_a_turret_has_a_row_under_each_side_that_it_fought_for_and_falls_as_its_holders():
    turret = foe("Gun", (9, 4), hull=6, traits=["fixed"], weapon=GUN)
    link = {"kind": "turret", "name": "Link", "unit": "Gun"}
    bout = run(decker(), foe(weapon=GUN), turret, device=link, rules=PLAIN_HITS)
    bout.do("Gun", Fire(0), attack=95)
    bout.do("Ada", Use(bout["Link"]), hack=1)
    bout.do("Gun", Fire(bout["Bo"], "double"), attack=95)
    bout.do("Bo", Fire(bout["Gun"]), attack=30, damage=20)
    inquest = Inquest(bout.fight.header, bout.fight.steps)
    rows = {
        side: (party.did(inquest.tallies.under(side)).rounds, party.fate(bout.scene, inquest.tallies.under(side)))
        for side in ("crew", "foes")
        for party in parties(bout.scene, inquest.tallies, side, 9)
        if party.name == "Gun"
    }
    assert rows == {"crew": (2, "dead"), "foes": (1, "taken")}
    assert inquest.fallen("crew") == {bout["Gun"]}


def test_one_whom_the_referee_removes_is_not_said_to_be_taken():
    bout = Bout(crew(weapon=GUN), crew("Cy", (0, 3)), foe())
    bout.do("Ada", Fire(bout["Bo"]), attack=95)
    bout.fight.take_step(None, Dismiss(0))
    tallies = tally(bout.fight)
    fates = {
        each.name: each.fate(bout.scene, tallies.under("crew")) for each in parties(bout.scene, tallies, "crew", 9)
    }
    assert fates == {"Cy": "unhurt", "Ada": "removed"}
