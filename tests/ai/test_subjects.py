"""Every subject's tactics reach the bots, and in the order of the concerns."""

from importlib import import_module
from pathlib import Path

import pytest

import game.ai
from game.ai.bots import SOLDIER
from game.ai.core import instinct, upkeep
from game.ai.gunfire import firefight, smoke
from game.ai.space import footwork, search

FOLDERS = sorted(path.parent.name for path in Path(game.ai.__file__).parent.glob("*/__init__.py"))


@pytest.mark.parametrize("subject", FOLDERS)
def test_a_bot_tries_each_tactic_that_a_subject_lists_and_no_other_subject_lists_it(subject):
    listed = [tactic for tactics in import_module(f"game.ai.{subject}.tactics").TACTICS.values() for tactic in tactics]
    tried = [tactic for tactic in SOLDIER if tactic.__module__.startswith(f"game.ai.{subject}.")]
    assert listed and tried == listed == list(dict.fromkeys(listed))


def test_concerns_rank_tactics_before_subjects_do():
    ranked = [instinct.flee, smoke.screen_escape, instinct.escape, upkeep.rearm, footwork.reposition, firefight.act]
    assert [tactic for tactic in SOLDIER if tactic in (*ranked, search.sweep)] == [*ranked, search.sweep]
