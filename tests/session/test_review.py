import json
import multiprocessing

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.model.base import replace
from game.model.errors import BadInput
from game.model.rulings import Conclude
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.review import telling
from game.session.review.findings import TurningPoint, WinChance, shift
from game.session.review.playouts import Batch, Probe, header_at, play_out
from game.session.review.reviewer import MOST_RUNS, Reviewer, Swing
from tests.duels import duel, reviewed


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def reel_of(fight):
    reel = Reel(fight.header, fight.steps)
    reel.finish()
    return reel


def test_playouts_agree_with_whole_fights_and_do_not_foresee_the_real_dice():
    fights = [duel(seed) for seed in range(120)]
    won = [fight.world.ended.winner == "crew" for fight in fights]
    guessed = [play_out(reel_of(fight), Batch(Probe(0), range(1))) == ["crew"] for fight in fights]
    assert 30 < sum(won) < 100 and abs(sum(won) - sum(guessed)) < 20
    assert sum(real == guess for real, guess in zip(won, guessed, strict=True)) < 90


def test_a_bot_stands_in_for_a_person_whose_side_still_never_breaks(tmp_path):
    bots = duel()
    assert header_at(reel_of(bots), 0).as_player == ()
    taken = reel_of(Fight.take_over(bots.header, bots.steps[:1], "crew", tmp_path / "taken.jsonl", None))
    was, now = header_at(taken, 0), header_at(taken, 1)
    assert (was.commanders["crew"], was.as_player) == ("stand", ())
    assert (now.commanders["crew"], now.as_player) == ("veteran", ("crew",))


def test_a_throwing_away_of_the_first_shot_is_put_down_to_the_order():
    reviewer = reviewed(duel(dithering=True, skill=95))
    point, account = reviewer.points[0], telling.accounts(reviewer)[0]
    assert (point.second, point.side, point.mover) == (1, "crew", "order")
    assert point.by_order.size < -0.5 and point.by_dice.size == 0
    assert account.headline.endswith(": Ada's orders (wait)") and account.before == 0
    assert account.deed.startswith("Ada's orders were: wait. A bot's would have been: fire ")
    assert account.working.startswith("Compared with a bot's choice, Ada's orders lowered the chance for crew by about")


def test_the_miss_of_a_sure_shot_is_put_down_to_the_dice():
    fights = (duel(seed, skill=90) for seed in range(200))
    fight = next(one for one in fights if one.world.ended.winner != "crew" and one.world.truth.clock.second == 1)
    reviewer = reviewed(fight)
    (point,) = reviewer.points
    assert point.mover == "dice" and point.by_order.size == 0 and point.by_dice.size < -0.4
    (account,), moved = telling.accounts(reviewer), point.by_dice
    assert account.headline.endswith(": Ada is dead") and account.deed.startswith("Ada fails to put Bo out")
    assert account.working == (
        f"The dice rolled in Ada's turn lowered the chance for crew by about {-100 * moved.size:.0f} percentage "
        f"points, give or take {100 * moved.margin:.0f}."
    )


def test_a_fight_that_the_referee_ends_is_put_down_to_the_ruling():
    fight = duel(skill=95, steps=1)
    fight.take_step(None, Conclude(fight.header.setup.sides[1]))
    reviewer = reviewed(fight, 12)
    assert [point.mover for point in reviewer.points] == ["ruling"]
    (account,) = telling.accounts(reviewer)
    assert account.headline.endswith(": a referee's ruling") and account.deed.startswith("Referee: ")


def test_the_findings_are_the_same_however_the_work_is_shared_stopped_or_sharpened():
    fight = duel(dithering=True)
    whole, broken = reviewed(fight, 14), Reviewer(Reel(fight.header, fight.steps), 7, 3)
    while not broken.work(None):
        pass
    broken.stop()
    assert multiprocessing.active_children() == [] and 0 < broken.progress < 1
    for _ in range(2):
        broken.sharpen() if broken.done else None
        while not broken.done:
            broken.work(None)
    assert (broken.chances, broken.points) == (whole.chances, whole.points)
    assert multiprocessing.active_children() == []


def test_a_shift_counts_only_the_runs_that_end_differently():
    before, after = WinChance(["a"] * 50 + ["b"] * 50), WinChance(["a"] * 62 + ["b"] * 38)
    paired, unpaired = shift(before, after, "a"), shift(before, WinChance(after.winners[::-1]), "a")
    assert paired.size == unpaired.size == 0.12
    assert paired.sure and not unpaired.sure and paired.margin == pytest.approx(0.0678, abs=0.0005)
    assert not shift(WinChance(["a"]), WinChance(["b"]), "a").sure


