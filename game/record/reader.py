"""Reading a save. It is only ever data: events are applied, and no rule is run."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

import msgspec

from game.model.errors import BadInput
from game.model.events import Event
from game.model.log import Header, Step
from game.record.encoding import UNREADABLE, Unpacker, decode, refuse_control, undone
from game.record.soundness import check_event, check_header, check_pause, check_ruling
from game.record.writer import FORMAT, Ending
from game.world.apply import apply
from game.world.state import World

MOST_LINE_BYTES = 256 * 2**20
BLOCK = 32 * 2**20
"""How much is read at once. A save may be of any length."""

Witness = Callable[[Event], object]
"""Is shown each event just after it is applied."""


class _Version(msgspec.Struct):
    format: int


class Save:
    """A save whose header has been read. The rest fills in as `unfold` goes; `read` does it all at once."""

    def __init__(self, path: Path, held: BinaryIO | None = None) -> None:
        """Only a file with no sound header is refused. One that this game has locked is read through the `held`
        handle, since Windows lets no other read it."""
        self.path = path
        self._rows, length = _rows(path, held), 0
        for number, row in self._rows:  # noqa: B007 - the header's number is wanted below
            length += len(row)
            if row.removeprefix(BOM_UTF8).strip():
                break
        else:
            raise BadInput(f"{path}: line 1: the file is empty")
        self.header = read_header(f"{path}: line {number}", row)
        self._cast = self.header.setup
        """The setup, with the units that a referee has added so far."""
        undoes = self.header.refereed and any(b'"undo"' in row for _, row in _readable_rows(path, held))
        self._undone = undone(islice(_readable_rows(path, held), number, None)) if undoes else set()
        self._unpacker, self._last_line = Unpacker(), number
        self._to_undo = 0
        """How many undone steps have been passed, whose undo is still to come."""
        self.steps: list[Step] = []
        self.lines: list[int] = []
        """The line of the file that each step is on."""
        self.notes: dict[int, str] = {}
        """By the number of steps played at their moments."""
        self.world = World(self.header.setup)
        """As it stands after the last step."""
        self.ending = Ending(length, row.endswith(b"\n"))
        self.notice: str | None = None
        """That the last line was torn, and is left out."""
        self.damage: str | None = None
        """Where and why reading stopped short."""

    def whole(self) -> "Save":
        if self.damage:
            raise BadInput(self.damage)
        return self

    def unfold(self, witness: Witness | None = None) -> Iterator[Step]:
        """Read step by step, as far as the file is sound."""
        try:
            yield from self._unfold(witness)
        except BadInput as error:
            self.damage = str(error)

    def read_on(self) -> "Save":
        """Catch up with a file that has changed. If lines were only added this save is returned, or else a new one."""
        if self.notice or self.damage or not self.ending.newline:
            return read(self.path)
        rows = list(_rows(self.path, None, self.ending.length, self._last_line + 1))
        if any(b'"undo"' in row for _, row in rows):
            return read(self.path)
        self._rows = iter(rows)
        for _ in self.unfold():
            pass
        return self

    def admits(self, events: Iterable[Event]) -> bool:
        """Whether these could be the start of the next step."""
        world = self.world.copy()
        try:
            for event in events:
                apply(world, event)
                check_event(world, self._cast, event)
        except (ValueError, LookupError, AttributeError, TypeError):
            return False
        return True

    def _unfold(self, witness: Witness | None) -> Iterator[Step]:
        unpacker, (length, newline, events, decisions) = self._unpacker, self.ending
        for number, row in self._rows:
            self._last_line = number
            try:
                step = None if row.isspace() else self._take(number, row, unpacker, witness)
            except UNREADABLE as error:
                if row.endswith(b"\n"):
                    self.damage = f"{self.path}: line {number}: {error}"
                else:
                    self.notice = (
                        f"{self.path}: line {number} was cut short, so the fight stands as it was just before it"
                    )
                self.world = rebuild(self.header, self.steps)
                break
            length, newline = length + len(row), row.endswith(b"\n")
            events, decisions = len(unpacker.events), len(unpacker.decisions)
            if step:
                self.steps.append(step)
                self.lines.append(number)
                yield step
        self.ending = Ending(length, newline, events, decisions)

    def _take(self, number: int, row: bytes, unpacker: Unpacker, witness: Witness | None) -> Step | None:
        refuse_control(row)
        entry, world = decode(row), self.world
        if number in self._undone:
            if entry.note is None:
                unpacker.step(entry)  # Later lines may repeat its events by number.
                self._to_undo += 1
            return None
        if entry.undo and entry.note is None:
            if entry.undo > self._to_undo:
                raise ValueError("it takes back steps that cannot be taken back")
            self._to_undo -= entry.undo
            return None
        if entry.note is not None:
            if entry.at > len(self.steps):
                raise ValueError("its note is pinned to a moment that has not come")
            self.notes.pop(entry.at, None)
            self.notes |= {entry.at: entry.note} if entry.note else {}
            return None
        if world.ended:
            raise ValueError("the fight has already ended")
        step = unpacker.step(entry)
        if step.ruling:
            self._cast = check_ruling(world, self._cast, step.ruling)
        for event in step.events:
            try:
                apply(world, event)
                check_event(world, self._cast, event)
                if witness:
                    witness(event)
            except (LookupError, AttributeError, TypeError):
                raise ValueError(f"its '{type(event).__name__.lower()}' event does not fit the fight so far") from None
        check_pause(world)
        return step


def read(path: Path, held: BinaryIO | None = None) -> Save:
    save = Save(path, held)
    for _ in save.unfold():
        pass
    return save


def rebuild(header: Header, steps: Iterable[Step]) -> World:
    world = World(header.setup)
    for step in steps:
        for event in step.events:
            apply(world, event)
    return world


def _rows(path: Path, held: BinaryIO | None, offset: int = 0, number: int = 1) -> Iterator[tuple[int, bytes]]:
    """Its numbered lines. The file is not kept open between blocks, as Windows would then let no one move it."""
    try:
        if not S_ISREG((status := path.stat()).st_mode):
            raise BadInput(f"{path}: this is not a file")
        rest = b""
        for start in range(offset, status.st_size, BLOCK):
            with nullcontext(held) if held else path.open("rb") as file:
                file.seek(start)
                rows = BytesIO(rest + file.read(min(BLOCK, status.st_size - start))).readlines()
            rest = rows.pop() if rows and not rows[-1].endswith(b"\n") else b""
            yield from enumerate(rows, number)
            number += len(rows)
            if len(rest) > MOST_LINE_BYTES:
                raise BadInput(f"{path}: line {number}: a line may be at most {MOST_LINE_BYTES // 2**20} MB")
        if rest:
            yield number, rest
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _readable_rows(path: Path, held: BinaryIO | None) -> Iterator[tuple[int, bytes]]:
    with suppress(BadInput):
        yield from _rows(path, held)


def read_header(place: str, row: bytes) -> Header:
    row = row.removeprefix(BOM_UTF8)
    try:
        version = msgspec.json.decode(row, type=_Version).format
    except UNREADABLE:
        raise BadInput(f"{place}: this is not a Hairtrigger save") from None
    if version > FORMAT:
        raise BadInput(f"{place}: saved in format {version} by a newer Hairtrigger; this one reads up to {FORMAT}")
    try:
        refuse_control(row)
        header = msgspec.json.decode(row, type=Header)
        check_header(header)
    except UNREADABLE as error:
        raise BadInput(f"{place}: {error}") from None
    return header
