from functools import cache
from typing import get_args

from game.content import rulebook
from game.explain import glossary, hints, subjects, why
from game.explain.narrator import story
from game.explain.text import plain
from game.model.events import Damaged, Deed, Rolled
from game.model.orders import Fire
from game.model.ruleset import STANDARD
from game.record.folder import shipped_saves
from game.record.reader import read
from game.ui.fight.screen import FightScreen
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing

DUEL = (crew(weapon="SMG", stats={"DEX": 15}), foe(traits="dummy", armour="Kevlar vest"))


def sums(bout, side="crew"):
    line = next(line for line in story(bout.fight.header, bout.fight.steps, side) if line.working)
    return line, [(entry.figure, entry.label) for part in why.worked(STANDARD, line) for entry in part.entries]


@cache
def shipped_lines():
    return [line for save in map(read, shipped_saves()) for line in story(save.header, save.steps)]


def test_a_burst_is_worked_with_its_own_numbers():
    bout = Bout(crew(weapon="SMG"), foe(at=(6, 0), armour="Kevlar vest"), map=".....=.")
    bout.do("Ada", Fire(1, "burst", 10), attack=35, location=[2, 16], damage=4, armour=3)
    assert sums(bout)[1] == [
        ("16", "control"), ("0", "recoil before"), ("+10", "the burst"),
        ("60", "skill"), ("35", "the d100"), ("2", "hits"),
        ("2", "the d20"), ("0", "damage"),
        ("16", "the d20"), ("4", "the d10"), ("-3", "armour d3"), ("= 1", "damage"),
    ]  # fmt: skip


def test_an_unseen_attacker_keeps_its_terms_to_itself():
    sniper = foe(at=(40, 0), weapon="Silenced pistol", traits="night sight", skills={"pistol": 83})
    bout = Bout(crew(), sniper, dark=True)
    bout.do("Bo", Fire(0), attack=90)
    line, seen = sums(bout)
    assert plain(line.spans).startswith("Someone")
    assert seen == [("53", "the chance"), ("90", "the d100")]
    assert (why.known_working(line), hints.biting(line)) == ([], ["roll"])
    assert sums(bout, "foes")[1][:2] == [("83", "skill"), ("-30", "range")]


def test_every_deed_test_and_way_of_attacking_has_a_note_and_a_page():
    assert set(subjects.NOTES) == set(get_args(Deed))
    tables = (subjects.NOTES, glossary.POOLS, glossary.EVENTS)
    assert {note.topic for table in tables for note in table.values()} <= set(rulebook.ORDER)
    noted = subjects.TESTS | subjects.OCCASIONS | subjects.ATTACKS
    assert {each.note.topic for each in noted.values()} <= set(rulebook.ORDER)


def test_every_line_of_the_shipped_fights_is_explained_term_by_term():
    terms = set()
    for line in shipped_lines():
        assert all("No rule" not in part.text for part in why.worked(STANDARD, line)), plain(line.spans)
        for event in line.events:
            if isinstance(event, Rolled):
                terms |= {*event.chance.terms, *event.chance.advantage, *event.chance.disadvantage}
            elif isinstance(event, Damaged):
                terms |= {*event.bonus, *event.other}
    assert len(terms) > 15
    assert [term for term in sorted(terms) if not glossary.meaning(STANDARD, term)] == []


@on_screen
async def test_why_opens_by_key_by_click_and_from_the_whole_log():
    async with playing(*DUEL) as player:
        await player.press("f", "f", "Y")
        assert "the figure on the fighter's sheet" in player.text
        await player.press("left")
        assert "Sight needs a straight line" in player.text
        await player.press("1")
        assert "Two fighters have a line" in player.text
        await player.press("escape", "escape")
        await player.click_on("Contact:")
        assert "Sight needs a straight line" in player.text
        await player.press("escape", "L", "home", "enter")
        assert "Sight needs a straight line" in player.text


@on_screen
async def test_a_hint_is_given_once_and_remembered(monkeypatch):
    monkeypatch.setattr(FightScreen, "HINTS", True)
    for first in (True, False):
        async with playing(*DUEL) as player:
            await player.press("f", "f")
            assert (hints.HINTS["roll"] in player.text) is first


@on_screen
async def test_the_rulebook_is_searched_as_one_types():
    async with playing(*DUEL) as player:
        await player.press("R", *"razor[")
        assert "No page has" in player.text
        await player.press("backspace")
        assert "▸ Close combat" in player.text
        await player.press("enter")
        assert "razor ring" in player.text.casefold()


@on_screen
async def test_help_and_the_rulebook_follow_the_rules_of_the_fight():
    async with playing(*DUEL, rules={"movement.walk_divisor": 3, "sight.dark": 21}) as player:
        await player.press("?")
        assert "walk a third of that" in player.text
        await player.press("R", *"21", "enter")
        assert "In the dark you see 21 m" in player.text


def test_a_fighter_called_someone_is_not_taken_for_an_unseen_one():
    bout = Bout(crew("Someone", weapon="Pistol"), foe())
    bout.do("Someone", Fire(1), attack=90)
    assert sums(bout)[1][0] == ("60", "skill")
