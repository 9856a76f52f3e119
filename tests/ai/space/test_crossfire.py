"""What the elite makes of a crossfire, its own or the enemy's."""

from game.ai.profile import PROFILES
from game.ai.situation import Situation
from game.ai.space import exposure
from game.ai.space.exposure import Survey
from tests.kit import Bout, crew, foe

ELITE = PROFILES["elite"]
GROUND = " ".join([".........%.."] + ["." * 12] * 8)
"""The cover shelters [10, 0] from the west, and not from the south."""


def difference(tactic, measure, bout, name, side, cells):
    """How much knowing a tactic adds to a measure of each cell."""
    knowing, ignorant = (
        measure(Survey.of(Situation(bout.view(side), bout[name], profile), cells))
        for profile in (ELITE, ELITE.without(tactic))
    )
    return [one - other for one, other in zip(knowing, ignorant, strict=True)]


def flanked(fixer=(0, 0), weapon="SMG"):
    bout = Bout(crew("Ada", fixer, weapon="SMG"), foe(weapon="SMG"), crew("Cy", (10, 8), weapon=weapon), map=GROUND)
    bout.turn("Ada")
    return bout


def test_the_open_side_of_an_enemy_is_prized_only_while_a_friend_holds_its_front():
    open_side, front = (10, 8), (2, 0)
    prize = difference("corner", Survey.opportunity, flanked(), "Cy", "crew", [open_side, front])
    assert prize == [exposure.SURRENDER, 0]
    assert difference("corner", Survey.opportunity, flanked(fixer=(11, 7)), "Cy", "crew", [open_side]) == [0]


def test_cover_that_a_second_enemy_has_got_round_is_shunned():
    behind_cover, in_the_open = (10, 0), (5, 4)
    risk = difference("mind flanks", Survey.danger, flanked(), "Bo", "foes", [behind_cover, in_the_open])
    assert risk == [exposure.SURRENDER, 0]


def test_a_flanker_that_fires_no_bursts_corners_no_one():
    bout = flanked(weapon="Pistol")
    assert difference("corner", Survey.opportunity, bout, "Cy", "crew", [(10, 8)]) == [0]
    assert difference("mind flanks", Survey.danger, bout, "Bo", "foes", [(10, 0)]) == [0]
