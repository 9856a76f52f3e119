from itertools import pairwise, product
from math import cos, radians, sin

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.cli.making import import_map
from game.content.importers import convert
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.errors import BadInput
from tests.content.generator.checks import places, unreachable, walkable
from tests.content.importers.plans import box, spots, vtt


@pytest.fixture
def imported(tmp_path):
    def run(content, name="level.txt"):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        setup = from_text(to_toml(convert(path)))
        assert setup.sides == ("crew", "guards") and unreachable(setup) == []
        return setup

    return run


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
    assert imported(text, "a.map").ground.rows == ("##...", ".,#..", "....#")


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
        ("", "the file is empty"),
        ("\ufeff \r\n", "the file is empty"),
        ('{"image": "",\n "é": NaN}', "line 2, column 7: not Universal VTT: JSON is malformed: invalid character$"),
        ('\ufeff{"image": "",}', "line 1, column 14: not Universal VTT: JSON is malformed: trailing comma"),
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


@pytest.fixture
def reported(tmp_path):
    def run(content):
        (path := tmp_path / "level.txt").write_text(content)
        notes = []
        convert(path, notes.append)
        return "\n".join(notes)

    return run


def test_a_portal_that_lets_light_through_is_a_window(imported):
    ground = imported(vtt((10, 10), [[(5, 0), (5, 4)], [(5, 6), (5, 10)]], windows=[((5, 4), (5, 6))])).ground
    assert {row[7] for row in ground.rows} == {"#", "|"}


@pytest.mark.parametrize("slant", [0, 1, 2.5])
def test_a_door_drawn_over_an_unbroken_wall_leads_through_it(imported, slant):
    door = ((5, 5), (5 + slant / 5, 6))
    ground = imported(vtt((10, 10), [[(5 - slant, 0), (5 + slant, 10)]], [door])).ground
    assert (14, 7) in walkable(ground, (0, 7)) and (14, 7) not in walkable(ground, (0, 7), barred="#+")


@pytest.mark.parametrize("gap", [0.3, 0.5, 0.7, 1])
def test_a_door_does_not_tunnel_through_the_wall_behind_it(imported, gap):
    walls = [[(5, 0), (5, 4)], [(5, 5), (5, 10)], [(5 + gap, 0), (5 + gap, 10)]]
    ground = imported(vtt((10, 10), walls, [((5, 4), (5, 5))])).ground
    assert (ground.width - 1, 0) not in walkable(ground, (0, 0))


def test_a_door_beside_a_gap_is_still_there(imported):
    walls = [[(5, 0), (5, 4)], [(5, 4.6), (5, 5)], [(5, 7), (5, 10)]]
    assert "+" in "".join(imported(vtt((10, 10), walls, [((5, 4), (5, 4.6))])).ground.rows)


def test_rooms_beyond_a_row_of_corridors_are_not_squeezed_shut(imported):
    walls = [[(x, 0), (x, 8)] for x in (*range(1, 21), 23, 26)]
    row = imported(vtt((30, 10), walls)).ground.rows[2]
    assert row.count("#") == 22 and "##" not in row


HALL = [(14, 12), (20, 12), (20, 20), (12, 20), (12, 12), (13, 12)]


@pytest.mark.parametrize(
    "plan",
    [
        {"walls": [HALL], "doors": [((13, 12), (14, 12))]},
        {"walls": [HALL], "windows": [((13, 12), (14, 12))]},
        {"walls": [HALL]},
        {"walls": [box(12, 12, 20, 20)]},
    ],
    ids=["door", "window", "doorway", "sealed"],
)
def test_squads_start_and_fight_inside_the_building(imported, plan):
    setup = imported(vtt((40, 40), **plan))
    assert len(places(setup)) == 8
    assert all(18 <= x <= 30 and 18 <= y <= 30 for x, y in (*places(setup), *setup.objectives[0].area.cells()))


