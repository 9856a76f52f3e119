"""Keeping saves: notes, names, deletion, and the way back from a fight taken over to its original."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from zlib import crc32

from game.model.errors import BadInput
from game.model.log import Header, Step
from game.model.naming import DEVICE
from game.record import folder
from game.record.encoding import encode
from game.record.reader import Save, read
from game.record.writer import SUFFIX, Ending, Writer

_UNSAFE = re.compile(rf'[%/\\:*?"<>|]|^\.|[. ]$|^(?={DEVICE.pattern}).', re.I)
"""What some system forbids in a file's name."""
SHIPPED = "it ships with the game, and cannot be changed"


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == folder.shipped_folder().resolve()


@contextmanager
def _held(path: Path) -> Iterator[Writer]:
    """A save, if it may be changed and no other copy of the game is writing it."""
    if is_shipped(path):
        raise BadInput(f"{path.name}: {SHIPPED}")
    try:
        with closing(Writer.reopen(path)) as writer:
            yield writer
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def pin(path: Path, at: int, text: str) -> None:
    """Append a note, which replaces any at the same moment; one with no text removes it. The save keeps its date."""
    with _held(path) as writer:
        status = path.stat()
        ending = Ending(status.st_size, True) if writer.ends_a_line() else read(path, writer.file).whole().ending
        writer.carry_on_from(ending)
        writer.note(at, text)
    if writer.trouble:
        raise BadInput(f"{path}: {writer.trouble}")
    with suppress(OSError):
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def rename(path: Path, name: str) -> Path:
    """Any name will do: what a file's name cannot hold is written as in a URL. No other save is ever replaced."""
    renamed = path.with_name(_UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name) + SUFFIX)
    with _held(path) as writer:
        if not name:
            raise BadInput("a save needs a name")
        if renamed.exists() and not renamed.samefile(path):
            raise BadInput(f"there is already a save named {name}")
        writer.close()  # Windows moves no file that is open.
        return path.rename(renamed)


def delete(path: Path) -> None:
    with _held(path) as writer:
        writer.close()
        path.unlink()


def fingerprint(header: Header) -> int:
    return crc32(encode(header))


def keep_original(path: Path) -> None:
    """Copy a fight that is being taken over, if it lies where it could not be found again. Its name is kept."""
    with suppress(OSError):
        if path.resolve().parent != folder.own_folder().resolve() and not is_shipped(path):
            content = path.read_bytes()
            copy = folder.originals_folder() / f"{crc32(content):08x}" / (path.stem + SUFFIX)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists() or copy.read_bytes() != content:  # A write that failed would spoil a good copy.
                copy.write_bytes(content)


def _copies(name: str) -> list[Path]:
    """The kept originals of one name, the newest first. Others may have the same start, and another end."""
    with suppress(OSError):
        named = (copy for copy in folder.originals_folder().glob(f"*/*{SUFFIX}") if folder.name_of(copy) == name)
        return sorted(named, key=lambda copy: copy.stat().st_mtime_ns, reverse=True)
    return []


def original_of(header: Header, steps: Sequence[Step]) -> Save:
    """The save from which this fight was taken over, even if it has been renamed or moved since."""
    handover = header.handovers[-1]
    named, copies = folder.find_save(handover.source), _copies(handover.source)
    for found in folder.glances(chain([named], copies, folder.own_saves(), folder.shipped_saves())):
        if fingerprint(found.header) == handover.fingerprint:
            save = read(found.path)
            if save.steps[: handover.step] == list(steps[: handover.step]):
                return save
    raise BadInput(
        f"the fight that this one was taken over from, {handover.source or 'never saved'}, is not among the saves"
    )
