"""The builder, the editor and Settings lose nothing: not to each other, a full disk or a kill."""

import errno
import os
from contextlib import ExitStack, contextmanager
from random import Random

import pytest

from game.content import keeping, scenario, squads
from game.content.document import DRAFTS, Document
from game.content.squads import Squad, SquadFile
from game.model.errors import BadInput
from game.model.home import own_files
from game.ui import settings
from game.ui.settings import Settings
from game.ui.workshop.builder import SquadBuilder, new_squad
from tests.ui.driver import on_screen
from tests.ui.workshop.test_workshop import editing, opened

SQUAD = """\
# Paid on Fridays
name = "Owls"

# The old hand
[[unit]]
Name = "Ash"   # not his real one
type = "guard"

[[unit]]
name = "Elm"
stats = { STR = 12 }  # weak
"""
YARD = """\
# Drawn on a napkin
title = "Yard"
map = '''
    ######
    #....#
    #....#
    ######
'''

# Ours
[[unit]]
name = "Ash"
side = "crew"
at = [1, 1]  # by the gate

[[unit]]
name = "Elm"
side = "house"
at = [4, 2]
"""
RAGGED = YARD.replace("    #....#\n    #....#", "    #....#==\n    #.Q.#").replace("[4, 2]", "[3, 2]")


def filed(folder, text):
    keeping.keep(path := keeping.path_for(folder, "mine"), text)
    return path


def names(path):
    return [member["name"] for member in squads.load_squad(path).members]


@contextmanager
def full_disk():
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield


@on_screen
async def test_the_builder_changes_only_what_is_changed_and_undo_gives_the_file_back():
    path = filed("squads", SQUAD)
    async with opened(lambda: SquadBuilder(path)) as player:
        await player.press("enter", "ctrl+u", *"Oak", "enter")
        assert path.read_text() == SQUAD.replace("Ash", "Oak")
        await player.press("d", "z", "z")
        assert path.read_text() == SQUAD


def test_what_a_member_has_from_its_type_can_be_taken_away():
    file = SquadFile(filed("squads", SQUAD))
    ash, elm = file.squad.members
    wanted = Squad("Owls", [{key: held for key, held in ash.items() if key != "armour"}, elm])
    file.change(wanted)
    assert "armour" in ash and file.squad == wanted and "# not his real one" in file.text


@on_screen
async def test_two_builders_on_one_squad_keep_each_others_changes():
    path = filed("squads", SQUAD)
    async with opened(lambda: SquadBuilder(path)) as player:
        await player.press("r")
        path.write_text(path.read_text().replace("Elm", "Yew"))
        await player.press("z", "N", "ctrl+u", *"Bats", "enter")
        assert (squads.load_squad(path).name, names(path)) == ("Bats", ["Ash", "Yew"])
        await player.press("enter", "ctrl+u", *"Oak")
        path.write_text(theirs := path.read_text().replace("Ash", "Fir"))
        await player.press("enter")
        assert "changed elsewhere" in player.text and path.read_text() == theirs


@on_screen
async def test_the_builder_leaves_a_file_that_has_been_given_a_mistake():
    path = filed("squads", SQUAD)
    async with opened(lambda: SquadBuilder(path)) as player:
        path.write_text(SQUAD + "half a li")
        await player.press("r")
        assert "not valid TOML" in " ".join(player.text.split()) and path.read_text() == SQUAD + "half a li"


@pytest.mark.parametrize("keys", [["q"], []], ids=["leaving", "quitting"])
@on_screen
async def test_the_builder_tries_a_failed_write_again(keys):
    path = filed("squads", SQUAD)
    async with opened(lambda: SquadBuilder(path)) as player:
        with full_disk():
            await player.press("d")
            assert "NOT SAVED" in player.text and path.read_text() == SQUAD
            await player.press("q")
            assert "The squad is not saved" in player.text
            await player.press("escape")
        await player.press(*keys)
    assert names(path) == ["Elm"]


def test_unwritten_changes_go_to_a_new_file_if_the_old_has_changed():
    file = SquadFile(path := filed("squads", SQUAD))
    file.change(Squad("Owls", file.squad.members[:1]))
    path.write_text(SQUAD.replace("Elm", "Yew"))
    file.save()
    assert (names(path), names(file.path)) == (["Ash", "Yew"], ["Ash"])


def test_a_squad_or_draft_named_as_a_device_gets_a_file_that_windows_allows():
    (document := Document.blank()).set(document.table, {"title": "NUL"})
    document.keep_draft()
    assert (new_squad("Aux", Random(1)).name, document.draft.name) == ("aux_.toml", "nul_.toml")


def test_a_ragged_map_shows_the_mistakes_that_check_names_and_is_saved_as_it_was():
    document = Document.open(path := filed("scenarios", RAGGED))
    with pytest.raises(BadInput) as refusal:
        scenario.load(path)
    assert tuple(f"{path}: {mistake.text}" for mistake in document.mistakes) == refusal.value.problems
    assert [mistake.at for mistake in document.mistakes] == [(5, 1), (5, 2), (2, 2)]
    document.paint([(2, 1)], "~")
    document.save(path)
    assert path.read_text() == RAGGED.replace("#....#==", "#.~..#==")


