"""Files as people type them: what reads the same as the clean file, and what is refused."""

import re
import tomllib
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.content import reading
from game.content.scenario import from_text, load
from game.model.components import Chassis, Identity, Motion
from game.model.errors import BadInput
from game.session.fight import Fight
from tests.edits import edits
from tests.kit import crew, foe, scenario, to_toml

ROWS = ["############", "#....X.....#", "#..........#", "#......o...#", "############"]
MAP = "\n".join(ROWS)
CLEAN = f"""\
title = "Yard"
seconds = 2
dark = true
map = '''
{MAP}
'''

[[unit]]
name = "Zoë"
side = "crew"
at = [1, 1]
stats = {{ DEX = 15 }}
armour = {{ material = "light modern", coverage = "partial" }}
weapon = {{ skill = "rifle", tech = "cutting-edge", calibre = "light", tags = ["auto"] }}
deck = {{ level = 3, programs = ["spike 2"], one-shots = ["back door"] }}
script = ["jack in Lobby", "burst 5 Guard"]

[[unit]]
name = "Guard"
side = "house"
type = "guard"
at = [10, 1]
patrol = [[9, 1]]

[[unit]]
name = "Иван 李"
side = "house"
aboard = "Cab"
script = ["drive 2", "single Zoë"]

[[vehicle]]
name = "Cab"
type = "sedan"
heading = "east"
at = [2, 2]
bay = 0

[[vehicle]]
type = "scout drone"
aboard = "Cab"

[[node]]
name = "Lobby"
links = ["Vault"]
device = [{{ kind = "door", at = [5, 1], panel = [4, 1] }}, {{ kind = "vehicle", unit = "Cab" }}]

[[node]]
name = "Vault"
ice = ["barrier", {{ kind = "black", level = 4 }}]
device = [{{ kind = "data", name = "Ledger" }}, {{ kind = "camera", at = [8, 1] }}, {{ kind = "lights" }}]

[[light]]
at = [8, 2]

[[dead-zone]]
area = [9, 3, 10, 3]

[[objective]]
kind = "steal"
who = "Ledger"
"""
TYPED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "full-width letters": CLEAN.replace("sedan", "ｓｅｄａｎ"),
    "keys in capitals": re.sub(r"[\w-]+ =|\[\[[\w-]+\]\]", lambda key: key[0].upper(), CLEAN),
    "one heading in another case": CLEAN.replace('[[unit]]\nname = "Guard"', '[[Unit]]\nname = "Guard"'),
    "a heading with a space": CLEAN.replace("[[dead-zone]]", "[[Dead zone]]"),
    "words in capitals": re.sub(r'"(?!crew|house|Yard)[a-z][\w -]*"', lambda word: word[0].upper(), CLEAN),
    "a side in another case": CLEAN.replace('side = "house"\naboard', 'side = "House "\naboard'),
    "map letters in the other case": CLEAN.replace(MAP, MAP.swapcase()),
    "American spelling": CLEAN.replace("armour", "armor").replace("calibre", "caliber"),
    "hyphens and spaces": CLEAN.replace("light modern", "light-modern").replace("cutting-edge", "cutting edge"),
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "an indented map": CLEAN.replace(MAP, "\n".join("    " + row for row in ROWS)),
    "a map indented with tabs": CLEAN.replace(MAP, "\n".join("\t" + row for row in ROWS)),
    "blank rows round the map": CLEAN.replace(MAP, f"\n  \n{MAP}\n\n   "),
    "a decomposed accent": CLEAN.replace("single Zoë", "single ZOE\u0308"),
    "every accent decomposed": CLEAN.replace("ë", "e\u0308"),
    "a word processor's dash": CLEAN.replace("cutting-edge", "cutting\u2013edge"),
    "a space of no width": CLEAN.replace('"house"\naboard', '"house\u200b"\naboard').replace("sedan", "\u200bsedan"),
}


@pytest.mark.parametrize("way", TYPED)
def test_it_reads_the_same_as_the_clean_file(way, tmp_path):
    assert TYPED[way] != CLEAN
    (tmp_path / "yard.toml").write_bytes(TYPED[way].encode())
    assert load(tmp_path / "yard.toml") == from_text(CLEAN)


