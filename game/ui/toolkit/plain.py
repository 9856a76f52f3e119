"""What is done to text on its way to the terminal."""

from unicodedata import category

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from game.explain.control_characters import harmless

_STAND_INS = {
    "#": "■╹╺┗╻┃┏┣╸┛━┻┓┫┳╋█▰▉▊▋▇▆",
    "-": "─╌╶╴–—▱▁",
    "|": "║▐│┆┊┄╵╷▏▎▍▌",
    "+": "╍╏╭╮╰╯└├┤┬┴┼✓",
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
    "<": "«◂◀←◣◤",
    "^": "▴▲↑°",
    "v": "▾▼↓",
    "/": "╱",
    "\\": "╲",
    "$": "◇◈",
    "H": "◘",
    '"': "▀",
    "(": "⌐",
    ")": "∟",
    "P": "▣¶",
    "}": "¤",
    "8": "§",
    "]": "◙",
    "{": "≡",
    "1": "¥",
    "W": "Ж",
    "!": "‼≠▽",
}


class _Ascii(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        symbol = code > 127 and category(char)[0] in "SP" and cell_len(char) == 1
        self[code] = "*" if symbol else char
        return self[code]


_TABLE = _Ascii({ord(symbol): plain for plain, symbols in _STAND_INS.items() for symbol in symbols})
_BREAKS = str.maketrans("\t\n", "  ")


class NoControls(LineFilter):
    """No name or message, wherever it came from, can give the terminal an order."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if all(segment.text.isprintable() for segment in segments):
            return segments
        shown = [segment._replace(text=harmless(segment.text).translate(_BREAKS)) for segment in segments]
        return Segment.adjust_line_length(shown, Segment.get_line_length(segments))


class PlainText(LineFilter):
    """The plain theme: every symbol of the game's own becomes ASCII. Letters stay as typed."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(_TABLE)) for segment in segments]
