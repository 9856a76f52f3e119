import multiprocessing

from textual import events

from game.explain.text import plain
from game.model.orders import Fire, Go
from game.record import folder
from game.record.reader import Save
from game.session.reel import Reel
from game.session.review.findings import WinChance
from game.session.review.incidents import incidents
from game.session.review.telling import PointAccount
from game.ui.fight.screen import FightScreen
from game.ui.replay import chance_chart, minds
from game.ui.replay.screen import ReplayScreen
from tests.duels import duel
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen
from tests.ui.replay.test_theatre import showing, watching


def blunder(**more):
    return duel(path=folder.home() / "saves" / "duel.jsonl", dithering=True, skill=95, **more).writer.path


async def until(player, condition):
    while not condition():
        assert player.app.fault is None
        await player.pilot.pause(0.05)


def test_the_chart_is_solid_where_it_is_sure_and_shaded_across_the_margin():
    even, unknown, won = WinChance(["a", "b"] * 10), WinChance([]), WinChance(["a"], settled=True)
    rows = chance_chart.chart(chance_chart.columns_of([even, unknown, won], "a", 3), 10, "friend", tinted=False)
    upwards = ["".join(cells[x].text for cells in reversed(rows)) for x in range(3)]
    assert upwards == ["███▓▓░░   ", "██████▓▄░ ", "██████████"]


@on_screen
async def test_a_review_is_stopped_carried_on_exported_and_taken_over_from(monkeypatch):
    monkeypatch.setattr("game.session.review.reviewer.USUAL_RUNS", 12)
    async with watching(blunder()) as player:
        strip = player.screen.chances
        await player.press("end", "r")
        await player.click_on("s stop")
        assert "stopped" in player.text and multiprocessing.active_children() == []
        await player.press("s")
        await until(player, lambda: not strip.working)
        await player.settle()
        assert "Ada's orders (wait)" in player.text and "12 playouts" in player.text
        await player.press("enter")
        assert f"crew to win {strip.reviewer.chances[strip.accounts[0].second - 1].share('crew'):.0%}" in player.text
        await player.press("r")

        await player.press("escape", "x")
        await player.click_on("with the review's graph")
        await player.finish_work()
        assert "<polyline" in (folder.home() / "exports" / "duel.html").read_text(encoding="utf-8")

        await player.click_on("crew to win")
        await player.click_on("t take over")
        await player.click_on("Command crew")
        assert isinstance(player.screen, FightScreen) and player.actor == "Ada" and player.scene.clock.second == 1


@on_screen
async def test_taking_over_between_two_seconds_names_the_one_in_which_play_starts():
    bout = Bout(crew(), foe(), path=folder.home() / "saves" / "lull.jsonl")
    bout.until(3)
    bout.fight.close()
    async with watching(bout.fight.writer.path) as player:
        player.screen.seek(player.screen.reel.start_of(2))
        await player.press("t")
        assert "Take over at 0:02" in player.text
        await player.click_on("Command crew")
        assert player.scene.clock.second == 2


@on_screen
async def test_leaving_the_viewer_ends_the_workers(monkeypatch):
    monkeypatch.setattr("game.session.review.reviewer.USUAL_RUNS", 100_000)
    async with watching(blunder()) as player:
        await player.press("r")
        await until(player, multiprocessing.active_children)
        await player.press("escape", "q")
        await player.pilot.pause()
        assert multiprocessing.active_children() == []


@on_screen
async def test_no_review_is_offered_of_an_unfinished_fight_or_in_one_sides_replay():
    async with watching(blunder(steps=1), (160, 40)) as player:
        assert "r review" not in player.text
        await player.press("r")
        assert "still being played cannot be reviewed" in player.text and player.screen.chances.reviewer is None
    save = Save(duel(path=folder.home() / "saves" / "whole.jsonl").writer.path)
    async with showing(lambda: ReplayScreen(save.header, save, side="crew")) as player:
        await player.press("r")
        assert "only what crew knew" in player.text and player.screen.chances.reviewer is None


@on_screen
async def test_the_viewer_answers_during_an_export_and_quitting_leaves_nothing(monkeypatch):
    monkeypatch.setattr("game.ui.replay.exporting.POLL", 600)
    async with watching(blunder()) as player:
        await player.press("x")
        await player.click_on("A web page")
        assert "Exporting duel.html" in player.text
        await player.press("end")
        assert player.screen.position > 0
    assert "duel.html: not written" in player.app.lost[0]
    assert multiprocessing.active_children() == [] and not (folder.home() / "exports").exists()


