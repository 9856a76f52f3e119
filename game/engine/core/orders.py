"""The core orders, each with the system that carries it out."""

from game.engine.core import bleeding, knacks, morale, tasks
from game.engine.core.resolver import Systems
from game.engine.space import dragging
from game.model import orders as o

SYSTEMS: Systems = {
    o.Reload: tasks.reload,
    o.Unjam: tasks.unjam,
    o.Ready: tasks.ready,
    o.Aid: tasks.aid,
    o.Staunch: bleeding.staunch,
    o.Stim: tasks.stim,
    o.Drag: dragging.drag,
    o.Release: dragging.release,
    o.Hearten: knacks.hearten,
    o.PointOut: knacks.point_out,
    o.SecondWind: knacks.second_wind,
    o.Pick: tasks.pick,
    o.Force: tasks.force,
    o.Withdraw: morale.withdraw,
}
