"""A key on a 512 x 512 map against the same on `crossfire`, on Linux: `uv run python -m tests.bench.big_map [ROUNDS]`.

Both big maps have `crossfire` in their top left corner. In one it repeats to the right and below, and in the other the
rest is bare floor, where sight and paths run furthest.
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
    "import pathlib, sys; from game.ui.app import Hairtrigger; from game.content import document; "
    "from game.ui.workshop import editor; "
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


def enlarged(path, *, bare):
    rows, side = load("crossfire").ground.rows, MOST_CELLS_A_SIDE
    table = tomllib.loads(shipped()["crossfire"].read_text("utf-8"))
    big = [row.ljust(side, ".") for row in (*rows, *[""] * side)] if bare else [row * side for row in rows] * side
    table["map"] = "\n".join(row[:side] for row in big[:side])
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
    print(f"{'cpu ms a key':22}{'crossfire':>10}{'repeated':>10}{'ratio':>7}{'bare':>10}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        paths = shipped()["crossfire"], *(enlarged(Path(folder, f"{bare}.toml"), bare=bare) for bare in (False, True))
        for name, case in CASES.items():
            runs = [[measure(path, *case) for path in paths] for _ in range(rounds)]
            small, *bigs = map(min, zip(*runs, strict=True))
            print(f"{name:22}{small:10.1f}" + "".join(f"{big:10.1f}{big / small:7.2f}" for big in bigs), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
