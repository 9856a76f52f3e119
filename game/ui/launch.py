"""Starting a fight for a player."""

import secrets

from game.fight import Fight
from game.model.log import PLAYER
from game.model.setup import Setup
from game.record.folder import new_save


def new_fight(setup: Setup, seed: int | None = None) -> Fight:
    """The player commands the first side, and the fight is saved in the player's folder."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return Fight.start(setup, seed, {setup.sides[0]: PLAYER}, new_save(setup.title))
