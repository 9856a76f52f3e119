"""The screen's speed against a bare Textual app, on Linux: `uv run python -m tests.bench.screen [ROUNDS]`."""

import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.terminal import Terminal

SIZE = (120, 40)
GAME = ("-m", "game", "play", "crossfire", "--seed", "1")
BARE = (str(Path(__file__).with_name("bare_app.py")),)
MOVES = "llllkkkkhhhhjjjj" * 2
QUIET, IDLE = 0.04, 1.0


class Figures(NamedTuple):
    first_frame_wall_ms: float
    first_frame_cpu_ms: float
    cursor_move_wall_ms: float
    cursor_move_cpu_ms: float
    peak_memory_mb: float
    idle_cpu_ms_a_second: float


def cpu_ms(terminal):
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def drain(terminal, quiet):
    """Read until the output stops, and give the time of its last byte."""
    last = time.perf_counter()
    while terminal.read(quiet):
        last = time.perf_counter()
    return last


def key_cost(terminal, key):
    cpu, began = cpu_ms(terminal), time.perf_counter()
    terminal.type(key)
    assert terminal.read(5), "the key painted nothing"
    return (drain(terminal, QUIET) - began) * 1000, cpu_ms(terminal) - cpu


def measure(arguments, sign, cache):
    """`sign` is text that is sent with the first whole frame. Bytecode is kept in `cache`."""
    with tempfile.TemporaryDirectory() as home:
        env = {"HAIRTRIGGER_HOME": home, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        began = time.perf_counter()
        with Terminal(sys.executable, *arguments, size=SIZE, env=env) as terminal:
            terminal.until(lambda: sign.encode() in terminal.output)
            first = (time.perf_counter() - began) * 1000, cpu_ms(terminal)
            drain(terminal, 0.5)
            terminal.type("g")
            drain(terminal, 0.3)
            walls, cpus = zip(*(key_cost(terminal, key) for key in MOVES), strict=True)
            drain(terminal, 0.3)
            cpu = cpu_ms(terminal)
            time.sleep(IDLE)
            idle = (cpu_ms(terminal) - cpu) / IDLE
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())
            return Figures(*first, median(walls), median(cpus), int(peak[1]) / 1024, idle)


def main(rounds=5):
    with tempfile.TemporaryDirectory() as cache:
        _warm_up, *pairs = [(measure(GAME, "━", cache), measure(BARE, "ready", cache)) for _ in range(1 + rounds)]
    games, bares = zip(*pairs, strict=True)
    print(f"{'':22}{'game':>8}{'bare':>8}{'ratio':>8}")
    for name in Figures._fields:
        game, bare = (min(getattr(run, name) for run in runs) for runs in (games, bares))
        print(f"{name.replace('_', ' '):22}{game:8.1f}{bare:8.1f}{game / bare if bare else 0:8.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