def test_names_and_prose_stay_as_typed():
    setup = from_text('briefing = """\n[[Not A Heading]]\n"""\n' + CLEAN)
    assert [recruit.part(Identity).name for recruit in setup.recruits[:3]] == ["Zoë", "Guard", "Иван 李"]
    assert setup.briefing == "[[Not A Heading]]"


def test_a_unit_that_lacks_its_name_is_not_offered_as_a_target():
    with pytest.raises(BadInput) as refused:
        from_text(scenario(crew(script=["aim Knuckles"]), foe(name="")))
    assert "unit 2, name: is empty" in str(refused.value)
    assert re.search(r"unknown target 'Knuckles'; use one of: Ada$", str(refused.value), re.M)


def test_all_mistakes_are_listed_at_once_with_place_and_nearest_word():
    text = scenario(
        crew(at=(1, 0), wepon="SMG", stats={"DEX": 31, "STR": 0}, script=["single Gaurd"]),
        foe("Guard", at=(2, 0), armour={"material": "light modren", "coverage": "total"}),
        foe("guard", at=(2, 0)),
        foe("Bell\x07", at=(3, 0)),
        map=".#..?",
    )
    with pytest.raises(BadInput) as refusal:
        from_text(text, "job.toml")
    expected = [
        r"map, cell \[4, 0\]: unknown map character '\?'; use one of \. _",
        r"unit 1 \(Ada\), at: \[1, 0\] is in a wall",
        r"unit 1 \(Ada\): unknown key 'wepon'; did you mean 'weapon'",
        r"unit 1 \(Ada\), stats, DEX: must be a whole number from 1 to 30, not 31",
        r"unit 1 \(Ada\), stats, STR: must be a whole number from 1 to 30, not 0",
        r"unit 1 \(Ada\), script line 1: unknown target 'Gaurd'; did you mean '[Gg]uard'",
        r"unit 2 \(Guard\), armour, material: unknown material 'light modren'; did you mean 'light modern'",
        r"unit 3 \(guard\), name: 'guard' is the name of an earlier unit",
        r"unit 3 \(guard\), at: \[2, 0\] is where Guard stands",
        r"unit 4 \(Bell\\x07\), name: holds the control character",
    ]
    problems = refusal.value.problems
    assert [sum(bool(re.match(f"job.toml: {wanted}", text)) for text in problems) for wanted in expected] == [1] * 10
    assert len(problems) == 10


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("dark =\xa0true", "a no-break space"),
        ("title = “A”", "quotation mark"),
        ("dark = True", "small letters"),
        ("```toml", "delete the lines"),
    ],
)
def test_what_is_hard_to_see_is_named(line, hint):
    with pytest.raises(BadInput, match=rf"line 2, column \d+: not valid TOML: .*{hint}"):
        from_text(f"seconds = 3\r\n{line}\r\n")


@pytest.mark.parametrize("line", ['seconds = "30"', 'dark = "true"', 'rules.recoil.light = "10"'])
def test_a_number_or_flag_in_quotes_is_told_to_lose_them(line):
    with pytest.raises(BadInput, match="; leave out the quotes"):
        from_text(f"{line}\n{_sided('crew', 'foes')}")


def _sided(*sides):
    return scenario(*({"name": f"U{x}", "side": side, "at": (x, 0)} for x, side in enumerate(sides)))


@pytest.mark.parametrize("slip", ["crwe", "crow", "cre", "crews", "screw", "crew."])
def test_a_side_one_letter_off_is_not_a_third_side(slip):
    with pytest.raises(BadInput, match=rf"unit 3 \(U2\), side: '{slip}' .* did you mean 'crew'"):
        from_text(_sided("crew", "gang", slip, "crew"))


@pytest.mark.parametrize(
    "sides", [("red", "blue", "green"), ("gang 1", "gang 2", "crew"), ("team a", "team b", "team c"), ("cats", "rats")]
)
def test_sides_that_are_meant_to_differ_do(sides):
    assert from_text(_sided(*sides)).sides == sides


