"""The orders of a job, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.jobs import carrying, labours
from game.model import orders as o

SYSTEMS: Systems = {
    o.Grab: carrying.grab,
    o.Handle: labours.handle,
    o.HoldUp: labours.hold_up,
}
