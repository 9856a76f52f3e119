"""What a side carries, and whose the dying are."""

import pytest

from game.explain.core.wording import rescues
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


@pytest.mark.parametrize(("dying", "wanted", "shown"), [("Cy", False, True), ("Bo", False, False), ("Bo", True, True)])
def test_help_for_the_dying_is_pointed_out_only_for_those_whom_the_side_wants_alive(dying, wanted, shown):
    gun = {"skill": "pistol", "damage": "d20"}
    bout = Bout(crew(weapon=gun), crew("Cy", (0, 1)), foe(at=(1, 0)), foe("Ed", (9, 5), weapon=gun), rules=PLAIN_HITS)
    bout.do("Ed" if dying == "Cy" else "Ada", Fire(bout[dying]), attack=20, damage=9)
    bout.turn("Ada")
    view = bout.view()
    if wanted:
        view.wanted = {("crew", bout[dying])}
    found = list(rescues(view, 0))
    assert found[0].brief == "staunch" and {chore.rare for chore in found} == {shown}
