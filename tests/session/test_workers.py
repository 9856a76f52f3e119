import multiprocessing
import os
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


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_no_worker_outlives_a_game_that_ends_with_no_clean_up(method):
    """The workers hold the game's output open, so it is read to its end only once they are gone."""
    script = f"""
import multiprocessing, os, time
from game.session.workers import Workers
multiprocessing.set_start_method("{method}")
workers = Workers(time.sleep, 2)
workers.give([0, 100, 100, 100, 100])
print(workers.collect(None), len(multiprocessing.active_children()), flush=True)
os._exit(0)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("[(0, None)] 2\n", "")
