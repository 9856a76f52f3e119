"""The net panel keeps the danger to the decker's body in view."""

from game.model.base import replace
from game.model.components import Track
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

DECKER = crew(skills={"software": 200}, deck={"level": 3}, traits=["decker"])
LOOKOUT = crew("Cy", (0, 8), stats={"DEX": 3})
NET = [{"name": "Gate", "device": [{"kind": "camera", "at": (30, 4)}]}]


@on_screen
async def test_a_small_window_has_the_wounds_what_is_declared_and_the_odds_with_the_moves():
    gunmen = [foe(name=name, at=(20, y), weapon="Pistol") for y, name in enumerate(("Xan", "Yul", "Zed", "Wyn"), 2)]
    async with playing(DECKER, *(each | {"traits": ["dummy"]} for each in gunmen), LOOKOUT, node=NET) as player:
        await player.press("J", ".")
        assert "no known danger" in player.text
        view = player.fight.view
        for who in (1, 2, 3, 4):
            view.sheet[who] = replace(view.sheet[who], traits=())
        view.trigger[3] = player.screen.stage.scene.trigger[3] = replace(view.trigger[3], aim=1, aim_at=0)
        view.body[0] = replace(view.body[0], parts=(Track(5, 2), *view.body[0].parts[1:]))
        player.screen.command()
        player.screen.redraw()
        await player.settle()
        side = ["".join(span.text for span in line) for line in player.screen.side.rows[:18]]
        start = next(index for index, line in enumerate(side) if "% hurt, 1 more" in line)
        assert "R leg 3/5" in side[start + 2]
        assert all(word in side[start + 3] for word in ("! Zed's", "%"))
        assert all(word in side[start + 4] for word in ("no cover", "%"))
        assert any(line.startswith("▸") for line in side)
