"""A job on the screens: the fight, the referee's table, the replay and the editor."""

from game.content.document import Document
from game.model.geometry import Area
from game.session.fight import Fight
from game.session.reel import Reel
from game.ui.workshop import stamps
from tests.kit import crew, foe, setup_of
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import saved, table

JOB = {
    "map": "......#..... ......+..... ......#.....",
    "objective": [{"kind": "fetch", "name": "ledger", "at": [4, 1], "area": [0, 0, 0, 2]}],
    "loot": [{"name": "cash", "at": [2, 0], "value": 900, "seconds": 1}],
    "lockdown": [{"after": 4}],
}
UNITS = crew(at=(2, 1), stats={"DEX": 15}), foe(at=(11, 0)), foe("Squad", (11, 2), on_alarm=True, arrives=9)


@on_screen
async def test_the_clock_is_shown_and_a_referee_can_start_and_stop_it():
    async with table(*UNITS, **JOB) as player:
        assert " CALM " in player.text and "◈" in player.text and "$" in player.text
        await player.press("K", "down", "down", "down", "left", "escape")
        assert " ALARM  Lockdown in 4 s" in player.text
        await player.press("K", "down", "down", "down", "left", "escape")
        assert " SEARCHING " in player.text and "Lockdown in" not in player.text
        assert "the alert of foes is set to alarm" in saved(player)


@on_screen
async def test_loot_is_taken_by_key():
    async with table(*UNITS, **JOB) as player:
        await player.press("e")
        assert "Ada has the cash, worth $900" in saved(player)


def test_a_replay_marks_where_the_prize_is_taken():
    fight = Fight.start(setup_of(*UNITS, **JOB), 1, {})
    fight.run()
    reel = Reel(fight.header, fight.steps)
    reel.finish()
    assert "the ledger is taken" in [mark.text for mark in reel.angles["foes"].highlights]


def test_the_editor_builds_a_job_with_no_mistakes():
    document = Document.blank()

    def add(name, *stroke, under=()):
        stamp = next(option.value for option in stamps.stamps(document) if option.name == name)
        return stamps.place(document, stamp, stroke, under)

    hostage = add("Civilian", (20, 3))
    add("Objective: rescue", (20, 3), under=[hostage])
    fetch = add("Objective: fetch", (22, 5))
    add("Objective: sabotage", (24, 5))
    add("Loot", (10, 10))
    document.paint([(15, 0)], "+")
    add("Lockdown", (14, 0), (16, 1))
    stamps.move(document, fetch, [(22, 5), (23, 6)], [])
    stamps.move(document, fetch, [(3, 9), (5, 9)], [])
    setup = document.setup
    assert document.mistakes == [] and setup.neutrals == {"civilians"} and len(setup.lockdowns) == 1
    assert (setup.prizes[0].at, setup.objectives[1].area) == ((23, 6), Area(5, 9, 6, 10))
    document.set_standing("civilians", "ally of enemy")
    assert "a hostage's side must be neutral" in document.mistakes[0].text
