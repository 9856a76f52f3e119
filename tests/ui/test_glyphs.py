"""The game draws only with symbols that the usual terminal fonts have."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IN_BOTH_FONTS = frozenset(
    "¡¢£¤¥¦§©«¬®°±¶·»¿×÷˙·–—―‘’“”„†‡•…‰′″‹›‼‾€℅№℗™℮←↑→↓↔↕↨⇡⇣∂∆∏∑−∕∙√∞∟∩∫≈≠≡≢≣≤≥⌐⌠⌡─━│"
    "┃┄┅┆┇┈┉┊┋┌┍┎┏┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏═║╒"
    "╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿▀▁▂▃▄▅▆▇█▉▊▋▌▍▎▏▐░▒▓▔▕▖▗▘▙▚▛▜▝▞▟■□▢"
    "▣▤▥▦▧▨▩▪▫▬▭▮▯▰▱▲△▴▵▶▷▸▹►▻▼▽▾▿◀◁◂◃◄◅◆◇◈◉◊○◌◍◎●◐◑◒◓◔◕◖◗◘◙◚◛◜◝◞◟◠◡◢◣◤◥◦◧◨◩◪◫◬◭◮◯◰◱◲"
    "◳◴◵◶◷◸◹◺◻◼◿☙☺☻☼♀♂♠♣♥♦♪♫✓❧❬❭❮❯⨯⬒⬓⬔⬕⬖⬗⬘⬙⬚¹²³½¼¾"
    "ŦΩωЖ"
)
"""From the character maps of Cascadia 2005.150, whose Code and Mono differ only in ligatures, and DejaVu Sans Mono."""
LATIN_LETTERS = frozenset(filter(str.isalpha, map(chr, range(0xC0, 0x17F))))


@pytest.mark.parametrize("pattern", ["game/**/*.py", "assets/**/*.toml", "assets/**/*.md", "maps/**/*.toml"])
def test_every_symbol_is_in_cascadia_mono_and_dejavu_sans_mono(pattern):
    texts = {path: path.read_text(encoding="utf-8") for path in ROOT.glob(pattern)}
    lacking = [
        (path.name, char)
        for path, text in texts.items()
        for char in set(text) - IN_BOTH_FONTS - LATIN_LETTERS
        if not char.isascii()
    ]
    assert texts
    assert lacking == []
