"""Drawing and dragging a plan, against a bare Textual app, on Linux: `uv run python -m tests.bench.plans [ROUNDS]`."""

import sys
import tempfile
from statistics import median

from tests.bench.screen import BARE, GAME, MOVES, SIZE, drain, key_cost
from tests.terminal import Terminal

STEPS = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
FIRST, SECOND = (37, 14), (67, 17)
"""The columns and rows of two waypoints in the street."""


def mouse(button, at, end="M"):
    return f"\x1b[<{button};{at[0]};{at[1]}{end}"


def click(at):
    return mouse(0, at) + mouse(0, at, "m")


def drag():
    """The first waypoint goes twice round a square, two columns to a cell."""
    x, y = FIRST
    for key in MOVES[::-1]:
        x, y = x + 2 * STEPS[key][0], y + STEPS[key][1]
        yield mouse(32, (x, y))


def measure(arguments, sign, setting_up, inputs, cache):
    """The median milliseconds, by the wall and of the processor. `setting_up` pairs an input with what it shows."""
    with tempfile.TemporaryDirectory() as home:
        env = {"HAIRTRIGGER_HOME": home, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        with Terminal(sys.executable, *arguments, size=SIZE, env=env) as terminal:
            terminal.until(lambda: sign.encode() in terminal.output)
            drain(terminal, 0.5)
            for typed, shown in setting_up:
                terminal.type(typed)
                terminal.wait_for(shown)
                drain(terminal, 0.2)
            walls, cpus = zip(*(key_cost(terminal, typed) for typed in inputs), strict=True)
            return median(walls), median(cpus)


def main(rounds=3):
    planned = [("P", "PLAN"), (click(FIRST), "or a drag"), ("#", "wait for go-code"), (click(SECOND), "A+")]
    grabbed = (mouse(0, FIRST) + mouse(32, (FIRST[0] + 2, FIRST[1])), "Move it where")
    cases = {
        "bare app": (BARE, "ready", [], MOVES),
        "drawing": (GAME, "━", planned, MOVES),
        "dragging": (GAME, "━", [*planned, grabbed], list(drag())),
    }
    with tempfile.TemporaryDirectory() as cache:
        runs = [{name: measure(*case, cache) for name, case in cases.items()} for _ in range(rounds)]
    best = {name: [min(run[name][index] for run in runs) for index in (0, 1)] for name in cases}
    print(f"{'':10}{'wall ms':>9}{'ratio':>7}{'cpu ms':>9}{'ratio':>7}")
    for name, (wall, cpu) in best.items():
        print(f"{name:10}{wall:9.1f}{wall / best['bare app'][0]:7.2f}{cpu:9.1f}{cpu / best['bare app'][1]:7.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
