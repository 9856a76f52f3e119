"""Draws docs/fight.gif from the demonstration gunfight: `uv run python docs/draw_animation.py`."""

from pathlib import Path

from game.record.folder import shipped_saves
from game.record.reader import Save
from game.session.reel import Reel
from game.ui.export.animation import as_gif

FIRST, LAST = 1, 4

save = Save(next(path for path in shipped_saves() if path.stem == "gunfight"))
Path(__file__).with_name("fight.gif").write_bytes(as_gif(Reel(save.header, save), None, FIRST, LAST))
