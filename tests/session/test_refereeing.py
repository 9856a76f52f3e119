"""Rulings, typed dice and undo, as far as the save."""

import json
from random import Random
from unittest.mock import Mock

import pytest

from game.content import scenario
from game.engine.core.typed_dice import Question
from game.engine.refereeing import is_unit, objection
from game.explain.export import as_json
from game.model.components import Modifier
from game.model.errors import BadInput
from game.model.events import Damaged, Rolled
from game.model.geometry import Area
from game.model.log import PLAYER
from game.model.orders import Fire, Rig, Wait
from game.model.rulings import Appoint, Challenge, Dismiss, Remodel, Shift
from game.model.terrain import TERRAINS
from game.record import library
from game.record.glance import glance
from game.record.reader import read
from game.rules.core.free_tests import SUBJECTS
from game.session.enlisting import Pattern, new_ice, patterns
from game.session.fight import Fight
from game.session.refereeing import RefereedFight, modifying
from game.session.verify import verify
from game.ui.launch import new_table
from game.ui.referee.fields import UnitDraft
from game.ui.referee.wiring import NetDraft
from game.ui.toolkit.picker import Picker
from tests.kit import PLAIN_HITS, crew, foe, setup_of


def duel():
    return RefereedFight(
        new_table(setup_of(crew(weapon="Pistol", stats={"DEX": 15}), foe(weapon="Pistol"), rules=PLAIN_HITS), 1)
    )


def waits(session, turns):
    for _ in range(turns):
        session.give(Wait())
        session.run()


def typed(session, order, *faces):
    with pytest.raises(Question):
        session.give(order)
    return session.answer(faces, rest=True)


def test_a_question_leaves_the_fight_and_its_save_as_they_were():
    session = duel()
    session.asking, before, saved = "tests", session.world.copy(), session.writer.path.read_bytes()
    with pytest.raises(Question) as asked:
        session.give(Fire(1))
    wanted = asked.value.wanted
    assert (wanted.purpose, wanted.chance.terms, wanted.target) == ("attack", {"skill": 60}, 1)
    assert (session.world, len(session.steps), session.writer.path.read_bytes()) == (before, 1, saved)


def test_a_die_left_to_the_game_falls_as_it_would_have():
    plain, asked = duel(), duel()
    asked.asking = "all"
    assert typed(asked, Fire(1), 0) == plain.give(Fire(1))


def test_verify_runs_the_typed_faces_again():
    session = duel()
    session.asking = "all"
    events = typed(session, Fire(1), 44, 12, 3).events
    roll, hit = (event for event in events if isinstance(event, Rolled | Damaged))
    assert (roll.roll, hit.location, hit.amount) == (44, "chest", 3)
    session.close()
    path = session.writer.path
    assert verify(read(path)) is None
    path.write_bytes(path.read_bytes().replace(b'"faces":[44,', b'"faces":[45,'))
    assert verify(read(path)).now.roll == 45


def test_undo_only_appends_and_keeps_the_lock():
    session = duel()
    waits(session, 4)
    path = session.writer.path
    saved = path.read_bytes()
    session.undo()
    session.undo()
    assert path.read_bytes() == saved + b'{"undo":2}\n' * 2
    assert (read(path).steps, glance(path).seconds) == (session.steps, 2)
    with pytest.raises(BadInput, match="another copy"):
        Fight.resume(path)
    session.redo()
    session.redo()
    assert (read(path).world, glance(path).seconds) == (session.world, 3)


def test_an_ending_can_be_undone_and_the_fight_carried_on():
    session = duel()
    session.take_step(None, Dismiss(1))
    session.give(Wait())
    path = session.writer.path
    assert glance(path).ended.winner == "crew"
    session.undo()
    session.undo()
    session.close()
    assert not glance(path).finished
    again = RefereedFight(Fight.resume(path))
    waits(again, 2)
    again.close()
    assert (read(path).whole().world.truth.squads, verify(read(path))) == ({"crew": (0,), "foes": (1,)}, None)


def test_a_note_goes_with_the_moment_that_is_undone():
    session = duel()
    waits(session, 2)
    session.close()
    path = session.writer.path
    library.pin(path, 1, "stays")
    library.pin(path, 5, "goes")
    again = RefereedFight(Fight.resume(path))
    again.undo()
    again.close()
    assert read(path).whole().notes == {1: "stays"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"undo": 9}, "takes back"),
        ({"events": [], "ruling": {"rule": "dismiss", "who": 7}}, "no unit 7"),
        ({"events": [], "ruling": {"rule": "shift", "who": 0, "at": [99, 99]}}, "off the map"),
        ({"events": [], "ruling": {"rule": "appoint", "side": "x", "commander": "elite"}}, "no side"),
        ({"events": [], "ruling": {"rule": "enlist", "who": 10**9, "recruits": []}}, "new unit"),
    ],
)
def test_a_damaged_line_is_named(line, cause):
    session = duel()
    session.close()
    path = session.writer.path
    path.write_text(path.read_text() + json.dumps(line) + "\n")
    assert "line 3" in read(path).damage and cause in read(path).damage


