"""A report of a fault in the game, kept for whoever will mend it."""

import platform
import traceback
from datetime import datetime
from importlib.metadata import version

from game.model.home import home


def report(error: BaseException) -> str:
    """Write the report, and give what to tell the player."""
    path = home() / "crashes" / f"{datetime.now():%Y-%m-%d-%H%M%S}.txt"
    heading = f"Hairtrigger {version('hairtrigger')}, Python {platform.python_version()}, {platform.platform()}\n\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(heading + "".join(traceback.format_exception(error)), encoding="utf-8")
        kept = f"The report is in {path}"
    except OSError as trouble:
        kept = f"No report could be written: {trouble.strerror}."
    return f"Hairtrigger has hit a fault of its own: {error!r}\nEvery finished turn is saved. {kept}"