def test_squads_start_inside_a_building_drawn_in_text(imported):
    rows = ["." * 30] * 8 + [f"{row:.^30}" for row in ["####+#####", *["#........#"] * 6, "#" * 10]] + ["." * 30] * 8
    assert all(10 < x < 19 and 8 < y < 15 for x, y in places(imported("\n".join(rows))))


def test_a_boulder_is_solid_and_a_shed_is_too_small_to_start_in(imported):
    setup = imported(vtt((30, 30), [box(2, 2, 4, 4)], objects_line_of_sight=[spots(*box(12, 12, 18, 18))]))
    assert setup.ground[23, 23].solid and set(places(setup)) <= walkable(setup.ground, (0, 0))


def test_a_lamp_on_a_wall_lights_its_own_side(imported):
    lights = [{"position": spot} for spot in spots((4.85, 2), (5.15, 2))]
    setup = imported(vtt((10, 10), [[(5, 0), (5, 10)]], lights=lights, environment={"ambient_light": "ff000000"}))
    assert [light.at[0] for light in setup.lights] == [6, 8]


@pytest.mark.parametrize(("letter", "crossed"), [*product(".GSgs", [True]), *product("@OTWotw", [False])])
def test_moving_ai_letters_join_and_part_as_that_format_says(imported, letter, crossed):
    ground = imported("type octile\nheight 2\nwidth 5\nmap\n" + f"..{letter}..\n" * 2).ground
    assert ((4, 0) in walkable(ground, (0, 0), barred="#")) is crossed


def test_a_map_of_swamp_alone_can_be_fought_on(imported):
    assert len(places(imported("type octile\nheight 4\nwidth 9\nmap\n" + "SSSSSSSSS\n" * 4))) == 8


LAMPS = [{"position": spot} for spot in spots(*[(2, 2)] * 203, (99, 2))]
NIGHT = {"ambient_light": "ff000000"}


def slanting_corridors(width):
    return vtt((width, 8), [[(x * 1.1, 0), (x * 1.1 + 8, 8)] for x in range(12)])


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (vtt((9, 9), image="AAAAAAAA"), "Left out: the picture"),
        (vtt((9, 9)), "has no walls"),
        (vtt((9, 9), [box(20, 20, 30, 30)]), "4 stretches of wall beyond the map's edge"),
        (vtt((9, 9), doors=[((20, 1), (21, 1))]), "1 door beyond"),
        (vtt((9, 9), windows=[((20, 1), (21, 1))]), "1 window beyond"),
        (vtt((9, 9), [[(4, 0), (4, 9)]], [((4, 4), (4, 4.1))]), "1 door or window with no room, at [6, 6]"),
        (vtt((9, 9), lights=LAMPS), "204 lights, since the map is not dark"),
        (vtt((9, 9), lights=LAMPS, environment=NIGHT), "1 light off the map"),
        (vtt((9, 9), lights=LAMPS, environment=NIGHT), "3 lights over the limit"),
        (slanting_corridors(24), "is enlarged by"),
        (slanting_corridors(330), "Left out: the way into"),
        ("type octile\nheight 1\nwidth 5\nmap\n..WWT", "2 cells of water (W)"),
        ("#@..>#", "2 marks for a start or stairs"),
        ("#...#..#", "2 cells of ground with no way in"),
        ("#..#", "6 fighters, for lack of room"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_is_left_out_is_said(reported, content, note):
    assert note in reported(content)


def test_nothing_is_said_when_nothing_is_left_out(reported):
    assert reported(vtt((9, 9), [box(0, 0, 9, 9)], image="")) == ""


def test_the_command_prints_what_was_left_out(tmp_path):
    (path := tmp_path / "pond.map").write_text("type octile\nheight 1\nwidth 4\nmap\n...W")
    printed = CliRunner().invoke(import_map, [str(path), "-o", str(tmp_path / "pond.toml")]).output
    assert "Made wall: 1 cell of water" in printed
