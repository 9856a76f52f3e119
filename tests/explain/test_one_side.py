import json

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.explain import export
from game.explain.handout import as_markdown
from game.explain.knowledge import witnessed
from game.explain.narrator import story
from game.model import events as e
from game.model.components import Stance
from game.model.log import PLAYER
from game.model.rulings import Amend, Dismiss, Enlist, Shift
from game.record import library
from game.record.folder import shipped_saves
from game.record.reader import read
from game.session.fight import Fight
from tests.kit import crew, foe, setup_of

TOUGH = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}}
FORMS = ("--text", "--markdown", "--json", "--html")


def behind_a_wall(path, steps=None):
    hidden = [foe("Secret", (6, 0), **TOUGH), foe("Victim", (8, 0), side="others", **TOUGH)]
    setup = setup_of(crew(), *hidden, map="..#......", seconds=5)
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, "stand"), path / "fight.jsonl")
    while not fight.over and len(fight.steps) != steps:
        fight.step()
    fight.close()
    return fight.writer.path


def replay(*words):
    return CliRunner().invoke(cli, ["replay", *map(str, words)], catch_exceptions=False).stdout


@pytest.mark.parametrize("form", FORMS)
def test_an_unfinished_fight_is_printed_as_its_player_knows_it_but_for_json(tmp_path, form):
    printed = replay(behind_a_wall(tmp_path, 16), form)
    assert ("Secret" in printed, "Victim" in printed) == (form == "--json",) * 2


@pytest.mark.parametrize("form", FORMS)
def test_a_named_side_limits_every_export(tmp_path, form):
    path = behind_a_wall(tmp_path)
    library.pin(path, 2, "Secret lies in wait")
    assert "Secret" in replay(path, form)
    crews, foes = replay(path, form, "--side", " Crew"), replay(path, form, "--side", "foes")
    assert crews and "Secret" not in crews and "Victim" not in crews
    assert "Victim" in foes and "Ada" not in foes


def test_a_side_that_is_not_there_is_refused_with_those_that_are(tmp_path):
    result = CliRunner().invoke(cli, ["replay", str(behind_a_wall(tmp_path)), "--text", "--side", "cops"])
    assert "no side named 'cops'; its sides are crew, foes, others" in str(result.exception)


def test_an_unseen_attacker_is_not_given_away():
    sniper = foe("Secret", (40, 0), weapon="Marksman rifle", script=["single Ada"] * 2)
    setup = setup_of(crew(script=["wait"], **TOUGH), sniper, map="." * 41, seconds=1)
    fight = Fight.start(setup, 1, {})
    fight.run()
    blind = [
        type(step)(tuple(event for event in step.events if not isinstance(event, e.Sighted) or event.side != "crew"))
        for step in fight.steps
    ]
    events = {event["event"]: event for event in export.as_json(fight.header, blind, "crew")}
    assert events["roll"]["target"] == events["fire"]["target"] == "Ada"
    for told in (json.dumps(events), "\n".join(export.as_text(fight.header, blind, "crew"))):
        assert not any(word in told for word in ("Secret", "rifle", "skill"))


@pytest.mark.parametrize("path", shipped_saves(), ids=lambda path: path.stem)
def test_a_sides_events_hold_all_of_its_log_and_name_no_one_unmet(path):
    save = read(path)
    for side, view in save.world.views.items():
        kinds = [type(event) for _, event in witnessed(save.header, save.steps, side)]
        lines = story(save.header, save.steps, side)
        logged = [type(event) for line in lines for event in {id(event): event for event in line.events}.values()]
        assert all(kinds.count(kind) >= logged.count(kind) for kind in set(logged))
        events = export.as_json(save.header, save.steps, side)
        named = {event[role] for event in events for role in ("actor", "target", "through") if role in event}
        assert named and named <= {identity.name for identity in view.identity.values()}
        assert f"This is what {side} knew" in "".join(as_markdown(save, save.notes, side))


def test_a_referees_edit_out_of_sight_leaves_no_trace():
    setup = setup_of(crew(), foe("Secret", (6, 0)), map="..#......")
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, PLAYER), refereed=True)
    fight.run()

    def told(side):
        return [*export.as_text(fight.header, fight.steps, side), *export.as_json(fight.header, fight.steps, side)]

    before = told("crew")
    for ruling in (Shift(1, (8, 0)), Amend(1, (Stance(down=True),), "down"), Enlist(2, setup.recruits[1:]), Dismiss(1)):
        fight.take_step(None, ruling)
        assert told("crew") == before
    assert sum("Referee:" in line for line in told(None)) == 4
