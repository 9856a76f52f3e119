"""The fixed words that rules branch on, as types, so that mypy refuses a misspelt one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, TypeVar

Stat = Literal["STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA"]
Skill = Literal[
    "pistol", "rifle", "heavy", "melee", "throw", "dodge", "stealth", "drive", "larceny", "first aid", "electronics",
    "software", "improvise", "spot", "legitimate contacts", "criminal contacts", "sorcery",
]  # fmt: skip
Trait = Literal[
    "dummy", "fearless", "decker", "fixed", "night sight", "unaware", "mindless", "die-hard",
    "marksman", "grenadier", "shield", "gunner", "rusher", "leader",
]  # fmt: skip
Perk = Literal[
    "run and gun", "iron grip", "withering fire", "deadeye", "long shot", "room clearer", "hair trigger", "ambusher",
    "speed loader", "quick draw", "follow through", "charger", "short fuse", "weaver", "cool head", "second wind",
    "steady voice", "spotter", "field surgeon", "stretcher bearer", "soft step", "overclock", "wheelman", "deep well",
]  # fmt: skip
Quirk = Literal[
    "green", "overloaded", "killer", "sharp eyed", "brawler", "bomber", "lifesaver", "net legend", "hard as nails",
    "lucky", "well connected", "gun-shy", "haunted", "bad eye", "shaky hand", "bad lung", "old gut wound", "limp",
    "uncanny", "muscle-bound", "tunnel vision", "twitchy", "numb", "heavy metal",
]  # fmt: skip
Difficulty = Literal["easy", "normal", "hard"]
AlertLevel = Literal["calm", "suspicious", "searching", "alarm"]
ItemName = Literal[
    "shield",
    "night goggles",
    "medkit",
    "lockpicks",
    "weapon harness",
    "robotic harness",
    "datajack",
    "rotary reload",
    "stim",
]
"""What a kit holds besides weapons and armour."""

WeaponTag = Literal[
    "silent", "explosive", "chain", "precision", "single-load", "rare-ammo", "dangerous", "powered", "auto", "reaching",
    "versatile", "slashing", "crushing", "stabbing", "stun", "scope", "stock", "tripod", "mounted", "slow", "salvo",
    "shot", "guided", "rocket", "double belt", "fabric belt", "grenade", "smoke", "blunt", "whip", "punching", "thrown",
    "returning", "bayonet", "fire", "shock", "dazing", "breaching",
]  # fmt: skip
BlowTag = Literal[WeaponTag, "bullet", "small arms", "collision", "unstoppable"]
ArmourTag = Literal["powered", "unpowered", "bomb-proof", "flame-resistant", "insulated", "conductive", "specialised"]
VehicleTag = Literal["crash cage", "sensors"]

TableName = Literal[
    "identity", "sheet", "initiative", "place", "body", "kit", "arms", "stance", "trigger", "nerves", "task", "out",
    "post", "plan", "swarm", "hull", "chassis", "motion", "seat", "link", "fuse", "cloud", "charm", "deck", "avatar",
    "modifiers",
    "vigil", "secret",
    "node", "wire", "ice", "device", "lens", "panel", "bleeding", "dragging",
]  # fmt: skip

Word = TypeVar("Word", bound=str)

if TYPE_CHECKING:

    class _Closed(Protocol[Word]):
        def __contains__(self, word: Word, /) -> bool: ...
        def __iter__(self) -> Iterator[Word]: ...
        def __len__(self) -> int: ...
        def __hash__(self) -> int: ...
        def __add__(self, more: tuple[Word, ...], /) -> tuple[Word, ...]: ...

    Words: TypeAlias = tuple[Word, ...] | _Closed[Word]
    """A tuple of words of one kind. mypy lets any string be looked for in a plain tuple, but not in this."""
    Role: TypeAlias = Literal[
        "", "advance", "aid", "board", "brawl", "cover", "deck", "defend", "deploy", "drive",
        "fetch", "fire", "flank", "grenade", "guard", "objective", "patrol", "pin", "ride", "rush", "search", "smoke",
        "sweep", "unload", "watch", "hide", "alarm", "lure",
    ]  # fmt: skip
    """What a bot's plan is for."""
else:
    # A save is read with any string in these places, so that it opens even if a word has been dropped since.
    Role = str

    class Words:
        def __class_getitem__(cls, _):
            return tuple[str, ...]
