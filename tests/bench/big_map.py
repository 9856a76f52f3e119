"""A key on a 512 x 512 map against the same on `crossfire`, on Linux: `uv run python -m tests.bench.big_map [ROUNDS]`.

The big map is `crossfire` itself, repeated to the right and below, so that the screen shows the same things.
"""

import sys
import tempfile
import tomllib
from pathlib import Path
from statistics import median

from game.content.scenario import load, shipped
from game.content.writing import to_toml
from game.model.setup import MOST_CELLS_A_SIDE
from tests.bench.screen import MOVES, SIZE, drain, key_cost
from tests.terminal import Terminal

EDITOR = (
    "import pathlib, sys; from game.ui.app import Hairtrigger; from game.ui.workshop import document, editor; "
    "Hairtrigger(lambda: editor.Editor(document.Document.open(pathlib.Path(sys.argv[1])))).run()"
)
CASES = {
    "cursor move": ("play", "g", MOVES),
    "aim panel, and back": ("play", "", "f\x1b" * 4),
    "step, and undo": ("play", "", "hz" * 4),
    "end of a turn": ("play", "", "." * 8),
    "editor cursor": ("edit", "", MOVES),
    "editor brush": ("edit", "~\r", "llllkkkk"),
}
"""The screen, the keys that lead there, and the keys that are timed."""


def tiled(path):
    rows, side = load("crossfire").ground.rows, MOST_CELLS_A_SIDE
    table = tomllib.loads(shipped()["crossfire"].read_text("utf-8"))
    table["map"] = "\n".join((rows[y % len(rows)] * side)[:side] for y in range(side))
    path.write_text(to_toml(table), "utf-8")
    return path


def measure(path, screen, opening, keys):
    """The median processor time of a key, in milliseconds."""
    arguments = ("-m", "game", "play", str(path), "--seed", "1") if screen == "play" else ("-c", EDITOR, str(path))
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('animation = "off"\n')
        with Terminal(sys.executable, *arguments, size=SIZE, env={"HAIRTRIGGER_HOME": home}) as terminal:
            terminal.until(lambda: "━".encode() in terminal.output)
            drain(terminal, 0.7)
            terminal.type(opening)
            drain(terminal, 0.3)
            return median(key_cost(terminal, key)[1] for key in keys)


def main(rounds=3):
    print(f"{'cpu ms a key':22}{'512':>8}{'crossfire':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        paths = tiled(Path(folder, "big.toml")), shipped()["crossfire"]
        for name, case in CASES.items():
            runs = [[measure(path, *case) for path in paths] for _ in range(rounds)]
            big, small = map(min, zip(*runs, strict=True))
            print(f"{name:22}{big:8.1f}{small:10.1f}{big / small:8.2f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