def test_commanders_outlast_the_save_but_not_a_take_over(tmp_path):
    session = duel()
    session.take_step(None, Appoint("foes", "elite"))
    session.close()
    again = Fight.resume(session.writer.path)
    again.close()
    assert again.commanders == {"crew": PLAYER, "foes": "elite"}
    fork = Fight.take_over(again.header, again.steps, "foes", tmp_path / "fork.jsonl", None)
    fork.run()
    fork.close()
    assert (fork.actor, fork.header.refereed, verify(read(fork.writer.path))) == (1, False, None)


def test_a_fighter_put_on_a_car_takes_its_wheel_and_outlives_it():
    session = duel()
    session.take_step(None, Pattern("vehicle", "Sedan").enlist(session.world, "", (20, 3), 2))
    session.take_step(None, Shift(0, (21, 3)))
    scene = session.world.truth
    assert (scene.seat[0].vehicle, scene.seat[0].number, scene.side_of(2)) == (2, 0, "crew")
    assert objection(scene, Shift(1, (21, 3))) == "another side is in that vehicle"
    session.take_step(None, Dismiss(2))
    assert (scene.seat, scene.hulls, scene.fighting(0)) == ({}, {}, True)
    told = [event for event in as_json(session.header, session.steps) if event["event"] == "ruling"]
    assert told[-1] == {"second": 1, "event": "ruling", "text": "is taken off the table", "target": "Sedan"}


def test_a_rigger_who_changes_sides_comes_back_to_its_body():
    drone = {"type": "Sedan", "at": (3, 4), "side": "crew", "receiver": 4}
    session = RefereedFight(new_table(setup_of(crew(deck={"level": 4}, stats={"DEX": 15}), foe(), vehicle=[drone]), 1))
    session.give(Rig(2))
    draft = UnitDraft(session.world.truth, 0, None)
    for field in draft.sections()["State"]:
        if field.label in ("side", "pinned"):
            field.turn(1)
    session.take_step(None, draft.ruling())
    scene = read(session.writer.path).whole().world.truth
    assert (scene.side_of(0), scene.link, scene.nerves[0].absent, scene.nerves[0].pinned) == ("foes", {}, False, True)


def any_other_ruling(dice, session, who, at):
    scene, kind = session.world.truth, dice.randrange(5)
    if kind == 0:
        return Challenge(who, dice.choice(SUBJECTS), len(session.steps), {"luck": 5}, 1, secret=dice.random() < 0.5)
    if kind == 1 and who in scene.body:
        return modifying(scene, who, Modifier("fog", dice.choice((-40, 40)), dice.random() < 0.5, dice.randrange(2)))
    if kind == 2 and scene.node:
        return new_ice(session.world, dice.choice(list(scene.node)), dice.choice(("barrier", "watchdog", "black")))
    if kind == 3 and scene.node:
        draft = NetDraft(scene, dice.choice([*scene.node, *scene.ice, *scene.device, *scene.avatar]))
        for field in draft.fields():
            field.turn(dice.choice((-99, -1, 0, 1, 99)))
        return draft.ruling()
    cells = Area(*at, at[0] + dice.randrange(3), at[1] + dice.randrange(3)).cells()
    return Remodel(tuple(cell for cell in cells if cell in scene.ground), dice.choice(list(TERRAINS)))


def any_ruling(dice, session, catalogue):
    scene = session.world.truth
    who = dice.choice([who for who in scene.place if is_unit(scene, who)])
    at = tuple(axis + dice.randint(-3, 3) for axis in scene.at(dice.choice(list(scene.place))))
    side, kind = dice.choice(list(scene.squads)), dice.random()
    if dice.random() < 0.4:
        return any_other_ruling(dice, session, who, at)
    if kind < 0.25:
        return dice.choice(catalogue).enlist(session.world, side, at, dice.randrange(8))
    if kind < 0.6:
        return Shift(who, at, dice.randrange(8)) if kind < 0.5 else Dismiss(who)

    def pick(box):
        if isinstance(box, Picker):
            dice.choice(box.shown).value()

    draft = UnitDraft(scene, who, pick)
    for _ in range(6):
        field = dice.choice(dice.choice([fields for fields in draft.sections().values() if fields]))
        if field.turn:
            field.turn(dice.choice((-99, -1, 1, 3, 99)))
        else:
            field.run()
    return draft.ruling()


def meddle(name, seed, steps):
    dice, session, catalogue = Random(seed), RefereedFight(new_table(scenario.load(name), seed)), list(patterns())
    for side in session.commanders:
        session.take_step(None, Appoint(side, "rookie"))
    for _ in range(steps):
        if session.over or (len(session.steps) > 30 and dice.random() < 0.02):
            session.undo(single=True)
        elif dice.random() < 0.25 and (ruling := any_ruling(dice, session, catalogue)):
            if objection(session.world.truth, ruling) is None:
                session.take_step(None, ruling)
        elif not session.awaits_player:
            session.step()
    session.close()
    return session


@pytest.mark.parametrize("name", ["crossfire", "getaway", "black-ice"])
def test_a_fight_meddled_with_at_random_reads_back_and_verifies(name, monkeypatch):
    monkeypatch.setattr("game.ui.referee.fields.Prompt", Mock())  # A real one needs a running app.
    session = meddle(name, 1, 200)
    save = read(session.writer.path).whole()
    assert sum(bool(step.ruling) for step in save.steps) > 15
    assert (save.steps, save.world, verify(save)) == (session.steps, session.world, None)
