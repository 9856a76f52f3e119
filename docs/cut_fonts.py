"""Cuts DejaVu Sans Mono down to the letters and symbols that the game draws, for the exports to carry.

Run it with `uv run --with fonttools python -m docs.cut_fonts FOLDER`, where FOLDER holds the two TrueType files.
"""

import sys
from pathlib import Path

from fontTools import subset

from tests.ui.test_glyphs import IN_BOTH_FONTS, LATIN_LETTERS

FONTS = Path(__file__).parent.parent / "assets" / "fonts"
GREEK_AND_CYRILLIC = (*range(0x386, 0x3CF), *range(0x400, 0x460))
WANTED = {*range(0x20, 0x7F), *GREEK_AND_CYRILLIC, *map(ord, IN_BOTH_FONTS | LATIN_LETTERS)}

for source, name in (("DejaVuSansMono.ttf", "regular.woff"), ("DejaVuSansMono-Bold.ttf", "bold.woff")):
    # The names hold the copyright and the licence, which must go with every copy.
    options = subset.Options(flavor="woff", hinting=False, layout_features=[], name_IDs=["*"], notdef_outline=True)
    font, cutter = subset.load_font(str(Path(sys.argv[1], source)), options), subset.Subsetter(options)
    cutter.populate(unicodes=WANTED)
    cutter.subset(font)
    subset.save_font(font, str(FONTS / name), options)