@on_screen
async def test_an_unsure_swing_is_not_listed_as_a_turning_point(monkeypatch):
    monkeypatch.setattr("game.session.review.reviewer.USUAL_RUNS", 2)
    async with watching(blunder()) as player:
        strip = player.screen.chances
        await player.press("end", "r")
        await until(player, lambda: not strip.working)
        await player.settle()
        assert "No one second clearly turned this fight" in player.text and strip.accounts == []


@on_screen
async def test_a_long_account_is_shown_whole_on_the_smallest_screen(monkeypatch):
    monkeypatch.setattr("game.session.review.reviewer.USUAL_RUNS", 2)
    async with watching(blunder(), (80, 24)) as player:
        strip = player.screen.chances
        await player.press("end", "r")
        await until(player, lambda: not strip.working)
        long = PointAccount(1, "▣", "0:01", "deed " * 90 + "ends.", "sum " * 40 + "closes.", 0, 1)
        strip.accounts = [long]
        await player.press("down")
        assert (player.text.count("deed"), player.text.count("sum")) == (90, 40)
        assert "ends." in player.text and "closes." in player.text and "Esc close" in player.text


@on_screen
async def test_a_turning_point_is_watched_with_those_whom_it_names_in_view():
    far = foe("Far", (69, 8), script=["wait"], stats={"DEX": 18})
    bout = Bout(crew(weapon="Pistol"), foe(stats={"DEX": 3}), far, seconds=1, path=folder.new_save("far"))
    bout.turn("Ada")
    start = len(bout.fight.steps)
    bout.do("Ada", Fire(bout["Bo"]), attack=95)
    bout.until(9)
    bout.fight.close()
    async with watching(bout.fight.writer.path) as player:
        viewer = player.screen
        (miss,) = (one for one in incidents(viewer.reel, start, start + 1) if one.brief == "Ada misses Bo")
        after = viewer.reel.stop_of(start + 1)
        viewer.chances.accounts = [PointAccount(1, "▣", miss.brief, "", "", after - 1, after, miss.cast)]
        viewer.following = bout["Far"]
        viewer.click("point:0")
        await player.settle()
        assert all(viewer.stage.scene.at(bout[name]) in viewer.map.window for name in ("Ada", "Bo"))
        assert " Ada " in player.lines[1]


@on_screen
async def test_the_sign_beside_an_enemy_is_named_in_the_smallest_window():
    bout = Bout(crew(), foe(traits=["marksman"]), seconds=1, path=folder.new_save("role"))
    bout.until(9)
    bout.fight.close()
    async with watching(bout.fight.writer.path, (80, 24)) as player:
        await player.click(bout.scene.at(bout["Bo"]))
        assert "¤ Marksman" in player.text


@on_screen
async def test_the_timeline_has_a_key_to_point_at_or_click():
    async with watching(blunder()) as player:
        await player.pilot.hover("#timeline", (1, 0))
        await player.settle()
        assert "† a fall" in player.text and "! first contact" in player.text
        await player.press("right")
        assert "† a fall" not in player.text
        await player.click_on("? key")
        assert "† a fall" in player.text and "Watching a fight" in player.text


def test_a_bots_goal_is_marked_only_when_it_moves_and_the_panel_says_what_the_marks_are():
    save = Save(folder.find_save("gunfight"))
    reel = Reel(save.header, save)
    reel.finish()
    found = list(filter(None, (minds.mind_at(reel, stop) for stop in range(40))))
    drawn = set()
    for mind in found:
        glyphs = {mark.glyph for mark in minds.mind_marks(mind).values()}
        assert glyphs <= {plain(line)[0] for line in minds.mind_rows(mind, 29)}
        assert "◎" not in glyphs or any(isinstance(decision.order, Go) for decision in mind.decisions)
        drawn |= glyphs
    assert drawn == {"◎", "?"}


@on_screen
async def test_a_drag_onto_the_timelines_key_goes_to_the_start_and_opens_nothing():
    async with watching(blunder()) as player:
        viewer = player.screen
        await player.press("end")
        left, top = viewer.timeline.region.offset
        player.app.post_message(events.MouseMove(None, left + 2, top, 0, 0, 1, False, False, False))
        await player.pilot.pause()
        await player.settle()
        assert player.screen is viewer and viewer.position == 0
