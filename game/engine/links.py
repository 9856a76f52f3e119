"""A mind leaving the body for the net or a rig, and coming back."""

from game.engine import netsight, perception
from game.engine.table import Table
from game.rules import decking
from game.rules.fighters import nerve


def depart(table: Table, who: int) -> None:
    """The body is left blind and unable to defend itself, and lets go of any vehicle's gun."""
    if who in table.scene.seat:
        table.amend(who, table.scene.seat, gun=None)
    table.amend(who, table.scene.nerves, absent=True)
    table.amend(who, table.scene.trigger, watch=0)
    perception.refresh(table)


def show_flash(table: Table, rigger: int, flash: bool) -> None:
    """Light or put out the muzzle flash of a rigged vehicle."""
    vehicle = table.scene.link[rigger].vehicle
    if table.scene.motion[vehicle].flash != flash:
        table.amend(vehicle, table.scene.motion, flash=flash)
        perception.refresh(table)


def hop(table: Table, mind: int, node: int) -> None:
    netsight.move(table, mind, node)
    table.tell(mind, "hops", node)


def come_back(table: Table, who: int, cause: str = "") -> None:
    """Leaving the net ends an infection, for a decker with more than 1 Intellect left."""
    scene = table.scene
    if decking.node_of(scene, who) is not None:
        mind = decking.avatar_id(scene, who)
        avatar = scene.avatar[mind]
        table.tell(mind, "loses the link" if cause else "jacks out", detail=cause)
        table.amend(mind, scene.avatar, ward=0, ghost=0, infection=0 if avatar.intellect > 1 else avatar.infection)
        netsight.move(table, mind, None)
    elif who in scene.link:
        table.tell(who, "loses the link" if cause else "jacks out", detail=cause)
        show_flash(table, who, False)
        table.remove(who, "link")
        table.amend(who, scene.trigger, watch=0, aim=0, aim_at=None, spun=False)
    if scene.nerves[who].absent:
        table.amend(who, scene.nerves, absent=False)
        perception.refresh(table)


def flinch(table: Table, who: int) -> None:
    """A wound forces a Nerve test to stay in."""
    if table.scene.nerves[who].absent and not table.test(who, "nerve", nerve(table.scene, who, {"wounded": 0})).success:
        come_back(table, who, "the pain")


def drop_dead_links(table: Table) -> None:
    """A link fails when either end is in a dead zone, or the vehicle is wrecked, gone or no longer the side's."""
    scene = table.scene
    for who in [who for who in scene.deck if scene.nerves[who].absent] if scene.deck else ():
        vehicle = scene.vantage(who)
        if vehicle != who and not (
            vehicle in scene.place and scene.hull[vehicle].hp and scene.side_of(vehicle) == scene.side_of(who)
        ):
            come_back(table, who, "the vehicle is lost")
        elif decking.dead_zone(scene, scene.at(who)) or decking.dead_zone(scene, scene.at(vehicle)):
            come_back(table, who, "a dead zone")
