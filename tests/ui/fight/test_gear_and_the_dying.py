"""What a side carries, and whose the dying are."""

from game.model.orders import Fire
from game.ui.map.marks import fighter_mark
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.ui.driver import on_screen, playing


@on_screen
async def test_the_briefing_key_lists_what_the_players_side_carries():
    ada = crew(weapons=["SMG", "Knife", "Smoke grenade"], armour="Kevlar vest")
    async with playing(ada, foe(weapon="Katana")) as player:
        await player.press("i")
        assert "Ada SMG 30/30" in player.text and "Knife, Smoke grenade ×" in player.text
        assert "Kevlar vest" in player.text and "Katana" not in player.text


def test_a_dying_friend_and_a_dying_foe_differ_even_in_narrow_cells():
    bout = Bout(crew(), crew("Cy", (0, 5)), foe(weapon={"skill": "pistol", "damage": "d20"}), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), attack=40, damage=9)
    friend, enemy = (fighter_mark(bout.scene, 0, home).glyph for home in ("crew", "foes"))
    assert friend[0].isdigit() and enemy == f"×{friend[0]}"
