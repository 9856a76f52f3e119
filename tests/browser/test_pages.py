import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from textual.geometry import Region

from game.content.scenario import load
from game.explain.text import clock, plain
from game.record.folder import find_save
from game.record.reader import Save
from game.session.fight import Fight
from game.session.reel import Reel
from game.ui.app import Hairtrigger
from game.ui.export.graph import graph_of
from game.ui.export.printout import as_sheets
from game.ui.export.webpage import as_html
from game.ui.replay.screen import ReplayScreen
from tests.duels import duel, reviewed
from tests.kit import PLAIN_HITS, crew, setup_of

NAMES = ("</script>", "<img src=x>", "&amp; {{ 1 }}", "李雷 \"'<!--")
MM = 96 / 25.4
CELLS = "[...board.cells].map((tile) => fight.tiles[tile].slice(0, 3))"
LOG = "[...document.querySelectorAll('#log button')].map((line) => line.textContent)"
PAINTED = """async (index) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { canvas, camera } = board, [x, y] = board.place(index), size = Math.floor(camera.size * devicePixelRatio);
    const left = Math.round(canvas.width / 2 - camera.x * size), top = Math.round(canvas.height / 2 - camera.y * size);
    const pixel = canvas.getContext("2d").getImageData(left + (x + 1) * size - 1, top + y * size, 1, 1).data;
    return "#" + [...pixel].slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("");
}"""


@cache
def gunfight():
    save = Save(find_save("gunfight"))
    return as_html(Reel(save.header, save))


def in_the_viewer(places):
    """For each view and stop: every cell's text and colours, as the map widget paints them, and the log."""

    async def watch():
        async with Hairtrigger(lambda: ReplayScreen.of_file(find_save("gunfight")), pace=0).run_test(
            size=(170, 50)
        ) as pilot:
            await pilot.pause()
            screen, shown = pilot.app.screen, []
            screen.reel.finish()
            ground = screen.reel.header.setup.ground
            assert screen.map.shows_all and screen.map.cell_width == 2
            for view, stop in places:
                while (screen.stage.side or "all") != view:
                    screen.change_view()
                screen.seek(stop)
                screen.redraw()
                (left, top), cells = screen.map.corner, []
                for y in range(ground.height):
                    (strip,) = screen.map.render_lines(Region(0, y - top, screen.map.size.width, 1))
                    chars = [(char, part.style) for part in strip for char in part.text]
                    for x in range(-2 * left, 2 * (ground.width - left), 2):
                        (first, look), (second, _) = chars[x : x + 2]
                        cells.append([first + second, look.color.triplet.hex, look.bgcolor.triplet.hex])
                lines = [line for line in screen.stage.narrator.lines if not line.minor]
                shown.append((cells, [clock(line.second) + plain(line.spans) for line in lines]))
            return shown

    with ThreadPoolExecutor() as thread:  # This one has Playwright's event loop.
        return thread.submit(asyncio.run, watch()).result()


