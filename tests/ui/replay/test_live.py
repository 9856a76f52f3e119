"""The players' screen, following a save that a table is writing."""

import json

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.engine.core.typed_dice import Question
from game.model.orders import Fire, Wait
from game.model.rulings import Challenge, Shift
from game.record import waiting
from game.record.reader import read
from game.session.following import Follower
from game.session.refereeing import RefereedFight
from game.ui.launch import new_table
from game.ui.replay.live import LiveScreen
from tests.kit import setup_of
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import ADA, BO, WALLED, opened


def a_table(**top):
    return RefereedFight(new_table(setup_of(ADA, BO, **top), 1))


def asking(session, deed):
    with pytest.raises(Question) as asked:
        deed()
    session.announce(asked.value)


async def looks(player):
    player.screen.catch_up()
    await player.settle()
    return player.text


@on_screen
async def test_it_shows_the_die_that_is_waiting_then_its_result_and_follows_an_undo():
    session = a_table()
    session.asking = "tests"
    async with opened(lambda: LiveScreen(Follower(session.writer.path))) as player:
        asking(session, lambda: session.give(Fire(1, "burst", 5)))
        assert "Ada rolls to hit Bo" in await looks(player) and "60 or under" in player.text
        asking(session, lambda: session.answer([95]))
        assert "Bo rolls for Nerve" in await looks(player) and "rolls 95" in player.text
        session.answer([95, 99], rest=True)
        assert "Roll a" not in await looks(player) and "rolls 99" in player.text
        assert player.screen.stage.world == session.world
        session.undo()
        assert "rolls 9" not in await looks(player) and player.screen.stage.world == session.world
        asking(session, lambda: session.give(Fire(1)))
        session.close()
        assert "Roll a" not in await looks(player) and not waiting.beside(session.writer.path).exists()


@on_screen
async def test_what_the_side_does_not_know_leaves_its_screen_as_it_was():
    session = a_table(map=WALLED)
    session.asking = "tests"
    async with opened(lambda: LiveScreen(Follower(session.writer.path), "crew")) as player:
        before = await looks(player)
        session.take_step(None, Shift(1, (14, 3)))
        assert await looks(player) == before
        for test in (Challenge(1, "spot", 2), Challenge(0, "spot", 3, secret=True)):
            asking(session, lambda test=test: session.take_step(None, test))
            assert await looks(player) == before
            session.answer([50])
            assert await looks(player) == before
        await player.press("L")
        assert "Bo" not in player.text and "test" not in player.text


def test_reading_on_gives_what_reading_afresh_does_wherever_a_write_is_cut(tmp_path):
    session = a_table()
    for _ in range(4):
        session.give(Wait())
        session.run()
        session.give(Wait())
        session.undo()
    whole, path = session.writer.path.read_bytes(), tmp_path / "copy.jsonl"
    start = whole.index(b"\n") + 1
    path.write_bytes(whole[:start])
    follower = Follower(path)
    ends = {at + by for at in range(start, len(whole)) if whole[at] == ord("\n") for by in (-5, 0, 1)}
    for end in sorted(ends):
        with path.open("ab") as file:
            file.write(whole[path.stat().st_size : end])
        assert follower.look() and follower.trouble is None
        assert (follower.save.steps, follower.save.lines) == (read(path).steps, read(path).lines)
    assert follower.save.world == session.world and not follower.look()


@on_screen
async def test_damage_and_a_lost_file_are_told_and_a_damaged_die_is_passed_over():
    session = a_table()
    path = session.writer.path
    session.close()
    async with opened(lambda: LiveScreen(Follower(path))) as player:
        die = {"who": 99, "purpose": "attack", "die": [1, 100], "number": 1}
        moved = [{"e": "moved", "who": 99, "path": [[1, 1]]}]
        for text in (
            "{",
            *(json.dumps({"length": path.stat().st_size, "events": e, "wanted": die}) for e in (moved, [])),
        ):
            waiting.beside(path).write_text(text)
            assert "Roll a" not in await looks(player) and "LIVE" in player.text
        with path.open("a") as file:
            file.write("rubbish\n")
        assert "STOPPED" in await looks(player) and player.screen.follower.trouble == read(path).damage
        path.unlink()
        assert "STOPPED" in await looks(player) and "No such file" in player.screen.follower.trouble


@pytest.mark.parametrize(
    "spoil", [lambda text: text + "rubbish\n", lambda text: text.replace('"format":2', '"format":99')]
)
def test_a_damaged_or_newer_save_gets_the_message_that_replay_gives(spoil):
    session = a_table()
    path = session.writer.path
    session.close()
    path.write_text(spoil(path.read_text()))
    plain, live = (CliRunner().invoke(cli, ["replay", str(path), *more]) for more in ([], ["--follow"]))
    assert (live.output, str(live.exception)) == (plain.output, str(plain.exception))
    assert "line" in live.output + str(live.exception)
