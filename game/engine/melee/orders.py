"""The orders for close combat, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.melee import striking
from game.model import orders as o

SYSTEMS: Systems = {
    o.Strike: striking.strike,
    o.Hurl: striking.hurl,
    o.Take: striking.take,
    o.Discard: striking.discard,
}
