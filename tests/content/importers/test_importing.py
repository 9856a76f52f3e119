import json
from itertools import pairwise
from math import cos, radians, sin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.content.importers import convert
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.errors import BadInput
from tests.content.generator.checks import places, unreachable, walkable


@pytest.fixture
def imported(tmp_path):
    def run(content, name="level.txt"):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        setup = from_text(to_toml(convert(path)))
        assert setup.sides == ("crew", "guards") and unreachable(setup) == []
        return setup

    return run


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(size, walls=(), doors=(), origin=(0, 0), **more):
    resolution = {"map_size": spots(size)[0], "map_origin": spots(origin)[0]}
    portals = [{"bounds": spots(*door), "closed": True} for door in doors]
    return json.dumps(
        {"resolution": resolution, "line_of_sight": [spots(*w) for w in walls], "portals": portals} | more
    )


def test_a_square_is_five_feet(imported):
    ground = imported(vtt((40, 21), [[(20, 0), (20, 10)]])).ground
    assert (ground.width, ground.height, ground.rows[0].index("#")) == (61, 32, 30)


@pytest.mark.parametrize("degrees", range(0, 90, 7))
def test_a_room_at_any_angle_is_closed_but_for_its_door(imported, degrees):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    outline = [(0.4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4), (-0.4, -4)]
    wall = [(10.3 + x * c - y * s, 9.8 + x * s + y * c) for x, y in outline]
    ground = imported(vtt((20, 20), [wall], [(wall[-1], wall[0])])).ground
    assert (0, 0) in walkable(ground, (15, 15))
    assert (0, 0) not in walkable(ground, (15, 15), barred="#+")


@pytest.mark.parametrize("top", range(1, 7))
def test_a_passage_one_square_wide_stays_open_and_the_scale_is_kept(imported, top):
    walls = [[(3, 0), (3, top), (9, top), (9, 0)], [(3, 12), (3, top + 1), (9, top + 1), (9, 12)]]
    ground = imported(vtt((12, 12), walls)).ground
    assert (17, 0) in walkable(ground, (0, 0)) and (9, 0) not in walkable(ground, (0, 0))
    assert (ground.width, ground.height) == (18, 18)


def test_the_origin_is_subtracted_and_what_is_outside_is_cut_off(imported):
    walls = [[(-1e8, 105), (1e8, 105)], [(0, 0), (50, 50)]]
    rows = imported(vtt((10, 10), walls, origin=(100, 100))).ground.rows
    assert rows == (*["." * 15] * 7, "#" * 15, *["." * 15] * 7)


def test_squads_start_in_the_dungeon_and_not_the_void_round_it(imported):
    walls = [[(2, 2), (12, 2), (12, 8), (2, 8), (2, 2)], [(7, 2), (7, 4)], [(7, 5), (7, 8)]]
    setup = imported(vtt((40, 40), walls, [((7, 4), (7, 5))]))
    assert len(places(setup)) == 8 and all(3 < x < 18 and 3 < y < 12 for x, y in places(setup))


def test_a_dark_map_keeps_its_lights(imported):
    lights = [{"position": spot, "range": 4} for spot in spots((2, 4), (99, 4))]
    setup = imported(vtt((10, 10), lights=lights, environment={"ambient_light": "ff20283c"}))
    assert setup.dark and [(light.at, light.radius) for light in setup.lights] == [((2, 5), 6)]


def test_moving_ai_keeps_its_cells(imported):
    text = "type octile\nheight 3\nwidth 5\nmap\n@T..G\n.SW..\n....O\n"
    assert imported(text, "a.map").ground.rows == ("##...", ".,~..", "....#")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#####\n#.=+.\n###", ("#####", "#.=+.", "#####")),
        ("#####\n#@  #\n#####", ("#####", "#...#", "#####")),
        ("┌──┐\n│..│ \n└──┘", ("####", "#..#", "####")),
        ("XXXX\nX..X\nXXXX", ("####", "#..#", "####")),
        ("+--+--+\n|     |\n+--+--+", ("#######", "#.....#", "#######")),
        ("+-+-+\n|...|\n+---+", ("##+##", "#...#", "#####")),
    ],
)
def test_plain_text_in_the_usual_styles(imported, text, rows):
    assert imported(text).ground.rows == rows


@pytest.mark.parametrize("text", ["####\n#..#\n#.=#", "type octile\nheight 2\nwidth 3\nmap\n..@\n@..", vtt((4, 4))])
def test_a_file_as_windows_saves_it_reads_the_same(imported, text):
    untidy = "\ufeff\r\n" + "".join(f"  {row} \r\n" for row in text.split("\n")) + "\r\n"
    assert imported(untidy) == imported(text)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("\n####\n#.k#\n", "line 3: unknown map character 'k'"),
        ("", "no two cells of floor"),
        ("#.#.#", "no two cells of floor"),
        (b"\xff\xfe#\x00", "not UTF-8"),
        ("." * 513, "is 513 x 1 m; the limit is 512 x 512"),
        (".\n" * 513, "is 1 x 513 m"),
        ("type octile\nheight 1024\nwidth 9\nmap\n", "is 9 x 1024 m"),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n..", "line 6: has 2 cells where its width says 3"),
        ("type octile\nmap\n...", "opens with the lines"),
        (vtt((400, 10)), "is 610 x 15 m"),
        (vtt((0, 10)), "map_size: must be at least 1"),
        (vtt((9, 9))[:-9], "not Universal VTT"),
        (vtt((9, "wide")), "resolution.map_size.y: not Universal VTT"),
        (vtt((9, 9), [[(1, 1), (1e300, 2)]]), "not Universal VTT"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(imported, content, complaint):
    with pytest.raises(BadInput, match=complaint):
        imported(content)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.uvtt").open("wb") as file:
        file.truncate(256 * 2**20 + 1)
    with pytest.raises(BadInput, match="limit of 256 MB"):
        convert(path)


POINTS = st.tuples(*[st.integers(-8, 48).map(lambda quarters: quarters / 4)] * 2)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(POINTS, max_size=5), max_size=5), st.lists(POINTS, max_size=4))
def test_any_scribble_imports_to_squads_that_can_meet(imported, walls, doors):
    assert len(places(imported(vtt((10, 9.5), walls, pairwise(doors))))) >= 2
