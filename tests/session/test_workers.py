import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from game.model.errors import BadInput
from game.session.workers import Workers


def finished(workers):
    done = []
    while not workers.idle:
        done += workers.collect(None)
    return sorted(done)


def test_every_task_is_answered_and_a_fault_is_raised_in_the_game():
    with Workers(int, 2) as workers:
        workers.give("123456789")
        assert finished(workers) == [(str(number), number) for number in range(1, 10)]
        workers.give("x")
        with pytest.raises(ValueError, match="invalid literal"):
            finished(workers)


def test_stopping_ends_a_task_under_way():
    with Workers(time.sleep, 2) as workers:
        workers.give([600] * 9)
        assert workers.collect() == [] and len(multiprocessing.active_children()) == 2
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported_and_not_waited_for():
    with Workers(os._exit) as workers, pytest.raises(BadInput, match="background process was ended"):
        workers.give([1])
        finished(workers)


def test_no_worker_is_a_fork_of_the_game(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    with Workers(int) as workers:
        workers.give("7")
        assert finished(workers) == [("7", 7)]


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be held back there")
def test_a_worker_that_is_still_loading_takes_no_notice_of_ctrl_c():
    with Workers(int) as workers:
        workers.give("7")
        early = workers.collect()
        os.kill(multiprocessing.active_children()[0].pid, signal.SIGINT)
        assert early + finished(workers) == [("7", 7)]


def test_no_worker_outlives_a_game_that_ends_with_no_clean_up():
    """The workers hold the game's output open, so it is read to its end only once they are gone."""
    script = """
import multiprocessing, os, time
from game.session.workers import Workers
workers = Workers(time.sleep, 2)
workers.give([0, 100, 100, 100, 100])
print(workers.collect(None), len(multiprocessing.active_children()), flush=True)
os._exit(0)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("[(0, None)] 2\n", "")
