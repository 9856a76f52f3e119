from game.explain.text import plain
from game.record import folder
from game.session.fight import Fight
from game.ui.replay.browser import Browser
from game.ui.replay.comparison import Comparison
from tests.engine.core.test_outflanking import ROUND, RULES, YARD
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened


@on_screen
async def test_one_who_is_fleeing_is_not_counted_as_up():
    units = crew(at=(2, 12), stats={"DEX": 18}, weapon="Pistol"), foe(at=(5, 13))
    bout = Bout(*units, map=YARD, rules={"morale": RULES["morale"] | {"surrender_range": 0}}, breakable=["foes"])
    bout.do("Ada", ROUND, nerve=97)
    fork = Fight.take_over(bout.fight.header, bout.fight.steps, "crew", folder.new_save("Rout"), None)
    fork.close()
    async with opened(Browser) as player:
        await player.app.push_screen(box := Comparison(bout.fight, fork, "it"))
        rows = {words[0]: " ".join(words) for line in box.rows(90) if (words := plain(line).split())}
        assert "fleeing" in rows["Bo"] and rows["foes"].count("0/1 up") == rows["crew"].count("1/1 up") == 2
