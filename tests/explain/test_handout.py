import json
import re

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from game.explain.handout import as_markdown
from game.explain.tally import Tallies, parties, tally
from game.model.events import Rolled
from game.model.orders import Aid, Cast, Fire, Go
from game.record.folder import find_save, shipped_saves
from game.record.reader import read
from game.session.fight import Fight
from tests.kit import PLAIN_HITS, Bout, crew, foe, setup_of

NAMES = ("[/", "[bold]Kay", "李雷", "a|b <i>", "``` *x*")


def test_names_are_as_typed_in_the_file_and_when_rendered_and_columns_line_up():
    units = [(foe if y % 2 else crew)(name, (9 * (y % 2), y), weapon="Pistol") for y, name in enumerate(NAMES)]
    fight = Fight.start(
        setup_of(*units, seconds=2, title="a|b <i>", rules=PLAIN_HITS), 1, {"crew": "stand", "foes": "stand"}
    )
    fight.run()
    text = "\n".join(as_markdown(fight, {2: "<b>look</b>"}))
    tokens = MarkdownIt().parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    read_out = "\n".join(child.content for child in inline)
    _, first_map, *_, table = (token.content.splitlines() for token in tokens if token.type == "fence")
    assert all(name in read_out and row.startswith(name) for name, row in zip(NAMES, table[1:], strict=True))
    assert len(set(map(cell_len, table))) == 1
    assert "<b>look</b>" in read_out and "skill 60" in read_out
    assert first_map[2][:14] == "    .........b" and "b [bold]Kay" in first_map[-1]


def test_luck_is_rolls_made_against_their_chances():
    bout = Bout(crew(weapon="Pistol"), foe(stats={"CON": 30, "SIZ": 30}), rules=PLAIN_HITS)
    for roll in (12, 30, 90):
        bout.do("Ada", Fire(bout["Bo"]), attack=roll, damage=2)
    did = tally(bout.fight)[bout["Ada"]]
    assert (did.rounds, did.hits, did.damage, did.passed, did.expected) == (3, 2, 4, 2, 1.8)


def test_a_crowd_is_counted_by_kind_and_then_as_the_rest():
    crowd = [foe(name, (9, y)) for y, name in enumerate(("Rat 1", "Rat 2", "Rat 3", "Boss", "Imp 1", "Imp 2"))]
    scene = Bout(crew(), *crowd).fight.world.truth
    assert [party.name for party in parties(scene, Tallies(), "foes", 3)] == ["3 × Rat", "Boss", "2 × Imp"]
    assert [party.name for party in parties(scene, Tallies(), "foes", 2)] == ["3 × Rat", "3 others"]


def test_a_decker_is_credited_with_its_rolls_in_the_net():
    save = read(find_save("net-run"))
    scene, counts = save.world.truth, tally(save)
    events = [event for step in save.steps for event in step.events]
    hack = next(event for event in events if isinstance(event, Rolled) and event.test == "hack" and event.success)
    assert counts[scene.avatar[hack.who].decker].passed > 0


def fate_in_handout(bout, name):
    return next(line for line in as_markdown(bout.fight, {}) if line.startswith(f"{name} ")).split()[2]


def test_a_caster_who_paid_for_a_spell_is_drained():
    bout = Bout(crew(spells=["ward"], level=1), foe())
    assert fate_in_handout(bout, "Ada") == "unhurt"
    bout.do("Ada", Cast("ward", 1, 0), drain=95, drain_die=3)
    assert fate_in_handout(bout, "Ada") == "drained"


def test_a_fighter_whose_wounds_are_all_treated_is_healed():
    bout = Bout(crew(weapon="Pistol"), foe(), foe("Cy", (11, 0)), rules=PLAIN_HITS)
    bout.do("Ada", Fire(1), damage=1)
    assert fate_in_handout(bout, "Bo") == "wounded"
    for _ in range(5):
        bout.do("Cy", Aid(1), first_aid=5, healing=2)
    assert fate_in_handout(bout, "Bo") == "healed"


def test_the_cast_and_each_move_are_told_and_a_roll_only_once():
    bout = Bout(crew(weapon="Pistol"), foe(), rules=PLAIN_HITS)
    bout.do("Ada", Go(((1, 0), (2, 0))))
    bout.do("Ada", Fire(bout["Bo"]), attack=37, damage=2)
    lines = list(as_markdown(bout.fight, {}))
    assert "- Ada: Move 5.5 m, 11 boxes, Nerve 55; pistol d8, skill 60" in lines
    assert "- Ada moves 2 m east to (2, 0)" in lines
    assert [line for line in lines if "37" in line] == [
        "- Ada fires at Bo: needs 45, rolls 37, hit (skill 60, walked -15): 2 to chest (d20 rolls 15, d8 rolls 2)"
    ]


@pytest.mark.parametrize("path", shipped_saves(), ids=lambda path: path.stem)
def test_no_note_of_a_demonstration_names_a_key(path):
    notes = path.read_text(encoding="utf-8").splitlines()
    notes = [json.loads(line)["note"] for line in notes if line.startswith('{"note"')]
    assert notes and not [
        note for note in notes if re.search(r"(?i)\bpress|space plays|(^| )[^a\s] (shows|goes|speeds)", note)
    ]
