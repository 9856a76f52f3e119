"""A person's TOML keeps its comments, order and layout, and a failed write costs nothing."""

import errno
import os
import tomllib
from copy import deepcopy
from random import Random

import pytest

from game.content import keeping
from game.content.reading import parse_typed
from game.content.revising import revised
from game.content.writing import to_toml, write
from game.model.errors import BadInput

TEXT = """\
# About the file

Title   = 'Yard'   # a working title
notes = '''
[[unit]] is not a heading here
'''
sign = [
    { at = [1, 1], text = "A" },  # by the door
    # over the bar
    { at = [2, 1], text = "B" },
]

# Oak leads
[[unit]]  # first
name = "Oak"
stats = { STR = 16, DEX = 16 }  # strong
patrol = [
  [1, 2],  # the gate
  [3, 4]
]
skills.rifle = 50
side = "crew"
skills.pistol = 40

[[vehicle]]
name = "Van"

# Wren follows
  [[Unit]]
  name = "Wren"
  weapons = ["Pistol", "Knife"]

  [unit.stats]
  DEX = 17  # quick

  [unit.deck.extras]
  level = 2

[light]
at = [1, 1]

[[node]]
name = "Lobby"

# the camera
[[node.device]]
kind = "camera"

# The end
"""


def changed(change, text=TEXT):
    before = parse_typed(text, "")
    change(after := deepcopy(before))
    return revised(text, before, after)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda table: None, "", ""),
        (lambda table: table.update(Title="Den"), "'Yard'", '"Den"'),
        (lambda table: table["unit"][0]["stats"].update(STR=17), "STR = 16", "STR = 17"),
        (lambda table: table["unit"][0]["stats"].update(CON=9), "DEX = 16 }", "DEX = 16, CON = 9 }"),
        (lambda table: table["unit"][0]["patrol"][0].__setitem__(0, 5), "[1, 2]", "[5, 2]"),
        (lambda table: table["unit"][0]["skills"].update(pistol=1), "pistol = 40", "pistol = 1"),
        (lambda table: table["unit"][1]["stats"].update(DEX=3), "DEX = 17", "DEX = 3"),
        (lambda table: table["unit"][1]["weapons"].append("SMG"), '"Knife"', '"Knife", "SMG"'),
        (lambda table: table["unit"][1]["weapons"].pop(0), '"Pistol", ', ""),
        (lambda table: table["sign"][0].update(text="C"), '"A"', '"C"'),
        (lambda table: table["vehicle"][0].update(speed=3), '"Van"\n', '"Van"\nspeed = 3\n'),
        (lambda table: table.update({"a b": [{"c": 1}]}), '"camera"\n', '"camera"\n\n[["a b"]]\nc = 1\n'),
        (lambda table: table["vehicle"].clear(), '\n[[vehicle]]\nname = "Van"\n', ""),
        (lambda table: table["vehicle"].append({"name": "Cab"}), '"Van"\n', '"Van"\n\n[[vehicle]]\nname = "Cab"\n'),
    ],
)
def test_only_what_is_changed_changes(change, old, new, ending):
    assert changed(change, TEXT.replace("\n", ending)) == TEXT.replace(old, new).replace("\n", ending)


def test_comments_go_with_their_table_when_it_moves():
    text = changed(lambda table: table["unit"].reverse())
    marks = ["# Wren follows", '"Wren"', "# quick", "Van", "# Oak leads", '"Oak"', "# strong", "# The end"]
    assert sorted(marks, key=text.index) == marks


def test_a_deleted_table_leaves_the_comment_above_it_and_its_neighbours_keep_theirs():
    text = changed(lambda table: table["unit"].pop(0))
    assert "# Oak leads" in text and "# Wren follows\n  [[Unit]]" in text and "# strong" not in text


def _holders(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from _holders(each)


def _without_blanks(value):
    if isinstance(value, dict):
        pairs = ((key, _without_blanks(held)) for key, held in value.items())
        return {key: held for key, held in pairs if held not in ([], {})}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def meddle(table, dice):
    values = [1, True, "it's", 'a "b"\n\\\x1b', [1, 2], {"x": 1}, [{"y": 2}, {"y": 3}], 1.5]
    for _ in range(dice.randint(1, 4)):
        holder, value, deed = dice.choice(list(_holders(table))), deepcopy(dice.choice(values)), dice.random()
        place = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder))) if holder else None
        if place is not None and deed < 0.3:
            del holder[place]
        elif place is not None and deed < 0.6:
            holder[place] = value
        elif isinstance(holder, dict):
            holder[dice.choice(["new", "other key"])] = value
        elif holder and deed < 0.8:
            dice.shuffle(holder)
        else:
            holder.insert(place or 0, deepcopy(holder[0]) if holder else value)


def test_whatever_is_changed_reads_back_as_it_was_meant():
    before = parse_typed(TEXT, "")
    for seed in range(300):
        meddle(after := deepcopy(before), Random(seed))
        assert _without_blanks(parse_typed(revised(TEXT, before, after), "")) == _without_blanks(after), seed


def test_any_text_is_written_so_that_it_reads_back():
    text = "\n" + "".join(map(chr, range(300))) + '\r\n"""\U0001f600\\\n"'
    table = {"a": text, "b": [text], text: 1}
    assert tomllib.loads(to_toml(table)) == table


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize("old", ["precious", None])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, full_disk, old):
    (folder := tmp_path / "out").mkdir()
    if old:
        (folder / "a.toml").write_text(old)
    with pytest.raises(BadInput, match="No space"):
        write(folder / "a.toml", "new", force=bool(old))
    assert [path.read_text() for path in folder.iterdir()] == [old] * bool(old)


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_replaced_file_keeps_its_link_its_mode_and_its_byte_order_mark(tmp_path):
    (real := tmp_path / f"{'a' * 250}.toml").write_text("old", "utf-8-sig")
    real.chmod(0o600)
    (link := tmp_path / "link.toml").symlink_to(real)
    keeping.keep(link, "new")
    assert link.is_symlink() and real.read_bytes() == b"\xef\xbb\xbfnew" and real.stat().st_mode & 0o777 == 0o600


def test_two_copies_that_choose_one_name_at_once_each_get_a_file(monkeypatch):
    free_path = keeping.free_path

    def overtaken(folder, title):
        path = free_path(folder, title)
        if path.stem == "nailer":
            keeping.keep(path, "theirs")
        return path

    monkeypatch.setattr(keeping, "free_path", overtaken)
    ours = keeping.keep_new("gear", "Nailer", "ours")
    assert (ours.read_text(), ours.with_stem("nailer").read_text()) == ("ours", "theirs")
