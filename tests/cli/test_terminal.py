import os
import signal
import sys

import pytest

from game.model.events import Fired
from game.record.folder import own_saves
from game.session.fight import Fight
from tests.kit import crew, events_of, every, foe, scenario

Terminal = pytest.importorskip("tests.terminal", reason="needs a Unix pseudo-terminal").Terminal


@pytest.fixture
def game(tmp_path):
    """A fight on a terminal, with a shot fired and two turns finished."""
    path = tmp_path / "duel.toml"
    path.write_text(scenario(crew(weapon={"skill": "pistol"}), foe(traits=["dummy"])))
    with Terminal(sys.executable, "-m", "game", "play", path, "--seed", "1") as terminal:
        for words, keys in (("f fire", "f"), ("m mode", "f"), (" 0:02 ", "")):
            terminal.wait_for(words)
            terminal.type(keys)
        terminal.wait_for("f fire")
        terminal.type(".")
        terminal.wait_for(" 0:03 ")
        yield terminal


def assert_nothing_lost(home):
    fight = Fight.resume(own_saves()[0])
    fight.close()
    assert fight.world.truth.clock.second == 3
    assert every(events_of(fight.steps), Fired)
    assert not (home / "crashes").exists()


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_loses_no_turn_and_leaves_the_terminal_sane(game, home, name):
    assert not game.sane
    game.process.send_signal(getattr(signal, name))
    assert game.finish() == 128 + getattr(signal, name)
    assert game.sane
    assert_nothing_lost(home)


def test_being_killed_loses_no_turn(game, home):
    game.process.kill()
    assert game.finish() == -signal.SIGKILL
    assert_nothing_lost(home)


def test_a_real_hang_up_ends_the_game_and_loses_no_turn(game, home):
    game.hang_up()
    assert game.finish() == 128 + signal.SIGHUP
    assert_nothing_lost(home)


def test_a_full_disk_is_told_and_the_fight_goes_on(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(scenario(crew(), foe(traits=["dummy"])))
    no_room = ("sh", "-c", 'ulimit -f 1; exec "$@"', "sh")
    with Terminal(*no_room, sys.executable, "-B", "-m", "game", "play", path, "--seed", "1") as terminal:
        terminal.wait_for("NOT SAVED")
        terminal.type(".")
        terminal.wait_for(" 0:02 ")


def test_keys_typed_while_the_game_closes_do_no_harm(game, home):
    game.type("q")
    game.wait_for("Continue")
    game.type("q" * 200)
    assert (game.finish(), game.sane) == (0, True)
    assert_nothing_lost(home)


def test_ctrl_c_quits(game, home):
    game.type("\x03")
    assert (game.finish(), game.sane) == (0, True)
    assert_nothing_lost(home)


@pytest.mark.parametrize("keys", ["", "?"])
def test_a_terminal_that_closes_with_no_signal_ends_the_game(keys):
    deaf = "from signal import *; pthread_sigmask(SIG_BLOCK, [SIGHUP, SIGCONT]); from game.cli.main import *; main()"
    with Terminal(sys.executable, "-c", deaf, "replay", "gunfight") as terminal:
        terminal.wait_for("REPLAY")
        terminal.type(keys)
        terminal.hang_up()
        assert terminal.finish() == 128 + signal.SIGHUP


def test_ctrl_z_gives_the_terminal_back_and_the_fight_carries_on(game):
    game.type("\x1a")
    game.until(lambda: game.sane)
    assert os.WIFSTOPPED(os.waitpid(game.process.pid, os.WUNTRACED)[1])
    drawn = len(game.output)
    game.process.send_signal(signal.SIGCONT)
    game.until(lambda: b" 0:03 " in game.output[drawn:])
    game.wait_for("f fire")
    game.type(".")
    game.wait_for(" 0:04 ")
