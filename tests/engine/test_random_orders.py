"""Every system at once, under random orders."""

import json

import pytest

from game.content.scenario import from_text
from game.explain.narrator import story
from game.model.errors import BadInput
from game.model.events import Damaged
from game.record.reader import read
from game.rules.net import decking
from game.rules.space import sight
from game.session.verify import verify
from tests.kit import events_of, every, shows
from tests.monkey import monkey_fight
from tests.worlds import arcology, motorway


def invariants(fight):
    scene, view = fight.world.truth, fight.world.views["crew"]
    on_ground = [who for who in scene.chassis if who in scene.place and scene.motion[who].altitude <= 0]
    assert len(scene.hulls) == sum(len(scene.cells(who)) for who in on_ground)
    assert len(scene.occupant) == sum(scene.fighting(who) and who not in scene.seat for who in scene.body)
    assert scene.hulls.keys().isdisjoint(scene.occupant)
    if fight.over:
        return
    eyes = sight.eyes(scene, "crew")
    for enemy in view.enemies("crew"):
        assert shows(scene, enemy, eyes)
    assert all(scene.side_of(who) == "crew" for who in (*view.deck, *view.link))
    manned = {decking.node_of(scene, who) for who in scene.deck if scene.side_of(who) == "crew"} - {None}
    for rows in (scene.ice, scene.avatar):
        assert all(rows[who].node in manned for who in view.sighted & rows.keys())


@pytest.mark.parametrize(("world", "seconds", "seed"), [(motorway, 8, 2), (arcology, 25, 2)])
def test_a_fight_keeps_its_invariants_and_rebuilds_verifies_and_is_told(world, seconds, seed, tmp_path):
    fight = monkey_fight(from_text(world(seconds=seconds)), seed, tmp_path / "fight.jsonl", invariants)
    save = read(tmp_path / "fight.jsonl").whole()
    assert save.world == fight.world
    assert verify(save) is None
    truth, ours = story(save.header, save.steps), story(save.header, save.steps, "crew")
    told = [event for line in truth for event in line.events]
    assert every(events_of(save.steps), Damaged) and all(hit in told for hit in every(events_of(save.steps), Damaged))
    assert ours[-1].spans == truth[-1].spans


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saves")
    for world in (motorway, arcology):
        monkey_fight(from_text(world(seconds=2)), 1, folder / world.__name__)
    return {path.name: [json.loads(row) for row in path.read_text().splitlines()] for path in folder.iterdir()}


def parts_of(row):
    holders = row["setup"]["recruits"] if "setup" in row else row["events"]
    return [part for holder in holders for part in holder.get("parts", ())]


@pytest.mark.parametrize("line", [0, 1], ids=["header", "step"])
@pytest.mark.parametrize(
    ("world", "kind", "key", "value"),
    [
        ("motorway", "seat", "vehicle", 0),
        ("motorway", "seat", "gun", 9),
        ("motorway", "chassis", "width", 60),
        ("motorway", "hull", "most", 0),
        ("motorway", "swarm", "each", 0),
        ("arcology", "deck", "avatar", 0),
        ("arcology", "avatar", "decker", 2),
        ("arcology", "avatar", "node", 0),
        ("arcology", "wire", "ends", [0, 1]),
        ("arcology", "ice", "node", 99),
        ("arcology", "device", "unit", 99),
        ("arcology", "device", "cells", [[99, 0]]),
        ("arcology", "panel", "device", 0),
    ],
)
def test_an_edited_part_is_refused_with_its_line(saves, tmp_path, line, world, kind, key, value):
    rows = json.loads(json.dumps(saves[world][:2]))
    next(part for part in parts_of(rows[line]) if part["is"] == kind)[key] = value
    (path := tmp_path / "edited.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with pytest.raises(BadInput, match=f"line {line + 1}: "):
        read(path).whole()
