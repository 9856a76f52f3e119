"""The kinds of device that a node can run. Scenarios, saves, the net screen and the map editor all read `KINDS`."""

from typing import TYPE_CHECKING, Literal, NamedTuple

Wiring = Literal["cell", "doors", "lamps", "lens", "files", "unit", "vehicle"]
"""What a device is joined to: one cell or none; the doors or lamps of an area; an eye; something to copy; a unit with a
hull; or a vehicle."""


class Kind(NamedTuple):
    wired: Wiring
    letter: str
    """On the diagram of the net."""
    note: str
    """What a decker is told of it."""
    stamp: str
    """What the map editor says of it."""
    glyph: str = ""
    """On the editor's map."""
    verbs: tuple[str] | tuple[str, str] = ("Take",)
    """Two make it a switch, with an effect in `engine/net/devices.py`: the first sets it off, and the second on."""
    trace: int = 1
    """What each try at taking it adds to a decker's trace."""
    by_hand: bool = False
    """It can be worked only at its panel."""

    @property
    def switch(self) -> bool:
        return len(self.verbs) == 2

    @property
    def settings(self) -> list[tuple[str, bool]]:
        """Each verb, and whether it sets the device on."""
        return list(zip(self.verbs, (False, True), strict=False))

    @property
    def machine(self) -> bool:
        """Whether it runs something that the scenario names."""
        return self.wired in ("unit", "vehicle")


KINDS = {
    "door": Kind(
        wired="doors",
        letter="D",
        note="A locked door must be picked or forced.",
        stamp="put it on a door",
        verbs=("Unlock", "Lock"),
    ),
    "camera": Kind(
        wired="lens",
        letter="C",
        note="A camera that you hold is your side's eye.",
        stamp="an eye for whoever holds it",
        glyph="◉",
    ),
    "lights": Kind(
        wired="lamps",
        letter="L",
        note="In the dark, sight is {{ sight.dark }} m and shots have disadvantage.",
        stamp="drag round the lights that it runs",
        verbs=("Put out", "Light"),
        trace=2,
    ),
    "turret": Kind(
        wired="unit",
        letter="T",
        note="A turret that you hold is your gun.",
        stamp="put it on a fighter of the type 'turret'",
        trace=3,
    ),
    "alarm": Kind(
        wired="cell",
        letter="A",
        note="Its reinforcements come only while it sounds.",
        stamp="calls the units that come on alarm",
        glyph="!",
        verbs=("Silence", "Sound"),
        trace=2,
    ),
    "dispatch": Kind(
        wired="cell",
        letter="P",
        note="While you hold it, their reinforcements take {{ net.stall }} s longer.",
        stamp="whoever takes it delays the reinforcements",
        glyph="»",
        verbs=("Stall",),
        trace=2,
    ),
    "breaker": Kind(
        wired="cell",
        letter="B",
        note="Cut at its panel, it destroys the ICE in its node.",
        stamp="cut by hand, it destroys its node's ICE",
        glyph="±",
        verbs=("Cut",),
        by_hand=True,
    ),
    "drone": Kind(
        wired="vehicle",
        letter="R",
        note="Its rigger loses it, and yours can take it.",
        stamp="put it on a drone",
        trace=2,
    ),
    "vehicle": Kind(
        wired="vehicle",
        letter="V",
        note="It starts for your side, and stalls for theirs.",
        stamp="put it on a vehicle",
        trace=2,
    ),
    "data": Kind(
        wired="files",
        letter="F",
        note="What you came for.",
        stamp="something to steal",
        glyph="◆",
        verbs=("Copy",),
    ),
    "paydata": Kind(
        wired="files",
        letter="$",
        note="Loot, which is wiped if you are traced first.",
        stamp="files that are worth money",
        glyph="$",
        verbs=("Copy",),
        trace=2,
    ),
}

if TYPE_CHECKING:
    DeviceKind = str
else:
    DeviceKind = Literal[*KINDS]  # So that a save with any other kind is refused as it is decoded.
