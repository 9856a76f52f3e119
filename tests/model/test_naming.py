import pytest

from game.content import keeping
from game.model.naming import safe_stem, slug


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Back yard, take 2", "Back yard, take 2"),
        ("console", "console"),
        ("com10", "com10"),
        ("CON", "CON_"),
        ("nul.old", "nul_.old"),
        ("Aux .1", "Aux_ .1"),
        ("lpt¹", "lpt¹_"),
        ("CONOUT$", "CONOUT$_"),
        ("prn. ", "prn_"),
        ("The end...", "The end"),
        (".hidden", "hidden"),
        ('a/b\\c:d*e?"f"<g>|\x1b', "a-b-c-d-e--f--g---"),
        ("..", "untitled"),
        ("猫" * 100, "猫" * 66),
    ],
)
def test_a_name_is_made_safe_for_every_system(name, stem):
    assert safe_stem(name) == stem == safe_stem(stem)


@pytest.mark.parametrize("folder", ["squads", "scenarios", "gear", "drafts"])
def test_nothing_is_filed_under_the_name_of_a_windows_device(folder):
    assert keeping.free_path(folder, "Con.").name == "con_.toml"
    assert slug(" COM1 ") == "com1_"
