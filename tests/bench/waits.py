"""The wait between a player's prompts with animation off, against the bare app's repaint of one row. Linux only.

python -m tests.bench.waits [--prompts 100] [SCENARIO or SEED ...]
"""

import argparse
import json
import sys
import tempfile
from math import ceil
from pathlib import Path
from statistics import median
from time import process_time

from game.content.generator import Brief, generate
from game.content.scenario import from_table, load, shipped
from tests.bench import screen
from tests.terminal import Terminal

MOST = 60
GENERATED = ("0", "1", "2", "3", "4", "5")
PLAY = "import sys; from tests.bench.waits import play; play(*sys.argv[1:])"


def play(name, prompts, report):
    """The real screen, on which the default bot answers each prompt once it is painted. Its thinking is not counted."""
    from game.cli.screens import show
    from game.ui.fight.screen import FightScreen
    from game.ui.launch import new_fight

    waits = []

    class Timed(FightScreen):
        ordered = None

        def command(self):
            super().command()
            self.call_after_refresh(self.answer)

        def debrief(self):
            self.call_after_refresh(self.answer)

        def answer(self):
            if self.ordered:
                waits.append((process_time() - self.ordered) * 1000)
            if self.fight.over or len(waits) == int(prompts):
                Path(report).write_text(json.dumps(waits))
                self.app.exit()
                return
            decision, self.briefing_up = self.fight.advice(), False
            self.ordered = process_time()
            self.start(self.flow(self.fight.play(decision)))

    fight = new_fight(from_table(generate(Brief(int(name)))) if name.isdigit() else load(name), 1)
    show(lambda: Timed(fight))


def waits_of(name, prompts):
    """In milliseconds of processor time, from the shortest."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('animation = "off"\n')
        report = Path(home, "waits.json")
        command = sys.executable, "-c", PLAY, name, str(prompts), str(report)
        with Terminal(*command, size=screen.SIZE, env={"HAIRTRIGGER_HOME": home}) as terminal:
            while terminal.process.poll() is None:
                terminal.read(0.1)
            assert report.exists(), terminal.text
        return sorted(json.loads(report.read_text()))


def row(name, waits, repaint):
    figures = median(waits), waits[ceil(0.99 * len(waits)) - 1], waits[-1]
    over = sum(wait > MOST * repaint for wait in waits)
    print(f"{name:16}{len(waits):8}" + "".join(f"{wait / repaint:9.0f}" for wait in figures) + f"{over:9}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fights", nargs="*", default=[*shipped(), *GENERATED], help="a number is a generated job")
    parser.add_argument("--prompts", type=int, default=100, help="the most in each fight")
    arguments, everything = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as cache:
        repaint = screen.measure(screen.BARE, "ready", cache).cursor_move_cpu_ms
    print(f"Waits in repaints of {repaint:.2f} ms; 99 in 100 should be within {MOST}")
    print(f"{'':16}{'prompts':>8}{'median':>9}{'99 in 100':>10}{'longest':>8}{'over':>9}")
    for name in arguments.fights:
        waits = waits_of(name, arguments.prompts)
        everything += waits
        row(f"generated {name}" if name.isdigit() else name, waits, repaint)
    row("all", sorted(everything), repaint)


if __name__ == "__main__":
    main()
