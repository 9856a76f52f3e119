import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from game.cli.main import cli
from game.model.errors import BadInput
from game.model.orders import Smash
from game.record.folder import find_save
from game.record.reader import Save
from game.rules.space import sight
from game.session.fight import Fight
from game.session.reel import Reel
from game.ui.export import animation
from game.ui.export.footage import Footage
from game.ui.export.materials import PALETTE
from game.ui.export.webpage import as_html
from game.ui.map.tiles import Tiles
from game.ui.replay import minds
from game.ui.replay.projector import stage_at
from tests.kit import PLAIN_HITS, Bout, crew, foe, setup_of


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def shipped(name):
    save = Save(find_save(name))
    return Reel(save.header, save)


def fought(*units, path=None, **top):
    setup = setup_of(*units, **{"seconds": 3, "rules": PLAIN_HITS, **top})
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, "stand"), path)
    fight.run()
    fight.close()
    return Reel(fight.header, fight.steps)


@pytest.fixture
def duel(tmp_path):
    tough = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}}
    fought(crew(**tough), foe(**tough), path=tmp_path / "duel.jsonl", seconds=2)
    return tmp_path / "duel.jsonl"


def test_a_sides_page_is_the_same_to_the_byte_whatever_it_did_not_know():
    def page(side, *hidden):
        reel = fought(crew(weapon="Pistol"), *hidden, map="..#...... ..#......")
        reel.notes = {2: f"{len(hidden)} lie in wait"}
        return as_html(reel, side)

    one = [foe("Secret", (6, 0))]
    others = [foe("Sniper", (8, 1), weapon="SMG", script=["go 5 1"], side="cops"), foe("Dog", (4, 0), side="cops")]
    assert page("crew", *one) == page("crew", *others)
    assert "Secret" in page(None, *one) and "Sniper" in page(None, *others)


def lamp_shot_out():
    lamps = [{"at": (10, 4), "radius": 3}, {"at": (14, 4), "radius": 3}]
    bout = Bout(crew(at=(0, 4), weapon="Pistol"), foe(at=(11, 4)), dark=True, light=lamps)
    bout.do("Ada", Smash((10, 4)))
    bout.until(2)
    return Reel(bout.fight.header, bout.fight.steps)


@pytest.mark.parametrize(("fight", "changes"), [(lambda: shipped("net-run"), "doors"), (lamp_shot_out, "lights")])
def test_redrawing_only_what_may_have_changed_loses_nothing_to_doors_lights_or_fog(fight, changes):
    reel, shown = fight(), {}
    footage, setup = Footage(reel, "crew", reasons=False), reel.header.setup
    grounds, lights = set(), set()
    for index, clip in enumerate(footage.moments(footage.stops(), animated=False)):
        shown |= clip.frames[-1].changes
        scene = footage.stage.scene
        if index % 20 and scene.ground in grounds and scene.lights in lights:
            continue
        grounds.add(scene.ground), lights.add(scene.lights)
        stage = stage_at(reel, clip.stop, "crew")
        tiles = Tiles(setup, scene.ground, sight.lit_cells(scene), PALETTE, wide=True, rich=True)
        marks, seen = stage.picture(footage.whole, 2, over=[minds.spotlight(stage, clip.subject)]), stage.seen()
        assert shown == {cell: tiles.drawn(cell, seen, marks) for cell in footage.whole.cells()}
    assert len(grounds if changes == "doors" else lights) > 1


def test_a_shot_is_drawn_on_its_way_and_its_result_floats_over_the_target(duel):
    fight = json.loads(re.search(r'type="application/json">(.*)</script>', run("replay", duel, "--html").stdout)[1])
    frames = [frame for moment in fight["views"][0]["moments"] for frame in moment["frames"]]
    assert "──" in {fight["tiles"][tile][0] for frame in frames for tile in frame[1][1::2]}
    assert any(re.search(r"-\d|miss", fight["spans"][span][0]) for frame in frames for _, span in frame[2:])


@pytest.mark.parametrize(("name", "most"), [("gunfight", 1_000_000), ("horde", 3_000_000)])
def test_a_page_is_small_enough_to_send(name, most):
    assert len(as_html(shipped(name)).encode()) < most


def test_no_export_loads_textual(duel, tmp_path):
    commands = [
        ["replay", str(duel), "--html"],
        ["replay", str(duel), "--gif", str(tmp_path / "a.gif")],
        ["sheets", "crossfire"],
    ]
    code = f"import sys\nfrom game.cli.main import cli\nfor words in {commands}: cli(words, standalone_mode=False)\n"
    done = subprocess.run([sys.executable, "-c", f"{code}sys.exit('textual' in sys.modules)"], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_picture_moves_keeps_its_colours_and_replaces_no_file(duel, tmp_path):
    path = tmp_path / "duel.gif"
    assert "seconds 2 to 2" in run("replay", duel, "--gif", path, "--from", 2).stdout
    written = path.read_bytes()
    with Image.open(path) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors()}
        assert picture.n_frames > 3 and picture.height % animation.ROW == 0
    assert {PALETTE[name] for name in ("floor", "foe", "ground")} <= colours
    assert "the file exists" in str(run("replay", duel, "--gif", path).exception)
    assert path.read_bytes() == written


@pytest.mark.parametrize(("words", "cause"), [("--from 9", "its last second is 2"), ("--from 2 --to 1", "from 2 to 1")])
def test_seconds_that_are_not_there_are_refused(duel, tmp_path, words, cause):
    assert cause in str(run("replay", duel, "--gif", tmp_path / "a.gif", *words.split()).exception)
    assert not (tmp_path / "a.gif").exists()


@pytest.mark.parametrize("line", [0, 1, 4])
def test_a_newer_or_damaged_save_gets_the_message_that_replay_gives(duel, tmp_path, line):
    rows = duel.read_text(encoding="utf-8").splitlines()
    rows[line] = "{broken" if line else json.dumps(json.loads(rows[0]) | {"format": 99})
    duel.write_text("\n".join(rows) + "\n", encoding="utf-8")
    errors = [
        run("replay", duel, *form).exception for form in ([], ["--html"], ["--markdown"], ["--gif", tmp_path / "a.gif"])
    ]
    assert {type(error) for error in errors} == {BadInput} and len(set(map(str, errors))) == 1


def test_a_heists_page_has_the_cones_and_the_alert_level():
    page = as_html(fought(crew(), foe(at=(30, 0), traits=["unaware"]), map="." * 31, seconds=1))
    assert '[": ",' in page and '" CALM "' in page
