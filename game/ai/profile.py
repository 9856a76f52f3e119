"""A bot's judgement: the weights and tactics in `assets/bots.toml`."""

from typing import Literal

import msgspec

from game.model.assets import asset
from game.model.base import Data, replace

Skill = Literal[
    "cover", "duck", "answer", "aim", "focus", "watch", "pin", "flank", "grenade", "smoke", "search", "aid",
    "stealth", "push", "stalk",
]  # fmt: skip


class Profile(Data, frozen=True, forbid_unknown_fields=True):
    caution: int = 0
    patience: int = 0
    pin: int = 0
    targets: int = 1
    tempo: int = 0
    wariness: int = 100
    aim: int = 50
    spray: int = 70
    watch: int = 150
    lanes: int = 0
    flush: int = 200
    grenade: int = 50
    smoke: int = 100
    line: int = 80
    hope: int = 60
    foresight: int = 60
    horizon: int = 150
    settled: int = 80
    stay: int = 200
    haste: int = 100
    stealth: int = 30
    composure: int = 9
    line_up: int = 150
    hold: int = 90
    keep: int = 200
    daring: int = 0
    glances: int = 1
    inertia: int = 60
    spacing: int = 0
    shelter: int = 0
    closing: int = 18
    tactics: frozenset[Skill] = frozenset()

    def without(self, *tactics: Skill) -> "Profile":
        """The same judgement with some tactics switched off, to measure what they are worth."""
        return replace(self, tactics=self.tactics.difference(tactics))


PROFILES = msgspec.convert(asset("bots.toml"), dict[str, Profile])
