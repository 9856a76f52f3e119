import re
from pathlib import Path

import pytest

from game.content import lessons
from game.explain.subjects import TESTS
from game.model.errors import BadInput
from game.session import syllabus
from game.ui.toolkit import keys
from tests.kit import crew, foe, scenario

STEP = {"goal": "Fire", "say": "Go on.", "until": {"fires": "single"}, "show": {"script": ["single Bo"]}}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"until": {"fires": "singel"}}, "step 1, until 1, fires: unknown fires 'singel'; did you mean 'single'?"),
        ({"until": {"who": "Bob", "is": "out"}}, "step 1, until 1, who: unknown who 'Bob'; did you mean 'Bo'?"),
        ({"until": {"is": "out", "does": "dives"}}, "step 1, until 1: needs exactly one of"),
        ({"until": {"rolls": "nerv"}}, "step 1, until 1, rolls: unknown rolls 'nerv'; did you mean 'nerve'?"),
        ({"until": {"rolls": "secret"}}, "step 1, until 1, rolls: unknown rolls 'secret'"),
        ({"until": {"rolls": "attack", "term": "recoyl"}}, "term: unknown term 'recoyl'; did you mean 'recoil'?"),
        ({"until": {"takes": "hit", "term": "caled shot"}}, "unknown term 'caled shot'; did you mean 'called shot'?"),
        ({"until": []}, "step 1, until: is empty"),
        ({"until": {"at": [99, 0]}}, "step 1, until 1, at: "),
        ({"show": {"script": ["dance"]}}, "step 1, show 1, script line 1: unknown order 'dance'"),
        ({"show": {"who": "Bo", "script": ["wait"]}}, "Bo is not a fighter that the player commands"),
        ({"say": "x" * 400}, "step 1, say: is longer than 320 characters"),
        ({"reply": {"say": "No."}}, "step 1, reply 1: 'when' is missing"),
        ({"tims": 2}, "step 1: unknown key 'tims'; did you mean 'times'?"),
        (None, "step: there is no [[step]]"),
    ],
)
def test_a_bad_lesson_is_refused_with_file_place_and_cause(tmp_path, change, complaint):
    path = tmp_path / "mine.toml"
    path.write_text(scenario(crew(weapon="Pistol"), foe(), step=[STEP | change] if change else []))
    with pytest.raises(BadInput) as refusal:
        syllabus.load(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert complaint in str(refusal.value)


def test_a_lesson_can_wait_for_any_test_that_a_subject_words(tmp_path, monkeypatch):
    monkeypatch.setitem(TESTS, "rally", TESTS["nerve"])
    path = tmp_path / "mine.toml"
    path.write_text(scenario(crew(weapon="Pistol"), foe(), step=[STEP | {"until": {"rolls": "rally"}}]))
    assert syllabus.load(path).tasks[0].until == (lessons.LessonSign("rolls", "rally", 0),)


@pytest.mark.parametrize("term", ["Recoil", "con X 5", "Level 3", "within 4 m", "easily kept down"])
def test_a_lesson_may_name_any_term_of_the_log(tmp_path, term):
    path = tmp_path / "mine.toml"
    path.write_text(scenario(crew(weapon="Pistol"), foe(), step=[STEP | {"until": {"rolls": "nerve", "term": term}}]))
    assert syllabus.load(path).tasks[0].until[0].term == term


def test_the_example_in_the_guide_is_a_lesson(tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    (tmp_path / "aim.toml").write_text(re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1], encoding="utf-8")
    assert syllabus.load(tmp_path / "aim.toml").tasks[0].until == (
        lessons.LessonSign("rolls", "attack", 0, term="aim"),
    )


def test_the_keys_that_shipped_lessons_name_exist():
    text = "".join(path.read_text(encoding="utf-8") for path in lessons.shipped())
    words = {word for word in text.split("`")[1::2] if len(word) > 1 and word not in keys.KEYS}
    assert words <= {
        "why",
        "called shot",
        "double",
        "burst",
        "pin",
        "hurt",
        "out",
        "to stun",
        "doubled",
        "steady",
        "XX/",
    }


def lesson_saying(tmp_path, say, **top):
    path = tmp_path / "mine.toml"
    units = crew(weapon="Pistol", stats={"STR": 16}), foe()
    path.write_text(scenario(*units, step=[STEP | {"say": say}], **top))
    return syllabus.load(path).tasks[0].say


def test_a_lessons_figures_follow_its_ruleset_and_other_braces_stay(tmp_path):
    say = "{{recoil.light}}, {{ ADA.control }}, {{ recoil.burst_multiple | times }}, {{ step * 2 }}, {{ a face }}"
    assert lesson_saying(tmp_path, say) == "5, 21, twice, 30, {{ a face }}"
    house = {"recoil": {"light": 7, "steady": 8, "burst_multiple": 3}, "tests": {"step": 10}}
    assert lesson_saying(tmp_path, say, rules=house) == "7, 24, three times, 20, {{ a face }}"


@pytest.mark.parametrize(
    ("say", "complaint"),
    [
        ("{{ recoil.lihgt }}", "step 1, say: unknown figure 'recoil.lihgt'; did you mean 'recoil.light'?"),
        ("{{ step|twice }}", "unknown wording 'twice'"),
        ("{{ net.attack * 2 }}", "net.attack is not a whole number"),
    ],
)
def test_a_figure_that_cannot_be_given_is_refused(tmp_path, say, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        lesson_saying(tmp_path, say)
