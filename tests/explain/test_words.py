import pytest

from game.explain import terms, why
from game.explain.narrator import story
from game.explain.text import plain
from game.model.ruleset import STANDARD
from game.session.fight import Fight
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen, playing
from tests.worlds import FRAG

DUMMY = foe(traits=["dummy"], stats={"CON": 30, "SIZ": 30})


def log_of(shooter, seconds):
    fight = Fight.start(setup_of(shooter, DUMMY, seconds=seconds), 1, {})
    fight.run()
    return fight, story(fight.header, fight.steps, "foes")


@pytest.mark.parametrize(
    ("gun", "first", "less"),
    [
        ({}, [], "STR 16 and 5 for two hands"),
        ({"hands": 1}, [], "STR 16"),
        ({"hands": 1}, ["down"], "STR 16 and 5 for lying down"),
        ({"hands": 1, "tags": ["stock"]}, [], "STR 16 and 5 for a stock"),
    ],
)
def test_why_shows_the_whole_sum_of_recoil(gun, first, less):
    weapon = {"skill": "pistol", "calibre": "heavy", "damage": "d2", **gun}
    fight, lines = log_of(crew(weapon=weapon, stats={"STR": 16}, script=[*first, *["double Bo"] * 4]), 4)
    entries = [entry for line in lines for part in why.worked(STANDARD, line) for entry in part.entries]
    last = [entry for entry in entries if entry.label == "recoil"][-1]
    assert last.note == f"{fight.world.truth.trigger[0].recoil} built up, less {less}"


@pytest.mark.parametrize(
    ("weapon", "told"),
    [
        ({"name": "Old Betsy", "skill": "rifle"}, "Old Betsy"),
        ({"name": "Vera", "skill": "rifle"}, "Vera"),
        ("Service pistol", "service pistol"),
        ("SMG", "SMG"),
    ],
)
def test_only_a_shipped_name_loses_its_capital(weapon, told):
    _, lines = log_of(crew(weapon=weapon, script=["wait"]), 1)
    assert f"Contact: Ada ({told})" in [plain(line.spans) for line in lines]


@on_screen
async def test_the_screen_keeps_the_case_of_titles_and_sides():
    async with playing(crew(side="McCoys"), foe(side="deVries"), title="iNight out", size=(120, 40)) as player:
        assert all(name in player.text for name in ("McCoys", "deVries", "iNight out"))


@pytest.mark.parametrize(("lowest", "words"), [(96, "96 to 00 always fail"), (100, "00 always fails")])
def test_the_rolls_that_always_fail_are_named(lowest, words):
    rules = setup_of(crew(), foe(), rules={"tests": {"always_fails": lowest}}).rules
    assert terms.certainty(rules, success=False) == words


def test_why_gives_the_hit_of_a_blast_once():
    _, lines = log_of(crew(weapons=[FRAG], skills={"throw": 200}, script=["lob 10 0 Frag", "wait"]), 3)
    (hit,) = (line for line in lines if "Bo is hit" in plain(line.spans))
    assert len(why.worked(STANDARD, hit)) == len(set(map(id, hit.events))) == 1
