"""Many fights between bots."""

import os

import pytest

from game.cli import simulating
from game.model.errors import BadInput
from game.session.trials import Trial, interval, run_all
from tests.kit import crew, foe, setup_of

DUEL = Trial(setup_of(crew(weapon="SMG"), foe(weapon="SMG")), {"crew": "veteran", "foes": "veteran"})


def test_the_result_does_not_depend_on_the_number_of_jobs():
    alone = list(run_all(DUEL, range(5, 13), 1))
    assert list(run_all(DUEL, range(5, 13), 3)) == alone
    assert [result.seed for result in alone] == list(range(5, 13))
    assert {result.winner for result in alone} == {"crew", "foes"}


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_loser_of_a_duel_does_not_survive_it():
    fearless = {"weapon": "SMG", "traits": ["fearless"]}
    to_the_end = Trial(setup_of(crew(**fearless), foe(**fearless)), {"crew": "stand", "foes": "stand"})
    for result in run_all(to_the_end, range(6)):
        assert result.survivors == {("crew", "foes").index(result.winner)}
        assert 0 < result.margin <= 100


def test_an_interrupt_keeps_the_results_so_far(monkeypatch, capsys):
    def interrupted(trial, seeds, jobs):
        yield from run_all(trial, seeds[:3], jobs)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulating, "run_all", interrupted)
    simulating.simulate("mirror", range(50), 1, 1, (), None, None, as_player=False, difficulty=None, json=True)
    out, err = capsys.readouterr()
    assert '"runs":3' in out
    assert "Stopped after 3 of 50 runs" in err


class Fatal(Trial):
    def run(self, seed):
        os._exit(1)


def test_a_process_that_dies_ends_the_runs_with_a_message():
    with pytest.raises(BadInput, match="a background process was ended"):
        list(run_all(Fatal(*DUEL), range(4), 2))