def test_a_ragged_map_is_mended_by_paint_and_by_its_size():
    document = Document.open(filed("scenarios", RAGGED))
    document.paint([(2, 2)], ".")
    document.paint([(5, 2)], "#")
    assert len(document.mistakes) == 1
    document.resize(6, 4)
    assert document.setup.ground.rows == ("######", "#....#", "#...##", "######")


@pytest.mark.parametrize(
    ("text", "cause"), [('sign = ["Bar"]\n' + YARD, "must be a table"), (YARD + 'Side = "crew"', "given twice")]
)
def test_the_editor_refuses_a_file_of_which_it_would_drop_a_part(text, cause):
    with pytest.raises(BadInput, match=cause):
        Document.open(filed("scenarios", text))


@pytest.mark.parametrize("name", scenario.shipped())
def test_an_unchanged_scenario_is_saved_as_it_was(name):
    assert Document.open(scenario.shipped()[name]).text == scenario.shipped()[name].read_text("utf-8")


def test_comments_outlast_the_editor_and_its_draft():
    document = Document.open(path := filed("scenarios", YARD))
    document.set(document.table["unit"][0], {"name": "Oak", "at": [2, 1]})
    document.keep_draft()
    Document.open(document.draft).save(path)
    assert path.read_text() == YARD.replace("Ash", "Oak").replace("[1, 1]", "[2, 1]")


@on_screen
async def test_a_change_in_an_open_form_is_in_the_draft_at_once():
    async with editing(Document.blank()) as player:
        await player.press("e", "enter", "ctrl+u", *"Oak", "enter")
        assert [Document.open(path).table["unit"][0]["name"] for path in own_files(DRAFTS)] == ["Oak"]


@on_screen
async def test_half_typed_text_goes_to_the_draft_as_the_game_ends_unless_it_was_cancelled():
    for keys, names in ((["escape"], []), ([], ["Oak"])):
        async with editing(Document.blank()) as player:
            await player.press("e", "enter", "ctrl+u", *"Oak", *keys)
        assert [Document.open(path).table["unit"][0]["name"] for path in own_files(DRAFTS)] == names


@on_screen
async def test_the_editor_tries_a_failed_draft_again_as_the_game_ends():
    async with editing(Document.blank()) as player:
        with full_disk():
            await player.press("~", "enter", "enter")
        assert "NO DRAFT KEPT" in player.text and own_files(DRAFTS) == []
    assert [Document.open(path).ground[3, 9].name for path in own_files(DRAFTS)] == ["water"]


def test_two_editors_on_one_draft_neither_replace_nor_delete_the_others_work():
    (first := Document.blank()).paint([(1, 1)], "~")
    first.keep_draft()
    second, third = Document.open(first.draft), Document.open(first.draft)
    for document, char in ((first, "="), (second, "%")):
        document.paint([(1, 1)], char)
        document.keep_draft()
    third.abandon()
    assert {Document.open(path).ground[1, 1].char for path in own_files(DRAFTS)} == {"=", "%"}


@on_screen
async def test_the_editor_says_when_another_has_saved_the_map_even_while_it_asks():
    path = filed("scenarios", YARD)
    async with editing(Document.open(path)) as player:
        await player.press("~", "enter", "enter", "S")
        path.write_text(theirs := YARD.replace("Elm", "Yew"))
        await player.press("r")
        assert "changed elsewhere" in player.text and path.read_text() == theirs


def test_settings_keep_comments_and_what_another_copy_has_set():
    keeping.keep(settings.path(), "# Mine\nTheme = 'Day'  # for the train\n\n[Keys]\n# near Enter\nfire = ';'\n")
    one, other = Settings.load(), Settings.load()
    one.theme, other.log = "plain", "full"
    one.keys["fire"], other.keys["go"] = "'", "`"
    assert (one.save(), other.save()) == (None, None)
    assert settings.path().read_text() == (
        '# Mine\nTheme = "plain"  # for the train\nlog = "full"\n\n[Keys]\n# near Enter\nfire = "\'"\ngo = "`"\n'
    )


def test_two_copies_cannot_give_one_key_to_two_orders():
    one, other = Settings.load(), Settings.load()
    one.keys["fire"] = other.keys["go"] = ";"
    assert one.save() is None and "';' is the key for" in other.save()
    assert (Settings.load().keys, Settings.load().trouble) == ({"fire": ";"}, None)


def test_a_setting_that_could_not_be_written_goes_with_the_next():
    chosen = Settings.load()
    chosen.theme = "day"
    with full_disk():
        assert "No space" in chosen.save()
    chosen.log = "full"
    assert chosen.save() is None and Settings.load() == chosen


@pytest.mark.parametrize(
    ("screen", "change", "loss"),
    [
        (lambda: opened(lambda: SquadBuilder(filed("squads", SQUAD))), ["d"], "the squad could not be saved"),
        (lambda: editing(Document.blank()), ["~", "enter", "enter"], "the map's draft could not be kept"),
    ],
    ids=["builder", "editor"],
)
@on_screen
async def test_quitting_asks_before_it_loses_work_and_then_reports_the_loss(screen, change, loss):
    with ExitStack() as disk:
        async with screen() as player:
            disk.enter_context(full_disk())
            await player.press(*change, "ctrl+q")
            assert "Not saved: No space left on device" in player.text
    assert player.app.lost == [f"{loss}: No space left on device"]
