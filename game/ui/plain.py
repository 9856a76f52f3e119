"""The plain theme: every symbol of the game's own becomes ASCII on its way to the terminal. Letters stay as typed."""

from unicodedata import category

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "#": "■╹╺┗╻┃┏┣╸┛━┻┓┫┳╋█▰▉▊▋▇▆",
    "-": "─╌╶╴–—▱▁",
    "|": "║▐│┆┄╵╷▏▎▍▌",
    "+": "╍╏╭╮╰╯├┤┬┴┼✓",
    "=": "▄▅═",
    "%": "▓",
    "&": "▒",
    ":": "░▚",
    "o": "▫□◉▪○",
    "0": "●",
    ".": "·…▂▃",
    "`": "˙",
    "*": "◎☼◆•∙◊",
    ",": "„◦",
    "~": "≈",
    "T": "♣Ŧ",
    "X": "╳†",
    "x": "×",
    ">": "»▸▶›→◢◥",
    "<": "◂◀‹←◣◤",
    "^": "▴▲↑°",
    "v": "▾▼↓",
    "/": "╱",
    "\\": "╲",
    "$": "◇",
    "H": "◘",
    '"': "▀",
    "(": "⌐",
    "P": "▣¶",
    "W": "Ж",
    "!": "≠▽",
}


class _Ascii(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        symbol = code > 127 and category(char)[0] in "SP" and cell_len(char) == 1
        self[code] = "*" if symbol else char
        return self[code]


_TABLE = _Ascii({ord(symbol): plain for plain, symbols in _STAND_INS.items() for symbol in symbols})


class PlainText(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(_TABLE)) for segment in segments]