@pytest.mark.parametrize(("stated", "side"), [("", "house"), ('side = "crew"\n', "crew")])
def test_a_vehicle_in_a_bay_takes_its_carriers_side_unless_it_states_one(stated, side):
    setup = from_text(CLEAN.replace('type = "scout drone"\n', f'type = "scout drone"\n{stated}'))
    _, drone = (recruit for recruit in setup.recruits if recruit.has(Chassis))
    assert (drone.part(Identity).side, drone.part(Motion).keys) == (side, side)


def _filled(head, piece, tail=""):
    return head + piece * ((reading.MOST_BYTES - len(head + tail)) // len(piece)) + tail


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (("map = '..'\n", '[[unit]]\nname = "a"\nside = "b"\nat = [0, 0]\n'), r"unit: there are \d+ units.* 500"),
        (("unit = [", '{ name = "a", side = "b" },', "]"), "at most 500 units"),
        (("a = ", "["), "lists and tables"),
        (("a = [", "1,", "]"), "over 300,000 values"),
        (("", "a.", "a = 1"), "dotted parts"),
        (('map = """\n', "." * 2000 + "\n", '"""'), r"map: is 2000 x \d+; the limit is 512 x 512"),
    ],
    ids=range(6),
)
def test_four_megabytes_of_excess_is_refused_unparsed_in_little_memory(parts, message, monkeypatch):
    text = _filled(*parts)
    monkeypatch.setattr(reading, "parse", None)
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=message):
            from_text(text)
        assert tracemalloc.get_traced_memory()[1] < 32 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_at_the_limits_is_read_and_one_byte_more_is_not(tmp_path):
    units = ({"name": f"U{x}", "side": "ab"[x % 2], "at": (x, 0)} for x in range(500))
    text = _filled(to_toml({"map": ("." * 512 + "\n") * 512, "seconds": 3600, "unit": list(units)}) + "\n#", "[")
    (path := tmp_path / "big.toml").write_bytes(text.encode())
    setup = load(path)
    assert (setup.ground.width, setup.ground.height, len(setup.recruits)) == (512, 512, 500)
    path.write_bytes(text.encode() + b" ")
    with pytest.raises(BadInput, match="over the limit of 4 MB"):
        load(path)


def _plays_or_is_refused(text):
    try:
        setup = from_text(text, "job.toml")
    except BadInput as error:
        assert all(problem.startswith("job.toml: ") and problem.isprintable() for problem in error.problems)
        return False
    fight = Fight.start(setup, 1, {})
    for _ in range(12):
        if not fight.over:
            fight.step()
    return True


def test_no_single_value_gone_or_changed_gives_a_traceback():
    played = [_plays_or_is_refused(to_toml(table)) for table in edits(tomllib.loads(CLEAN), (0, "Cab", [[]], {}))]
    assert 30 < sum(played) < len(played) - 300


_TOKENS = re.findall(r'"[^"\n]*"|[\w-]+|[\s\S]', CLEAN)
_WORDS = [index for index, token in enumerate(_TOKENS) if token[0].isalnum() or len(token) > 1]
_ODD = ["-1", "99", "1e9", "nan", "9" * 30, "1979-05-27", "[]", "{}", '""', '"\\u0000"', "count", "hull", "swarm"]


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(_WORDS) | st.integers(0, len(_TOKENS) - 1),
            st.sampled_from([*sorted(set(_TOKENS)), *_ODD]) | st.text(max_size=3),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_no_edit_of_the_text_gives_a_traceback(changes):
    tokens = dict(enumerate(_TOKENS)) | dict(changes)
    _plays_or_is_refused("".join(tokens.values()))


def test_a_complaint_keeps_its_whole_cause_apart_from_its_place():
    with pytest.raises(BadInput) as caught:
        from_text(CLEAN.replace('heading = "east"', 'heading = "q: q"'), "a: b.toml")
    assert caught.value.complaints[0].where == "a: b.toml: vehicle 1 (Cab), heading"
    assert caught.value.cause.startswith("unknown heading 'q: q'; ")
