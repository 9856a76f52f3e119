"""Reading a save. It is only ever data: events are applied, and no rule is run."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

import msgspec

from game.model.errors import BadInput
from game.model.events import Ended
from game.model.log import Header, Step
from game.record.soundness import check_event, check_header, check_pause
from game.record.writer import FORMAT
from game.world.apply import apply
from game.world.state import World

MOST_BYTES = 256 * 2**20
_TAIL = 2**16
_UNREADABLE = (ValueError, RecursionError, msgspec.MsgspecError)
_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]|(?<!\\)(?:\\\\)*\\(?:[bfrt]|u00(?:[0189][0-9a-f]|7f))", re.IGNORECASE)


class _Version(msgspec.Struct):
    format: int


_steps = msgspec.json.Decoder(Step)


class Save(NamedTuple):
    path: Path
    header: Header
    steps: list[Step]
    lines: list[int]
    """The line of the file that each step is on."""
    world: World
    """As it stands after the last step."""
    length: int
    """The bytes read as whole lines."""
    newline: bool
    """Whether those bytes end in one."""
    notice: str | None = None
    """That the last line was torn, and is left out."""
    damage: str | None = None
    """Where and why reading stopped short."""

    def whole(self) -> "Save":
        if self.damage:
            raise BadInput(self.damage)
        return self


def read(path: Path) -> Save:
    """Read as far as the file is sound. Only a file with no sound header is refused."""
    try:
        if not S_ISREG((status := path.stat()).st_mode):
            raise BadInput(f"{path}: this is not a file")
        if status.st_size > MOST_BYTES:
            raise BadInput(f"{path}: a save may be at most {MOST_BYTES // 2**20} MB")
        rows = path.read_bytes().splitlines(keepends=True)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    first = next((index for index, row in enumerate(rows) if row.removeprefix(BOM_UTF8).strip()), None)
    if first is None:
        raise BadInput(f"{path}: line 1: the file is empty")
    header = _header(f"{path}: line {first + 1}", rows[first])
    steps: list[Step] = []
    lines: list[int] = []
    world, good, notice, damage = World(header.setup), first + 1, None, None
    for number, row in enumerate(rows[first + 1 :], first + 2):
        if row.strip():
            try:
                steps.append(_take(world, row))
            except _UNREADABLE as error:
                if number == len(rows) and not row.endswith(b"\n"):
                    notice = f"{path}: line {number} was cut short, so the fight stands as it was just before it"
                else:
                    damage = f"{path}: line {number}: {error}"
                world = rebuild(header, steps)
                break
            lines.append(number)
        good = number
    return Save(
        path, header, steps, lines, world, sum(map(len, rows[:good])), rows[good - 1].endswith(b"\n"), notice, damage
    )


def rebuild(header: Header, steps: list[Step]) -> World:
    world = World(header.setup)
    for step in steps:
        for event in step.events:
            apply(world, event)
    return world


def _header(place: str, row: bytes) -> Header:
    row = row.removeprefix(BOM_UTF8)
    try:
        version = msgspec.json.decode(row, type=_Version).format
    except _UNREADABLE:
        raise BadInput(f"{place}: this is not a Hairtrigger save") from None
    if version > FORMAT:
        raise BadInput(f"{place}: saved in format {version} by a newer Hairtrigger; this one reads up to {FORMAT}")
    try:
        _refuse_control(row)
        header = msgspec.json.decode(row, type=Header)
        check_header(header)
    except _UNREADABLE as error:
        raise BadInput(f"{place}: {error}") from None
    return header


def _refuse_control(row: bytes) -> None:
    if _CONTROL.search(row):
        raise ValueError("it holds a control character")


def _take(world: World, row: bytes) -> Step:
    _refuse_control(row)
    step = _steps.decode(row)
    if world.ended:
        raise ValueError("the fight has already ended")
    for event in step.events:
        try:
            apply(world, event)
            check_event(world, event)
        except (LookupError, AttributeError, TypeError):
            raise ValueError(f"its '{type(event).__name__.lower()}' event does not fit the fight so far") from None
    check_pause(world)
    return step


class Glance(NamedTuple):
    path: Path
    header: Header
    finished: bool


def glance(path: Path) -> Glance | None:
    """A save's header, and whether it has ended, without reading the rest. None if it is no save."""
    try:
        with path.open("rb") as file:
            header = _header(str(path), file.readline(MOST_BYTES))
            file.seek(max(file.tell(), path.stat().st_size - _TAIL))
            last = file.read().rstrip().rpartition(b"\n")[2]
    except (OSError, BadInput):
        return None
    try:
        finished = any(isinstance(event, Ended) for event in _steps.decode(last).events)
    except _UNREADABLE:
        finished = False
    return Glance(path, header, finished)
