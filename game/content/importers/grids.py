"""Maps that are already a character a cell: plain text, and the Moving AI benchmarks."""

import re

from game.content.entry import Problems, quoted
from game.content.ground import drawn_rows
from game.content.importers.report import Report, counted
from game.model.errors import BadInput
from game.model.setup import MOST_CELLS_A_SIDE
from game.model.terrain import TERRAINS

_MOVING_AI = {".": ".", "G": ".", "@": "#", "O": "#", "T": "#", "S": ",", "W": "#"}
"""Its trees and water cannot be entered from land, where the game's can be climbed and waded, so they are walls."""
_DRAWN_WALLS = "".join(map(chr, range(0x2500, 0x2580))) + "█▓▒■"
_PLAIN = {
    **{char.swapcase(): char for char in TERRAINS},
    **{char: char for char in TERRAINS},
    **dict.fromkeys(_DRAWN_WALLS, "#"),
    **dict.fromkeys("@<>·", "."),
    "'": "/",
    '"': ";",
}


def check_size(width: int, height: int, source: str) -> None:
    if max(width, height) > MOST_CELLS_A_SIDE:
        limit = f"{MOST_CELLS_A_SIDE} x {MOST_CELLS_A_SIDE}"
        raise BadInput(f"{source}: map: is {width} x {height} m; the limit is {limit}")


def _rows(text: str, first_line: int, source: str) -> tuple[list[str], int]:
    """The rows without their margins, and the line of the file that the first is on."""
    first_line += text.count("\n", 0, len(text) - len(text.lstrip()))
    if (height := text.strip().count("\n") + 1) > MOST_CELLS_A_SIDE:
        check_size(len(text.lstrip().partition("\n")[0].rstrip()), height, source)
    rows = drawn_rows(text)
    check_size(max(map(len, rows)), len(rows), source)
    return rows, first_line


def _translate(rows: list[str], first_line: int, legend: dict[str, str], known: str, problems: Problems) -> list[str]:
    strange: set[str] = set()
    for line, row in enumerate(rows, first_line):
        for char in sorted(set(row) - legend.keys() - strange, key=row.index):
            strange.add(char)
            problems.add(f"line {line}", f"unknown map character {quoted(char)}; use one of {' '.join(known)}")
    problems.raise_any()
    table = str.maketrans(legend)
    return [row.translate(table) for row in rows]


def _without_corners(rows: list[str]) -> list[str]:
    """In a map ruled with - and |, a + where the two meet is wall."""

    def ruled(x: int, y: int, char: str) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] in (char, "+")

    def corner(x: int, y: int) -> bool:
        return (ruled(x - 1, y, "-") or ruled(x + 1, y, "-")) and (ruled(x, y - 1, "|") or ruled(x, y + 1, "|"))

    return [
        "".join("#" if char == "+" and corner(x, y) else char for x, char in enumerate(row))
        for y, row in enumerate(rows)
    ]


def read_plain(text: str, source: str, report: Report) -> str:
    """The game's own characters, and the usual ways of drawing a roguelike level or a maze."""
    rows, first_line = _rows(text, 1, source)
    used = set("".join(rows))
    dotted = not used.isdisjoint(".·")
    legend = _PLAIN | {" ": "#" if dotted else "."}
    if used.isdisjoint("#" + _DRAWN_WALLS):
        if used >= {"-", "|"}:
            rows, legend = _without_corners(rows), legend | dict.fromkeys("-|" if dotted else "-|+", "#")
        else:
            legend |= dict.fromkeys("Xx", "#")
    if marks := sum(map(text.count, "@<>")):
        report(f"Left out: {counted(marks, 'mark')} for a start or stairs (@ < >), read as floor.")
    width = max(map(len, rows))
    padded = [row.ljust(width) for row in rows]
    return "\n".join(_translate(padded, first_line, legend, "".join(TERRAINS), Problems(source)))


def read_moving_ai(text: str, source: str, report: Report) -> str:
    problems, opening = Problems(source), text[:4096]
    marker = re.search(r"^[ \t]*map[ \t]*$", opening, re.IGNORECASE | re.MULTILINE)
    stated = {key.lower(): int(n) for key, n in re.findall(r"(height|width)\s+([0-9]{1,9})\b", opening, re.IGNORECASE)}
    if marker is None or len(stated) < 2:
        raise BadInput(f"{source}: top: a Moving AI map opens with the lines 'type', 'height N', 'width N' and 'map'")
    check_size(stated["width"], stated["height"], source)
    rows, first_line = _rows(text[marker.end() :], text.count("\n", 0, marker.end()) + 1, source)
    if len(rows) != stated["height"]:
        problems.add("map", f"has {len(rows)} rows where its height says {stated['height']}")
    for line, row in enumerate(rows, first_line):
        if len(row) != stated["width"]:
            problems.add(f"line {line}", f"has {len(row)} cells where its width says {stated['width']}")
    rows = [row.upper() for row in rows]
    for letter, name in (("W", "water"), ("T", "trees")):
        if cells := sum(row.count(letter) for row in rows):
            report(f"Made wall: {counted(cells, 'cell')} of {name} ({letter}), which cannot be entered in this format.")
    return "\n".join(_translate(rows, first_line, _MOVING_AI, "".join(_MOVING_AI), problems))