def test_the_command_counts_every_side_at_every_second(tmp_path):
    fight = duel(3, tmp_path / "duel.jsonl", dithering=True, skill=95)
    chances = json.loads(run("review", tmp_path / "duel.jsonl", "--runs", 9, "--json").stdout)["chances"]
    assert [one["second"] for one in chances] == list(range(fight.world.truth.clock.second + 1))
    assert all(one["runs"] == 9 and tuple(one["wins"]) == fight.header.setup.sides for one in chances)
    assert chances[-1]["wins"][fight.world.ended.winner] == 9
    text = run("review", tmp_path / "duel.jsonl", "--runs", 9).stdout
    assert "Ada's orders (wait)" in text and "--from 1" in text


def test_an_unfinished_fight_is_refused(tmp_path):
    duel(path=tmp_path / "duel.jsonl", steps=1)
    with pytest.raises(BadInput, match=r"duel\.jsonl: a fight that is still being played"):
        raise run("review", tmp_path / "duel.jsonl").exception


@pytest.mark.parametrize("harm", [lambda rows: [*rows[:2], "{oops", *rows[3:]], lambda rows: ['{"format":99}', ""]])
def test_a_damaged_or_newer_save_gets_the_message_of_replay(tmp_path, harm):
    path = duel(path=tmp_path / "duel.jsonl").writer.path
    path.write_text("\n".join(harm(path.read_text(encoding="utf-8").split("\n"))), encoding="utf-8")
    ours, theirs = run("review", path), run("replay", path, "--text")
    assert isinstance(ours.exception, BadInput) and str(ours.exception) == str(theirs.exception)
    assert ours.stdout == ""


def test_a_bot_that_this_game_lacks_is_played_by_the_default():
    fight = duel()
    header = replace(fight.header, commanders=dict.fromkeys(fight.header.commanders, "oracle"))
    assert set(header_at(Reel(header, fight.steps), 0).commanders.values()) == {"veteran"}


def test_a_turn_that_did_not_clearly_move_the_chance_is_not_given_as_the_cause():
    reviewer = reviewed(duel(dithering=True, skill=95))
    point = reviewer.points[0]
    level = point._replace(ordered=point.before, after=point.before)
    assert reviewer._mover(level, -0.5) == "unclear"
    undone = point._replace(after=point.before)
    assert reviewer._mover(undone, -0.5) == "unclear"


def test_a_swing_that_no_one_turn_made_names_what_happened_in_its_second(monkeypatch):
    monkeypatch.setattr(Reviewer, "_mover", lambda *_: "unclear")
    reviewer = reviewed(duel(dithering=True, skill=95))
    (point,), (account,) = reviewer.points, telling.accounts(reviewer)
    assert [point.start, point.end] == reviewer.moments[:2]
    assert ": Ada is " in account.headline and "Bo's" in account.deed
    assert account.deed.endswith("Ada waited where a bot would have acted.")
    assert account.working.startswith("That second lowered the chance for crew by about")


def test_a_swing_that_fresh_playouts_do_not_bear_out_is_no_turning_point():
    reviewer, afresh = reviewed(duel(dithering=True, skill=95)), range(MOST_RUNS, MOST_RUNS + 24)
    assert reviewer._whole(Swing(1, "crew", -0.9), afresh)
    assert reviewer._whole(Swing(1, "crew", 0.9), afresh) is None
    assert reviewer._whole(Swing(1, "crew", -0.9), afresh[:2]) is None
    barely = afresh[:5]
    moved = shift(*(reviewer._chance(Probe(steps), barely) for steps in reviewer.moments[:2]), "crew")
    assert moved.sure and reviewer._whole(Swing(1, "crew", -0.9), barely) is None


def test_a_turning_point_that_the_graph_no_longer_bears_out_is_not_shown():
    sharp, rough = (reviewed(duel(dithering=True, skill=95), runs) for runs in (24, 2))
    rough.points = sharp.points
    assert telling.accounts(sharp) and not telling.accounts(rough)


def test_no_margin_reaches_past_certainty():
    assert telling.figure(WinChance(["a"] * 4), "a") == "100% (51–100)"
    assert telling.figure(WinChance(["a"] * 4), "b") == "0% (0–49)"
    assert telling.figure(WinChance(["a", "b"] * 50), "a") == "50% ±10"


def test_with_no_sure_turning_point_the_biggest_swing_is_given_no_cause():
    reviewer = reviewed(duel(dithering=True, skill=95), 2)
    assert reviewer.points == []
    assert telling.no_points(reviewer) == (
        "No one second clearly turned this fight. The chance for crew began at 100% and ended at 0%. Its biggest "
        "swing, of 100 percentage points at 0:01, may be only noise, and more playouts may tell."
    )


def test_a_change_of_command_names_the_side(tmp_path):
    bots, even = duel(), WinChance(["crew", "foes"])
    taken = reel_of(Fight.take_over(bots.header, bots.steps[:1], "crew", tmp_path / "taken.jsonl", None))
    point = TurningPoint(1, "crew", 0, 1, even, even, even, "handover")
    assert telling._meddling(taken, point) == ("a change of command", "The command of crew changes hands.")
