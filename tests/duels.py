"""Small finished fights whose turning points are known."""

from game.model.log import PLAYER
from game.model.orders import Wait
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.review.reviewer import Reviewer
from tests.kit import PLAIN_HITS, crew, foe, setup_of


def duel(seed=1, path=None, *, dithering=False, skill=50, side="crew", steps=None):
    """Ada acts first, and one hit is likely to end it. A dithering Ada is a person's, and never fires."""
    gun = {"weapon": {"skill": "pistol", "damage": "6d6"}, "skills": {"pistol": skill}}
    units = crew("Ada", (0, 0), side=side, stats={"DEX": 18}, **gun), foe("Bo", (4, 0), stats={"DEX": 6}, **gun)
    setup = setup_of(*units, seconds=4, rules=PLAIN_HITS)
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, "stand") | ({side: PLAYER} if dithering else {}), path)
    while not fight.over and len(fight.steps) != steps:
        fight.give(Wait()) if fight.awaits_player else fight.step()
    fight.close()
    return fight


def reviewed(fight, runs=24, jobs=1):
    reviewer = Reviewer(Reel(fight.header, fight.steps), runs, jobs)
    while not reviewer.done:
        reviewer.work(None)
    return reviewer
