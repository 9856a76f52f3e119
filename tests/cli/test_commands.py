import json
import subprocess
import sys

import pytest

from game.cli.main import main
from game.record.folder import shipped_saves
from game.record.reader import read
from tests.kit import crew, foe, scenario

GUN = {"name": "Gun", "skill": "rifle", "damage": "2d8"}


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives a command's exit status, output and errors."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["hairtrigger", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def duel(tmp_path):
    ada = crew("[bold]Kay", weapon=GUN, stats={"DEX": 16, "SIZ": 13}, script=["go 2 0", *["single Bo"] * 25])
    path = tmp_path / "duel.toml"
    path.write_text(scenario(ada, foe(armour={"die": "d3"}, script=["wait"]), seconds=30))
    return path


@pytest.fixture
def save(run, duel, tmp_path):
    run("simulate", duel, "--runs", 1, "--record", tmp_path / "record")
    (path,) = (tmp_path / "record").iterdir()
    return path


def test_check_shows_what_a_scenario_works_out_to(run, duel):
    status, out, _ = run("check", duel, "--json")
    facts = json.loads(out)
    kay, bo = facts["units"]
    assert (status, facts["width"], facts["height"]) == (0, 70, 9)
    assert (kay["move"], kay["hp"], kay["locations"]["right arm"], kay["armour"]) == (7.25, 12, 3, None)
    assert (kay["weapons"][0]["name"], kay["weapons"][0]["damage"], bo["armour"]) == ("Gun", "2d8", "d3")
    assert "[bold]Kay" in run("check", duel)[1]


def test_simulate_counts_the_same_in_one_process_or_two(run, duel):
    alone, shared = (json.loads(run("simulate", duel, "--runs", 3, "--jobs", jobs, "--json")[1]) for jobs in (1, 2))
    assert alone == shared
    assert (alone["runs"], alone["wins"], alone["timeouts"]) == (3, {"crew": 3, "foes": 0}, 0)


def test_simulate_takes_a_time_limit(run, duel):
    result = json.loads(run("simulate", duel, "--runs", 1, "--seconds", 1, "--bot", "foes=stand", "--json")[1])
    counts = {"runs": 1, "wins": {"crew": 0, "foes": 0}, "timeouts": 1, "seconds": 1, "turns": 2}
    assert {key: result[key] for key in counts} == counts
    assert (result["lengths"], result["closest"]) == ({"1": 1}, [])


def test_a_side_treated_as_the_players_never_gives_up_and_its_save_verifies(run, tmp_path):
    def fled(*flags):
        folder = tmp_path / str(len(flags))
        run("simulate", "crossfire", "--runs", 3, "--jobs", 1, "--bot", "crew=charge", "--record", folder, *flags)
        saves = [read(path) for path in sorted(folder.iterdir())]
        assert [run("verify", save.path)[0] for save in saves] == [0] * 3
        assert all(save.header.commanders["crew"] == "charge" for save in saves)
        scenes = [save.world.truth for save in saves]
        return any(scene.nerves[who].fleeing for scene in scenes for who in scene.body if scene.side_of(who) == "crew")

    assert fled()
    assert not fled("--as-player")


@pytest.mark.parametrize(("flags", "bot"), [((), "elite"), (("--bot", "foes=camper"), "camper")])
def test_the_difficulty_chooses_the_other_sides_bots_unless_they_are_named(run, duel, tmp_path, flags, bot):
    run("simulate", duel, "--runs", 1, "--difficulty", "Hard", "--record", tmp_path / "kept", *flags)
    assert read(next((tmp_path / "kept").iterdir())).header.commanders == {"crew": "veteran", "foes": bot}


def test_replay_prints_an_event_a_line(run, save):
    events = [json.loads(line) for line in run("replay", save, "--json")[1].splitlines()]
    first = {event["event"]: event for event in reversed(events)}
    roll = first["roll"]
    assert first["move"] == {"second": 1, "event": "move", "actor": "[bold]Kay", "path": [[1, 0], [2, 0]]}
    assert (roll["test"], roll["target"], roll["rolls"]) == ("attack", "Bo", [roll["roll"]])
    assert (roll["chance"], roll["success"]) == (sum(roll["terms"].values()), roll["roll"] <= roll["chance"])
    assert {"target", "location", "rolled", "armour", "amount"} <= set(first["damage"])
    assert (events[-1]["event"], events[-1]["winner"]) == ("end", "crew")
    assert f"needs {roll['chance']}" in run("replay", save, "--text")[1]


def test_the_sample_fight_replays_by_name(run):
    status, out, _ = run("replay", shipped_saves()[0].stem, "--json")
    assert (status, json.loads(out.splitlines()[-1])["event"]) == (0, "end")


