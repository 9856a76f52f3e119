"""The orders for movement, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.space import movement
from game.model import orders as o

SYSTEMS: Systems = {
    o.Go: movement.go,
    o.Drop: movement.drop,
    o.Rise: movement.rise,
    o.Door: movement.door,
    o.Wait: movement.wait,
}
