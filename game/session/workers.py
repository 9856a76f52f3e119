"""Work that is done in other processes, which can be dropped at any moment and never outlive the game."""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import Generic, Self, TypeVar

from game.model.errors import BadInput

TaskT = TypeVar("TaskT")
AnswerT = TypeVar("AnswerT")
AHEAD = 3
"""How many tasks a worker holds, so that it is not idle between one `collect` and the next."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl+C waits until this is left. A process that is started meanwhile never gets one, even as it loads."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # The first spawn would start it, which lets Ctrl+C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    """The job comes first down the pipe, and then the tasks."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        job = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                answer = job(task)
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            pipe.send(answer)


class Workers(Generic[TaskT, AnswerT]):
    """A pool of processes. Each has its own copy of `job`, which may keep state between tasks.

    `multiprocessing.Pool` waits for ever on a worker that has died, and an executor cannot stop a task under way.
    """

    def __init__(self, job: Callable[[TaskT], AnswerT], count: int = 1) -> None:
        self._job, self._count = pickle.dumps(job), count
        self._waiting: deque[TaskT] = deque()
        self._held: dict[Connection, deque[TaskT]] = {}
        self._processes: list[BaseProcess] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def idle(self) -> bool:
        return not self._waiting and not any(self._held.values())

    def give(self, tasks: Iterable[TaskT]) -> None:
        self._waiting += tasks

    def collect(self, patience: float | None = 0) -> list[tuple[TaskT, AnswerT]]:
        """The finished tasks and their answers.

        This waits up to `patience` seconds for the first. If a task raised an exception, it is raised here.
        """
        done: list[tuple[TaskT, AnswerT]] = []
        try:
            self._hand_out()
            while not self.idle and (ready := wait(list(self._held), 0 if done else patience)):
                for pipe in (pipe for pipe in self._held if pipe in ready):
                    answer = pipe.recv()
                    done.append((self._held[pipe].popleft(), answer))
            self._hand_out()
        except (EOFError, OSError):
            raise BadInput("hairtrigger: a background process was ended, or could not be started") from None
        for _, answer in done:
            if isinstance(answer, Exception):
                raise answer
        return done

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for pipe in self._held:
            pipe.close()
        self._processes, self._held, self._waiting = [], {}, deque()

    def _hand_out(self) -> None:
        """One worker is started at a time, so that the screen can answer in between."""
        if self._waiting and len(self._held) < self._count:
            self._start_one()
        while self._waiting and len(self._held[pipe := min(self._held, key=lambda one: len(self._held[one]))]) < AHEAD:
            self._held[pipe].append(self._waiting.popleft())
            pipe.send(self._held[pipe][-1])

    def _start_one(self) -> None:
        """Start a worker.

        It is spawned on every system, because the screen has threads and a fork could inherit a lock that one holds.
        """
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True)
        # Spawning asks for the number of stderr's file, and Textual's stand-in for stderr has none.
        with (
            theirs,
            Path(os.devnull).open("w", encoding="utf-8") as nowhere,
            redirect_stderr(nowhere),
            _interrupts_held(),
        ):
            process.start()
            self._processes.append(process)
            self._held[ours] = deque()
        ours.send_bytes(self._job)
