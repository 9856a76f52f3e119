"""A campaign's file. Each save replaces it whole, and then a spare copy, from which a damaged one can be recovered."""

import os
from codecs import BOM_UTF8
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path

import msgspec

from game.campaign import migration
from game.campaign.state import Campaign
from game.campaign.wares import wares
from game.model.errors import BadInput
from game.model.home import home
from game.model.ruleset.values import restored

FORMAT = 2
FOLDER = "campaigns"
SUFFIX, SPARE = ".json", ".good"
MOST_BYTES = 16 * 2**20


class _CampaignVersion(msgspec.Struct):
    format: int


class _File(msgspec.Struct):
    format: int
    check: str
    campaign: msgspec.Raw


def _check(state: bytes) -> str:
    return blake2b(state, digest_size=8).hexdigest()


def encode(campaign: Campaign) -> bytes:
    state = msgspec.json.encode(campaign)
    return msgspec.json.encode(_File(FORMAT, _check(state), msgspec.Raw(state))) + b"\n"


def _decode(path: Path, data: bytes) -> Campaign:
    """The checksum leaves out the indents that a text editor may have added."""
    data = data.removeprefix(BOM_UTF8)
    try:
        if (version := msgspec.json.decode(data, type=_CampaignVersion).format) > FORMAT:
            raise BadInput(f"{path}: saved in format {version} by a newer Hairtrigger; this one reads up to {FORMAT}")
        file = msgspec.json.decode(data, type=_File)
        if file.check != _check(msgspec.json.format(bytes(file.campaign), indent=-1)):
            raise ValueError("its contents do not match its checksum")
        campaign = msgspec.json.decode(file.campaign, type=Campaign)
        if campaign.stored_rules:
            restored(campaign.stored_rules)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise BadInput(f"{path}: this campaign is damaged: {error}") from None
    held = (prisoner.member for prisoner in campaign.prisoners)
    owned = [name for member in (*campaign.crew, *campaign.candidates, *held) for name in member.gear]
    for name in (*owned, *campaign.stash, campaign.vehicle, *(offer.loot for offer in campaign.offers)):
        if name and name not in wares():
            raise BadInput(f"{path}: this campaign has gear that this game does not: {name!r}")
    if migration.is_format_1(campaign):
        migration.from_format_1(campaign)
    return campaign


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def read(path: Path) -> Campaign:
    return _decode(path, _read(path))


def last_good(path: Path) -> Campaign:
    return read(path.with_suffix(SPARE))


def saved(suffix: str = SUFFIX) -> list[Path]:
    """The player's campaigns, or their spare copies, last played first."""
    dated = []
    with suppress(OSError):
        for path in (home() / FOLDER).glob(f"*{suffix}"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, len(path.name), path))
    return [path for *_, path in sorted(dated, reverse=True)]


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def drop_spare(path: Path) -> None:
    with suppress(OSError):
        path.with_suffix(SPARE).unlink()


def _is_taken(path: Path) -> bool:
    return any(os.path.lexists(path.with_suffix(suffix)) for suffix in (SUFFIX, SPARE))


def _free_path() -> Path:
    paths = (home() / FOLDER / f"campaign-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not _is_taken(path))


class Store:
    """Writes one campaign. A failure is kept in `trouble` and never raised, and the next save tries again."""

    def __init__(self, path: Path, known: bytes | None) -> None:
        self.path = path
        self.trouble: str | None = None
        self._known = known
        """What the file held when it was last read or written here."""

    @classmethod
    def new(cls) -> "Store":
        return cls(_free_path(), None)

    @classmethod
    def open(cls, path: Path) -> tuple["Store", Campaign]:
        data = _read(path)
        return cls(path, data), _decode(path, data)

    def is_stale(self) -> bool:
        """Whether something else has written the file since, which is then the trouble."""
        with suppress(OSError):
            if self._known is not None and self.path.read_bytes() != self._known:
                self.trouble = f"something else has changed {self.path.name}"
                return True
        return False

    def save(self, campaign: Campaign) -> None:
        if self.is_stale():
            return
        if self._known is None and _is_taken(self.path):
            self.path = _free_path()
        data = encode(campaign)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            _replace(self.path, data)
            self._known = data
            _replace(self.path.with_suffix(SPARE), data)
            self.trouble = None
        except OSError as error:
            self.trouble = error.strerror or str(error)
