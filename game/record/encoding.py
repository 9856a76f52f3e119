"""The lines that follow a save's header: steps, where a number stands for what was written before; notes; undos.

Events written out in full are numbered from 0 in the order of the file, and so are decisions. Most of a fight
repeats itself, so this halves the file, and it is read the faster.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Annotated

import msgspec

from game.model.base import Data
from game.model.events import AnyEvent, Damaged, Ended, Rolled, Second
from game.model.log import Step
from game.model.orders import Decision
from game.model.rulings import AnyRuling, Ruled

UNREADABLE = (ValueError, RecursionError, msgspec.MsgspecError)

_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]|(?<!\\)(?:\\\\)*\\(?:[bfrt]|u00(?:[0189][0-9a-f]|7f))", re.IGNORECASE)
_Count = Annotated[int, msgspec.Meta(ge=0)]


class SaveLine(Data, frozen=True):
    """A step; or else a note, pinned `at` the moment when that many steps have been played; or else how many
    of the steps that still stand are taken back by an `undo`. Those stay in the file, and are never played."""

    events: tuple[AnyEvent | Ruled | _Count, ...] | None = None
    decision: Decision | _Count | None = None
    note: str | None = None
    at: _Count = 0
    ruling: AnyRuling | None = None
    faces: tuple[_Count, ...] = ()
    undo: _Count = 0


encode = msgspec.json.Encoder().encode


@cache
def _decoder() -> msgspec.json.Decoder[SaveLine]:
    """It is slow to make, and a new fight reads nothing."""
    return msgspec.json.Decoder(SaveLine)


def decode(row: bytes) -> SaveLine:
    return _decoder().decode(row)


def refuse_control(row: bytes) -> None:
    if (b"\\" in row or b"\x7f" in row or b"\xc2" in row) and _CONTROL.search(row):
        raise ValueError("it holds a control character")


def undone(rows: Iterable[tuple[int, bytes]]) -> set[int]:
    """The numbers of the lines whose steps, or whose notes' moments, a later line takes back."""
    steps: list[int] = []
    notes: dict[int, int] = {}
    gone: set[int] = set()
    with suppress(*UNREADABLE):
        for number, row in rows:
            entry = SaveLine() if row.isspace() else decode(row)
            if entry.note is not None:
                notes[number] = entry.at
            elif entry.undo:
                if entry.undo > len(steps):
                    break
                gone.update(steps[-entry.undo :])
                del steps[-entry.undo :]
                gone.update(line for line, at in notes.items() if at > len(steps))
            elif entry.events is not None:
                steps.append(number)
    return gone


class Unpacker:
    def __init__(self) -> None:
        self.events: list[AnyEvent | Ruled] = []
        self.decisions: list[Decision] = []

    def step(self, entry: SaveLine) -> Step:
        if entry.events is None:
            raise ValueError("it is neither a step nor a note")
        events, decision = [], entry.decision
        try:
            for event in entry.events:
                if isinstance(event, int):
                    events.append(self.events[event])
                else:
                    events.append(event)
                    self.events.append(event)
            if isinstance(decision, int):
                decision = self.decisions[decision]
            elif decision:
                self.decisions.append(decision)
        except IndexError:
            raise ValueError("it repeats something that was never written") from None
        return Step(tuple(events), decision, entry.ruling, entry.faces)


class _Numbering:
    def __init__(self) -> None:
        self.count = 0
        self._numbers: dict[bytes, int] = {}

    def pack(self, item: AnyEvent | Ruled | Decision) -> bytes:
        """Dice, rulings and the clock are always written out, so that they can be searched for in the file."""
        text = encode(item)
        if text in self._numbers:
            return b"%d" % self._numbers[text]
        if not isinstance(item, (Rolled, Damaged, Ruled, Second, Ended)):
            self._numbers[text] = self.count
        self.count += 1
        return text


class Packer:
    def __init__(self) -> None:
        self._events, self._decisions = _Numbering(), _Numbering()

    def carry_on_from(self, events: int, decisions: int) -> None:
        """The file already holds this many of each, written out in full."""
        self._events.count, self._decisions.count = events, decisions

    def line(self, step: Step) -> bytes:
        cause = b',"decision":' + self._decisions.pack(step.decision) if step.decision else b""
        cause += b',"ruling":' + encode(step.ruling) if step.ruling else b""
        cause += b',"faces":' + encode(step.faces) if step.faces else b""
        return b'{"events":[%b]%b}\n' % (b",".join(map(self._events.pack, step.events)), cause)
