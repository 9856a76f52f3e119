"""The orders for magic, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.magic import spells
from game.model import orders as o

SYSTEMS: Systems = {
    o.Cast: spells.cast,
}
