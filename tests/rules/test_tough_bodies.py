"""The odds against a body with very many boxes are worked out only as far as the hits could go."""

import pytest

from game.model.chance import Die
from game.model.components import LOCATIONS, Body, Track
from game.model.ruleset import STANDARD
from game.rules.core import odds
from game.rules.core.damage import Blow


@pytest.mark.parametrize("hits", [1, 3])
def test_the_short_cut_gives_the_same_chance_of_putting_out(hits, monkeypatch):
    body, volley = Body(Track(200), (Track(5),) * len(LOCATIONS)), (Blow(Die(1, 8), ()),) * hits
    quick = odds.volley_out.__wrapped__(STANDARD, volley, odds.Guard(), body)
    monkeypatch.setattr(odds, "_USUAL_BOXES", 1000)
    assert 0 < quick == odds.volley_out.__wrapped__(STANDARD, volley, odds.Guard(), body)