def test_verify_finds_a_difference(run, save):
    assert run("verify", save)[0] == 0
    save.write_text(save.read_text().replace('"seed":0', '"seed":5', 1))
    status, out, _ = run("verify", save)
    assert status == 1
    assert "the first difference" in out


def test_gear_and_rules_look_things_up(run):
    entries = json.loads(run("gear", "--json")[1])
    assert {"weapon", "armour"} <= {entry["kind"] for entry in entries}
    assert json.loads(run("gear", entries[0]["name"], "--json")[1]) == entries[:1]
    assert entries[0]["name"] in run("gear")[1]
    assert "recoil" in run("rules")[1]
    assert "control" in run("rules", "recoil")[1].lower()


@pytest.mark.parametrize("command", ["check", "simulate", "play"])
def test_a_broken_scenario_is_named_with_its_place_and_cause(run, duel, command):
    duel.write_text(scenario(crew(at=(99, 0)), foe()))
    status, out, err = run(command, duel)
    assert (status, out) == (2, "")
    assert all(words in err for words in ("duel.toml", "Ada", "99"))


@pytest.mark.parametrize("words", [["verify"], ["play"], ["replay"], ["replay", "--text"], ["replay", "--json"]])
def test_a_broken_save_is_named_with_its_line(run, save, words):
    lines = save.read_text().splitlines(keepends=True)
    save.write_text("".join([*lines[:2], "nonsense\n", *lines[3:]]))
    status, _, err = run(*words, save)
    assert status == 2
    assert f"{save}: line 3" in err


@pytest.mark.parametrize("command", ["check", "simulate", "play", "verify", "replay", "gear", "rules"])
def test_an_unknown_name_is_bad_input(run, command):
    status, _, err = run(command, "zzzz")
    assert status == 2
    assert "zzzz" in err


@pytest.mark.parametrize("choice", ["crew", "crew=zzzz", "zzzz=stand"])
def test_a_bad_choice_of_bot_is_bad_input(run, duel, choice):
    status, _, err = run("simulate", duel, "--bot", choice)
    assert (status, err[:6]) == (2, "--bot:")


def test_the_screens_need_a_terminal_and_leave_no_save(run, duel, save, home):
    for words in ([], ["play", duel], ["replay", save]):
        status, _, err = run(*words)
        assert status == 2
        assert "needs a terminal" in err
    assert not home.exists()


def test_headless_commands_never_import_textual(duel, save):
    commands = [["check", duel], ["simulate", duel, "--runs", "1"], ["verify", save], ["replay", save, "--text"]]
    script = f"""
import contextlib, sys
from game.cli.main import cli
for words in {[[*map(str, words)] for words in (*commands, ["gear"], ["rules", "cover"])]}:
    with contextlib.suppress(SystemExit):
        cli(words)
print("textual" in sys.modules, "tcod" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "False True"


def test_a_file_alone_is_opened(run, save, duel):
    sent = save.rename(save.with_name("from a friend.txt"))
    assert run(sent, "--text") == run("replay", sent, "--text")
    assert run(duel) == run("play", duel)


def test_a_guessed_command_is_told_the_ways_in(run, save):
    status, _, err = run("load", save)
    assert (status, "No such command 'load'" in err, "hairtrigger replay SAVE" in err) == (2, True, True)


@pytest.mark.parametrize("command", ["check", "simulate", "odds", "referee"])
def test_a_save_in_place_of_a_scenario_is_called_one(run, save, command):
    status, _, err = run(command, save)
    assert (status, "this is a saved fight" in err) == (2, True)


@pytest.mark.parametrize("name", ["bursts", "4", "suppression", "bursts and nerve"])
def test_a_lesson_is_found_by_what_it_is_called_or_teaches(run, name):
    assert "Bursts and Nerve" in run("learn", name, "--list")[1]


@pytest.mark.parametrize("mode", ["burst", "spray"])
def test_odds_of_a_burst_need_no_number(run, mode):
    assert run("odds", "--weapon", "smg", "--mode", mode) == run("odds", "--weapon", "smg", "--mode", f"{mode} 10")
    assert run("odds", "--weapon", "pistol", "--mode", mode)[0] == 2


def test_check_points_out_a_bond_that_no_friend_answers_to(run, tmp_path):
    path = tmp_path / "bonds.toml"
    path.write_text(scenario(crew("Ada", (0, 0), bonds=["cy", "Cyy", "Bo"]), crew("Cy", (1, 0)), foe("Bo")))
    status, output, _ = run("check", path)
    assert not status
    assert [line.split("'")[2] for line in output.splitlines() if "does nothing" in line] == ["Cyy", "Bo"]
