"""Themes: named colours, mixed and turned into styles."""

from functools import cache

from rich.color import Color
from rich.style import Style

from game.model.assets import asset

Rgb = tuple[int, int, int]

_ATTRIBUTES = ("bold", "underline", "reverse", "italic")


@cache
def mix(base: Rgb, other: Rgb, percent: int) -> Rgb:
    red, green, blue = ((a * (100 - percent) + b * percent) // 100 for a, b in zip(base, other, strict=True))
    return red, green, blue


@cache
def style(ink: Rgb, paper: Rgb, attributes: str = "") -> Style:
    colours = Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper))
    return colours + Style.parse(attributes) if attributes else colours


class Palette:
    def __init__(self, name: str, table: dict[str, str | bool]) -> None:
        self.name = name
        self.dark = bool(table["dark"])
        self.hex = {key: value for key, value in table.items() if isinstance(value, str) and key != "like"}
        self._colours = {key: Color.parse(value).get_truecolor() for key, value in self.hex.items()}
        self._tones: dict[tuple[str, str], Style] = {}
        self._traded = {"friend": self}

    def trading(self, tone: str) -> "Palette":
        """The same theme, in which the friend's colour has changed places with this one."""
        if tone not in self._traded:
            traded = {"friend": self.hex[tone], tone: self.hex["friend"]}
            self._traded[tone] = Palette(self.name, {**self.hex, **traded, "dark": self.dark})
        return self._traded[tone]

    def __getitem__(self, name: str) -> Rgb:
        return self._colours[name]

    def tone(self, tone: str, paper: str = "panel") -> Style:
        """The style for a span's tone, such as "friend bold" or "ground on accent"."""
        if (tone, paper) not in self._tones:
            front, _, back = f" {tone}".partition(" on ")
            words = front.split()
            ink = next((word for word in words if word not in _ATTRIBUTES), "text")
            attributes = " ".join(word for word in words if word in _ATTRIBUTES)
            self._tones[tone, paper] = style(self[ink], self[back or paper], attributes)
        return self._tones[tone, paper]


@cache
def palettes(*, sixteen: bool = False) -> dict[str, Palette]:
    """Every theme by name. With `sixteen`, the colours are those for a terminal that has only sixteen."""
    tables = asset("themes.toml")
    whole = {name: tables.get(table.get("like"), {}) | table for name, table in tables.items()}
    return {name: Palette(name, table | (table.get("sixteen", {}) if sixteen else {})) for name, table in whole.items()}
