"""The orders for going unnoticed, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.stealth import tricks
from game.model import orders as o

SYSTEMS: Systems = {
    o.Takedown: tricks.takedown,
    o.Lure: tricks.lure,
    o.Peek: tricks.peek,
    o.Smash: tricks.smash,
}
