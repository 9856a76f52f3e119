"""The panel and the log say who is in a grenade's blast, and why anyone there is not hurt."""

from game.explain.narrator import story
from game.explain.text import plain
from game.model.orders import Drop, Lob, Wait
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing

ADA = crew(at=(0, 2), weapons=["Pistol", "Frag grenade"], stats={"DEX": 18})
WALL = "\n".join(["." * 11 + "=" + "." * 12] * 5)


@on_screen
async def test_the_panel_names_who_is_under_the_cursor_seen_or_not():
    bo, cy = foe(at=(12, 2), script=["down"]), foe("Cy", (9, 4), script=["wait"])
    async with playing(ADA, bo, cy, map=WALL) as player:
        await player.press(".", "o")
        await player.hover((9, 4))
        assert "At Cy" in player.text
        await player.hover((12, 2))
        assert "At Bo, out of sight" in player.text and "unseen, if there" in player.text
        await player.hover((19, 0))
        assert "At Bo" not in player.text and "At Cy" not in player.text


def test_the_log_says_why_a_blast_shows_no_harm():
    bout = Bout(ADA, foe(at=(12, 2)), map=WALL)
    bout.do("Bo", Drop(), Wait())
    bout.do("Ada", Lob(1, (9, 2)), throw=20)
    bout.until(4)

    def blast(side):
        told = (plain(line.spans) for line in story(bout.fight.header, bout.fight.steps, side))
        return next(text for text in told if "explodes" in text)

    assert blast(None).endswith(": cover shields Bo")
    assert blast("crew").endswith(": any harm to Bo is out of sight")
