"""The die that a referee's table is waiting for. It is no part of the fight, and lies in a file beside the save."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from game.model.base import Data
from game.model.chance import WantedDie
from game.model.events import AnyEvent
from game.record.encoding import UNREADABLE, encode, refuse_control

MOST_BYTES = 2**24


class Waiting(Data, frozen=True):
    length: int
    """The save's length in bytes. Once the save has grown, this record is out of date."""
    events: tuple[AnyEvent, ...]
    """The events of the unfinished step so far."""
    wanted: WantedDie


def beside(save: Path) -> Path:
    return save.with_name(f".{save.stem}.die")


def post(save: Path, events: Iterable[AnyEvent], wanted: WantedDie) -> None:
    """If it cannot be written, the table goes on all the same."""
    with suppress(OSError):
        beside(save).write_bytes(encode(Waiting(save.stat().st_size, tuple(events), wanted)))


def withdraw(save: Path) -> None:
    with suppress(OSError):
        beside(save).unlink()


def read_waiting(save: Path) -> Waiting | None:
    """None also for a file that is half written, or damaged."""
    with suppress(OSError, *UNREADABLE):
        if beside(save).is_file():
            with beside(save).open("rb") as file:
                text = file.read(MOST_BYTES)
            refuse_control(text)
            return msgspec.json.decode(text, type=Waiting)
    return None
