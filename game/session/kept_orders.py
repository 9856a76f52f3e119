"""Standing orders, kept from one sitting to the next in a file beside the saves, which know nothing of them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from zlib import crc32

import msgspec

from game.model.home import home
from game.record.library import fingerprint
from game.session import standing as s
from game.session.fight import Fight

MOST_FIGHTS = 20
MOST_BYTES = 2**20
_KINDS = {
    kind.__name__: kind
    for kind in (
        s.GoThere,
        s.Advance,
        s.DriveThere,
        s.Follow,
        s.KeepFiring,
        s.Hold,
        s.KeepWatching,
        s.Finish,
        s.ReloadAndWatch,
    )
}


class Kept(msgspec.Struct, frozen=True):
    """All that the player has told a crew, beyond the orders in the save."""

    standing: tuple[tuple[str, int, dict[str, object]], ...] = ()
    """Each order's kind, the second in which it was given, and its fields."""
    delegated: tuple[int, ...] = ()
    leader: int | None = None
    crew_follows: bool | None = None
    """None leaves it as the screen has it."""


def _path() -> Path:
    return home() / "standing-orders.json"


def _entries() -> dict[str, tuple[int, str]]:
    """By each fight's fingerprint: a seal, and the orders. A file that cannot be read counts as empty."""
    try:
        with _path().open("rb") as file:
            return msgspec.json.decode(file.read(MOST_BYTES), type=dict[str, tuple[int, str]])
    except (OSError, ValueError, RecursionError):
        return {}


def _seal(fight: Fight, text: str) -> int:
    """It holds only for these words, and for the fight just as it was left."""
    return crc32(msgspec.json.encode((len(fight.steps), fight.steps[-1:], text)))


def written(fight: Fight, orders: Iterable[s.Standing]) -> tuple[tuple[str, int, dict[str, object]], ...]:
    """Those that news has not already ended."""
    live = (order for order in orders if fight.world.truth.fighting(order.who))
    return tuple(
        (type(order).__name__, order.since, {field.name: getattr(order, field.name) for field in fields(order)})
        for order in live
        if order.news(fight.world.view_of(order.who)) is None
    )


def keep(fight: Fight, kept: Kept) -> None:
    """If this fails, the fighters only ask for their orders again."""
    entries, name = _entries(), str(fingerprint(fight.header))
    was = entries.pop(name, None)
    if kept != Kept() and not fight.over:
        text = msgspec.json.encode(kept).decode()
        entries[name] = (_seal(fight, text), text)
    if entries.get(name) != was:
        with suppress(OSError):
            draft = _path().with_suffix(".new")
            draft.write_bytes(msgspec.json.encode(dict(list(entries.items())[-MOST_FIGHTS:])))
            draft.replace(_path())


def recall(fight: Fight) -> tuple[Kept, list[s.Standing]]:
    seal, text = _entries().get(str(fingerprint(fight.header)), (None, ""))
    if seal == _seal(fight, text):
        with suppress(KeyError, ValueError):  # Another release wrote it.
            kept = msgspec.json.decode(text, type=Kept)
            return kept, [_revived(fight, *order) for order in kept.standing]
    return Kept(), []


def _revived(fight: Fight, name: str, since: int, values: dict[str, object]) -> s.Standing:
    kind = _KINDS[name]
    given = {field.name: msgspec.convert(values[field.name], field.type) for field in fields(kind)}
    order = kind(fight.world.view_of(given["who"]), **given)
    order.since = since
    return order
