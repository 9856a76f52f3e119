"""The orders for guns and explosives, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.gunfire import blasts, gauntlet, shooting
from game.model import orders as o

SYSTEMS: Systems = {
    o.Fire: shooting.fire,
    o.Spray: shooting.spray,
    o.Aim: shooting.aim,
    o.Watch: shooting.watch,
    o.Lob: gauntlet.lob,
    o.Prime: blasts.prime,
    o.Breach: blasts.set_charge,
}
