"""Few colours, the kitty keyboard protocol, and text with control characters in it."""

import pytest
from rich.color import ColorSystem
from rich.console import Console
from textual._xterm_parser import XTermParser
from textual.filter import monochrome_style

from game.ui.app import Hairtrigger
from game.ui.map.marks import Mark, wash
from game.ui.map.tiles import LOOKS, Tiles
from game.ui.toolkit.palette import palettes, style
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen, playing

MARKS = [
    *(wash([(0, 0)], tint, 6, "°")[0, 0] for tint in ("foe", "bad", "friend", "good", "violet", "accent", "dim")),
    wash([(0, 0)], "bad", 55, "☼")[0, 0],
    Mark(tint="bad", strength=45),
    Mark(tint="pink", strength=8),
    Mark("^^", "accent", "bad", 60, "bold"),
]


def as_shown(tile, system, grey):
    look = style(tile.ink, tile.paper, tile.attributes)
    look = monochrome_style(look) if grey else look
    return look.color.downgrade(system).number, look.bgcolor.downgrade(system).number, tile.text, look.underline


@pytest.mark.parametrize("theme", palettes())
@pytest.mark.parametrize(
    ("system", "grey"), [(ColorSystem.EIGHT_BIT, False), (ColorSystem.STANDARD, False), (ColorSystem.STANDARD, True)]
)
def test_a_mark_shows_on_every_ground_by_more_than_the_colour_of_its_ink(theme, system, grey):
    chars = "".join(LOOKS) + "|#"
    setup = setup_of(crew(at=[0, 0]), foe(at=[1, 0]), map=chars)
    tiles = Tiles(
        setup,
        setup.ground,
        frozenset(),
        palettes(sixteen=system == ColorSystem.STANDARD)[theme],
        wide=False,
        rich=False,
    )
    for x, char in enumerate(chars):
        tile = tiles[(x, 0), True]
        for mark in MARKS:
            ink, *rest = as_shown(tiles.marked((x, 0), tile, mark), system, grey)
            assert ink != rest[0], (char, mark)
            assert rest != list(as_shown(tile, system, grey)[1:]), (char, mark)


@pytest.mark.parametrize("ink", ["text", "dim", "friend", "foe", "accent", "good", "bad", "amber", "wood", "pink"])
def test_in_sixteen_colours_no_ink_of_the_day_theme_is_yellow_or_white(monkeypatch, ink):
    monkeypatch.setattr(Console, "color_system", "standard")
    app = Hairtrigger()
    app.settings.theme = "day"
    assert app.palette.tone(ink).color.downgrade(ColorSystem.STANDARD).number not in (3, 7, 11, 15)


@pytest.mark.parametrize("keys", [("x", "tab"), ("f", "+", "+", "+"), ("s",)])
@on_screen
async def test_an_enemys_view_and_a_bursts_zone_are_drawn_in_glyphs(monkeypatch, keys):
    monkeypatch.setattr(Hairtrigger, "full_colour", False)
    async with playing(crew(weapon="SMG"), foe(traits=["dummy"])) as player:
        assert "°" not in player.text
        await player.press(*keys)
        assert player.text.count("°") > 5


@on_screen
async def test_a_bare_modifier_is_no_key():
    async with playing(crew(weapon={"skill": "pistol"}), foe(traits=["dummy"])) as player:
        await player.press("f")
        pressed = []
        player.screen.press = pressed.append
        for code in (57358, 57359, 57360, *range(57441, 57455)):
            for held in ("", ";2", ";5"):
                for event in XTermParser().feed(f"\x1b[{code}{held}u"):
                    player.app.post_message(event)
        await player.press("F")
        assert pressed == ["F"]


@on_screen
async def test_no_control_character_reaches_the_screen():
    async with playing() as player:
        player.app.complain("a\x1b]0;owned\x07\x9b2J\udcff.toml: no such file")
        await player.settle()
        await player.settle()
        assert "a?]0;owned??2J?.toml" in player.text
        assert {(line.isprintable(), len(line)) for line in player.lines} == {(True, 80)}
