import pytest

from game.campaign import dice, settle
from game.campaign.wares import wares


@pytest.fixture
def campaign():
    return settle.begin(5)


@pytest.fixture
def stocked(campaign):
    """The sellers have one of everything."""
    campaign.stock = list(wares())
    return campaign


@pytest.fixture
def force(monkeypatch):
    """`force(d6=[1, 2], d100=50)`: those dice show these faces from now on, a list in turn. The rest roll as ever."""
    honest = dice.CampaignDice._one

    def force(**faces):
        def one(self, sides):
            face = faces.get(f"d{sides}")
            face = (face.pop(0) if face else None) if isinstance(face, list) else face
            return honest(self, sides) if face is None else face

        monkeypatch.setattr(dice.CampaignDice, "_one", one)

    return force
