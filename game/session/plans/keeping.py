"""Plans, kept from one sitting to the next in a file beside the saves, which know nothing of them."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from game.model.home import home
from game.record.library import fingerprint
from game.session.fight import Fight
from game.session.plans import standing_orders
from game.session.plans.planner import Planner
from game.session.plans.steps import Plan

PLANS, STANDING_ORDERS = "plans.json", "standing-orders.json"
MOST_FIGHTS = 20
MOST_BYTES = 2**22
Entries = dict[str, tuple[int, str]]
"""By each fight's fingerprint: a seal, and what was kept."""


class Kept(msgspec.Struct, frozen=True):
    """All that the player has told a crew, beyond the orders in the save."""

    plans: dict[int, Plan] = {}
    delegated: tuple[int, ...] = ()
    crew_follows: bool | None = None
    """None leaves it as the screen has it."""


def _entries(path: Path) -> Entries:
    """A file that cannot be read counts as empty."""
    try:
        with path.open("rb") as file:
            return msgspec.json.decode(file.read(MOST_BYTES), type=Entries)
    except (OSError, ValueError, RecursionError):
        return {}


def _seal(fight: Fight, text: str) -> int:
    """A checksum that holds only for this text, and for the fight just as it was left."""
    return crc32(msgspec.json.encode((len(fight.steps), fight.steps[-1:], text)))


def _write(path: Path, fight: Fight, text: str) -> None:
    entries, name = _entries(path), str(fingerprint(fight.header))
    was = entries.pop(name, None)
    if text:
        entries[name] = (_seal(fight, text), text)
    if entries.get(name) != was:
        draft = path.with_suffix(".new")
        draft.write_bytes(msgspec.json.encode(dict(list(entries.items())[-MOST_FIGHTS:])))
        draft.replace(path)


def _read(path: Path, fight: Fight) -> str:
    seal, text = _entries(path).get(str(fingerprint(fight.header)), (None, ""))
    return text if seal == _seal(fight, text) else ""


def keep(fight: Fight, planner: Planner) -> None:
    """Write the plans down. If that fails, the fighters only ask for their orders again."""
    follows = None if planner.crew_follows == planner.usually_follows else planner.crew_follows
    kept = Kept(planner.plans, tuple(sorted(planner.delegated)), follows)
    with suppress(OSError):
        _write(home() / PLANS, fight, "" if kept == Kept() or fight.over else msgspec.json.encode(kept).decode())
        _write(home() / STANDING_ORDERS, fight, "")


def recall(fight: Fight, planner: Planner) -> None:
    with suppress(KeyError, ValueError):  # Another release wrote it.
        if text := _read(home() / PLANS, fight):
            kept = msgspec.json.decode(text, type=Kept)
            planner.plans, planner.delegated = dict(kept.plans), set(kept.delegated)
            planner.crew_follows = planner.crew_follows if kept.crew_follows is None else kept.crew_follows
        elif text := _read(home() / STANDING_ORDERS, fight):
            standing_orders.adopt(text, fight, planner)
