"""The player's preferences, kept between games."""

from contextlib import suppress

import msgspec

from game.record.folder import home


class Settings(msgspec.Struct):
    theme: str = "night"

    @classmethod
    def load(cls) -> "Settings":
        try:
            return msgspec.json.decode((home() / "settings.json").read_text(encoding="utf-8-sig"), type=cls)
        except (OSError, ValueError, msgspec.MsgspecError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            (home() / "settings.json").write_bytes(msgspec.json.format(msgspec.json.encode(self)))
