"""The orders for decking and rigging, each with the system that carries it out."""

from game.engine.core.resolver import Systems
from game.engine.net import decking, devices, rigging
from game.model import orders as o

SYSTEMS: Systems = {
    o.JackIn: decking.jack_in,
    o.JackOut: decking.jack_out,
    o.Hop: decking.hop,
    o.Hack: decking.hack,
    o.Run: decking.run,
    o.Use: decking.use,
    o.Rest: decking.rest,
    o.Tamper: devices.tamper,
    o.Rig: rigging.rig,
    o.Hijack: rigging.hijack,
}