def test_the_frames_and_the_log_are_the_viewers_in_every_view_and_both_ways(visit):
    page, places, shown = visit(gunfight()), [], []
    for view in page.locator("#views button").all():
        view.click()
        for keys in (["End", "[", "ArrowLeft"], ["Home", "]", "]"]):
            for key in keys:
                page.keyboard.press(key)
            places.append((view.text_content(), page.evaluate("player.view.moments[player.index].stop")))
            shown.append((page.evaluate(f"JSON.stringify({CELLS})"), page.evaluate(LOG)))
    assert len(set(places)) == 6
    assert [(json.loads(cells), log) for cells, log in shown] == in_the_viewer(places)


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_it_plays_steps_seeks_and_explains_a_roll(visit, device):
    page = visit(gunfight(), device)
    press = page.tap if device == "phone" else page.click
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    opening = page.evaluate(CELLS + ".join()")
    assert page.is_visible("#briefing") and "A gunfight" in page.inner_text("#note")

    press("#play")
    page.clock.run_for(7000)
    press("#play")
    paused = page.evaluate("player.index")
    page.clock.run_for(3000)
    assert page.evaluate("player.index") == paused > 1
    before = page.evaluate(CELLS + ".join()")
    press("#step")
    page.clock.run_for(3000)
    assert page.evaluate("player.index") == paused + 1
    press("#back")
    assert page.evaluate(CELLS + ".join()") == before != opening
    page.clock.resume()

    actor = page.evaluate("player.view.moments[player.index].focus[0]")
    assert page.evaluate(PAINTED, actor) == page.evaluate(f"fight.tiles[board.cells[{actor}]][2]")

    page.keyboard.press("End")
    roll = page.locator("#log button", has_text=re.compile("(fires|bursts).*needs")).first
    needs, rolled = re.search(r"needs (\d+), rolls (\d+)", roll.text_content()).groups()
    roll.click()
    sums = page.locator("#why .sum").all_text_contents()
    assert any(text.startswith(f"{rolled}the d100") for text in sums)
    assert any(text.startswith((f"= {needs}the chance", f"{needs}skill")) for text in sums)
    press("#why form button")

    page.keyboard.press("Home")
    assert page.evaluate("player.index") == 0
    width = page.locator("#timeline").bounding_box()["width"]
    press("#timeline", position={"x": width - 2, "y": 10})
    assert "Victory" in page.locator("#log button").last.text_content() and page.is_visible("#decided")
    if device == "phone":
        press("#show-panel")
    assert page.is_visible("#panel") and "Vesper" in page.inner_text("#panel")
    outside = """[...document.querySelectorAll('header *, #buttons *, #map')]
        .map((part) => part.getBoundingClientRect())
        .filter((box) => box.left < 0 || box.right > screen.width + 1 || box.bottom > screen.height + 1).length"""
    assert page.evaluate(outside) == 0


def awkward():
    tough = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}}
    units = [crew(name, (9 * (y % 2), y), side=NAMES[y % 2], **tough) for y, name in enumerate(NAMES)]
    return setup_of(*units, seconds=2, title=NAMES[0], briefing=NAMES[1], rules=PLAIN_HITS)


def test_names_show_as_typed_on_the_page_and_the_sheets(visit):
    setup = awkward()
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, "stand"))
    fight.run()
    reel = Reel(fight.header, fight.steps)
    reel.notes = {1: NAMES[3] + NAMES[0]}
    page = visit(as_html(reel), "phone")
    assert [page.text_content(part) for part in ("h1", "#briefing p", "#note")] == [*NAMES[:2], NAMES[3] + NAMES[0]]
    assert page.locator("#views button").all_text_contents() == ["all", *NAMES[:2]]
    page.tap("#end")
    assert set(NAMES) <= set(page.locator("#log span").all_text_contents())
    page.locator("#log button", has_text=NAMES[1]).last.tap()
    assert NAMES[1] in page.inner_text("#why") and page.locator("img").count() == 0

    page = visit(as_sheets(setup))
    assert sorted(page.locator(".name").all_text_contents()) == sorted(NAMES)
    assert page.locator("img, script").count() == 0


def test_the_graph_follows_the_fight_and_leads_to_a_turning_point(visit):
    reviewer = reviewed(duel(dithering=True, skill=95, side=NAMES[0]), 12)
    graph = graph_of(reviewer)
    assert as_html(reviewer.reel, NAMES[0], graph) == as_html(reviewer.reel, NAMES[0])
    page = visit(as_html(reviewer.reel, graph=graph), "phone")
    assert page.locator("#figures span").first.text_content() == f"{NAMES[0]} {graph.curves[0].figures[0]}"
    page.tap("#end")
    assert page.locator("#figures b").all_text_contents() == ["0%", "100%"]
    page.locator("#plot button").first.tap()
    assert "Ada's orders (wait)" in page.inner_text(".point.chosen")
    page.tap(".point.chosen button")
    assert page.evaluate("player.view.moments[player.index].stop") == graph.points[0].after


def test_the_crib_is_two_pages_and_the_map_one_to_scale_on_either_paper(visit):
    setup = load("crossfire")
    page = visit(as_sheets(setup))
    scale = int(re.search(r"1 m is (\d+) mm", page.inner_text(".plan h1"))[1])
    assert page.locator(".grid").evaluate("(grid) => grid.getScreenCTM().a") == pytest.approx(scale * MM, rel=0.002)
    page.evaluate("document.querySelector('.paper').remove()")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3
