"""The orders for vehicles, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.vehicles import driving, riding
from game.model import orders as o

SYSTEMS: Systems = {
    o.Drive: driving.drive,
    o.Lift: driving.lift,
    o.Board: riding.board,
    o.Alight: riding.alight,
    o.Hotwire: riding.hotwire,
    o.Man: riding.man,
    o.Launch: riding.launch,
    o.Stow: riding.stow,
    o.Scan: riding.scan,
}
